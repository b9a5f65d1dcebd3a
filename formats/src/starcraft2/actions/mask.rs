//! Which units leave a selection or a control group.
//!
//! A bit mask is its length, and then one bit per unit. The bits are stored as numbers, here called
//! words, of up to 32 bits each. In a word the first eight units have the highest eight bits, the next
//! eight those below, and so on. Within each eight, the first unit has the lowest bit.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use actionwire_schema::model::Shape;
use actionwire_schema::repr::{Int, Length, List, Repr};
use actionwire_schema::{Error, Result, Sampler, Sink, Source, choice};
use serde::{Deserialize, Serialize};

use crate::starcraft2::Build;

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

/// The bits of a mask that are stored as one number.
#[derive(Clone, Copy)]
struct MaskWord {
    first_unit: u16,
    /// How many units it has.
    width: u16,
}

impl MaskWord {
    const FULL_WIDTH: u16 = 32;

    /// The words of a mask over `length` units.
    fn all(length: u16) -> impl Iterator<Item = Self> {
        let first_units = (0..length).step_by(Self::FULL_WIDTH.into());
        first_units.map(move |first_unit| Self {
            first_unit,
            width: (length - first_unit).min(Self::FULL_WIDTH),
        })
    }

    fn units(self) -> Range<u16> {
        self.first_unit..self.first_unit + self.width
    }

    /// The word in which only the bit of `unit` is set.
    fn bit_of(self, unit: u16) -> u64 {
        const GROUP: u16 = 8;
        let index = unit - self.first_unit;
        let groups_so_far = index / GROUP + 1;
        // The last group may have fewer than eight units, and then starts at bit 0.
        let lowest_bit_of_group = self.width.saturating_sub(groups_so_far * GROUP);
        1 << (lowest_bit_of_group + index % GROUP)
    }
}

impl<L: Length> Repr<UnitMask, Build> for MaskBits<L> {
    fn read(source: &mut impl Source, _: Build) -> Result<UnitMask> {
        let length = L::read_length(source)?.and_then(|length| length.try_into().ok()).unwrap_or(0);
        let mut units = Vec::new();
        for word in MaskWord::all(length) {
            let bits = source.unsigned(word.width.into())?;
            units.extend(word.units().filter(|unit| bits & word.bit_of(*unit) != 0));
        }
        Ok(UnitMask { length, units })
    }

    fn write(UnitMask { length, units }: &UnitMask, sink: &mut impl Sink, _: Build) -> Result<()> {
        let ascends = units.is_sorted_by(|earlier, later| earlier < later);
        if !ascends || units.last().is_some_and(|last| last >= length) {
            return Err(Error::unrepresentable(
                "the units of a mask must ascend, and be below its length",
            ));
        }
        L::write_length((*length).into(), sink)?;
        let mut units = units.iter().copied().peekable();
        for word in MaskWord::all(*length) {
            let mut bits = 0;
            while let Some(unit) = units.next_if(|unit| word.units().contains(unit)) {
                bits |= word.bit_of(unit);
            }
            sink.unsigned(bits, word.width.into())?;
        }
        Ok(())
    }

    fn shape(build: Build) -> Shape {
        <List<L> as Repr<Vec<bool>, Build>>::shape(build)
    }

    fn sample(sampler: &mut Sampler, _: Build) -> Option<UnitMask> {
        /// A list is mostly given a few items, but a mask should often have several words.
        const USUAL_BOUND: usize = 100;
        let length = L::sample_length(sampler).max(sampler.below(USUAL_BOUND));
        let length = u16::try_from(length).ok()?;
        let mut units = Vec::new();
        for unit in 0..length {
            if sampler.flag() {
                units.push(unit);
            }
        }
        if sampler.spoil() {
            units.push(length);
        }
        Some(UnitMask { length, units })
    }
}

/// A [`Mask`] as 1.0 has it in a selection: always the bits, with no id before them.
pub(crate) enum BareMask {}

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
