use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::{Result, Sampler, Source};

/// An encoding in which a value's end can be found without knowing what the value is for.
pub trait SelfDescribing {
    /// Reads any one value, and gives its bytes.
    fn read_any(source: &mut impl Source) -> Result<Vec<u8>>;

    /// Invents the bytes of a value, for the generated tests.
    fn sample_any(sampler: &mut Sampler) -> Vec<u8>;
}

/// In the place of the length in `#[wire(tags(..))]`: there is none, since each value shows its own end.
pub struct Delimited<E>(PhantomData<E>);
