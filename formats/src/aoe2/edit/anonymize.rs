//! Passes each operation to the writer without its personal data.

use std::io::Write;

use actionwire_schema::Layout;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::anonymize_header::{clean, slot_alias};
use super::sound;
use crate::aoe2::container::front::FileStart;
use crate::aoe2::container::header::Parts;
use crate::aoe2::container::outline::Outline;
use crate::aoe2::container::seats::SlotId;
use crate::aoe2::container::writer::{Writer, narrow};
use crate::aoe2::summary::chat::{self, Heard};
use crate::aoe2::summary::lobby::Lobby;
use crate::aoe2::{Action, Chat, Header, Operation, PostGame, SaveVersion};
use crate::replay::privacy::{Judged, Origin, Risk, Scrubber, names_not_found};
use crate::{Anonymized, Error, Limits, Result};

/// The bytes of actions that stay.
const JUDGED: &Judged = &[
    // These are lists of small numbers.
    ("Flare.to", Origin::Game),
    ("AiPath.xs", Origin::Game),
    ("AiPath.ys", Origin::Game),
    // These are numbers too, but for the names, which are replaced.
    ("PostGame.settings", Origin::Game),
    ("PostGame.results", Origin::Game),
];

/// The game finds its files by their names alone.
fn is_game_folder(_: &str) -> bool {
    false
}

pub(crate) fn all(
    operations: impl Iterator<Item = Result<Operation>>,
    mut outline: Outline,
    lobby: &Lobby,
    limits: &Limits,
    risk: Risk,
) -> Result<Anonymized> {
    let mut scrubber = Scrubber::new(risk, is_game_folder);
    replace_header(&mut outline, limits, &mut scrubber)?;
    let mut writer = Writer::new(&outline);
    for operation in operations {
        let operation = match sound(operation)? {
            Operation::Action(mut command) => {
                if let Action::PostGame(post_game) = &mut command.action {
                    rename_results(post_game, &mut scrubber)?;
                }
                scrubber.scrub(&mut command.action, JUDGED)?;
                Some(Operation::Action(command))
            }
            Operation::Chat(line) => {
                scrubber.note("chat messages");
                bare_notice(&line, lobby, outline.version)?.map(Operation::Chat)
            }
            Operation::Chapter(stored) => {
                let chapter = cleaned(&stored, &outline.header, limits, &mut scrubber)?;
                Some(Operation::Chapter(chapter.into()))
            }
            Operation::PostGame(_) | Operation::Undecoded(_) => {
                scrubber.note("ratings");
                None
            }
            numbers @ (Operation::Sync(_)
            | Operation::Checksum(_)
            | Operation::ViewLock(_)
            | Operation::Unexplained(_)) => Some(numbers),
        };
        if let Some(operation) = operation {
            writer.push(&operation)?;
        }
    }
    Ok(scrubber.finish(writer.finish()?))
}

/// Whatever lies between the header's stream and the body is left out.
fn replace_header(outline: &mut Outline, limits: &Limits, scrubber: &mut Scrubber) -> Result<()> {
    let Outline { header, extra, .. } = outline;
    let (stored, preamble) = extra.front.split_at(extra.parts.body);
    let stream = cleaned(header.stream(stored), header, limits, scrubber)?;
    let body = stored.len() - header.stream(stored).len() + stream.len();
    let start = FileStart { body: narrow(body)?, first_chapter: 0 };
    extra.front = [&start.encode(extra.parts.framing())?, &stream, preamble].concat();
    extra.parts = Parts { body, operations: extra.front.len(), ..extra.parts };
    extra.missing_chapter = 0;
    Ok(())
}

/// A compressed header or chapter, without personal data.
fn cleaned(
    stream: &[u8],
    header: &Header,
    limits: &Limits,
    scrubber: &mut Scrubber,
) -> Result<Vec<u8>> {
    let inflated = Header::inflate(stream, limits).map_err(names_not_found)?;
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&clean(inflated, header.save(), scrubber)?)?;
    Ok(encoder.finish()?)
}

/// The Definitive Edition's notices tell when the ages were reached, so each stays without its words.
fn bare_notice(line: &Chat, lobby: &Lobby, version: SaveVersion) -> Result<Option<Chat>> {
    match chat::read(&line.text, lobby) {
        Some(Heard { slot, typed: None, .. }) if version >= SaveVersion::V12_97 => {
            Ok(Some(Chat::default().with_text(chat::notice(&line.text, slot, &slot_alias(slot))?)))
        }
        _ => Ok(None),
    }
}

fn rename_results(post_game: &mut PostGame, scrubber: &mut Scrubber) -> Result<()> {
    let mut results = post_game.decode_results()?;
    for (slot, result) in SlotId::all().zip(&mut results.by_slot) {
        scrubber.rename(&mut result.name, slot_alias(slot));
    }
    let resized = |_| Error::unrepresentable("the results have changed their size");
    post_game.results.0 = results.encode()?.try_into().map_err(resized)?;
    Ok(())
}
