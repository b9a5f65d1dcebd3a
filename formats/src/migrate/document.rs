//! Gives a document of format 1 what format 2 has added: the key `eras`, and the line `end`.

use actionwire_schema::Result;
use actionwire_tools::json::Object;
use serde_json::Value;

use super::JsonLine;
use crate::game::Game;

/// Format 1 has no line that shows a document to be whole. This is what stands in for it.
enum Ending {
    /// The document has a last line of its own, or it is no document of format 1.
    Stated,
    /// Nothing would show a cut, so the document is trusted.
    Trusted,
    /// It is whole once its increments add up to what the first line says.
    Increments { missing_ms: f64 },
}

/// The objects of a document, as today's format has them. What is wrong with them is left to the
/// reader, which also refuses a newer format.
pub(crate) fn upgraded(
    mut objects: impl Iterator<Item = Result<Object>>,
) -> impl Iterator<Item = Result<Object>> {
    let mut ending: Option<Ending> = None;
    let mut last_line = 0;
    std::iter::from_fn(move || {
        let Some(mut next) = objects.next() else {
            let is_whole = ending.replace(Ending::Stated)?.is_reached();
            let end_line = JsonLine::from_iter([("end".to_owned(), true.into())]);
            return is_whole.then(|| Ok(Object::new(last_line, end_line)));
        };
        if let Ok(Object { line, keys, .. }) = &mut next {
            last_line = *line;
            match &mut ending {
                None => ending = Some(upgrade_head(keys)),
                Some(ending) => ending.see(keys),
            }
        }
        Some(next)
    })
}

fn upgrade_head(head: &mut JsonLine) -> Ending {
    let game = head.get("game").and_then(Value::as_str).and_then(|name| name.parse().ok());
    let game = game.map_or("", Game::name);
    // A document that does not say was written when the axes had these numbers of entries.
    let eras = match game {
        "warcraft3" => 5,
        "starcraft2" => 21,
        _ => 14,
    };
    head.entry("eras").or_insert(eras.into());
    if head.get("format").and_then(Value::as_f64) != Some(1.0) {
        return Ending::Stated;
    }
    match (game, head.get_mut("container").and_then(Value::as_object_mut)) {
        ("warcraft3", Some(container)) => {
            // Format 1 has a platform's private payload as a change of alliance with the slot 255,
            // followed by whatever its bytes split into. They are written back as they were.
            container.entry("quirks").or_insert(vec!["alliance_as_payload"].into());
            let stated = container.get("increments_ms").and_then(Value::as_f64);
            Ending::Increments { missing_ms: stated.unwrap_or(0.0) }
        }
        ("aoe2", _) => Ending::Trusted,
        _ => Ending::Stated,
    }
}

impl Ending {
    fn see(&mut self, line: &JsonLine) {
        let Self::Increments { missing_ms } = self else { return };
        let of_slot = line.get("slot").and_then(|slot| slot.get("increment_ms"));
        // The ticks that are no numbers are checksums.
        let ticks = line.get("ticks").and_then(Value::as_array).into_iter().flatten();
        *missing_ms -= of_slot.into_iter().chain(ticks).filter_map(Value::as_f64).sum::<f64>();
    }

    /// Whether an `end` line is due.
    fn is_reached(&self) -> bool {
        match self {
            Self::Stated => false,
            Self::Trusted => true,
            Self::Increments { missing_ms } => *missing_ms <= 0.0,
        }
    }
}
