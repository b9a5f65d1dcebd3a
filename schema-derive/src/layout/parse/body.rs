//! The fields of a struct or a variant, and the directives that stand over them.

use quote::format_ident;
use syn::{Fields, Generics, Ident, Member, Visibility};

use super::code::Names;
use super::directives::Directives;
use super::field::{self, WrittenField};
use super::{Context, counts, links, neighbours, orders, parts, surround};
use crate::layout::model::{BySide, Construction, Field, Imports, Layout, Origin};
use crate::syntax::{Attributes, Axis, ByVersion, Mistakes, Packing, Setting};

/// What all the bodies of an item have in common.
pub(super) struct Surroundings {
    pub(super) axis: Axis,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) generics: Generics,
    pub(super) imports: BySide<Imports>,
    /// The names that `stream = ..` gives.
    pub(super) streams: BySide<Option<Ident>>,
    pub(super) is_copy: bool,
    /// Whether a field's type may be one that only binrw knows, without saying so.
    pub(super) may_hold_binrw: bool,
}

/// A struct or a variant, as it is written.
pub(super) struct WrittenBody<'a> {
    pub(super) variant: Option<Ident>,
    pub(super) attributes: Attributes,
    pub(super) construction: Construction,
    pub(super) fields: Vec<WrittenField>,
    pub(super) packing: Packing,
    pub(super) is_file: bool,
    pub(super) order: Option<&'a Setting>,
    /// Those whose `assert`s hold of the fields. A variant has the enum's too.
    pub(super) asserting: Vec<&'a Directives>,
    /// Those whose `magic` comes before the fields.
    pub(super) with_magic: Option<&'a Directives>,
}

pub(super) fn construction(fields: &Fields) -> Construction {
    match fields {
        Fields::Named(_) => Construction::Named,
        Fields::Unnamed(_) => Construction::Tuple,
        Fields::Unit => Construction::Unit,
    }
}

impl Surroundings {
    pub(super) fn written_fields(
        &self,
        fields: Fields,
        mistakes: &mut Mistakes,
    ) -> Vec<WrittenField> {
        let sort = |(place, field)| WrittenField::new(field, place, &self.axis, mistakes);
        fields.into_iter().enumerate().filter_map(sort).collect()
    }

    /// The names for expressions that come before any field.
    pub(super) fn names(&self) -> Names<'_> {
        Names {
            fields: Vec::new(),
            is_reordered: false,
            imports: &self.imports,
            streams: &self.streams,
        }
    }

    /// The layout, still without what only a whole item can have.
    pub(super) fn layout(&self, body: WrittenBody, mistakes: &mut Mistakes) -> Layout {
        let axis = &self.axis;
        let names = Names {
            fields: body
                .fields
                .iter()
                .map(|field| (field.ident.clone(), field.ty.clone()))
                .collect(),
            is_reordered: body.order.is_some(),
            ..self.names()
        };
        let parameters = self.generics.type_params().map(|parameter| &parameter.ident);
        let constants = self.generics.const_params().map(|parameter| &parameter.ident);
        let context = Context {
            axis,
            packing: &body.packing,
            names: &names,
            parameters: parameters.chain(constants).map(ToString::to_string).collect(),
            is_copy: self.is_copy,
            may_hold_binrw: self.may_hold_binrw && !body.packing.is_bits(),
            has_unwritten_bytes: body
                .fields
                .iter()
                .any(|field| field.directives.leaves_bytes_unwritten()),
        };

        let mut fields = Vec::new();
        if let Some(directives) = body.with_magic {
            let ident = context.unused_name(&format_ident!("magic"));
            fields.extend(neighbours::magic(directives, &ident, axis, mistakes));
        }
        for (place, written) in body.fields.into_iter().enumerate() {
            fields.extend(field::parse(written, &names.before_field(place), &context, mistakes));
        }
        let mut asserts = Vec::new();
        for directives in body.asserting {
            asserts.extend(parts::asserts(directives, "assert", &names.at_end(), mistakes));
        }

        surround::link(&mut fields, body.is_file, &context, mistakes);
        counts::recognise(&mut fields, &asserts, axis);
        links::link(&mut fields, mistakes);
        let orders = orders::parse(body.order, &mut fields, axis, mistakes);
        for field in &mut fields {
            field.variant.clone_from(&body.variant);
        }
        if matches!(body.construction, Construction::Tuple) {
            number_members(&mut fields);
        }
        Layout {
            axis: axis.clone(),
            attributes: body.attributes,
            vis: self.vis.clone(),
            ident: self.ident.clone(),
            variant: body.variant,
            construction: body.construction,
            generics: self.generics.clone(),
            actions: None,
            packing: body.packing,
            fields,
            orders,
            is_big: None,
            imports: self.imports.clone(),
            is_origin: false,
            pre_asserts: Vec::new(),
            asserts,
            manual: Vec::new(),
            sample: None,
            borrowed: None,
            sizes: ByVersion::default(),
            examples: Vec::new(),
            unconfirmed: Vec::new(),
            metas: Vec::new(),
        }
    }
}

/// The padding of a tuple comes last, so that the declared fields keep their places.
fn number_members(fields: &mut [Field]) {
    let mut stored: Vec<_> = fields.iter_mut().filter(|field| field.is_stored()).collect();
    stored.sort_by_key(|field| field.origin != Origin::Declared);
    for (index, field) in stored.into_iter().enumerate() {
        field.member = Member::from(index);
    }
}
