//! What the Markdown page and the plain text both say of an action or a layout.

use super::{
    ActionSchema, Derivation, Form, LayoutForm, LayoutSchema, Packing, Role, Row, Schema, Shape,
};

/// An action or a layout, ready to be shown.
pub(super) struct Section<'a> {
    pub(super) name: &'a str,
    pub(super) doc: &'a str,
    pub(super) unconfirmed: &'a [&'a str],
    pub(super) tables: Vec<FormTable<'a>>,
}

/// The fields of an action or a layout in a run of versions.
pub(super) struct FormTable<'a> {
    versions: &'a [&'a str],
    /// The id and the size.
    pub(super) summary: String,
    pub(super) packed: bool,
    pub(super) rows: Vec<Row>,
}

impl<'a> Section<'a> {
    pub(super) fn of_action(action: &'a ActionSchema) -> Self {
        let ActionSchema { name, doc, unconfirmed, forms } = action;
        Self { name, doc, unconfirmed, tables: forms.iter().map(FormTable::of_action).collect() }
    }

    pub(super) fn of_layout(layout: &'a LayoutSchema) -> Self {
        let LayoutSchema { name, doc, unconfirmed, forms } = layout;
        Self { name, doc, unconfirmed, tables: forms.iter().map(FormTable::of_layout).collect() }
    }
}

impl<'a> FormTable<'a> {
    fn of_action(form: &'a Form) -> Self {
        let id = format!("{} ({})", form.id, form.id_width.spell(form.id.0));
        let size = size(form.bits, form.packed);
        let summary = match form.sub_id {
            Some(sub_id) => format!("id {id}, then 0x{sub_id:02X}, {size}"),
            None => format!("id {id}, {size}"),
        };
        Self { versions: &form.versions, summary, packed: form.packed, rows: form.rows() }
    }

    fn of_layout(form: &'a LayoutForm) -> Self {
        let packed = matches!(
            form.shape,
            Shape::Layout { packed: true, .. } | Shape::Choice { packed: true, .. }
        );
        // A layout that stands alone is padded to a whole byte, so its size is given in bytes.
        let summary = size(form.bits, false);
        Self { versions: &form.versions, summary, packed, rows: form.rows() }
    }

    /// Names the fields whose order is not the usual one, if there are any.
    pub(super) fn exceptions(&self, usual: Option<Packing>) -> Option<String> {
        let mut notes = Vec::new();
        for row in &self.rows {
            if let Some(order) = row.order()
                && Some(order) != usual
            {
                notes.push(format!("`{}` is {order}", row.path));
            }
        }
        if notes.is_empty() { None } else { Some(notes.join("; ")) }
    }

    /// A row's offset, in bits if the form is bit-packed and otherwise in bytes.
    pub(super) fn offset(&self, row: &Row) -> String {
        match row.offset_bits {
            None => String::new(),
            Some(bits) if self.packed => bits.to_string(),
            Some(bits) if bits % 8 == 0 => (bits / 8).to_string(),
            Some(bits) => format!("{}.{}", bits / 8, bits % 8),
        }
    }
}

impl Schema {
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

fn size(bits: Option<u64>, in_bits: bool) -> String {
    match bits {
        None => "size varies".to_owned(),
        Some(bits) if in_bits => format!("{bits} bits"),
        Some(8) => "1 byte".to_owned(),
        Some(bits) => format!("{} bytes", bits / 8),
    }
}

/// A field's doc comment, its role and the names of its values, on one line.
pub(super) fn meaning(row: &Row) -> String {
    let role = match row.role {
        Role::Value => String::new(),
        Role::Kept => "Kept.".to_owned(),
        Role::Derived => match derivation_to_show(row) {
            Some(derivation) => format!("Derived on write: {derivation}."),
            None => "Derived on write.".to_owned(),
        },
    };
    let names = if row.names.is_empty() { String::new() } else { format!("({})", row.names) };
    cell(&format!("{} {role} {names}", row.doc))
}

/// A field's derivation, unless the table shows it already. A count or a `length_of_rest` shows in the
/// other rows, and binrw's magic in the wire form of its own.
fn derivation_to_show(row: &Row) -> Option<&Derivation> {
    let derivation = row.derivation.as_ref()?;
    let is_shown = matches!(derivation, Derivation::CountOf(_) | Derivation::LengthOfRest)
        || matches!(row.shape, Shape::Opaque { .. });
    if is_shown { None } else { Some(derivation) }
}

/// Text on one line, safe in a table.
pub(super) fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}
