use core::marker::PhantomData;

use super::{HasNull, Headed, Repr};
use crate::footprint::{Footprint, footprints};
use crate::model::Shape;
use crate::{Result, Sampler, Sink, Source, Version};

/// `Old` before the version at place `FROM` of the axis, and `New` from it on.
///
/// It does in a type alias what arms do in `repr`:
/// `type Name = Switch<{ Rev::V3 as usize }, Blob<u8>, Blob<u16>>;`
pub struct Switch<const FROM: usize, Old, New>(PhantomData<(Old, New)>);

/// Makes the call on `Old` or on `New`, whichever `$version` has.
macro_rules! either {
    ($version:ident, $($call:tt)*) => {
        if $version.index() < FROM { Old::$($call)* } else { New::$($call)* }
    };
}

impl<T, V: Version, const FROM: usize, Old: Repr<T, V>, New: Repr<T, V>> Repr<T, V>
    for Switch<FROM, Old, New>
{
    const FITS: bool = Old::FITS && New::FITS;
    footprints!(Old, New => |old, new| Footprint::switch(FROM, old, new));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<T> {
        either!(version, read(source, version))
    }

    #[inline]
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        either!(version, write(value, sink, version))
    }

    #[inline]
    fn __write_bytes(bytes: &[u8], sink: &mut impl Sink, version: V) -> Option<Result<()>> {
        either!(version, __write_bytes(bytes, sink, version))
    }

    fn shape(version: V) -> Shape {
        either!(version, shape(version))
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
        either!(version, sample(sampler, version))
    }

    fn drop_kept(value: &mut T) {
        New::drop_kept(value);
    }
}

impl<T, V: Version, const FROM: usize, Old: Headed<T, V>, New: Headed<T, V>> Headed<T, V>
    for Switch<FROM, Old, New>
{
    #[inline]
    fn read_unless(null: i128, source: &mut impl Source, version: V) -> Result<Option<T>> {
        either!(version, read_unless(null, source, version))
    }

    #[inline]
    fn write_head(null: i128, sink: &mut impl Sink, version: V) -> Result<()> {
        either!(version, write_head(null, sink, version))
    }

    fn starts_with(value: &T, null: i128, version: V) -> bool {
        either!(version, starts_with(value, null, version))
    }
}

impl<const FROM: usize, Old: HasNull, New: HasNull> HasNull for Switch<FROM, Old, New> {}
