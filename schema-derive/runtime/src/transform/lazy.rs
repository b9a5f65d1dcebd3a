//! A transformed value that is decoded only when it is asked for.

use alloc::borrow::Cow;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::type_name_of_val;
use core::fmt::{self, Debug};

use binrw::Endian;
use binrw::io;

use super::{
    Claims, Filled, Kept, OnceLock, Packing, Plain, Transformed, Unpacking, call_transform,
};
use crate::context::Context;
use crate::io::Input;
use crate::repr::Repr;
use crate::visit::{Content, Place, Visit, Visitor};
use crate::{Bytes, Error, Result, Source, Version};

/// Like [`Packed`](super::Packed), but it is decoded the first time that its content is asked for.
///
/// So it takes no time to read, and stored bytes that do not decode are no error until then. They are
/// written back as they are.
#[derive(Clone)]
pub struct Lazy<T>(State<T>);

#[derive(Clone)]
enum State<T> {
    /// It is as it was read.
    Read { original: Arc<dyn Original<T>>, content: OnceLock<Result<T>> },
    /// It is new, or may have been changed.
    Open { content: T, kept: Kept },
    /// It comes from JSON that has only the stored bytes, because they do not decode.
    Broken { stored: Bytes, claims: Claims },
}

/// An [`Unpacking`] whose version and form are forgotten.
trait Original<T>: Send + Sync {
    fn open(&self) -> Result<T>;
    fn stored(&self) -> &Bytes;
    fn claims(&self) -> Claims;
    /// What the stored bytes depend on, unless that is other fields too.
    fn setting(&self) -> Option<Setting>;
    /// The function that decodes them, unless that is a closure.
    fn item(&self) -> Option<&'static str>;
}

/// A `decode` as it is spelled, a byte order, and the label of a version.
type Setting = (&'static str, Endian, &'static str);

struct InForm<T, V> {
    unpacking: Unpacking<V>,
    open: fn(&Unpacking<V>, &Context) -> Result<T>,
}

impl<T, V: Version> Original<T> for InForm<T, V> {
    fn open(&self) -> Result<T> {
        let context = &Context::current();
        context.with_nothing_spent(|| (self.open)(&self.unpacking, context))
    }

    fn stored(&self) -> &Bytes {
        &self.unpacking.stored.bytes
    }

    fn claims(&self) -> Claims {
        self.unpacking.claims
    }

    fn setting(&self) -> Option<Setting> {
        let Unpacking { decoder, endian, version, .. } = &self.unpacking;
        Some((decoder.text?, *endian, version.label()))
    }

    fn item(&self) -> Option<&'static str> {
        self.unpacking.decoder.item
    }
}

impl<T> Lazy<T> {
    /// A value that has no stored bytes yet.
    pub fn new(content: T) -> Self {
        Self(State::Open { content, kept: Kept::default() })
    }

    /// The content, which is decoded if it has not been yet.
    pub fn get(&self) -> Result<&T> {
        match &self.0 {
            State::Read { original, content } => {
                content.get_or_init(|| original.open()).as_ref().map_err(Error::clone)
            }
            State::Open { content, .. } => Ok(content),
            State::Broken { .. } => Err(undecodable()),
        }
    }

    /// The content, to be changed.
    pub fn get_mut(&mut self) -> Result<&mut T> {
        self.get()?;
        if let State::Read { original, content } = &mut self.0
            && let Some(Ok(content)) = content.take()
        {
            let kept = Kept::read(Some(original.stored().clone()));
            self.0 = State::Open { content, kept };
        }
        let State::Open { content, kept } = &mut self.0 else { return Err(undecodable()) };
        kept.encoded.take();
        Ok(content)
    }

    /// The stored bytes that it was read from.
    pub fn stored(&self) -> Option<&[u8]> {
        self.stored_bytes().map(|stored| stored.as_slice())
    }

    /// The number of plain bytes as the file states it, unless the content is new or may have changed.
    pub fn stated_length(&self) -> Option<u64> {
        self.as_read()?.1.length?.try_into().ok()
    }

    fn stored_bytes(&self) -> Option<&Bytes> {
        match &self.0 {
            State::Open { kept, .. } => kept.read.as_ref(),
            _ => Some(self.as_read()?.0),
        }
    }

    fn as_read(&self) -> Option<(&Bytes, Claims)> {
        match &self.0 {
            State::Read { original, .. } => Some((original.stored(), original.claims())),
            State::Broken { stored, claims } => Some((stored, *claims)),
            State::Open { .. } => None,
        }
    }

    /// Shows `look` the content without keeping it, so that many large ones need not fit in memory.
    fn peek<R>(&self, look: impl FnOnce(Option<&T>) -> R) -> R {
        match &self.0 {
            State::Read { original, content } if content.get().is_none() => {
                look(original.open().ok().as_ref())
            }
            _ => look(self.get().ok()),
        }
    }
}

fn undecodable() -> Error {
    Error::invalid("the stored bytes do not decode")
}

/// What a [`Lazy`] will be written as.
#[non_exhaustive]
pub struct Sealed<'a> {
    /// The stored bytes.
    pub stored: Cow<'a, [u8]>,
    /// The number of plain bytes.
    pub plain_length: u64,
    /// Their checksum.
    pub plain_checksum: u64,
}

impl<T: AsRef<[u8]>> Lazy<T> {
    /// What these bytes will be written as, for a `calc` in a layout further out, such as a directory.
    ///
    /// Pass the functions that the field has, as it spells them. If the value is as they have read it,
    /// and the file has stated its length and its checksum, none is called.
    pub fn sealed<Sum: Into<u64>, A, B>(
        &self,
        decode: impl Fn(&[u8], &mut Plain) -> io::Result<A>,
        encode: impl Fn(&[u8], &mut Vec<u8>) -> io::Result<B>,
        sum: impl Fn(&[u8]) -> Sum,
    ) -> Result<Sealed<'_>> {
        let number = |claim: Option<i128>| u64::try_from(claim?).ok();
        let item = type_name_of_val(&decode);
        let decode = |stored: &[u8], plain: &mut Plain| call_transform(stored, plain, &decode);
        let encode = |plain: &[u8], stored: &mut Vec<u8>| call_transform(plain, stored, &encode);
        let stored = match (&self.0, self.as_read()) {
            (State::Open { content, kept }, _) => {
                kept.stored_for(content.as_ref(), &decode, &encode, &Context::current())?
            }
            // It has been moved here from a field with another transform.
            (State::Read { original, .. }, _)
                if original.item().is_some_and(|read_with| read_with != item) =>
            {
                let kept = Kept::read(Some(original.stored().clone()));
                Cow::Owned(
                    kept.stored_for(self.get()?.as_ref(), &decode, &encode, &Context::current())?
                        .into_owned(),
                )
            }
            (_, Some((stored, claims))) => {
                if let (Some(plain_length), Some(plain_checksum)) =
                    (number(claims.length), number(claims.checksum))
                {
                    return Ok(Sealed {
                        stored: Cow::Borrowed(stored),
                        plain_length,
                        plain_checksum,
                    });
                }
                Cow::Borrowed(stored.as_slice())
            }
            (_, None) => return Err(undecodable()),
        };
        let plain = self.get()?.as_ref();
        Ok(Sealed { stored, plain_length: plain.len() as u64, plain_checksum: sum(plain).into() })
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(content: T) -> Self {
        Self::new(content)
    }
}

impl<T: Default> Default for Lazy<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// Two are equal if their contents are or, where neither decodes, their stored bytes.
impl<T: PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        self.peek(|left| {
            other.peek(|right| left == right && (left.is_some() || self.stored() == other.stored()))
        })
    }
}

impl<T: Debug> Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.peek(|content| match content {
            Some(content) => content.fmt(f),
            None => write!(f, "undecodable {:?}", self.stored_bytes().cloned().unwrap_or_default()),
        })
    }
}

impl<T: Visit + Clone + PartialEq> Visit for Lazy<T> {
    #[expect(clippy::redundant_closure_for_method_calls, reason = "a path would fix the lifetime")]
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        if let Some(before) = self.peek(|content| content.cloned()) {
            let mut content = before.clone();
            content.visit_at(place, visitor);
            if content != before {
                *self = Self::new(content);
            }
        } else if let Some((before, claims)) = self.as_read() {
            let mut stored = before.clone();
            visitor(place, Content::Undecoded(&mut stored));
            if stored != *before {
                self.0 = State::Broken { stored, claims };
            }
        }
    }
}

impl<T: Debug + 'static> Transformed for Lazy<T> {
    type Content = T;

    fn unpack<Form: Repr<T, V> + 'static, V: Version>(
        unpacking: Unpacking<V>,
        source: &mut impl Source,
    ) -> Result<Self> {
        let opened = OnceLock::new();
        if source.is_watched() {
            let context = source.context();
            opened.get_or_init(|| unpacking.content::<Form, T>(source.stream(), &context));
        }
        let open = |unpacking: &Unpacking<V>, context: &Context| {
            unpacking.content::<Form, T>(&Input::new(&[]), context)
        };
        Ok(Self(State::Read { original: Arc::new(InForm { unpacking, open }), content: opened }))
    }

    fn pack<Form: Repr<T, V>, V: Version>(&self, packing: &Packing<V>) -> Result<Filled<'_>> {
        let blame = |error: Error| error.in_field(packing.name);
        let original = match &self.0 {
            State::Open { content, kept } => {
                return packing.fill::<Form, T>(content, kept).map_err(blame);
            }
            State::Broken { stored, claims } => {
                return Ok(Filled { stored: Cow::Borrowed(stored), claims: *claims });
            }
            State::Read { original, .. } => original,
        };
        let unchanged =
            || Filled { stored: Cow::Borrowed(original.stored()), claims: original.claims() };
        let decoder = packing.functions.as_ref().map(|(decoder, _)| decoder);
        let same_item = decoder.filter(|decoder| decoder.item == original.item());
        let text = same_item.and_then(|decoder| decoder.text);
        let setting = text.map(|text| (text, packing.endian, packing.version.label()));
        if setting.is_some() && setting == original.setting() {
            return Ok(unchanged());
        }

        // It may be written in another version, or with another key, than it was read with.
        self.peek(|content| {
            let Some(content) = content else { return Ok(unchanged()) };
            let kept = Kept::read(Some(original.stored().clone()));
            let Filled { stored, claims } =
                packing.fill::<Form, T>(content, &kept).map_err(blame)?;
            Ok(Filled { stored: Cow::Owned(stored.into_owned()), claims })
        })
    }

    fn from_content(content: T) -> Self {
        Self::new(content)
    }

    fn drop_stored(&mut self, inside: fn(&mut T)) {
        if let Ok(content) = self.get_mut() {
            inside(content);
        }
        if let State::Open { kept, .. } = &mut self.0 {
            *kept = Kept::default();
        }
    }
}

#[cfg(feature = "serde")]
mod json {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Claims, Kept, Lazy, State};
    use crate::Bytes;

    /// What other fields have claimed is needed only where there is no content to tell it.
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Json<Content, Stored> {
        #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
        content: Option<Content>,
        #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
        stored: Option<Stored>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        plain_length: Option<i128>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        plain_checksum: Option<i128>,
    }

    impl<T: Serialize> Serialize for Lazy<T> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            self.peek(|content| {
                let claims = self.as_read().filter(|_| content.is_none());
                let Claims { length, checksum, .. } =
                    claims.map(|(_, claims)| claims).unwrap_or_default();
                Json {
                    content,
                    stored: self.stored_bytes(),
                    plain_length: length,
                    plain_checksum: checksum,
                }
                .serialize(to)
            })
        }
    }

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lazy<T> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let json: Json<T, Bytes> = Json::deserialize(from)?;
            match (json.content, json.stored) {
                (Some(content), stored) => {
                    Ok(Self(State::Open { content, kept: Kept::read(stored) }))
                }
                (None, Some(stored)) => {
                    let claims = Claims {
                        length: json.plain_length,
                        checksum: json.plain_checksum,
                        sum: None,
                    };
                    Ok(Self(State::Broken { stored, claims }))
                }
                (None, None) => Err(D::Error::missing_field("content")),
            }
        }
    }
}
