//! A layout as the macro understands it.
//!
//! A field is *stored* if the struct has it. It is *derived* if it is only on the wire: worked out
//! from other fields when writing, and checked when reading.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::{Expr, Generics, Ident, LitInt, LitStr, Type, Visibility};

use super::directives::{Directives, Side};
use crate::emit::Subject;
use crate::syntax::{Attributes, Axis, ByVersion, Packing, Repr, Spelling, VersionSet};

pub(super) struct Layout {
    pub(super) axis: Axis,
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    /// Its parameters, with the bounds that a field needs.
    pub(super) generics: Generics,
    /// The index of the field whose table it stands for.
    pub(super) actions: Option<usize>,
    pub(super) packing: Packing,
    pub(super) fields: Vec<Field>,
    /// The orders of `#[wire(order(..))]`, and last the order of declaration.
    pub(super) orders: Vec<Order>,
    pub(super) directives: Directives,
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

pub(super) struct Field {
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) ty: Type,
    /// The versions that have it.
    pub(super) present: VersionSet,
    pub(super) default: Option<TokenStream>,
    /// Whether the author gave that value, so that it is not the default of the field's type.
    pub(super) has_written_default: bool,
    pub(super) when: Option<Expr>,
    pub(super) spelling: Spelling,
    pub(super) reprs: ByVersion<Repr>,
    pub(super) kind: FieldKind,
    pub(super) directives: Directives,
    pub(super) sample: Option<Expr>,
    /// It has a mistake already, so further checks would only mislead.
    pub(super) is_faulty: bool,
}

pub(super) enum FieldKind {
    /// A value in one of its `reprs`.
    Value,
    /// A list whose count is the field at this index. Its `reprs` are those of the items.
    Counted(usize),
    /// The count of these lists, with an expression for the runtime's `Unlisted`.
    Count { lists: Vec<Ident>, unlisted: ByVersion<TokenStream> },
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
    /// The section in which the tagged fields lie. It holds the unknown ones.
    Tags,
    /// It lies in that section, under this tag.
    Tagged(LitInt),
    /// A layout that imports arguments, which binrw passes after the version.
    WithArguments,
    /// A field that binrw reads and writes by itself.
    Foreign,
}

/// Neighbouring fields, and what another field says of them.
pub(super) struct Run {
    pub(super) purpose: RunPurpose,
    pub(super) extent: RunExtent,
}

pub(super) enum RunPurpose {
    Length,
    /// With its function.
    Checksum(Box<Expr>),
    /// With the multiple that it fills the run up to.
    Padding(LitInt),
}

pub(super) enum RunExtent {
    /// `a..b` or `a..=b`. Without a name, an end of the run is that of the layout.
    Named { start: Option<Ident>, end: Option<Ident>, includes_end: bool },
    /// All that follows the run's field, whichever fields those are in an order: `length_of_rest`.
    Rest,
}

impl FieldKind {
    pub(super) fn is_length(&self) -> bool {
        matches!(self, Self::OfRun(Run { purpose: RunPurpose::Length, .. }))
    }

    pub(super) fn is_length_of_rest(&self) -> bool {
        matches!(self, Self::OfRun(Run { extent: RunExtent::Rest, .. }))
    }

    /// Whether it is derived, and its declared type is an integer form.
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Count { .. } | Self::Id(_)) || self.is_length()
    }

    /// Whether it cannot be handed to binrw's derive.
    pub(super) fn needs_direct(&self) -> bool {
        match self {
            Self::OfRun(_) => !self.is_length_of_rest(),
            Self::Id(_) | Self::Constant(_) | Self::Computed(_) | Self::Tags => true,
            _ => false,
        }
    }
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
        field.directives.packing().unwrap_or_else(|| self.packing.clone())
    }

    /// The packing in which it is read. A `#[br(big)]` can set that apart from the one for writing.
    pub(super) fn read_packing(&self) -> Packing {
        self.directives.packing_on(Side::Read).unwrap_or_else(|| self.packing.clone())
    }

    pub(super) fn has_imports(&self) -> bool {
        self.directives.has(&["import"])
    }

    /// Whether it is read and written without binrw: it has no directive but a byte order.
    pub(super) fn is_direct(&self) -> bool {
        !self.has_imports() && !self.needs_trial()
    }

    /// Whether reading and writing are checked by trial. A layout with imports cannot be read
    /// without its parent, and so is left to the parent's trial.
    pub(super) fn needs_trial(&self) -> bool {
        let is_opaque = |field: &Field| field.is_binrw() || field.directives.can_lie();
        !self.has_imports() && (self.directives.can_lie() || self.fields.iter().any(is_opaque))
    }

    /// The fields that an expression names.
    pub(super) fn mentioned_by(&self, expression: &Expr) -> impl Iterator<Item = &Field> {
        let tokens = expression.to_token_stream();
        self.fields.iter().filter(move |field| mentions(tokens.clone(), &field.ident))
    }
}

impl Field {
    pub(super) fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub(super) fn is_derived(&self) -> bool {
        self.kind.is_number() || matches!(self.kind, FieldKind::OfRun(_) | FieldKind::Constant(_))
    }

    pub(super) fn is_stored(&self) -> bool {
        !self.is_derived() && !self.directives.is_temporary()
    }

    pub(super) fn is_tagged(&self) -> bool {
        matches!(self.kind, FieldKind::Tagged(_))
    }

    /// Whether some version of `order` has it on the wire where it is listed, which no tagged field is.
    pub(super) fn is_in_line(&self, order: &Order) -> bool {
        self.present.overlaps(order.versions) && !self.is_tagged()
    }

    /// Whether binrw reads and writes it by itself.
    pub(super) fn is_binrw(&self) -> bool {
        matches!(self.kind, FieldKind::WithArguments | FieldKind::Foreign)
    }

    /// Whether it is an integer whose size is known not to depend on its value.
    pub(super) fn is_fixed_integer(&self) -> bool {
        self.reprs.values().all(Repr::is_fixed_integer)
    }

    /// The name of the generated function that gives its default.
    pub(super) fn default_function(&self) -> Ident {
        format_ident!("__default_{}", self.name())
    }
}

/// Whether `name` stands in `tokens` as a variable. After one dot it would be a member, whereas
/// after two it is the end of a range.
pub(super) fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    let mut dots_before = 0;
    for token in tokens {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == '.' => dots_before += 1,
            TokenTree::Ident(ident) if ident == *name && dots_before != 1 => return true,
            TokenTree::Group(group) if mentions(group.stream(), name) => return true,
            _ => dots_before = 0,
        }
    }
    false
}
