//! A field of a layout.

use proc_macro2::TokenStream;
use quote::format_ident;
use syn::ext::IdentExt;
use syn::{Expr, Ident, LitInt, Member, Type, Visibility};

use super::{
    Arguments, Assert, Base, BySide, ByteOrder, Code, Condition, Conversion, Gap, Mirrored, Opaque,
    Service, Surround,
};
use crate::syntax::{
    Attributes, Axis, ByVersion, Packing, Repr, Spelling, VersionSet, type_inside,
};

pub(crate) struct Field {
    pub(crate) attributes: Attributes,
    pub(crate) vis: Visibility,
    /// Its variable. In a tuple, the first field's is `self_0`, as in binrw.
    pub(crate) ident: Ident,
    /// Its name or index in the struct.
    pub(crate) member: Member,
    /// The variant that has it.
    pub(crate) variant: Option<Ident>,
    pub(crate) origin: Origin,
    pub(crate) storage: Storage,
    pub(crate) ty: Type,
    /// The versions that have it.
    pub(crate) present: VersionSet,
    pub(crate) default: Option<TokenStream>,
    /// Whether the author gave that value, so that it is not the default of the field's type.
    pub(crate) has_written_default: bool,
    pub(crate) when: Option<Condition>,
    pub(crate) spelling: Spelling,
    pub(crate) reprs: ByVersion<Repr>,
    pub(crate) kind: FieldKind,
    pub(crate) codec: Codec,
    pub(crate) byte_order: Option<ByteOrder>,
    pub(crate) asserts: Vec<Assert>,
    /// What it passes to its type or, in a list, to each item.
    pub(crate) arguments: BySide<Option<Arguments>>,
    /// With one, its `reprs` are those of the integer.
    pub(crate) conversion: Option<Conversion>,
    pub(crate) surround: Surround,
    pub(crate) serves: Option<Service>,
    pub(crate) sample: Option<Expr>,
    /// It has a mistake already, so further checks would only mislead.
    pub(crate) is_faulty: bool,
}

/// Where a field comes from.
#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    Declared,
    /// It is the magic or the padding of this field, and goes wherever that goes.
    Beside(Ident),
    /// It is the magic of the layout, and comes first.
    Magic,
    /// It keeps the gaps of a file, and comes last.
    Gaps,
}

/// Whether the struct has a field that is not worked out by the macro.
pub(crate) enum Storage {
    Stored,
    /// With the `calc` that gives its value to a writer.
    Temporary(Option<Box<Code>>),
}

/// Whose traits read and write a field that has no form.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Codec {
    Ours,
    Binrw,
    /// Ours if its type has them, and otherwise binrw's. The compiler is asked.
    Either,
    /// Those of a layout on another axis, whose version is the field's argument.
    InVersion,
}

pub(crate) enum FieldKind {
    /// A value in one of its `reprs`.
    Value,
    /// A list whose count is the field at this index. Its `reprs` are those of the items.
    Counted(usize),
    /// The count of these lists, with an expression for the runtime's `Unlisted`.
    Count {
        lists: Vec<Ident>,
        unlisted: ByVersion<TokenStream>,
    },
    /// The length, checksum or padding of a run of fields.
    OfRun(Run),
    /// The id of this choice.
    Id(Ident),
    /// A choice whose id is the field at this index.
    Picked(usize),
    /// It always has this value.
    Constant(ByVersion<Expr>),
    /// A list whose count follows from earlier fields. Its `reprs` are those of the items.
    Computed(Box<Code>),
    /// A list that goes on to the end of the input. Its `reprs` are those of the items. The path is
    /// the author's for `until_eof`.
    ToEnd(syn::Path),
    /// The section in which the tagged fields lie. It holds the unknown ones.
    Tags,
    /// It lies in that section, under this tag.
    Tagged(LitInt),
    /// It takes no bytes, and has this value.
    Calculated(Box<Code>),
    Gap(Box<Gap>),
    /// It remembers how a file was arranged, and the reader of the file or of another field sets it.
    Arrangement,
    Opaque(Box<Opaque>),
}

/// Neighbouring fields, and what another field says of them.
pub(crate) struct Run {
    pub(crate) purpose: RunPurpose,
    pub(crate) extent: RunExtent,
}

pub(crate) enum RunPurpose {
    Length,
    /// With its function.
    Checksum(Box<Expr>),
    /// With the multiple that it fills the run up to.
    Padding(LitInt),
}

pub(crate) enum RunExtent {
    /// `a..b` or `a..=b`. Without a name, an end of the run is that of the layout.
    Named { start: Option<Ident>, end: Option<Ident>, includes_end: bool },
    /// All that follows the run's field, whichever fields those are in an order: `length_of_rest`.
    Rest,
}

impl FieldKind {
    pub(crate) fn is_length(&self) -> bool {
        matches!(self, Self::OfRun(Run { purpose: RunPurpose::Length, .. }))
    }

    pub(crate) fn is_length_of_rest(&self) -> bool {
        matches!(self, Self::OfRun(Run { extent: RunExtent::Rest, .. }))
    }

    /// Whether it is derived, and its declared type is an integer form.
    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Count { .. } | Self::Id(_)) || self.is_length()
    }

    /// Whether it is a list whose count lies elsewhere, so that the field's forms are the items'.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::Counted(_) | Self::Computed(_) | Self::ToEnd(_))
    }
}

impl Field {
    /// A stored value that all versions have, in the form of its type.
    pub(crate) fn plain(ident: Ident, ty: Type, axis: &Axis) -> Self {
        Self {
            attributes: Attributes::default(),
            vis: Visibility::Inherited,
            member: Member::Named(ident.clone()),
            ident,
            variant: None,
            origin: Origin::Declared,
            storage: Storage::Stored,
            ty,
            present: axis.all(),
            default: None,
            has_written_default: false,
            when: None,
            spelling: Spelling::default(),
            reprs: ByVersion::always(axis, Repr::inferred()),
            kind: FieldKind::Value,
            codec: Codec::Ours,
            byte_order: None,
            asserts: Vec::new(),
            arguments: BySide::default(),
            conversion: None,
            surround: Surround::default(),
            serves: None,
            sample: None,
            is_faulty: false,
        }
    }

    /// What errors and the model call it. In a tuple, that is its place.
    pub(crate) fn name(&self) -> String {
        Self::name_of(&self.ident)
    }

    pub(crate) fn name_of(ident: &Ident) -> String {
        let name = ident.unraw().to_string();
        match name.strip_prefix("self_") {
            Some(place) if place.starts_with(|first: char| first.is_ascii_digit()) => place.into(),
            _ => name,
        }
    }

    /// Whether the macro works it out.
    pub(crate) fn is_derived(&self) -> bool {
        self.kind.is_number() || matches!(self.kind, FieldKind::OfRun(_) | FieldKind::Constant(_))
    }

    pub(crate) fn is_temporary(&self) -> bool {
        !self.is_derived() && matches!(self.storage, Storage::Temporary(_))
    }

    pub(crate) fn is_stored(&self) -> bool {
        !self.is_derived() && !self.is_temporary()
    }

    /// The expression that gives a writer the value of a temporary field.
    pub(crate) fn calculation(&self) -> Option<&Code> {
        match &self.storage {
            Storage::Temporary(code) if !self.is_derived() => code.as_deref(),
            _ => None,
        }
    }

    /// Whether it is a temporary field for which a writer has a value.
    pub(crate) fn is_worked_out(&self) -> bool {
        self.calculation().is_some() || self.serves.is_some()
    }

    /// Whether it says something of `target` that is known only once that is written.
    pub(crate) fn serves(&self, target: &Self) -> bool {
        self.serves.as_ref().is_some_and(|service| service.target == target.ident)
    }

    /// Whether a writer has to work out what a reader would get for it, and may not be able to.
    pub(crate) fn is_reconstructed(&self) -> bool {
        let is_unknown = self.is_temporary() && !self.is_worked_out();
        is_unknown || matches!(self.kind, FieldKind::Calculated(_))
    }

    /// Its type without the `Option` around it, and then without the `Packed` or the `Lazy`.
    pub(crate) fn content_type(&self) -> &Type {
        let ty = self.present_type();
        ["Packed", "Lazy"].into_iter().find_map(|name| type_inside(ty, name)).unwrap_or(ty)
    }

    /// Its type without the `Option` around it.
    pub(crate) fn present_type(&self) -> &Type {
        type_inside(&self.ty, "Option").unwrap_or(&self.ty)
    }

    pub(crate) fn is_tagged(&self) -> bool {
        matches!(self.kind, FieldKind::Tagged(_))
    }

    pub(crate) fn is_opaque(&self) -> bool {
        matches!(self.kind, FieldKind::Opaque(_))
    }

    pub(crate) fn has_arguments(&self) -> bool {
        self.arguments.read.is_some() || self.arguments.write.is_some()
    }

    /// Whether it is the declared field of this name, or that one's magic or padding.
    pub(crate) fn belongs_to(&self, name: &Ident) -> bool {
        self.ident == *name || matches!(&self.origin, Origin::Beside(owner) if owner == name)
    }

    /// Whether some version of `order` has it on the wire where it is listed, which no tagged field is.
    pub(crate) fn is_in_line(&self, order: &super::Order) -> bool {
        self.present.overlaps(order.versions) && !self.is_tagged()
    }

    /// Whether it is an integer whose size is known not to depend on its value.
    pub(crate) fn is_fixed_integer(&self) -> bool {
        self.reprs.values().all(Repr::is_fixed_integer)
    }

    /// The byte order that it names for itself.
    pub(crate) fn packing(&self) -> Option<&Packing> {
        self.byte_order.as_ref().map(|order| &order.packing)
    }

    pub(crate) fn is_big(&self) -> Option<&Mirrored> {
        self.byte_order.as_ref()?.is_big.as_ref()
    }

    /// A generated name that has to do with this field, and is no other field's of the type.
    pub(crate) fn helper(&self, purpose: &str) -> Ident {
        let name = self.name();
        match &self.variant {
            Some(variant) => format_ident!("__{purpose}_{}_{name}", variant.unraw()),
            None => format_ident!("__{purpose}_{name}"),
        }
    }

    /// The name of the generated function that gives its default.
    pub(crate) fn default_function(&self) -> Ident {
        self.helper("default")
    }

    /// All of its expressions.
    pub(crate) fn codes(&self) -> Vec<&Code> {
        let mut codes = self.codes_that_write();
        codes.extend(self.surround.codes());
        if let Some(Base::Computed(base)) =
            self.serves.as_ref().and_then(|service| Some(&service.offset_rule()?.base))
        {
            codes.push(base);
        }
        codes.extend(self.when.iter().flat_map(Condition::codes));
        codes.extend(self.is_big().into_iter().flat_map(Mirrored::codes));
        codes.extend(self.asserts.iter().flat_map(Assert::codes));
        codes.extend(self.arguments.read.iter().flat_map(|arguments| &arguments.values));
        match &self.kind {
            FieldKind::Computed(code) | FieldKind::Calculated(code) => codes.push(code),
            FieldKind::Gap(gap) => codes.extend(gap.number.codes()),
            FieldKind::Opaque(opaque) => codes.extend(opaque.read.codes()),
            _ => {}
        }
        codes
    }

    /// The expressions that give what is written for it.
    pub(crate) fn codes_that_write(&self) -> Vec<&Code> {
        let mut codes: Vec<_> = self.calculation().into_iter().collect();
        codes.extend(self.arguments.write.iter().flat_map(|arguments| &arguments.values));
        if let FieldKind::Opaque(opaque) = &self.kind
            && let Some(write) = &opaque.write
        {
            codes.extend(write.codes());
        }
        codes
    }
}
