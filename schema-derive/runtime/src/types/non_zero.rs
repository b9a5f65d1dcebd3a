//! The wire forms of the integers that cannot be zero.

use core::num::NonZero;

use crate::model::Shape;
use crate::{Error, Result, Sampler, Sink, Source, Version, Wire};

macro_rules! non_zero {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<V: Version> Wire<V> for NonZero<$ty> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl Source, version: V) -> Result<Self> {
                let number = <$ty>::read(source, version)?;
                Self::new(number).ok_or_else(|| Error::invalid("the number must not be 0"))
            }

            fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
                self.get().write(sink, version)
            }

            fn shape(version: V) -> Shape {
                <$ty>::shape(version)
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
                Self::new(<$ty>::sample(sampler, version)?).or(Self::new(1))
            }
        }
    )*};
}

non_zero!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
