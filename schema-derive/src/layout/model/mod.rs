//! A layout as the macro understands it.
//!
//! A field is *stored* if the struct has it. It is *derived* if it is only on the wire: worked out
//! from other fields when writing, and checked when reading. The macro knows how to work out a count,
//! a length and the like; for a *temporary* field, the author's `calc` does.
//!
//! What a reader does defines the layout. A directive that is given for reading alone therefore
//! binds the writer too, and those for writing only say how to get at the bytes.

mod code;
mod field;
mod imports;
mod parts;
mod surround;
mod variants;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, Expr, Generics, Ident, LitInt, LitStr, Visibility};

pub(super) use self::code::{Code, Mention, Sight, Variable, any_token, has_word, is_punct};
pub(super) use self::field::{
    Codec, Field, FieldKind, Origin, Run, RunExtent, RunPurpose, Storage,
};
pub(super) use self::imports::{Arguments, Bundle, BySide, Import, Imports, Side};
pub(super) use self::parts::{
    Assert, ByteOrder, Condition, Conversion, Fallback, Gap, GapMeasure, Mapping, Mirrored, Opaque,
    OpaqueRead, OpaqueWrite, Otherwise, OwnCode,
};
pub(super) use self::surround::{
    Base, Bound, Fact, OffsetRule, PlaceRule, Placement, Service, Surround, Transform,
};
pub(super) use self::variants::{Enum, Exclusion, Numbered, Variant};
use crate::emit::Subject;
use crate::syntax::{Attributes, Axis, ByVersion, Packing, VersionSet};

pub(super) enum Item {
    Struct(Box<Layout>),
    Enum(Box<Enum>),
}

impl Item {
    /// What is said of the type as a whole.
    pub(super) fn whole(&self) -> &Layout {
        match self {
            Self::Struct(layout) => layout,
            Self::Enum(enumeration) => &enumeration.whole,
        }
    }

    /// The struct, or the body of each variant.
    pub(super) fn bodies(&self) -> Vec<&Layout> {
        match self {
            Self::Struct(layout) => vec![layout],
            Self::Enum(enumeration) => {
                enumeration.variants.iter().map(|variant| &variant.body).collect()
            }
        }
    }
}

/// How a layout's value is made of its fields.
pub(super) enum Construction {
    Named,
    Tuple,
    Unit,
    /// It has a `map` of its own. Its one field is then the whole value, which is declared as this.
    Mapped(Box<Data>),
    /// It is an enum, whose variants have the fields.
    Variants,
}

/// A struct, the fields of a variant, or what an enum says of itself.
pub(super) struct Layout {
    pub(super) axis: Axis,
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    /// The variant whose fields these are.
    pub(super) variant: Option<Ident>,
    pub(super) construction: Construction,
    /// Its parameters, with the bounds that a field needs.
    pub(super) generics: Generics,
    /// The index of the field whose table it stands for.
    pub(super) actions: Option<usize>,
    pub(super) packing: Packing,
    pub(super) fields: Vec<Field>,
    /// The orders of `#[wire(order(..))]`, and last the order of declaration.
    pub(super) orders: Vec<Order>,
    /// Whether it is big-endian, if its arguments decide that.
    pub(super) is_big: Option<Mirrored>,
    pub(super) imports: BySide<Imports>,
    /// Whether offsets inside it may count from its start.
    pub(super) is_origin: bool,
    /// What must hold before its fields are read, and after.
    pub(super) pre_asserts: Vec<Assert>,
    pub(super) asserts: Vec<Assert>,
    /// What the author implements by hand, from `#[wire(manual(..))]`.
    pub(super) manual: Vec<Ident>,
    pub(super) sample: Option<Expr>,
    /// The word by which it asks for a writer that borrows the fields.
    pub(super) borrowed: Option<Ident>,
    pub(super) sizes: ByVersion<Expr>,
    pub(super) examples: Vec<Example>,
    pub(super) unconfirmed: Vec<LitStr>,
    /// Each `#[meta]` value, as the path of a variant or constant.
    pub(super) metas: Vec<syn::Path>,
}

/// How the fields follow each other in some versions.
pub(super) struct Order {
    pub(super) versions: VersionSet,
    /// Indices into the layout's fields.
    pub(super) fields: Vec<usize>,
}

pub(super) struct Example {
    pub(super) versions: VersionSet,
    pub(super) bytes: Vec<u8>,
    pub(super) value: TokenStream,
}

impl Layout {
    pub(super) fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        let generics = if self.is_generic() { Some(&self.generics) } else { None };
        Subject { ident: &self.ident, generics }
    }

    /// The tagged fields, each with its tag.
    pub(super) fn tagged(&self) -> impl Iterator<Item = (&Field, &LitInt)> {
        self.fields.iter().filter_map(|field| match &field.kind {
            FieldKind::Tagged(tag) => Some((field, tag)),
            _ => None,
        })
    }

    pub(super) fn has_tagged(&self) -> bool {
        self.tagged().next().is_some()
    }

    /// The fields that the struct has.
    pub(super) fn stored(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_stored())
    }

    /// All fields that `order` lists, even those that none of its versions has.
    pub(super) fn fields_in(&self, order: &Order) -> Vec<&Field> {
        order.fields.iter().map(|index| &self.fields[*index]).collect()
    }

    /// The fields that are on the wire in `order`, each with the versions in which it is.
    pub(super) fn steps(&self, order: &Order) -> impl Iterator<Item = (&Field, VersionSet)> {
        self.fields_in(order)
            .into_iter()
            .filter(|field| field.present.overlaps(order.versions))
            .map(|field| (field, field.present & order.versions))
    }

    /// How many fields are read before this one, if it is on the wire in `order`.
    pub(super) fn step_of(&self, field: &Field, order: &Order) -> Option<usize> {
        self.steps(order).position(|(step, _)| step.ident == field.ident)
    }

    /// An expression that is `code` for the order of the version.
    pub(super) fn by_order(&self, code: impl Fn(&Order) -> TokenStream) -> TokenStream {
        let arms = self.orders.iter().map(|order| (order.versions, code(order))).collect();
        self.axis.select(&arms, self.axis.all())
    }

    /// The packing in which a field is read and written.
    pub(super) fn packing_of(&self, field: &Field) -> Packing {
        field.packing().unwrap_or(&self.packing).clone()
    }

    pub(super) fn has_imports(&self) -> bool {
        !self.imports.read.is_empty() || !self.imports.write.is_empty()
    }

    pub(super) fn is_manual(&self, name: &str) -> bool {
        self.manual.iter().any(|manual| manual == name)
    }

    /// The field that keeps the gaps, if it is a file.
    pub(super) fn gaps(&self) -> Option<&Field> {
        self.fields.iter().find(|field| field.origin == Origin::Gaps)
    }

    /// The field that holds the offset of this one, with how it does.
    pub(super) fn offset_of(&self, target: &Field) -> Option<(&Field, &OffsetRule)> {
        let (name, _) = target.surround.placement.as_ref()?.offset.as_ref()?;
        let field = self.field(name)?;
        Some((field, field.serves.as_ref()?.offset_rule()?))
    }

    pub(super) fn has_opaque(&self) -> bool {
        self.fields.iter().any(Field::is_opaque)
    }

    pub(super) fn field(&self, name: &Ident) -> Option<&Field> {
        self.fields.iter().find(|field| field.ident == *name)
    }

    /// The fields that an expression names.
    pub(super) fn named_by<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = &'a Field> {
        code.names(Variable::Field).filter_map(|name| self.field(name))
    }

    /// The expressions of the layout itself, and not of its fields.
    pub(super) fn own_codes(&self) -> Vec<&Code> {
        let asserts = self.pre_asserts.iter().chain(&self.asserts).flat_map(Assert::codes);
        asserts.chain(self.is_big.iter().flat_map(Mirrored::codes)).collect()
    }

    /// All of its expressions.
    pub(super) fn codes(&self) -> Vec<&Code> {
        let mut codes = self.own_codes();
        codes.extend(self.fields.iter().flat_map(Field::codes));
        codes
    }

    /// Whether what is written may depend on the value of this field, by the author's code.
    pub(super) fn is_seen_by_writers(&self, field: &Field) -> bool {
        let mut writers = self.fields.iter().flat_map(Field::codes_that_write);
        writers.any(|code| {
            // A method of `self` could look at any field, whereas `self.other` sees only that.
            let names_a_member = self.stored().any(|other| has_word(&code.written, &other.ident));
            let by_self = has_word(&code.written, &field.ident) || !names_a_member;
            code.names_field(&field.ident) || (code.names_any(Variable::This) && by_self)
        })
    }

    /// The value with each stored field as the variable of its name. It serves as a pattern too.
    pub(super) fn value(&self) -> TokenStream {
        if let (Construction::Mapped(_), Some(whole)) = (&self.construction, self.stored().next()) {
            return whole.ident.to_token_stream();
        }
        let path = self.path();
        let members = self.stored().map(|Field { member, ident, .. }| match member {
            syn::Member::Named(_) => quote!(#ident),
            syn::Member::Unnamed(_) => quote!(#member: #ident),
        });
        quote!(#path { #(#members),* })
    }

    /// What its values start with: `Self`, or the variant.
    pub(super) fn path(&self) -> TokenStream {
        let variant = self.variant.iter();
        quote!(Self #(::#variant)*)
    }
}
