//! A table or a choice as the macro understands it.

use syn::{Ident, LitInt, Type, Visibility};

use crate::syntax::{Attributes, Axis, ByVersion, Packing, Repr, Setting, Spelling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DispatchKind {
    Table,
    Choice,
}

pub(super) struct Dispatch<'a> {
    pub(super) axis: &'a Axis,
    pub(super) kind: DispatchKind,
    pub(super) attributes: Attributes,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) packing: Packing,
    pub(super) id_forms: ByVersion<Repr>,
    pub(super) variants: Vec<Variant>,
    /// Further layouts that each era module names.
    pub(super) nested: Vec<syn::Path>,
    /// Whether the era modules hold the era variants themselves, and not aliases of them.
    pub(super) reexports: bool,
    /// The types of the facts that every action declares with `#[meta]`.
    pub(super) metas: Vec<Type>,
    /// The fields that every action has, each with the type that its accessor gives.
    pub(super) shared: Vec<syn::PatType>,
}

pub(super) struct Variant {
    pub(super) attributes: Attributes,
    pub(super) ident: Ident,
    pub(super) payload: Option<Type>,
    /// The forms of the payload.
    pub(super) reprs: ByVersion<Repr>,
    pub(super) spelling: Spelling,
    pub(super) ids: ByVersion<u32>,
    /// The same as they are written, for errors to point at.
    pub(super) written_ids: ByVersion<LitInt>,
    /// The byte after the id that sets this action apart from another with the same id.
    pub(super) sub_id: Option<u8>,
    /// `field = function`, for the shared fields that this action works out.
    pub(super) accessors: Vec<Setting>,
    pub(super) role: VariantRole,
    /// Whether it ends a list.
    pub(super) is_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariantRole {
    /// It has ids.
    Arm,
    /// `#[raw]`: it holds bytes that a container could not decode.
    Raw,
    /// `#[id(_)]`: it takes every id that no arm has.
    Other,
}

impl Dispatch<'_> {
    pub(super) fn is_table(&self) -> bool {
        self.kind == DispatchKind::Table
    }

    pub(super) fn with_role(&self, role: VariantRole) -> impl Iterator<Item = &Variant> {
        self.variants.iter().filter(move |variant| variant.role == role)
    }

    pub(super) fn arms(&self) -> impl Iterator<Item = &Variant> {
        self.with_role(VariantRole::Arm)
    }

    pub(super) fn other(&self) -> Option<&Variant> {
        self.with_role(VariantRole::Other).next()
    }

    /// All variants, with the arms first. A variant's index here is its *place*, by which generated
    /// code looks it up in arrays.
    pub(super) fn by_place(&self) -> impl Iterator<Item = &Variant> {
        self.arms().chain(self.other()).chain(self.with_role(VariantRole::Raw))
    }

    /// If the arm has no sub-id: those of the arms that share its id, each with the versions in which
    /// they do. Unlike elsewhere, these versions may overlap.
    pub(super) fn sub_ids_against(&self, arm: &Variant) -> ByVersion<u8> {
        let mut sub_ids = ByVersion::default();
        for rival in self.arms() {
            let (None, Some(sub_id)) = (arm.sub_id, rival.sub_id) else { continue };
            for (versions, id) in arm.ids.iter() {
                for (rival_versions, rival_id) in rival.ids.iter() {
                    if id == rival_id && versions.overlaps(rival_versions) {
                        sub_ids.push(versions & rival_versions, sub_id);
                    }
                }
            }
        }
        sub_ids
    }

    /// Whether each arm of its reader calls the runtime's `Ending`, which saves a table a copy of
    /// the action. Among bits an arm is not the end, since padding follows it.
    pub(super) fn ends_in_arms(&self) -> bool {
        self.is_table() && !self.packing.is_bits()
    }
}
