//! The header that every event has.

use actionwire_schema::model::Shape;
use actionwire_schema::repr::{Int, Repr};
use actionwire_schema::{
    ActionId, Actions, Error, Layout, Result, Sampler, Sink, Source, Wire, layout,
};
use serde::{Deserialize, Serialize};

use crate::PlayerId;
use crate::starcraft2::{Action, Build};

/// One event of a stream. It starts on a byte boundary, and zero bits pad it to the next.
#[layout(Build)]
pub struct Event {
    /// The game loops since the event before.
    pub delta: Delta,
    /// A player from 1 or, from build 24247, a user from 0. 16 stands for the game.
    #[wire(repr(u5))]
    pub sender: PlayerId,
    /// What happened.
    pub action: Action,
}

/// A number of game loops, stored in the shortest of four widths. A longer form than needed is
/// refused, since it would not be written back.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Delta(pub u32);

impl Delta {
    const WIDTHS: [u32; 4] = [6, 14, 22, 32];

    /// The index of the shortest width that holds it.
    #[inline]
    fn form(self) -> u8 {
        Self::WIDTHS[..3].iter().map(|width| u8::from(self.0 >> width != 0)).sum()
    }
}

impl Wire<Build> for Delta {
    #[inline]
    fn read(source: &mut impl Source, build: Build) -> Result<Self> {
        let form: u8 = Int::<2>::read(source, build)?;
        let delta = Self(match form {
            0 => Int::<6>::read(source, build),
            1 => Int::<14>::read(source, build),
            2 => Int::<22>::read(source, build),
            _ => Int::<32>::read(source, build),
        }?);
        if delta.form() == form {
            Ok(delta)
        } else {
            Err(Error::invalid("the time delta is stored longer than it needs"))
        }
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink, _: Build) -> Result<()> {
        sink.unsigned(self.form().into(), 2)?;
        sink.unsigned(self.0.into(), Self::WIDTHS[usize::from(self.form())])
    }

    fn shape(_: Build) -> Shape {
        Shape::Opaque { description: "u2, then u6, u14, u22 or u32".into() }
    }

    fn sample(sampler: &mut Sampler, build: Build) -> Option<Self> {
        Some(Self(u32::sample(sampler, build)? >> sampler.below(32)))
    }
}

pub(in crate::starcraft2) fn peek_id(bytes: &[u8], build: Build) -> Option<ActionId> {
    match Event::decode_next(&mut { bytes }, build) {
        Ok(event) => event.action.id(build),
        Err(error) => error.id().or_else(|| {
            // Padding that is not zero fails an event whose action was sound.
            let end = error.offset()?;
            let mut cleared = bytes.get(..=end.byte())?.to_vec();
            *cleared.last_mut()? &= (1 << (end.bits() % 8)) - 1;
            Event::decode(&cleared, build).ok()?.action.id(build)
        }),
    }
}
