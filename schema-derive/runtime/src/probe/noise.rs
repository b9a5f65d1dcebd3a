//! Finds values of a type that cannot invent any, by reading random bytes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{AnyValue, Probe};
use crate::context::Context;
use crate::io::bytes_of;
use crate::model::{Arm, Packing, Shape, Width};
use crate::{Result, Sampler, Sink, binrw::Endian};

impl Probe {
    /// The value at the start of some random bytes, if there is one. An action's start with its id.
    pub fn read_noise(&self, sampler: &mut Sampler, shape: &Shape) -> Option<Box<dyn AnyValue>> {
        let mut bytes = sampler.noise();
        if let Shape::Choice { id, arms, .. } = shape
            && let Some(arm) = arms.iter().find(|arm| Some(arm.name) == self.action)
        {
            bytes = after_id(*id, arm, &bytes).ok()?;
        }
        let value = self.layout.decode_next(&mut bytes.as_slice(), self.setting).ok()?;
        if self.covers(&*value) { Some(value) } else { None }
    }
}

/// The arm's id as the model describes it, and then `rest`.
fn after_id(width: Width, arm: &Arm, rest: &[u8]) -> Result<Vec<u8>> {
    fn write(sink: &mut impl Sink, width: Width, arm: &Arm, rest: &[u8]) -> Result<()> {
        // The model knows an encoding only by its name. In most, a small id is one byte.
        let bits = if width.encoding.is_some() { u8::BITS } else { width.bits };
        let stored = u64::try_from(i128::from(arm.id) - width.offset).unwrap_or(0);
        sink.unsigned(stored & !u64::MAX.unbounded_shl(bits), bits)?;
        arm.sub_id.iter().chain(rest).try_for_each(|byte| sink.unsigned((*byte).into(), u8::BITS))
    }

    let is_big = arm.packing == Packing::Big || width.letters;
    let endian = if is_big { Endian::Big } else { Endian::Little };
    bytes_of(0, endian, &Context::current(), |sink| match arm.packing {
        Packing::Bits(order) if !width.letters => {
            write(&mut sink.open_bits(order)?, width, arm, rest)
        }
        _ => write(sink, width, arm, rest),
    })
}
