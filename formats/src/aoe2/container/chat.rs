//! Tells what people typed from the game's notices, which are stored alike.

use serde::Deserialize;

use crate::Text;
use crate::replay::summary::{Player, Role};

pub(super) enum Line {
    Typed(Text),
    Notice(String),
}

#[derive(Deserialize)]
struct Json {
    player: u8,
    message: String,
    /// The line as it is shown. It is empty in a notice, and in a line from before the game.
    #[serde(rename = "messageAGP", default)]
    shown: String,
}

/// The line, and the place of its sender among the `seats`.
pub(super) fn read(stored: &[u8], seats: &[(u8, Player)]) -> Option<(usize, Line)> {
    let bytes = stored.split(|byte| *byte == 0).next()?;
    let place = |slot| seats.iter().position(|(own, _)| *own == slot);
    let (place, line) = if let [b'@', b'#', digit @ b'0'..=b'9', rest @ ..] = bytes {
        let place = place(digit - b'0')?;
        let typed = seats[place].1.name.as_ref().and_then(|name| after_name(rest, name.as_bytes()));
        (
            place,
            typed.map_or_else(
                || Line::Notice(String::from_utf8_lossy(rest).into()),
                |text| Line::Typed(text.into()),
            ),
        )
    } else {
        let Json { player, message, shown } = serde_json::from_slice(bytes).ok()?;
        let is_typed = shown.strip_suffix(&message).is_some_and(|start| start.ends_with(": "));
        (place(player)?, if is_typed { Line::Typed(message.into()) } else { Line::Notice(message) })
    };
    let is_scripted = matches!(line, Line::Typed(_)) && seats[place].1.role == Some(Role::Computer);
    (!is_scripted).then_some((place, line))
}

/// Before the name may stand an audience such as `<All>`, a colour's digit and a space.
fn after_name<'a>(line: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let has_audience = line.starts_with(b"<") && !line.starts_with(b"<Rating>");
    let untagged = line
        .iter()
        .position(|byte| *byte == b'>')
        .filter(|_| has_audience)
        .map(|end| &line[end + 1..]);
    let starts = std::iter::once(line).chain(untagged).flat_map(|start| match start {
        [b' ', rest @ ..] | [b'0'..=b'9', b' ', rest @ ..] => [start, rest],
        _ => [start, start],
    });
    starts.into_iter().find_map(|start| start.strip_prefix(name)?.strip_prefix(b": "))
}
