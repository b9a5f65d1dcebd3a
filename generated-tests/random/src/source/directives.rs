//! What is said in binrw's words.

use super::items::{field_name, name, repr, test, variant_name, wire};
use super::{commas, files, lines};
use crate::model::{
    COMPUTED_MODULUS, Choice, Directive, Field, FieldId, ItemId, Layout, Packing, Role, Spelling,
    Variant, Version,
};

pub(super) fn of_field(id: FieldId, field: &Field) -> Option<String> {
    let ty = &field.ty;
    Some(match field.directive? {
        Directive::Order(endian) => format!("#[brw({endian})] "),
        Directive::BigSince(since) => format!("#[brw(is_big = version >= Rev::{since})] "),
        Directive::Magic(magic) => format!("#[brw(magic = {magic}u8)] "),
        Directive::PadBefore(length) => format!("#[brw(pad_before = {length})] "),
        Directive::AlignBefore(multiple) => format!("#[brw(align_before = {multiple})] "),
        Directive::Except(number) => format!("#[br(assert({} != {number}))] ", field_name(id)),
        Directive::Inverted => {
            format!("#[br(map = |raw: {ty}| !raw)] #[bw(map = |number| !number)] ")
        }
        Directive::ByBinrw => "#[wire(binrw)] ".into(),
    })
}

/// The directive that says what a field is for, where no key does.
pub(super) fn role(layout: &Layout, id: FieldId) -> Option<String> {
    let field = &layout.fields[id];
    Some(match field.role {
        Role::Counted(count) if layout.fields[count].has_role_as_directive => {
            format!("#[br(count = {})] ", field_name(count))
        }
        _ if !field.has_role_as_directive => return None,
        Role::When(condition) => {
            let alternate = field.default.map(|number| format!(", {number}")).unwrap_or_default();
            format!("#[br(if({}{alternate}))] ", test(condition, ""))
        }
        Role::Computed(number) => {
            format!("#[br(count = {} % {COMPUTED_MODULUS})] ", files::number(number, ""))
        }
        Role::Count(_) => {
            let list = layout.fields.iter().position(|other| other.role == Role::Counted(id))?;
            format!("#[bw(calc = {}.len() as {})] ", field_name(list), field.ty)
        }
        _ => return None,
    })
}

/// A choice as a `#[layout]` enum. Such an enum has no default but its author's.
pub(super) fn enumeration(id: ItemId, choice: &Choice, own_packing: Option<Packing>) -> String {
    let option = own_packing.map(|packing| format!(", {packing}")).unwrap_or_default();
    let mut attributes = format!("#[layout(Rev{option})]");
    if let (Spelling::Discriminants, Some(form)) = (choice.spelling, &choice.id_forms[Version::V1])
    {
        attributes = format!("{attributes}\n#[brw(repr = {form})]");
    }
    let variants = lines(choice.variants.iter().enumerate().map(|(index, declared)| {
        match (choice.spelling, declared.ids[Version::V1]) {
            (Spelling::Discriminants, Some(id)) => format!("{} = {id},", variant_name(index)),
            _ => variant(index, declared),
        }
    }));
    let (name, first) = (name(id), variant_name(0));
    let content = if choice.variants[0].payload.is_some() { "(Default::default())" } else { "" };
    let default =
        format!("impl Default for {name} {{ fn default() -> Self {{ Self::{first}{content} }} }}");
    format!("{attributes}\npub enum {name} {{\n{variants}\n}}\n\n{default}")
}

fn variant(index: usize, variant: &Variant) -> String {
    let payload = variant.payload.iter().map(|payload| {
        let keys: Vec<_> = repr(&payload.forms).into_iter().collect();
        format!("{}{}", wire(&keys), payload.ty)
    });
    let mut fields: Vec<_> = payload.collect();
    let attribute = if variant.id_ranges.is_empty() {
        let magics = variant.ids.iter().map(|(version, id)| format!("{version} => {id}u8"));
        format!("#[brw(magic({}))]", commas(magics))
    } else {
        fields.insert(0, "u8".into());
        let ranges: Vec<_> = variant.id_ranges.iter().map(|range| format!("{range:?}")).collect();
        format!("#[wire(ids({}))]", ranges.join(" | "))
    };
    let content = if fields.is_empty() { String::new() } else { format!("({})", commas(fields)) };
    format!("{attribute} {}{content},", variant_name(index))
}
