//! A layout as the macro understands it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::{Expr, Ident, LitStr, Type, Visibility};

use super::directives::Directives;
use crate::syntax::{Attributes, Axis, ByVersion, Packing, Repr, Spelling, VersionSet};

pub(super) struct Layout {
    pub(super) axis: Axis,
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) packing: Packing,
    pub(super) fields: Vec<Field>,
    /// The orders of `#[wire(order(..))]`, and last the order of declaration.
    pub(super) orders: Vec<Order>,
    pub(super) directives: Directives,
    pub(super) sample: Option<Expr>,
    pub(super) upgrade: Option<Expr>,
    pub(super) sizes: ByVersion<Expr>,
    pub(super) examples: Vec<Example>,
    pub(super) unconfirmed: Vec<LitStr>,
    /// Each `#[meta]` value, as the path of a variant or constant.
    pub(super) metas: Vec<syn::Path>,
}

/// The fields of some versions, in wire order.
pub(super) struct Order {
    pub(super) versions: VersionSet,
    pub(super) fields: Vec<usize>,
}

pub(super) struct Example {
    pub(super) version: usize,
    pub(super) bytes: Vec<u8>,
    pub(super) value: TokenStream,
}

pub(super) struct Field {
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) ty: Type,
    pub(super) present: VersionSet,
    pub(super) default: Option<TokenStream>,
    pub(super) when: Option<Expr>,
    pub(super) spelling: Spelling,
    pub(super) reprs: ByVersion<Repr>,
    pub(super) kind: Kind,
    pub(super) directives: Directives,
    pub(super) sample: Option<Expr>,
    /// It has a mistake already, so further checks would only mislead.
    pub(super) faulty: bool,
}

pub(super) enum Kind {
    /// A value in one of its `reprs`.
    Value,
    /// A list whose count is the field at this index. Its `reprs` are those of the items.
    Counted(usize),
    /// The count of these lists, with an expression for the runtime's `Unlisted`.
    Count { lists: Vec<Ident>, unlisted: ByVersion<TokenStream> },
    /// The number of bytes after it.
    LengthOfRest,
    /// A released field that no version has any more.
    Retired,
    /// A layout that imports arguments, which follow the version.
    Nested,
    /// A field that binrw reads and writes by itself.
    Foreign,
}

impl Layout {
    /// The fields that the struct has.
    pub(super) fn stored(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_stored())
    }

    /// Each field of `order` with the versions in which it is there.
    pub(super) fn steps<'a>(
        &'a self,
        order: &'a Order,
    ) -> impl Iterator<Item = (&'a Field, VersionSet)> {
        let fields = order.fields.iter().map(|index| &self.fields[*index]);
        fields
            .map(|field| (field, field.present & order.versions))
            .filter(|(_, versions)| !versions.is_empty())
    }

    pub(super) fn has_imports(&self) -> bool {
        self.directives.has(&["import"])
    }

    /// Whether it is read and written without binrw: it has no directive but a byte order.
    pub(super) fn is_direct(&self) -> bool {
        !self.has_imports() && !self.needs_trial()
    }

    /// Whether serde's derive is needed, for the author's own attributes. It is slow to compile.
    pub(super) fn derives_serde(&self) -> bool {
        let mut all = self.stored().map(|field| &field.attributes).chain([&self.attributes]);
        self.axis.serde && all.any(Attributes::may_concern_serde)
    }

    /// The fields that `field`'s `when` names.
    pub(super) fn mentioned_by(&self, field: &Field) -> impl Iterator<Item = &Field> {
        let test = field.when.to_token_stream();
        self.fields.iter().filter(move |other| mentions(test.clone(), &other.ident))
    }

    /// Whether reading and writing are checked by trial. With imports, the parent's trial covers it.
    pub(super) fn needs_trial(&self) -> bool {
        let is_opaque = |field: &Field| field.is_binrw() || field.directives.can_lie();
        !self.has_imports() && (self.directives.can_lie() || self.fields.iter().any(is_opaque))
    }
}

impl Field {
    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub(super) fn is_derived(&self) -> bool {
        matches!(self.kind, Kind::Count { .. } | Kind::LengthOfRest)
    }

    /// Whether it is a `length_of_rest` whose own size may depend on its value.
    pub(super) fn is_buffered_length(&self) -> bool {
        matches!(self.kind, Kind::LengthOfRest)
            && !self.reprs.values().all(Repr::is_built_in_integer)
    }

    pub(super) fn default_function(&self) -> Ident {
        format_ident!("__default_{}", self.name())
    }

    pub(super) fn is_binrw(&self) -> bool {
        matches!(self.kind, Kind::Nested | Kind::Foreign)
    }

    pub(super) fn is_stored(&self) -> bool {
        !self.is_derived() && !self.directives.is_temporary()
    }
}

/// Whether `name` stands in `tokens` as a variable, and not after a dot.
fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    let mut dots = 0;
    tokens.into_iter().any(|token| {
        let is_member = dots == 1;
        dots = if matches!(&token, TokenTree::Punct(dot) if dot.as_char() == '.') {
            dots + 1
        } else {
            0
        };
        match token {
            TokenTree::Ident(ident) => ident == *name && !is_member,
            TokenTree::Group(group) => mentions(group.stream(), name),
            _ => false,
        }
    })
}
