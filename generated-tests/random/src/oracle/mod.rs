//! The bytes of a value, by the rules of the manual alone.
//!
//! It is written to be plainly right, and so works bit by bit and writes a layout as often as it takes.

mod choices;
mod forms;
mod layouts;
mod numbers;
mod tags;
mod tape;

use self::tape::{Mode, Tape};
use crate::model::{Body, Definition, Endian, ItemId, Version};
use crate::value::Value;

/// Why a version cannot hold a value.
#[derive(Clone, Copy)]
pub struct Refusal(pub &'static str);

type Outcome<T = ()> = Result<T, Refusal>;

fn refuse_if(is_wrong: bool, reason: &'static str) -> Outcome {
    if is_wrong { Err(Refusal(reason)) } else { Ok(()) }
}

/// What `encode` has to give for a value of the outermost item.
pub fn encode(definition: &Definition, value: &Value, version: Version) -> Outcome<Vec<u8>> {
    let mut tape = Tape::new(Mode::Bytes(Endian::Little));
    Oracle { definition, version }.item(definition.outermost(), value, &mut tape)?;
    Ok(tape.into_bytes())
}

struct Oracle<'a> {
    definition: &'a Definition,
    version: Version,
}

impl Oracle<'_> {
    fn item(&self, item: ItemId, value: &Value, tape: &mut Tape) -> Outcome {
        let item = &self.definition.items[item];
        tape.packed(item.packing, |tape| match (&item.body, value) {
            (Body::Layout(layout), Value::Record(values)) => self.layout(layout, values, tape),
            (Body::Choice(choice), _) => self.choice(choice, value, tape),
            _ => panic!("the value of a layout is a record"),
        })
    }
}
