//! The declarations of layouts, choices and tables.

use std::fmt::Display;

use super::{commas, directives, files, lines};
use crate::model::{
    Body, Bound, ByVersion, COMPUTED_MODULUS, Choice, Condition, Definition, FieldId, Form, ItemId,
    LENGTH_DIVISOR, Layout, Packing, Placement, Purpose, Role, Run, Spelling, Type, Unlisted,
    Variant, Version,
};

pub(super) fn name(item: ItemId) -> String {
    format!("Item{item}")
}

pub(super) fn field_name(field: FieldId) -> String {
    format!("f{field}")
}

pub(super) fn variant_name(index: usize) -> String {
    format!("Kind{index}")
}

pub(super) fn item(definition: &Definition, id: ItemId) -> String {
    let item = &definition.items[id];
    let own_packing = Some(item.packing).filter(|packing| *packing != definition.packing);
    match &item.body {
        Body::Layout(layout) => {
            let attributes = layout_attributes(layout, own_packing).join("\n");
            let fields = lines(layout.declared_order.iter().map(|id| field(layout, *id)));
            let (open, close) = if layout.is_tuple { ("(", ");") } else { (" {", "}") };
            format!("{attributes}\npub struct {}{open}\n{fields}\n{close}", name(id))
        }
        Body::Choice(choice) if choice.spelling != Spelling::Attributes => {
            directives::enumeration(id, choice, own_packing)
        }
        Body::Choice(choice) => {
            let attribute = if choice.is_table { "actions" } else { "choice" };
            let mut options = vec![format!("id({})", arms(&choice.id_forms))];
            options.extend(own_packing.map(|packing| packing.to_string()));
            let (options, variants) = (commas(options), variants(choice));
            format!("#[{attribute}(Rev, {options})]\npub enum {} {{\n{variants}\n}}", name(id))
        }
    }
}

fn layout_attributes(layout: &Layout, own_packing: Option<Packing>) -> Vec<String> {
    let mut options = vec!["Rev".to_owned()];
    let mut attributes = Vec::new();
    match own_packing {
        Some(packing) if layout.has_order_as_directive => {
            attributes.push(format!("#[brw({packing})]"));
        }
        Some(packing) => options.push(packing.to_string()),
        None => {}
    }
    if layout.is_file {
        options.push("file".into());
    }
    if layout.is_origin {
        attributes.push("#[wire(origin)]".into());
    }
    attributes.extend(files::context(layout));
    if let Some(field) = layout.actions {
        options.push(format!("actions = {}", field_name(field)));
    }
    if let Some((since, order)) = &layout.later_order {
        let names = commas(order.iter().copied().map(field_name));
        attributes.push(format!("#[wire(order({since}.. => [{names}]))]"));
    }
    if let Some(magic) = layout.magic {
        attributes.push(format!("#[brw(magic = {magic}u8)]"));
    }
    attributes.insert(0, format!("#[layout({})]", commas(options)));
    attributes
}

fn variants(choice: &Choice) -> String {
    let mut variants: Vec<_> = choice
        .variants
        .iter()
        .enumerate()
        .map(|(index, declared)| variant(index, declared))
        .collect();
    if choice.keeps_unknown {
        variants.push("#[id(_)] Other(Unrecognized),".into());
    }
    lines(variants)
}

fn variant(index: usize, variant: &Variant) -> String {
    let is_everywhere = variant.ids.versions() == Version::ALL;
    let ids = if is_everywhere { arms(&variant.ids) } else { an_arm_each(&variant.ids) };
    let sub_id = variant.sub_id.map(|byte| format!("#[sub_id({byte})] ")).unwrap_or_default();
    let mut keys = Vec::new();
    if variant.is_last {
        keys.push("last".to_owned());
    }
    let mut content = String::new();
    if let Some(payload) = &variant.payload {
        keys.extend(repr(&payload.forms));
        content = format!("({})", payload.ty);
    }
    format!("#[id({ids})] {sub_id}{}{}{content},", wire(&keys), variant_name(index))
}

fn field(layout: &Layout, id: FieldId) -> String {
    let field = &layout.fields[id];
    let mut keys: Vec<_> = role(layout, id).into_iter().collect();
    keys.extend(files::transform(field));
    keys.extend(versions(&field.forms.versions()));
    if field.role != Role::Tags {
        keys.extend(repr(&field.forms));
    }
    let may_be_absent =
        field.forms.versions() != Version::ALL || matches!(field.role, Role::When(_));
    match field.default {
        Some(number) => keys.push(format!("default = {number}")),
        None if may_be_absent
            && !field.role.is_derived()
            && !matches!(field.ty, Type::Option(_)) =>
        {
            keys.push("default".into());
        }
        None => {}
    }
    let role = directives::role(layout, id).unwrap_or_default();
    let directive = directives::of_field(id, field).unwrap_or_default();
    let arguments = files::arguments(field).unwrap_or_default();
    let label = if layout.is_tuple { String::new() } else { format!("{}: ", field_name(id)) };
    format!("{}{role}{arguments}{directive}pub {label}{},", wire(&keys), field.ty)
}

/// The keys that say what a field is for.
fn role(layout: &Layout, id: FieldId) -> Option<String> {
    let field = &layout.fields[id];
    let names_of = |role: Role| {
        commas(
            (0..layout.fields.len())
                .filter(|other| layout.fields[*other].role == role)
                .map(field_name),
        )
    };
    Some(match &field.role {
        _ if field.has_role_as_directive => return None,
        Role::Plain | Role::Counted(_) | Role::Picked(_) | Role::Elsewhere(Placement::ByOffset) => {
            return None;
        }
        Role::Elsewhere(Placement::AtEnd) => "at_end".into(),
        Role::Elsewhere(Placement::RightBefore) => "right_before".into(),
        Role::InVersion(number) => {
            format!(
                "version = Rev::ALL[usize::from({}) % Rev::ALL.len()]",
                files::number(*number, "*")
            )
        }
        Role::Kept => "kept".into(),
        Role::When(condition) => format!("when = {}", test(*condition, "*")),
        Role::Count(unlisted) => {
            let mark = match unlisted {
                Unlisted::Never => String::new(),
                Unlisted::When(mark) => format!(", unlisted = {mark}"),
                Unlisted::AtEnd(mark) => format!(", unlisted_at_end = {mark}"),
            };
            format!("count_of({}){mark}", names_of(Role::Counted(id)))
        }
        Role::Computed(number) => {
            format!("count = {} % {COMPUTED_MODULUS}", files::number(*number, "*"))
        }
        Role::Id => format!("id_of = {}", names_of(Role::Picked(id))),
        Role::Constant(value) => format!("constant = {value}"),
        Role::OfRun(purpose, run) => of_run(*purpose, *run),
        Role::Tags => format!("tags({})", arms(&field.forms)),
        Role::Tagged(tag) => format!("tag = {tag}"),
        Role::IfMore => "if_more".into(),
        Role::Leaving(left) => format!("leaves = {left}"),
        Role::Sized(number) => format!("length = *{} / {LENGTH_DIVISOR}", field_name(*number)),
        Role::Of(fact, target) => files::fact(*fact, *target),
    })
}

fn of_run(purpose: Purpose, Run { start, end }: Run) -> String {
    let start = match start {
        Bound::Before(field) => field_name(field),
        Bound::Outermost | Bound::After(_) => String::new(),
    };
    let run = match end {
        Bound::Outermost => format!("{start}.."),
        Bound::Before(field) => format!("{start}..{}", field_name(field)),
        Bound::After(field) if field_name(field) == start => start,
        Bound::After(field) => format!("{start}..={}", field_name(field)),
    };
    match purpose {
        Purpose::Length => format!("length_of({run})"),
        Purpose::LengthOfRest => "length_of_rest".into(),
        Purpose::Checksum { least, span } => {
            format!(
                "checksum_of({run}), with = |bytes| {least} + crate::probe::checksum(bytes) % {span}"
            )
        }
        Purpose::Padding { multiple } => format!("padding_of({run}), to = {multiple}"),
    }
}

pub(super) fn test(Condition { flag, wanted }: Condition, dereference: &str) -> String {
    format!("{}{}", if wanted { "" } else { "!" }, files::flag(flag, dereference))
}

fn versions(present: &[Version]) -> Option<String> {
    if present == Version::ALL {
        None
    } else if Version::ALL.ends_with(present) {
        Some(format!("since = {}", present[0]))
    } else if Version::ALL.starts_with(present) {
        Some(format!("until = {}", Version::ALL[present.len()]))
    } else {
        Some(format!("only({})", commas(present).replace(',', " |")))
    }
}

pub(super) fn repr(forms: &ByVersion<Form>) -> Option<String> {
    let forms = arms(forms);
    if forms == "_" { None } else { Some(format!("repr({forms})")) }
}

pub(super) fn wire(keys: &[String]) -> String {
    if keys.is_empty() { String::new() } else { format!("#[wire({})] ", keys.join(", ")) }
}

/// One value if it serves all the versions that have any, and otherwise arms.
fn arms<T: Display>(values: &ByVersion<T>) -> String {
    let mut spellings: Vec<_> = values.iter().map(|(_, value)| value.to_string()).collect();
    spellings.dedup();
    if spellings.len() == 1 { spellings.remove(0) } else { an_arm_each(values) }
}

fn an_arm_each<T: Display>(values: &ByVersion<T>) -> String {
    commas(values.iter().map(|(version, value)| format!("{version} => {value}")))
}
