//! The type that is being written, and what keeps its bits in step in every language.
//!
//! In JavaScript, C++ and Rust, Kaitai drops the rest of a byte wherever a bit type is followed by
//! any other type in the same `seq`, and nowhere else. In Python and Java it does so before whole
//! bytes are read. The export relies on neither: it reads all padding itself, and hides a bit field
//! in a type of its own if another type goes on in the same byte.

use std::collections::BTreeMap;

use actionwire_schema::Result;
use actionwire_schema::model::Packing;

use super::arguments::Passed;
use super::arithmetic::Term;
use super::exporter::Exporter;
use super::gaps::START;
use super::ksy::{Attribute, UserType};
use super::names::Names;
use super::phase::{Phase, is_bits};
use super::scope::Scope;
use super::stored::bit_type;

pub(super) struct OpenType {
    pub(super) definition: UserType,
    /// What the types are called after that its attribute `value` needs.
    pub(super) subject: String,
    pub(super) scope: Scope,
    /// What the next attribute passes to its type.
    pub(super) passed: Vec<Passed>,
    pub(super) names: Names,
    /// The position of each field that a gap fills up, or that an offset counts from.
    pub(super) starts: BTreeMap<&'static str, Term>,
    /// Where the next attribute starts.
    pub(super) phase: Phase,
}

impl OpenType {
    pub(super) fn new(subject: &str, phase: Phase) -> Self {
        let mut names = Names::default();
        names.claim(START);
        Self {
            definition: UserType::default(),
            subject: subject.to_owned(),
            scope: Scope::default(),
            passed: Vec::new(),
            names,
            starts: BTreeMap::new(),
            phase,
        }
    }

    /// Adds an attribute that starts at the current phase. The caller moves that on.
    pub(super) fn push(&mut self, mut attribute: Attribute) {
        attribute.continues_byte = !self.phase.is_boundary();
        self.definition.seq.push(attribute);
    }

    /// Adds an instance that is worked out.
    pub(super) fn compute(&mut self, id: &str, value: impl Into<String>) {
        self.definition.instances.push(Attribute::new(id).with("value", value.into()));
    }

    /// What the types are called after that the attribute `id` needs.
    pub(super) fn subject_of(&self, id: &str) -> String {
        if id == "value" { self.subject.clone() } else { id.to_owned() }
    }
}

impl Exporter<'_> {
    /// Moves on to the next byte boundary. `packing` is that of the bits before.
    pub(super) fn align(&mut self, packing: Packing, open: &mut OpenType) -> Result<()> {
        if open.phase.is_boundary() {
            return Ok(());
        }
        let padding = Attribute::new(open.names.claim("padding_bits"));
        if let Phase::Known(taken) = open.phase
            && is_bits(packing)
        {
            open.push(padding.with("type", bit_type(8 - taken, packing)?));
            open.phase = Phase::BOUNDARY;
        } else {
            // It is no harm if the compiler drops the bits before this type does.
            open.phase = Phase::BOUNDARY;
            open.push(padding.with("type", self.share("byte_boundary", byte_boundary())));
        }
        Ok(())
    }

    /// Moves on to the next byte boundary if `test` holds. The next attribute must depend on it too.
    pub(super) fn align_where(&mut self, test: &str, open: &mut OpenType) {
        if !open.phase.is_boundary() {
            let type_name = self.share("byte_boundary", byte_boundary());
            let padding = Attribute::new(open.names.claim("padding_bits"));
            open.push(padding.with("type", type_name).with("if", test));
        }
    }

    /// The finished type, in which no bit type comes right before another type in the same byte.
    pub(super) fn close(&mut self, open: OpenType) -> UserType {
        let OpenType { mut definition, mut names, .. } = open;
        let mut must_keep_bits = false;
        for attribute in definition.seq.iter_mut().rev() {
            if must_keep_bits && attribute.bit_type().is_some() {
                definition.instances.extend(self.hide_bits(attribute, &mut names));
            }
            must_keep_bits = attribute.continues_byte && attribute.bit_type().is_none();
        }
        definition
    }

    /// Makes a bit field the `value` of a type. Unless it is a list, returns the instance that shows
    /// the value under the field's name.
    fn hide_bits(&mut self, field: &mut Attribute, names: &mut Names) -> Option<Attribute> {
        let name = format!("bits_{}", field.bit_type()?);
        let value = Attribute::new("value").with_key_of(field, "type").with_key_of(field, "valid");
        field.remove("valid");
        field.set("type", self.share(&name, UserType { seq: vec![value], ..UserType::default() }));
        if field.has("repeat") {
            return None;
        }
        let hidden_id = names.claim(&format!("{}_bits", field.id));
        let mut instance = Attribute::new(&field.id).with("value", format!("{hidden_id}.value"));
        instance = instance.with_key_of(field, "if");
        for key in ["doc", "-orig-id"] {
            instance = instance.with_key_of(field, key);
            field.remove(key);
        }
        field.id = hidden_id;
        Some(instance)
    }
}

/// A type that drops the rest of a byte under the rules of all languages.
fn byte_boundary() -> UserType {
    let no_bit = Attribute::new("no_bit").with("type", "b1").with("if", "false");
    let no_byte = Attribute::new("no_byte").with("size", 0);
    let doc = "Skips what is left of the current byte.".into();
    UserType { doc, seq: vec![no_bit, no_byte], ..UserType::default() }
}
