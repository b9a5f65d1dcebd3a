use std::io::Write;

use actionwire_schema::hex::Hex;
use actionwire_schema::{Actions, Layout, Result, Text};

use crate::codec::Codec;
use crate::line::Line;

const INPUT: &str = "input";

/// The actions that fill `bytes`. An error is the last item.
pub fn decode<C: Codec>(
    bytes: &[u8],
    version: C::Version,
) -> impl Iterator<Item = Result<Line<C::Action, C::Stamp>>> {
    let mut rest = bytes;
    let mut stamp = C::Stamp::default();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let offset = bytes.len() - rest.len();
        let line = C::decode_line(&mut rest, stamp, version);
        match &line {
            Ok(line) => stamp = line.stamp,
            Err(_) => rest = &[],
        }
        Some(line.map_err(|error| error.in_stream(INPUT, offset)))
    })
}

/// Writes each field of the actions that fill `bytes` beside its bytes, up to the point of failure.
pub fn explain<C: Codec>(bytes: &[u8], version: C::Version, output: &mut impl Write) -> Result<()> {
    let mut rest = bytes;
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let explanation = C::explain_line(rest, version);
        let name = match &explanation.outcome {
            Ok(action) => Some(action.name()),
            Err(error) => error.action(),
        };
        writeln!(output, "{}, at byte {offset}", name.unwrap_or("?"))?;
        for line in explanation.to_string().lines() {
            writeln!(output, "{}", Text::from(line))?;
        }
        let unread = &rest[explanation.length..];
        let failure = match explanation.outcome {
            // Such an action has to fill its bytes, which explaining does not check.
            Ok(_) if !C::SELF_DELIMITING => C::Action::decode(rest, version).err(),
            outcome => outcome.err(),
        };
        if let Some(error) = failure {
            write_unread(unread, explanation.length, output)?;
            return Err(error.in_stream(INPUT, offset));
        }
        rest = unread;
    }
    Ok(())
}

fn write_unread(unread: &[u8], offset: usize, output: &mut impl Write) -> Result<()> {
    const MOST_SHOWN: usize = 64;
    if !unread.is_empty() {
        let (shown, more) = unread.split_at(unread.len().min(MOST_SHOWN));
        let more = if more.is_empty() { "" } else { " …" };
        writeln!(output, "{offset:>8}  {:#}{more}  (not read)", Hex(shown))?;
    }
    Ok(())
}
