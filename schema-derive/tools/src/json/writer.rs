//! Action lines and other values as text.

use std::io::{self, Write};

use actionwire_schema::{ActionId, Actions, Result, SerializeFields};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::ser::Formatter;

use crate::codec::Codec;
use crate::line::Revision;

/// The keys of an action line, in their order.
#[derive(Serialize)]
#[serde(bound = "Added: Serialize")]
struct LineKeys<'a, C: Codec, Added> {
    #[serde(flatten)]
    stamp: C::Stamp,
    id: Option<ActionId>,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    header: Option<Value>,
    fields: Fields<'a, C>,
    #[serde(flatten)]
    added: &'a Added,
}

/// An action's fields and, if it has been revised, its revision.
struct Fields<'a, C: Codec>(&'a C::Action);

/// The fields of an action's layout.
struct LayoutFields<'a, A>(&'a A);

#[derive(Serialize)]
#[serde(bound = "A: SerializeFields")]
struct RevisedFields<'a, A> {
    #[serde(flatten)]
    fields: LayoutFields<'a, A>,
    revision: Revision,
}

impl<A: SerializeFields> Serialize for LayoutFields<'_, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize_fields(serializer)
    }
}

impl<C: Codec> Serialize for Fields<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = LayoutFields(self.0);
        // Flattening compiles the table for a second serialiser, which a constant test spares most.
        if const { C::REVISIONS.is_empty() } {
            return fields.serialize(serializer);
        }
        match Revision::of(self.0.name(), C::REVISIONS) {
            Some(revision) => RevisedFields { fields, revision }.serialize(serializer),
            None => fields.serialize(serializer),
        }
    }
}

/// Writes an action line.
pub fn write_line<C: Codec>(
    output: &mut impl Write,
    stamp: C::Stamp,
    action: &C::Action,
    version: C::Version,
) -> Result<()> {
    Ok(output.write_all(&line_with::<C>(stamp, action, version, &())?)?)
}

/// The text of an action line that also has the keys of `added`, which is a struct or a map.
// It knows no output and is never inlined, so a table is compiled for one serialiser, in one crate.
#[inline(never)]
pub fn line_with<C: Codec>(
    stamp: C::Stamp,
    action: &C::Action,
    version: C::Version,
    added: &impl Serialize,
) -> Result<Vec<u8>> {
    const USUAL_LENGTH: usize = 512;
    let keys = LineKeys::<C, _> {
        stamp,
        id: C::id_of(action, version),
        action: action.name(),
        header: action.__header().transpose().map_err(io::Error::from)?,
        fields: Fields(action),
        added,
    };
    let mut text = Vec::with_capacity(USUAL_LENGTH);
    serde_json::to_writer(&mut text, &keys).map_err(io::Error::from)?;
    text.push(b'\n');
    // One look at the whole line is much faster than one at each of its strings.
    if !needs_escapes(&text) {
        return Ok(text);
    }
    let mut escaped = Vec::new();
    write_escaped(&mut escaped, &String::from_utf8_lossy(&text))?;
    Ok(escaped)
}

/// The `fields` of an action line.
#[inline(never)]
pub fn fields(action: &impl SerializeFields) -> Result<Value> {
    Ok(action.serialize_fields(serde_json::value::Serializer).map_err(io::Error::from)?)
}

/// Writes any value as one line, in ASCII and with every control character escaped.
pub fn write_value(output: &mut impl Write, value: &impl Serialize) -> Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *output, Ascii);
    value.serialize(&mut serializer).map_err(io::Error::from)?;
    Ok(output.write_all(b"\n")?)
}

/// Escapes all that is not printable ASCII. A terminal obeys C1 controls and direction overrides, and
/// a shell that reads output in a code page, as Windows PowerShell does, garbles other letters.
struct Ascii;

/// The first code after printable ASCII. `serde_json` has already escaped those before that.
const DELETE: u8 = 0x7F;

impl Formatter for Ascii {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if needs_escapes(fragment.as_bytes()) {
            write_escaped(output, fragment)
        } else {
            output.write_all(fragment.as_bytes())
        }
    }
}

fn needs_escapes(json: &[u8]) -> bool {
    // Unlike `any`, this has no early exit, and so looks at many bytes at once.
    json.iter().fold(0, |greatest, byte| greatest.max(*byte)) >= DELETE
}

#[cold]
fn write_escaped<W: Write + ?Sized>(output: &mut W, fragment: &str) -> io::Result<()> {
    fragment.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
        Ok(byte @ ..DELETE) => output.write_all(&[byte]),
        _ => write!(output, "\\u{unit:04x}"),
    })
}
