//! Era variants, which are read and written by way of the all-versions type.
//!
//! A field's type in an era is its variant if it has one, and otherwise the type itself. A macro
//! cannot see which, and a bound on [`At`] would refuse the types that have none. So generated code
//! asks the compiler through an [`EraProbe`], and passes the answer to [`InEra`], which has one
//! implementation for each answer.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::marker::PhantomData;

use binrw::io::{Read, Seek, Write};
use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::{At, Error, Integer, Layout, Result, Version};

/// `EraProbe::<T>::HAS_ERAS` is the inherent constant where that applies, and otherwise the trait's.
pub struct EraProbe<T>(PhantomData<T>);

impl<T: At<0>> EraProbe<T> {
    pub const HAS_ERAS: bool = true;
}

/// Supplies the answer for the types that lack [`At`].
pub trait WithoutEras {
    const HAS_ERAS: bool = false;
}

impl<T> WithoutEras for EraProbe<T> {}

/// The answer of an [`EraProbe`] as a type, which unlike a constant costs nothing to repeat.
pub enum HasEras<const YES: bool> {}

/// Like [`At`], for any type. `Answer` is its [`HasEras`].
pub trait InEra<Answer, const ERA: usize>: Sized {
    type Layout;

    fn narrow(self) -> Result<Self::Layout>;

    fn widen(era: Self::Layout) -> Self;
}

impl<T, const ERA: usize> InEra<HasEras<false>, ERA> for T {
    type Layout = Self;

    fn narrow(self) -> Result<Self> {
        Ok(self)
    }

    fn widen(era: Self) -> Self {
        era
    }
}

impl<T: At<ERA>, const ERA: usize> InEra<HasEras<true>, ERA> for T {
    type Layout = T::Layout;

    fn narrow(self) -> Result<T::Layout> {
        At::narrow(self)
    }

    fn widen(era: T::Layout) -> Self {
        At::widen(era)
    }
}

/// [`InEra`] for a struct that all eras share, which needs these bounds to derive its traits. In
/// other structs they would keep a layout from containing itself.
pub trait InEveryEra<Answer, const ERA: usize>: Sized {
    type Layout: Clone + Debug + PartialEq;

    fn narrow(self) -> Result<Self::Layout>;

    fn widen(era: Self::Layout) -> Self;
}

impl<T, Answer, const ERA: usize> InEveryEra<Answer, ERA> for T
where
    T: InEra<Answer, ERA, Layout: Clone + Debug + PartialEq>,
{
    type Layout = T::Layout;

    fn narrow(self) -> Result<T::Layout> {
        InEra::narrow(self)
    }

    fn widen(era: T::Layout) -> Self {
        InEra::widen(era)
    }
}

/// Names the version in an error.
pub fn in_era<T>(result: Result<T>, version: impl Version) -> Result<T> {
    result.map_err(|error| error.in_era(version))
}

/// Names the field and the era in an error.
pub fn of_field<V: Version, T>(narrowed: Result<T>, name: &str, era: usize) -> Result<T> {
    narrowed.map_err(|error| error.in_field(name).in_era(V::ALL[era]))
}

/// Converts a field to the integer type that it has in an era.
pub fn narrow_integer<T: Integer<V>, Narrow: TryFrom<i128>, V: Version>(
    value: &T,
    name: &str,
    version: V,
) -> Result<Narrow> {
    let narrow = value.to_wire(version).and_then(|number| {
        let too_wide = || format!("{number} does not fit {}", core::any::type_name::<Narrow>());
        number.try_into().map_err(|_| Error::unrepresentable(too_wide()))
    });
    narrow.map_err(|error| error.in_field(name).in_era(version))
}

/// The body of a variant's `decode`.
pub fn decode_era<T: Layout + At<ERA>, const ERA: usize>(
    bytes: &[u8],
) -> Result<<T as At<ERA>>::Layout> {
    At::narrow(T::decode(bytes, T::Version::ALL[ERA])?)
}

/// The body of a variant's `encode`.
pub fn encode_era<T: Layout + At<ERA, Layout: Clone>, const ERA: usize>(
    era: &<T as At<ERA>>::Layout,
) -> Result<Vec<u8>> {
    <T as At<ERA>>::widen(era.clone()).encode(T::Version::ALL[ERA])
}

/// The body of a variant's `BinRead`.
pub fn read_era<T: BinRead + At<ERA>, const ERA: usize>(
    stream: &mut (impl Read + Seek),
    endian: Endian,
    arguments: T::Args<'_>,
) -> BinResult<T::Layout> {
    Ok(At::narrow(T::read_options(stream, endian, arguments)?)?)
}

/// The body of a variant's `BinWrite`.
pub fn write_era<T: BinWrite + At<ERA, Layout: Clone>, const ERA: usize>(
    era: &T::Layout,
    stream: &mut (impl Write + Seek),
    endian: Endian,
    arguments: T::Args<'_>,
) -> BinResult<()> {
    <T as At<ERA>>::widen(era.clone()).write_options(stream, endian, arguments)
}
