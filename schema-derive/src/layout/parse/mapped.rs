//! A struct or an enum that has a `map` of its own, and so is read and written as one value.

use quote::quote;
use syn::{Attribute, Data, Ident, Type};

use super::directives::{Directives, MAPPINGS};
use super::field::WrittenField;
use crate::layout::model::Side;
use crate::paths::{BINRW, DEFAULT, OK};
use crate::syntax::{Attributes, Mistakes, Setting};

/// The one field that stands for the whole value. It takes the mappings out of `directives`.
pub(super) fn whole_value(
    directives: &mut Directives,
    ty: Type,
    data: &mut Data,
    mistakes: &mut Mistakes,
) -> WrittenField {
    refuse_inner_directives(data, mistakes);
    let mut mappings = directives.split_off(MAPPINGS);
    let given = mappings.all().next().cloned();
    for side in Side::BOTH {
        if mappings.has(side, MAPPINGS) {
            continue;
        }
        match (field_by_field(data, side), &given) {
            (Some(function), _) => mappings.push(side, function),
            (None, Some(given)) => {
                let message = "an enum that is mapped one way needs a `map` for the other way too";
                mistakes.add(&given.key, message);
            }
            (None, None) => {}
        }
    }
    WrittenField {
        attributes: Attributes::default(),
        directives: mappings,
        vis: syn::Visibility::Inherited,
        ident: Ident::new("value", proc_macro2::Span::call_site()),
        ty,
        is_faulty: false,
    }
}

/// The `parse_with` or `write_with` for the side that has no mapping, and so takes a struct's fields.
fn field_by_field(data: &Data, side: Side) -> Option<Setting> {
    let Data::Struct(data) = data else { return None };
    let members = data.fields.members();
    // Inside a repetition, `quote!` takes only variables.
    let (binrw, default) = (BINRW, DEFAULT);
    let directive = match side {
        Side::Read => quote! {
            parse_with = |__reader, __endian, ()| #OK(Self {
                #(#members: #binrw::BinRead::read_options(__reader, __endian, #default::default())?),*
            })
        },
        Side::Write => quote! {
            write_with = |__whole: &Self, __writer, __endian, ()| {
                #(#binrw::BinWrite::write_options(&__whole.#members, __writer, __endian, #default::default())?;)*
                #OK(())
            }
        },
    };
    syn::parse2(directive).ok()
}

fn refuse_inner_directives(data: &mut Data, mistakes: &mut Mistakes) {
    let mut refuse = |attributes: &mut Vec<Attribute>| {
        let is_ours = |attribute: &mut Attribute| {
            ["br", "bw", "brw", "wire"].iter().any(|name| attribute.path().is_ident(name))
        };
        for attribute in attributes.extract_if(.., is_ours) {
            let message = "the item's own `map` decides all of its bytes; remove this, or move the mapping to a field";
            mistakes.add(attribute, message);
        }
    };
    match data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| refuse(&mut field.attrs)),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                refuse(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| refuse(&mut field.attrs));
            }
        }
        Data::Union(_) => {}
    }
}
