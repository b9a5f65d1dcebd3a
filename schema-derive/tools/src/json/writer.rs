use std::io::{self, Write};

use actionwire_schema::{ActionId, Actions, Result, SerializeFields};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::ser::Formatter;

use crate::codec::Codec;

#[derive(Serialize)]
#[serde(bound = "S: Serialize, A: SerializeFields")]
struct LineOut<'a, S, A> {
    #[serde(flatten)]
    stamp: S,
    id: Option<ActionId>,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    header: Option<Value>,
    fields: Fields<'a, A>,
}

struct Fields<'a, A>(&'a A);

impl<A: SerializeFields> Serialize for Fields<'_, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize_fields(serializer)
    }
}

/// Writes an action line.
pub fn write_line<C: Codec>(
    output: &mut impl Write,
    stamp: C::Stamp,
    action: &C::Action,
    version: C::Version,
) -> Result<()> {
    Ok(output.write_all(&line_of::<C>(stamp, action, version)?)?)
}

/// Apart from the output and never inlined, so that a table is compiled for one serialiser, in one crate.
#[inline(never)]
fn line_of<C: Codec>(stamp: C::Stamp, action: &C::Action, version: C::Version) -> Result<Vec<u8>> {
    const USUAL_LENGTH: usize = 512;
    let id = C::id_of(action, version);
    let header = action.__header().transpose().map_err(io::Error::from)?;
    let line = LineOut { stamp, id, action: action.name(), header, fields: Fields(action) };
    let mut text = Vec::with_capacity(USUAL_LENGTH);
    write_value(&mut text, &line).map(|()| text)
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

impl Formatter for Ascii {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7F) {
            output.write_all(fragment.as_bytes())
        } else {
            write_escaped(output, fragment)
        }
    }
}

#[cold]
fn write_escaped<W: Write + ?Sized>(output: &mut W, fragment: &str) -> io::Result<()> {
    fragment.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
        Ok(byte @ ..0x7F) => output.write_all(&[byte]),
        _ => write!(output, "\\u{unit:04x}"),
    })
}
