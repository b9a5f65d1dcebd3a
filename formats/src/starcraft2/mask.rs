//! Which units leave a selection or a control group.

use std::marker::PhantomData;

use actionwire_schema::model::Shape;
use actionwire_schema::repr::{Int, Length, List, Repr};
use actionwire_schema::{Error, Result, Sampler, Sink, Source, choice};
use serde::{Deserialize, Serialize};

use super::Build;

/// The units that leave a group, by their places in it. The game picks the shortest form.
#[choice(Build, id(..B16561 => u1, _ => u2))]
pub enum Mask {
    /// No unit leaves.
    #[id(0)]
    None,
    /// One bit per unit.
    #[id(1)]
    #[wire(repr(..B21995 => MaskBits<u8>, _ => MaskBits<u9>))]
    Mask(UnitMask),
    /// These units leave.
    #[id(B16561.. => 2)]
    #[wire(repr(..B21995 => List<u8, u8>, _ => List<u9, u9>))]
    OneIndices(Vec<u16>),
    /// All but these units leave.
    #[id(B16561.. => 3)]
    #[wire(repr(..B21995 => List<u8, u8>, _ => List<u9, u9>))]
    ZeroIndices(Vec<u16>),
}

impl Mask {
    /// Whether the unit at this place leaves.
    pub fn removes(&self, index: u16) -> bool {
        match self {
            Self::None => false,
            Self::Mask(UnitMask { units, .. }) | Self::OneIndices(units) => units.contains(&index),
            Self::ZeroIndices(units) => !units.contains(&index),
        }
    }
}

/// A bit mask over the units of a group, as the places of its set bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitMask {
    /// The number of bits.
    pub length: u16,
    /// The units that leave, in ascending order and each below `length`.
    pub units: Vec<u16>,
}

/// A [`UnitMask`] whose length is an `L`.
struct MaskBits<L>(PhantomData<L>);

/// Each 32 flags are one number: its first unit, and how many it has.
fn words(length: u16) -> impl Iterator<Item = (u16, u16)> {
    (0..length).step_by(32).map(move |first| (first, (length - first).min(32)))
}

/// The bit of a word that stands for its unit `index`. Groups of 8 count from the word's high end,
/// and within a group the low bit comes first.
fn bit(index: u16, width: u16) -> u16 {
    width.saturating_sub(index / 8 * 8 + 8) + index % 8
}

impl<L: Length> Repr<UnitMask, Build> for MaskBits<L> {
    fn read(source: &mut impl Source, _: Build) -> Result<UnitMask> {
        let length = L::read_length(source)?.and_then(|length| length.try_into().ok()).unwrap_or(0);
        let mut units = Vec::new();
        for (first, width) in words(length) {
            let word = source.unsigned(width.into())?;
            units.extend(
                (0..width)
                    .filter(|index| word >> bit(*index, width) & 1 == 1)
                    .map(|index| first + index),
            );
        }
        Ok(UnitMask { length, units })
    }

    fn write(UnitMask { length, units }: &UnitMask, sink: &mut impl Sink, _: Build) -> Result<()> {
        if !units.iter().chain([length]).is_sorted_by(|earlier, later| earlier < later) {
            return Err(Error::unrepresentable(
                "the units of a mask must ascend, and be below its length",
            ));
        }
        L::write_length((*length).into(), sink)?;
        words(*length).try_for_each(|(first, width)| {
            let indices = units
                .iter()
                .filter_map(|unit| unit.checked_sub(first))
                .take_while(|index| *index < width);
            sink.unsigned(
                indices.fold(0, |word, index| word | 1 << bit(index, width)),
                width.into(),
            )
        })
    }

    fn shape(build: Build) -> Shape {
        <List<L> as Repr<Vec<bool>, Build>>::shape(build)
    }

    fn sample(sampler: &mut Sampler, _: Build) -> Option<UnitMask> {
        let length = u16::try_from(L::sample_length(sampler).max(sampler.below(100))).ok()?;
        let mut units: Vec<_> = (0..length).filter(|_| sampler.flag()).collect();
        units.extend(sampler.spoil().then_some(length));
        Some(UnitMask { length, units })
    }
}

/// A [`Mask`] as 1.0 has it in a selection: always the bits, with no id before them.
pub(super) enum BareMask {}

impl Repr<Mask, Build> for BareMask {
    fn read(source: &mut impl Source, build: Build) -> Result<Mask> {
        MaskBits::<Int<8>>::read(source, build).map(Mask::Mask)
    }

    fn write(mask: &Mask, sink: &mut impl Sink, build: Build) -> Result<()> {
        match mask {
            Mask::Mask(mask) => MaskBits::<Int<8>>::write(mask, sink, build),
            _ => Err(Error::unrepresentable("this version has only the form `Mask`")),
        }
    }

    fn shape(build: Build) -> Shape {
        MaskBits::<Int<8>>::shape(build)
    }

    fn sample(sampler: &mut Sampler, build: Build) -> Option<Mask> {
        if sampler.spoil() {
            Some(Mask::None)
        } else {
            MaskBits::<Int<8>>::sample(sampler, build).map(Mask::Mask)
        }
    }
}

/// It holds only numbers.
impl actionwire_schema::visit::Visit for UnitMask {}
