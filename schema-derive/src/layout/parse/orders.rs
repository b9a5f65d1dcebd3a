//! `#[wire(order(V.. => [a, b]))]`.

use syn::parse::{Parse, ParseStream};
use syn::{Ident, Token};

use super::links;
use crate::layout::model::{Field, Order, Origin};
use crate::syntax::{Axis, ByVersion, Mistakes, Setting};

/// `[a, b, c]`.
struct FieldNames(Vec<Ident>);

impl Parse for FieldNames {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let names;
        syn::bracketed!(names in input);
        Ok(Self(names.parse_terminated(Ident::parse, Token![,])?.into_iter().collect()))
    }
}

/// Gives the written orders, and last that of declaration for all other versions. It also takes
/// each field out of the versions whose order omits it.
pub(super) fn parse(
    setting: Option<&Setting>,
    fields: &mut [Field],
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Vec<Order> {
    let written = setting
        .and_then(|setting| ByVersion::<FieldNames>::parse(setting, axis, mistakes))
        .unwrap_or_default();
    let mut orders = Vec::new();
    for (versions, FieldNames(names)) in written.iter() {
        let mistakes_before = mistakes.count();
        let listed = indices(names, fields, mistakes);
        for (index, field) in fields.iter_mut().enumerate() {
            if !listed.contains(&index) {
                field.present = field.present - versions;
                // If a name in the list is wrong, this may be the field that it was meant for.
                field.is_faulty |= mistakes.count() > mistakes_before;
            }
        }
        orders.push(Order { versions, fields: listed });
    }
    let other_versions = axis.all() - written.versions();
    orders.push(Order { versions: other_versions, fields: (0..fields.len()).collect() });
    orders
}

/// A field's magic and padding go with it, and the layout's magic stays in front.
fn indices(names: &[Ident], fields: &[Field], mistakes: &mut Mistakes) -> Vec<usize> {
    let mut indices = Vec::new();
    if fields.first().is_some_and(|first| first.origin == Origin::Magic) {
        indices.push(0);
    }
    for name in names {
        let Some(index) = links::find(fields, name, mistakes) else { continue };
        if indices.contains(&index) {
            mistakes.add(name, "this field is listed twice; remove one");
        } else {
            indices.extend((0..fields.len()).filter(|other| fields[*other].belongs_to(name)));
        }
    }
    indices.extend(fields.iter().position(|field| field.origin == Origin::Gaps));
    indices
}
