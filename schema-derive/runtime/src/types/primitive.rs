//! The wire forms of Rust's own types: integers, floats, `bool`, arrays, boxes and options.

use alloc::boxed::Box;
use alloc::vec::Vec;

use binrw::Endian;

use crate::depth::descend;
use crate::footprint::{Footprint, footprints};
use crate::io::{Stream, read_step};
use crate::model::{Extent, Shape};
use crate::repr::{Always, Int, Own, write_each};
use crate::{Integer, Result, Sampler, Sink, Source, Version, Wire};

macro_rules! integer {
    ($($ty:ty),*) => {$(
        impl<V: Version> Integer<V> for $ty {
            const MIN: i128 = <$ty>::MIN as i128;
            const MAX: i128 = <$ty>::MAX as i128;

            #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
            fn from_wire(number: i128, _: V) -> Self {
                number as Self
            }

            fn to_wire(&self, _: V) -> Result<i128> {
                Ok((*self).into())
            }
        }
    )*};
}

/// Whether numbers may be read in bulk. Among bits they do not lie in whole bytes, and an
/// explanation has to see each of them.
fn is_plain_bytes<S: Source>(source: &S) -> bool {
    !S::IS_BIT_PACKED && !source.is_watched()
}

/// The methods of [`Wire`] that read an array or a list of numbers in one step.
///
/// An array that is read item by item is pieced together in memory, and the processor then stalls
/// when it loads the whole. So this pays even for an array of two.
macro_rules! bulk_reads {
    ($ty:ty) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read_array<const N: usize>(source: &mut impl Source) -> Option<Result<[Self; N]>> {
            if !is_plain_bytes(source) {
                return None;
            }
            let endian = source.endian();
            let mut items = [[0; size_of::<$ty>()]; N];
            let read = source.aligned().and_then(|stream| stream.fill(items.as_flattened_mut()));
            Some(read.map(|()| match endian {
                Endian::Little => items.map(Self::from_le_bytes),
                Endian::Big => items.map(Self::from_be_bytes),
            }))
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __read_arrays<T, const N: usize>(
            source: &mut impl Source,
            length: usize,
            wrap: impl Fn([Self; N]) -> T,
        ) -> Option<Vec<T>> {
            if !is_plain_bytes(source) || N == 0 {
                return None;
            }
            let endian = source.endian();
            let size = length.checked_mul(size_of::<[$ty; N]>())?;
            let Some(bytes) = source.stream().lend(size) else {
                core::hint::cold_path();
                return None;
            };
            let item = |numbers: &[_; N]| match endian {
                Endian::Little => wrap(numbers.map(Self::from_le_bytes)),
                Endian::Big => wrap(numbers.map(Self::from_be_bytes)),
            };
            let (numbers, _) = bytes.as_chunks();
            let (arrays, _) = numbers.as_chunks();
            // `collect` may not be inlined, and it returns a box in registers but a `Vec` in memory.
            Some(arrays.iter().map(item).collect::<Box<[T]>>().into_vec())
        }
    };
}

macro_rules! natural_width {
    ($($ty:ty),*) => {$(
        crate::__wire_as!([V: Version] $ty, V, Int<{ <$ty>::BITS }, { <$ty>::MIN != 0 }>, {
            bulk_reads!($ty);
        });
    )*};
}

integer!(u8, u16, u32, u64, i8, i16, i32, i64, i128);
natural_width!(u8, u16, u32, u64, i8, i16, i32, i64);

macro_rules! float {
    ($($ty:ty: $bits:ty),*) => {$(
        impl<V: Version> Wire<V> for $ty {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl Source, version: V) -> Result<Self> {
                <$bits>::read(source, version).map(Self::from_bits)
            }

            #[inline]
            fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
                self.to_bits().write(sink, version)
            }

            bulk_reads!($ty);

            fn shape(_: V) -> Shape {
                Shape::Float { bits: <$bits>::BITS }
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
                /// Each extreme comes up once in so many numbers.
                const ODDS: usize = 12;
                let bits = <$bits>::sample(sampler, version)?;
                let nan_with_payload = Self::from_bits(bits | Self::INFINITY.to_bits() | 1);
                let extremes =
                    [nan_with_payload, Self::INFINITY, Self::NEG_INFINITY, -0.0, Self::MAX];
                Some(extremes.get(sampler.below(ODDS)).copied().unwrap_or(Self::from_bits(bits)))
            }
        }
    )*};
}

float!(f32: u32, f64: u64);

impl<V: Version> Wire<V> for bool {
    const FOOTPRINT: Footprint = Footprint::bits(1);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, _: V) -> Result<Self> {
        source.flag()
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        sink.flag(*self)
    }

    fn shape(_: V) -> Shape {
        Shape::Bool
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        Some(sampler.flag())
    }
}

impl<T: Wire<V>, V: Version, const N: usize> Wire<V> for [T; N] {
    footprints!(T => |item| item.array(N));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        if let Some(items) = T::__read_array(source) {
            return items;
        }
        array_init::try_array_init(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |index| read_step(source, index, |source| T::read(source, version)),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_list<U>(
        source: &mut impl Source,
        length: usize,
        wrap: impl Fn(Self) -> U,
    ) -> Option<Vec<U>> {
        T::__read_arrays(source, length, wrap)
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
        write_each::<Own, T, V>(self, sink, version)
    }

    fn shape(version: V) -> Shape {
        Shape::List { extent: Extent::Exactly(N), item: Box::new(T::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
        let items: Vec<T> = (0..N).map(|_| T::sample(sampler, version)).collect::<Option<_>>()?;
        items.try_into().ok()
    }

    fn drop_kept(&mut self) {
        self.iter_mut().for_each(T::drop_kept);
    }
}

/// Boxing a large and rare field keeps the action enum small.
impl<T: Wire<V>, V: Version> Wire<V> for Box<T> {
    footprints!(behind_pointer T, |content| content);

    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        let _depth = descend::<T, _>(source.context())?;
        T::read(source, version).map(Box::new)
    }

    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
        let _depth = descend::<T, _>(sink.context())?;
        T::write(self, sink, version)
    }

    fn shape(version: V) -> Shape {
        T::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Self> {
        T::sample(sampler, version).map(Box::new)
    }

    fn drop_kept(&mut self) {
        T::drop_kept(self);
    }
}

// As in binrw, an `Option` with no form of its own is always read as `Some`.
crate::__wire_as!([T: Wire<V>, V: Version] Option<T>, V, Always<Own>, {});
