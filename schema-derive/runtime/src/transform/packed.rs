//! A transformed value that is decoded when it is read.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::ops::{Deref, DerefMut};

use super::{Filled, Kept, Packing, Transformed, Unpacking};
use crate::repr::Repr;
use crate::visit::{Place, Visit, Visitor};
use crate::{Result, Source, Version};

/// A value inside transformed bytes, which it keeps until its content changes.
///
/// It derefs to the content, and two are equal if their contents are.
#[derive(Clone, Default)]
pub struct Packed<T> {
    content: T,
    kept: Kept,
}

impl<T> Packed<T> {
    /// A value that has no stored bytes yet.
    pub fn new(content: T) -> Self {
        Self { content, kept: Kept::default() }
    }

    /// The content.
    pub fn into_inner(self) -> T {
        self.content
    }

    /// The stored bytes that it was read from.
    pub fn stored(&self) -> Option<&[u8]> {
        self.kept.read.as_deref().map(Vec::as_slice)
    }
}

impl<T> From<T> for Packed<T> {
    fn from(content: T) -> Self {
        Self::new(content)
    }
}

impl<T> Deref for Packed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

impl<T> DerefMut for Packed<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.kept.encoded.take();
        &mut self.content
    }
}

impl<T: PartialEq> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl<T: Eq> Eq for Packed<T> {}

impl<T: Debug> Debug for Packed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.content.fmt(f)
    }
}

/// The stored bytes are a second copy of the content, so a visit drops them if it changes that.
impl<T: Visit + Clone + PartialEq> Visit for Packed<T> {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        let before = self.content.clone();
        self.content.visit_at(place, visitor);
        if self.content != before {
            self.kept = Kept::default();
        }
    }
}

impl<T: Debug> Transformed for Packed<T> {
    type Content = T;

    fn unpack<Form: Repr<T, V>, V: Version>(
        unpacking: Unpacking<V>,
        source: &mut impl Source,
    ) -> Result<Self> {
        let context = source.context();
        let value = unpacking.content::<Form, T>(source.stream(), &context)?;
        Ok(Self { content: value, kept: Kept::read(Some(unpacking.stored.bytes)) })
    }

    fn pack<Form: Repr<T, V>, V: Version>(&self, packing: &Packing<V>) -> Result<Filled<'_>> {
        let filled = packing
            .fill::<Form, T>(&self.content, &self.kept)
            .map_err(|error| error.in_field(packing.name))?;
        // A reader will count these bytes, and so what it would refuse is refused here.
        packing.context.spend_plain_bytes(
            filled.claims.length.and_then(|length| length.try_into().ok()).unwrap_or(0),
        );
        Ok(filled)
    }

    fn from_content(content: T) -> Self {
        Self::new(content)
    }

    fn drop_stored(&mut self, inside: fn(&mut T)) {
        self.kept = Kept::default();
        inside(&mut self.content);
    }
}

#[cfg(feature = "serde")]
mod json {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Kept, Packed};
    use crate::Bytes;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Json<Content, Stored> {
        content: Content,
        #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
        stored: Option<Stored>,
    }

    impl<T: Serialize> Serialize for Packed<T> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            Json { content: &self.content, stored: self.kept.read.as_ref() }.serialize(to)
        }
    }

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Packed<T> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let Json::<T, Bytes> { content, stored } = Json::deserialize(from)?;
            Ok(Self { content, kept: Kept::read(stored) })
        }
    }
}
