//! The bytes of a value, by the rules of the manual alone.
//!
//! It is written to be plainly right, and so works bit by bit and writes a layout as often as it takes.

mod arrangement;
mod choices;
mod facts;
mod files;
mod forms;
mod layouts;
mod numbers;
mod references;
mod tags;
mod tape;

use self::files::File;
use self::tape::{Mode, Tape};
use crate::model::{Body, Definition, Endian, Form, Imports, ItemId, Packing, Version};
use crate::value::Value;

/// Why a version cannot hold a value.
#[derive(Clone, Copy)]
pub struct Refusal(pub &'static str);

type Outcome<T = ()> = Result<T, Refusal>;

fn refuse_if(is_wrong: bool, reason: &'static str) -> Outcome {
    if is_wrong { Err(Refusal(reason)) } else { Ok(()) }
}

/// Who makes the choices that a definition leaves open: where targets lie, and how a codec stores.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    /// These are the bytes that `encode` has to give for a new value.
    Toolkit,
    /// These have to be read as the same value, and then be written as they were.
    Stranger,
}

/// The bytes of a value of the outermost item.
pub fn encode(
    definition: &Definition,
    value: &Value,
    version: Version,
    writer: Writer,
) -> Outcome<Vec<u8>> {
    let mut tape = Tape::new(Mode::Bytes(Endian::Little));
    Oracle {
        definition,
        version,
        writer,
        imports: Imports::default(),
        file: None,
        origin: 0,
        target: None,
    }
    .item(definition.outermost(), value, &mut tape)?;
    Ok(tape.into_bytes())
}

/// The number of bytes that a value takes in a field of a layout with this packing.
pub fn size(
    definition: &Definition,
    version: Version,
    packing: Packing,
    form: &Form,
    value: &Value,
) -> Outcome<usize> {
    let file = File::default();
    let oracle = Oracle {
        definition,
        version,
        writer: Writer::Toolkit,
        imports: Imports::default(),
        file: Some(&file),
        origin: 0,
        target: None,
    };
    let mut tape = Tape::new(Mode::Bytes(Endian::Little));
    tape.packed(packing, |tape| oracle.form(form, value, tape))?;
    Ok(tape.into_bytes().len())
}

#[derive(Clone, Copy)]
struct Oracle<'a> {
    definition: &'a Definition,
    version: Version,
    writer: Writer,
    /// What the field that is being written passes to its layouts.
    imports: Imports,
    /// The innermost file around what is being written.
    file: Option<&'a File>,
    /// The offset of the nearest origin in that file.
    origin: usize,
    /// The index of the target that is being written, unless the file's start is.
    target: Option<usize>,
}

impl Oracle<'_> {
    fn item(&self, item: ItemId, value: &Value, tape: &mut Tape) -> Outcome {
        let item = &self.definition.items[item];
        if let Body::Choice(choice) = &item.body
            && choice.is_bare_number(item.packing)
        {
            return self.choice(choice, value, tape);
        }
        tape.packed(item.packing, |tape| match (&item.body, value) {
            (Body::Layout(layout), Value::Record(values)) if layout.is_file => {
                self.file(layout, values, tape)
            }
            (Body::Layout(layout), Value::Record(values)) if layout.is_origin => {
                Self { origin: tape.offset(), ..*self }.layout(layout, values, tape)
            }
            (Body::Layout(layout), Value::Record(values)) => self.layout(layout, values, tape),
            (Body::Choice(choice), _) => self.choice(choice, value, tape),
            _ => panic!("the value of a layout is a record"),
        })
    }
}
