//! A layout as the macro understands it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::{Expr, Generics, Ident, LitInt, LitStr, Type, Visibility};

use super::directives::Directives;
use crate::emit::Subject;
use crate::syntax::{Attributes, Axis, ByVersion, Packing, Repr, Spelling, VersionSet};

pub(super) struct Layout {
    pub(super) axis: Axis,
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    /// Its parameters, with the bounds that a field needs.
    pub(super) generics: Generics,
    /// The field whose table it stands for.
    pub(super) actions: Option<usize>,
    pub(super) packing: Packing,
    pub(super) fields: Vec<Field>,
    /// The orders of `#[wire(order(..))]`, and last the order of declaration.
    pub(super) orders: Vec<Order>,
    pub(super) directives: Directives,
    pub(super) sample: Option<Expr>,
    pub(super) upgrade: Option<Expr>,
    /// The word by which it asks for a writer that borrows the fields.
    pub(super) borrowed: Option<Ident>,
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
    pub(super) versions: VersionSet,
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
    /// The length, checksum or padding of a run of fields.
    OfRun(Run),
    /// The id of this choice.
    Id(Ident),
    /// A choice whose id is the field at this index.
    Picked(usize),
    /// It always has this value.
    Constant(ByVersion<Expr>),
    /// A list whose count follows from earlier fields. Its `reprs` are those of the items.
    Computed(Expr),
    /// Where the tagged fields lie. It holds the unknown ones.
    Tags,
    /// It lies there, under this tag.
    Tagged(LitInt),
    /// A released field that no version has any more.
    Retired,
    /// A layout that imports arguments, which follow the version.
    Nested,
    /// A field that binrw reads and writes by itself.
    Foreign,
}

pub(super) struct Run {
    pub(super) purpose: Purpose,
    /// The first and last field, where they are not the layout's.
    pub(super) start: Option<Ident>,
    pub(super) end: Option<Ident>,
    pub(super) has_end: bool,
}

pub(super) enum Purpose {
    Length,
    /// With its function.
    Checksum(Box<Expr>),
    /// With the multiple that it fills the run up to.
    Padding(LitInt),
}

impl Kind {
    pub(super) fn is_length_of_run(&self) -> bool {
        matches!(self, Self::OfRun(Run { purpose: Purpose::Length, .. }))
    }

    /// Whether it is derived, and its declared type an integer form.
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Count { .. } | Self::LengthOfRest | Self::Id(_))
            || self.is_length_of_run()
    }

    /// Whether only the direct codec can read it.
    pub(super) fn needs_direct(&self) -> bool {
        matches!(
            self,
            Self::OfRun(_) | Self::Id(_) | Self::Constant(_) | Self::Computed(_) | Self::Tags
        )
    }
}

impl Layout {
    pub(super) fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    pub(super) fn subject(&self) -> Subject<'_> {
        Subject { ident: &self.ident, generics: self.is_generic().then_some(&self.generics) }
    }

    /// The tagged fields, each with its tag.
    pub(super) fn tagged(&self) -> impl Iterator<Item = (&Field, &LitInt)> {
        self.fields.iter().filter_map(|field| match &field.kind {
            Kind::Tagged(tag) => Some((field, tag)),
            _ => None,
        })
    }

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
        self.axis.serde && (self.is_generic() || all.any(Attributes::may_concern_serde))
    }

    /// The fields that an expression names.
    pub(super) fn mentioned_by(&self, expression: &Expr) -> impl Iterator<Item = &Field> {
        let test = expression.to_token_stream();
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
        self.kind.is_number() || matches!(self.kind, Kind::OfRun(_) | Kind::Constant(_))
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
