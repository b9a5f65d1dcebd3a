//! A walk through all the text and raw bytes in a value, whichever fields hold them.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::num::NonZero;

use binrw::{NullString, NullWideString};

use crate::types::for_each_tuple;
use crate::{ByteArray, Bytes, Fixed, Text, Undecoded, Unrecognized};

/// A type that can show the text and the raw bytes in it, to be read or changed.
///
/// The macros implement it on an axis that says `visit`, for each item whose fields all have it. So
/// no field can be passed over by accident.
///
/// ```
/// use actionwire_schema::visit::{Content, Visit};
/// use actionwire_schema::{Text, layout};
///
/// #[layout(visit)]
/// struct Login { user: Text, port: u16, realm: Text }
///
/// let mut login = Login { user: "ann".into(), port: 80, realm: "north".into() };
/// login.visit(&mut |place, content| {
///     if let Content::Text(text) = content && !place.is_within("Login.realm") {
///         *text = Text::default();
///     }
/// });
/// assert_eq!(login.encode().unwrap(), b"\0\x50\0north\0");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say whether it holds text or raw bytes",
    note = "declare it on an axis that says `visit`; if it holds only numbers, write `impl Visit for {Self} {{}}`"
)]
pub trait Visit: Sized {
    /// Shows `visitor` each piece of text or bytes, in the order of declaration.
    fn visit(&mut self, visitor: Visitor) {
        self.visit_at(&Place { name: "", parent: None }, visitor);
    }

    /// The same for a value that lies at `place`. The default is for a type that has only numbers.
    fn visit_at(&mut self, _place: &Place, _visitor: Visitor) {}

    /// The same for an array. Bytes override it, to be shown as one piece.
    fn visit_slice(items: &mut [Self], place: &Place, visitor: Visitor) {
        for item in items {
            item.visit_at(place, visitor);
        }
    }

    /// The same for a list. Unknown tags override it, so that they can be removed.
    fn visit_list(items: &mut Vec<Self>, place: &Place, visitor: Visitor) {
        Self::visit_slice(items, place, visitor);
    }
}

/// The function that is shown each piece, and where it lies.
pub type Visitor<'a> = &'a mut dyn FnMut(&Place, Content);

/// A piece of a value that is no number.
#[derive(Debug)]
pub enum Content<'a> {
    /// Text.
    Text(&'a mut Text),
    /// Bytes with no structure. Their form may fix their number, so that cannot be changed here.
    Bytes(&'a mut [u8]),
    /// The values under tags that the definition does not know.
    UnknownTags(&'a mut Vec<Unrecognized>),
    /// A whole action or variant that no layout fits.
    Undecoded(&'a mut Bytes),
}

/// A field or a variant, and those that it lies in.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    name: &'static str,
    parent: Option<&'a Place<'a>>,
}

impl Place<'_> {
    /// The place of a field or a variant in this one. Its name is spelled `Type.member`.
    #[must_use]
    pub fn enter(&self, name: &'static str) -> Place<'_> {
        Place { name, parent: Some(self) }
    }

    /// Whether this is the place with that name, such as `Login.realm`, or lies inside it.
    pub fn is_within(&self, name: &str) -> bool {
        self.name == name || self.parent.is_some_and(|parent| parent.is_within(name))
    }
}

macro_rules! only_numbers {
    ($($number:ty),*) => { $(impl Visit for $number {})* };
}

only_numbers!(bool, i8, i16, i32, i64, i128, u16, u32, u64, u128, f32, f64, ());
only_numbers!(NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<u128>);
only_numbers!(NonZero<i8>, NonZero<i16>, NonZero<i32>, NonZero<i64>, NonZero<i128>);

impl<T: ?Sized> Visit for PhantomData<T> {}

impl<const FRACTION: u32> Visit for Fixed<FRACTION> {}

impl Visit for u8 {
    fn visit_slice(bytes: &mut [Self], place: &Place, visitor: Visitor) {
        visitor(place, Content::Bytes(bytes));
    }
}

impl Visit for Text {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        visitor(place, Content::Text(self));
    }
}

impl Visit for NullString {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        let mut text = Text::from(core::mem::take(&mut self.0));
        text.visit_at(place, visitor);
        self.0 = text.into();
    }
}

/// It is shown in UTF-8, which cannot hold half a pair. So its units stay unless the text is changed.
impl Visit for NullWideString {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        let shown = String::from_utf16_lossy(self);
        let mut text = Text::from(shown.as_str());
        text.visit_at(place, visitor);
        if text.as_bytes() != shown.as_bytes() {
            self.0 = text.to_string_lossy().encode_utf16().collect();
        }
    }
}

impl Visit for Bytes {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        visitor(place, Content::Bytes(self));
    }
}

impl<const N: usize> Visit for ByteArray<N> {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        visitor(place, Content::Bytes(&mut self.0));
    }
}

impl Visit for Undecoded {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        visitor(place, Content::Undecoded(&mut self.bytes));
    }
}

impl Visit for Unrecognized {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        visitor(place, Content::Undecoded(&mut self.bytes));
    }

    fn visit_list(tags: &mut Vec<Self>, place: &Place, visitor: Visitor) {
        visitor(place, Content::UnknownTags(tags));
    }
}

impl<T: Visit> Visit for Option<T> {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        if let Some(value) = self {
            value.visit_at(place, visitor);
        }
    }
}

impl<T: Visit> Visit for Box<T> {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        T::visit_at(self, place, visitor);
    }
}

impl<T: Visit> Visit for Vec<T> {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        T::visit_list(self, place, visitor);
    }
}

impl<T: Visit, const N: usize> Visit for [T; N] {
    fn visit_at(&mut self, place: &Place, visitor: Visitor) {
        T::visit_slice(self, place, visitor);
    }
}

macro_rules! tuple {
    ($($ty:ident $member:ident $index:tt)+) => {
        impl<$($ty: Visit),+> Visit for ($($ty,)+) {
            fn visit_at(&mut self, place: &Place, visitor: Visitor) {
                $(self.$index.visit_at(place, visitor);)+
            }
        }
    };
}

for_each_tuple!(tuple);
