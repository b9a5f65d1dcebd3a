//! A value that stands in line, or else refers to an earlier one that does, as a name in DNS.

use alloc::boxed::Box;
use core::any::TypeId;
use core::fmt::{self, Debug, Display};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::str::FromStr;

use super::reading::read_at;
use super::writing::{OldReferences, Writing};
use super::{Place, with_reading, with_writing};
use crate::__private::{Checkpoint, is_same};
use crate::depth::descend;
use crate::footprint::{Footprint, footprints};
use crate::model::Shape;
use crate::repr::{IntegerForm, Own, Repr};
use crate::visit::{self, Visit, Visitor};
use crate::{Error, Result, Sampler, Sink, Source, Version};

/// A value that its bytes may share with an earlier one in the file. Its form is [`OrOffset`].
///
/// It is a copy of its own: to change it changes no other. It is written as a reference for as long as
/// the value that it referred to is still there and still equal, and otherwise in full.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Shared<T> {
    value: Box<T>,
    /// Where it was read.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Place::is_empty"))]
    place: Place,
    /// Where the value that it referred to was.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Place::is_empty"))]
    refers_to: Place,
}

impl<T> Shared<T> {
    /// A value that is written in full.
    pub fn new(value: T) -> Self {
        Self { value: Box::new(value), place: Place::default(), refers_to: Place::default() }
    }

    /// The value.
    pub fn into_inner(self) -> T {
        *self.value
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Debug> Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: Display> Display for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: FromStr> FromStr for Shared<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> core::result::Result<Self, T::Err> {
        text.parse().map(Self::new)
    }
}

impl<T: Visit> Visit for Shared<T> {
    fn visit_at(&mut self, place: &visit::Place, visitor: Visitor) {
        self.value.visit_at(place, visitor);
    }
}

/// A [`Shared`] value in the form `Inner` or, if the first byte has all the bits of `MARK`, the offset
/// of an earlier one.
///
/// The offset is a big-endian `Width` without those bits, and counts from the start of the
/// `#[layout(file)]`. A name in DNS is `OrOffset<u16, 0xC0>`.
///
/// It may lead to any bytes that read as such a value and end before it, even among those that
/// another field keeps unread. A reference to those lasts only as long as they do not move.
pub struct OrOffset<Width, const MARK: u8, Inner = Own>(PhantomData<(Width, Inner)>);

impl<Width: IntegerForm, const MARK: u8, Inner> OrOffset<Width, MARK, Inner> {
    /// The bits of a reference that say that it is one.
    const MARK_BITS: i128 = (MARK as i128) << (Width::WIDTH.bits - u8::BITS);

    fn is_marked(byte: u8) -> bool {
        byte & MARK == MARK
    }

    fn is_at_a_reference(source: &mut impl Source) -> Result<bool> {
        let checkpoint = Checkpoint::new(source);
        let first = source.unsigned(u8::BITS)?.to_le_bytes()[0];
        checkpoint.rewind(source)?;
        Ok(Self::is_marked(first))
    }

    /// The number that refers to a position, if the offset can reach it.
    fn reference_to(position: usize) -> Option<i128> {
        let number = position as i128;
        (number & Self::MARK_BITS == 0 && number <= Width::MAX).then_some(number | Self::MARK_BITS)
    }
}

impl<T, V: Version, Width: IntegerForm, const MARK: u8, Inner: Repr<T, V>> Repr<Shared<T>, V>
    for OrOffset<Width, MARK, Inner>
where
    T: Clone + Debug + PartialEq + 'static,
{
    const FITS: bool = Inner::FITS;
    footprints!(behind_pointer Inner, |inner| inner.varying().then(&Footprint::AT_ITS_OFFSET));

    fn read(source: &mut impl Source, version: V) -> Result<Shared<T>> {
        let source = &mut source.whole_bytes()?;
        let start = source.offset().byte();
        let place = Place::at(start);
        if !Self::is_at_a_reference(source)? {
            let _depth = descend::<Shared<T>, _>(source.context())?;
            let value = Box::new(Inner::read(source, version)?);
            return with_reading(&source.context(), |_| {
                Ok(Shared { value, place, refers_to: Place::default() })
            });
        }

        let big_endian = &mut source.in_order(binrw::Endian::Big)?;
        let number = big_endian
            .field("offset", |source| Ok(Width::read_number(source)? & !Self::MARK_BITS))?;
        let target = usize::try_from(number).ok().filter(|target| *target < start);
        let target = target.ok_or_else(|| no_earlier_value(number))?;
        // What it refers to is explained where it stands.
        let read = |source: &mut _| {
            read_at(source, "offset", target, |source| {
                // A value nests no deeper for being referred to, but a chain of references needs a bound.
                let is_chained = Self::is_at_a_reference(source)?;
                let _depth =
                    is_chained.then(|| descend::<Shared<T>, _>(source.context())).transpose()?;
                <Self as Repr<Shared<T>, V>>::read(source, version)
            })
        };
        let (earlier, block) = crate::__private::read_whole(source, read)?;
        if block.range.end > start {
            return Err(no_earlier_value(number));
        }
        with_reading(&source.context(), |reading| {
            reading.has_references = true;
            Ok(Shared { value: earlier.value, place, refers_to: Place::at(target) })
        })
    }

    fn write(shared: &Shared<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        let _depth = descend::<Shared<T>, _>(sink.context())?;
        let sink = &mut sink.whole_bytes()?;
        let start = sink.offset().byte();
        let target = with_writing(&sink.context(), |writing| Ok(new_position(writing, shared)))?;

        if let Some(number) = target.and_then(Self::reference_to) {
            let big_endian = &mut sink.in_order(binrw::Endian::Big)?;
            Width::write_number(number, big_endian)?;
        } else {
            let bytes = sink.buffered(|sink| Inner::write(&shared.value, sink, version))?;
            if bytes.first().is_none_or(|first| Self::is_marked(*first)) {
                return Err(Error::unrepresentable("it would be read as an offset"));
            }
            sink.bytes(&bytes)?;
        }

        let Some(original) = shared.place.offset() else { return Ok(()) };
        with_writing(&sink.context(), |writing| {
            let entry = writing.shared.entry((original, TypeId::of::<T>()));
            entry.or_insert_with(|| (start, shared.value.clone()));
            Ok(())
        })
    }

    fn shape(version: V) -> Shape {
        Shape::Shared { offset: Width::WIDTH, mark: MARK, inner: Box::new(Inner::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Shared<T>> {
        Inner::sample(sampler, version).map(Shared::new)
    }

    fn drop_kept(shared: &mut Shared<T>) {
        (shared.place, shared.refers_to) = Default::default();
        Inner::drop_kept(&mut shared.value);
    }
}

#[cold]
fn no_earlier_value(number: i128) -> Error {
    Error::invalid(format!("no earlier value of this kind starts at the offset {number}"))
}

/// Where the value that `shared` referred to has been written, if it is still the same.
///
/// If no such value has been written, it is either gone or lies among bytes that another field keeps.
/// Then the old offset is a guess, which reading the file back has to confirm.
fn new_position<T: Debug + PartialEq + 'static>(
    writing: &mut Writing,
    shared: &Shared<T>,
) -> Option<usize> {
    let original = shared.refers_to.offset()?;
    writing.has_untried_part = true;
    match writing.shared.get(&(original, TypeId::of::<T>())) {
        Some((position, value)) => {
            is_same(value.downcast_ref::<T>()?, &shared.value).then_some(*position)
        }
        None if writing.old_references == OldReferences::Disproved => None,
        None => {
            writing.old_references = OldReferences::Guessed;
            Some(original)
        }
    }
}
