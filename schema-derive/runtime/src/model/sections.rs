//! What the Markdown page and the plain text both say of an action, a layout or a choice.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::rows::{self, innermost};
use super::{
    ActionSchema, Alternative, Argument, Arm, Derivation, Form, LayoutForm, LayoutSchema, Packing,
    Role, Row, Schema, Shape, Width,
};
use crate::hex::Hex;

/// An action, a layout or a choice, ready to be shown.
pub(super) struct Section<'a> {
    pub(super) title: String,
    pub(super) doc: &'a str,
    pub(super) unconfirmed: &'a [&'a str],
    pub(super) tables: Vec<FormTable<'a>>,
}

/// The fields or variants of a section in a run of versions.
pub(super) struct FormTable<'a> {
    versions: &'a [&'a str],
    /// The id and the size.
    pub(super) summary: String,
    /// The headings of the lines' `place` and `path`.
    pub(super) columns: [&'static str; 2],
    pub(super) lines: Vec<Line>,
    /// The id's packing, if the table has an id whose bytes depend on that.
    id_order: Option<Packing>,
}

/// A field or a variant.
pub(super) struct Line {
    /// A field's offset, or a variant's id.
    pub(super) place: String,
    pub(super) path: String,
    pub(super) wire: String,
    pub(super) meaning: String,
    /// The title of the section that describes the choice in it.
    pub(super) see: Option<String>,
    order: Option<Packing>,
}

/// The title under which the actions are listed.
const ACTIONS: &str = "Actions";

/// The title of a choice's section. An action or a layout may have the same name.
pub(super) fn choice_title(name: &str) -> String {
    format!("Choice {name}")
}

impl<'a> Section<'a> {
    fn of_action(action: &'a ActionSchema) -> Self {
        let ActionSchema { name, doc, unconfirmed, forms } = action;
        let tables = forms.iter().map(FormTable::of_action).collect();
        Self { title: (*name).to_owned(), doc, unconfirmed, tables }
    }

    fn of_layout(layout: &'a LayoutSchema) -> Self {
        let LayoutSchema { name, doc, unconfirmed, forms } = layout;
        let title = if layout.is_choice() { choice_title(name) } else { (*name).to_owned() };
        Self { title, doc, unconfirmed, tables: forms.iter().map(FormTable::of_layout).collect() }
    }
}

impl<'a> FormTable<'a> {
    fn of_action(form: &'a Form) -> Self {
        let mut parts = vec![format!("id {} ({})", form.id, form.id_width.spell(form.id.0))];
        if let Some(sub_id) = form.sub_id {
            parts.push(format!("then 0x{sub_id:02X}"));
        }
        parts.push(size(form.bits, form.packed));
        if let Some(placement) = form.placement {
            parts.push(format!("as a whole {}", placement.layout));
        }
        let id_order = order_of_id(form.id_width, form.packing);
        let table = Self::of_rows(&form.versions, parts.join(", "), &form.rows(), form.packed);
        Self { id_order, ..table }
    }

    fn of_layout(form: &'a LayoutForm) -> Self {
        if let Shape::Choice { id, arms, .. } = &form.shape {
            return Self::of_choice(&form.versions, *id, arms);
        }
        if let Shape::Alternatives { variants, .. } = &form.shape {
            return Self::of_alternatives(&form.versions, variants);
        }
        let packed = matches!(form.shape, Shape::Layout { packed: true, .. });
        // A layout that stands alone is padded to a whole byte, so its size is given in bytes.
        Self::of_rows(&form.versions, size(form.bits, false), &form.rows(), packed)
    }

    fn of_rows(versions: &'a [&'a str], summary: String, rows: &[Row], packed: bool) -> Self {
        let lines = rows.iter().map(|row| Line::of_row(row, packed)).collect();
        let columns = [if packed { "Bit" } else { "Byte" }, "Field"];
        Self { versions, summary, columns, lines, id_order: None }
    }

    fn of_choice(versions: &'a [&'a str], id: Width, arms: &[Arm]) -> Self {
        Self {
            versions,
            summary: format!("by an id of {id}"),
            columns: ["Id", "Variant"],
            lines: arms.iter().flat_map(|arm| Line::of_arm(arm, id)).collect(),
            id_order: arms.first().and_then(|arm| order_of_id(id, arm.packing)),
        }
    }

    fn of_alternatives(versions: &'a [&'a str], variants: &[Alternative]) -> Self {
        let (summary, columns) = if variants.iter().any(|variant| variant.is_version) {
            ("in the version that earlier fields give", ["", "Version"])
        } else {
            ("the first variant that fits", ["Magic", "Variant"])
        };
        Self {
            versions,
            summary: summary.to_owned(),
            columns,
            lines: variants.iter().flat_map(Line::of_alternative).collect(),
            id_order: None,
        }
    }

    /// Says what has another order than the usual one, if anything does.
    pub(super) fn exceptions(&self, usual: Option<Packing>) -> Option<String> {
        let mut notes = Vec::new();
        if let Some(order) = self.id_order
            && Some(order) != usual
        {
            notes.push(format!("the id is {order}"));
        }
        let ordered: Vec<_> =
            self.lines.iter().filter_map(|line| Some((&line.path, line.order?))).collect();
        let unusual = ordered.iter().filter(|(_, order)| Some(*order) != usual);
        match &ordered[..] {
            [(_, first), _, ..] if ordered.iter().all(|(_, order)| order == first) => {
                if Some(*first) != usual {
                    notes.push(format!("all fields are {first}"));
                }
            }
            _ => notes.extend(unusual.map(|(path, order)| format!("`{path}` is {order}"))),
        }
        if notes.is_empty() { None } else { Some(notes.join("; ")) }
    }
}

fn order_of_id(id: Width, packing: Packing) -> Option<Packing> {
    if packing.is_bits() || id.has_order() { Some(packing) } else { None }
}

impl Line {
    /// Its place is in bits if the form is bit-packed, and otherwise in bytes.
    fn of_row(row: &Row, packed: bool) -> Self {
        let place = match row.offset_bits {
            None => String::new(),
            Some(bits) if packed => bits.to_string(),
            Some(bits) if bits % 8 == 0 => (bits / 8).to_string(),
            Some(bits) => format!("{}.{}", bits / 8, bits % 8),
        };
        let see = match innermost(&row.shape) {
            Shape::Elsewhere { is_table: true, .. } => Some(ACTIONS.to_owned()),
            Shape::Elsewhere { name, .. } => Some(choice_title(name)),
            _ => None,
        };
        let (path, wire) = (row.path.clone(), cell(&row.wire));
        Self { place, path, wire, meaning: meaning(row), see, order: row.order() }
    }

    /// A line with the variant's magic and conditions, and then one for each field in it.
    fn of_alternative(variant: &Alternative) -> Vec<Self> {
        let mut rows = rows::of_alternative(variant);
        let mut place = "any".to_owned();
        if variant.is_version {
            place.clear();
        } else if !variant.ids.is_empty() {
            place = variant.ids.iter().map(spell_ids).collect::<Vec<_>>().join(", ");
        } else if !variant.magic.is_empty() {
            // The first field is the magic, which the variant's own line shows.
            let magic = rows.remove(1);
            rows[0].assertions = magic.assertions;
            place = Hex(&variant.magic).to_string();
        }
        let mut lines: Vec<_> = rows.iter().map(|row| Self::of_row(row, false)).collect();
        lines[0].place = place;
        lines
    }

    /// A line with the arm's id, and then one for each field in it.
    fn of_arm(arm: &Arm, id: Width) -> Vec<Self> {
        let mut lines: Vec<_> =
            rows::of_arm(arm).iter().map(|row| Self::of_row(row, false)).collect();
        // A layout has no row of its own, and neither has an arm without a value.
        if let None | Some(Shape::Layout { .. }) = arm.shape {
            let doc = match arm.shape {
                Some(Shape::Layout { doc, .. }) if arm.doc.is_empty() => doc,
                _ => arm.doc,
            };
            let heading = Self {
                place: String::new(),
                path: arm.name.to_owned(),
                wire: arm.shape.as_ref().map(ToString::to_string).unwrap_or_default(),
                meaning: cell(doc),
                see: None,
                order: None,
            };
            lines.insert(0, heading);
        }
        lines[0].place = match arm.sub_id {
            _ if arm.is_other => "other".to_owned(),
            Some(sub_id) => format!("{}, then 0x{sub_id:02X}", id.spell(arm.id)),
            None => id.spell(arm.id),
        };
        if arm.is_last {
            lines[0].meaning = cell(&format!("{} It ends a list.", lines[0].meaning));
        }
        lines
    }
}

impl Schema {
    /// The sections of the actions, the layouts and the choices, each kind after its title.
    pub(super) fn chapters(&self) -> [(&'static str, Vec<Section<'_>>); 3] {
        let (choices, layouts): (Vec<_>, Vec<_>) =
            self.layouts.iter().partition(|layout| layout.is_choice());
        [
            (ACTIONS, self.actions.iter().map(Section::of_action).collect()),
            ("Layouts", layouts.into_iter().map(Section::of_layout).collect()),
            ("Choices", choices.into_iter().map(Section::of_layout).collect()),
        ]
    }

    /// The packing of the ids or, without a table, that of the first field.
    pub(super) fn usual_packing(&self) -> Option<Packing> {
        if let Some(form) = self.actions.iter().flat_map(|action| &action.forms).next() {
            return Some(form.packing);
        }
        let forms = self.layouts.iter().flat_map(|layout| &layout.forms);
        let first_row = forms.flat_map(LayoutForm::rows).next()?;
        Some(first_row.packing)
    }

    /// The versions that a table holds in, such as "From 1.07, before 1.13".
    pub(super) fn versions_of(&self, table: &FormTable) -> String {
        let index_of = |label: &str| self.versions.iter().position(|entry| entry.label == label);
        let first = table.versions.first().copied().unwrap_or_default();
        let last = table.versions.last().copied().unwrap_or_default();
        let starts_with_axis = index_of(first).is_none_or(|index| index == 0);
        let next = index_of(last).and_then(|index| self.versions.get(index + 1));
        match next {
            Some(next) if starts_with_axis => format!("Before {}", next.label),
            Some(next) => format!("From {first}, before {}", next.label),
            None if !starts_with_axis => format!("From {first}"),
            // The one version of a format without an axis has no label.
            None if first.is_empty() => "On the wire".to_owned(),
            None => "All versions".to_owned(),
        }
    }
}

fn spell_ids(ids: &RangeInclusive<i128>) -> String {
    let spell = |id: &i128| if *id < 0 { id.to_string() } else { format!("0x{id:02X}") };
    let (first, last) = (spell(ids.start()), spell(ids.end()));
    if first == last { first } else { format!("{first} to {last}") }
}

fn size(bits: Option<u64>, in_bits: bool) -> String {
    match bits {
        None => "size varies".to_owned(),
        Some(bits) if in_bits => format!("{bits} bits"),
        Some(8) => "1 byte".to_owned(),
        Some(bits) => format!("{} bytes", bits / 8),
    }
}

/// A field's doc comment, its role, the names of its values and its assertions, on one line.
fn meaning(row: &Row) -> String {
    let role = match row.role {
        Role::Value => String::new(),
        Role::Kept => "Kept.".to_owned(),
        Role::Derived => match derivation_to_show(row) {
            Some(derivation) => format!("Derived on write: {derivation}."),
            None => "Derived on write.".to_owned(),
        },
    };
    let names = if row.names.is_empty() { String::new() } else { format!("({})", row.names) };
    let assertions = match &row.assertions[..] {
        [] => String::new(),
        tests => format!("Must hold: `{}`.", tests.join("` and `")),
    };
    let origin = match row.origin.as_deref() {
        None => String::new(),
        Some("") => "The origin is the start of the whole.".to_owned(),
        Some(path) => format!("The origin is `{path}`."),
    };
    let spell = |Argument { name, value, .. }: &Argument| {
        if name == value { format!("`{name}`") } else { format!("`{name}: {value}`") }
    };
    let arguments = match &row.arguments.iter().map(spell).collect::<Vec<_>>()[..] {
        [] => String::new(),
        arguments => format!("Read with {}.", arguments.join(", ")),
    };
    let order = match row.is_big_if.filter(|_| row.order().is_some()) {
        None => String::new(),
        Some(test) => format!("Big-endian if `{test}`."),
    };
    cell(&format!("{} {role} {names} {origin} {arguments} {order} {assertions}", row.doc))
}

/// A field's derivation, unless the table shows it already. A count or a `length_of_rest` shows in the
/// other rows.
fn derivation_to_show(row: &Row) -> Option<&Derivation> {
    let derivation = row.derivation.as_ref()?;
    let is_shown = matches!(derivation, Derivation::CountOf(_) | Derivation::LengthOfRest);
    if is_shown { None } else { Some(derivation) }
}

/// Text on one line.
pub(super) fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
