//! Cutting and anonymising, which pass whole operations to the writer.

use std::io::Write;

use actionwire_schema::{Actions, Layout};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::Operation;
use super::clean_header::{Aliases, clean};
use super::header::{FIRST_CHAPTER_AT, Parts};
use super::outline::Outline;
use super::summary::RESULT_SIZE;
use super::writer::Writer;
use crate::aoe2::{Action, SaveVersion};
use crate::replay::privacy::{Scrubber, names_not_found};
use crate::{Anonymized, Error, Limits, Result, Rewritten, Time};

/// The bytes for a name in UserPatch's results.
const NAME_SIZE: usize = 16;

/// Reading goes on after damage, and an edit must not.
fn sound(operation: Result<Operation>) -> Result<Operation> {
    match operation? {
        Operation::Undecoded(rest) => {
            Err(rest.cause.unwrap_or_else(|| Error::invalid("the body is damaged")))
        }
        operation => Ok(operation),
    }
}

pub(super) fn cut(
    operations: impl Iterator<Item = Result<Operation>>,
    mut outline: Outline,
    end: Time,
) -> Result<Rewritten> {
    outline.own.missing_chapter = 0;
    let (mut writer, mut has_resignation) = (Writer::new(&outline), false);
    for operation in operations {
        match sound(operation)? {
            Operation::Sync(increment_ms) if writer.time + u64::from(increment_ms) > end.0 => break,
            summary if summary.ends_the_game() => {}
            operation => {
                has_resignation |= matches!(&operation, Operation::Action(own) if matches!(own.action, Action::Resign(_)));
                writer.push(&operation)?;
            }
        }
    }
    let mut cut = writer.finish()?;
    cut.warnings.extend(
        has_resignation
            .then(|| Error::invalid("a player has resigned by then, which may tell the result")),
    );
    Ok(cut)
}

fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

pub(super) fn anonymize(
    operations: impl Iterator<Item = Result<Operation>>,
    mut outline: Outline,
    limits: &Limits,
) -> Result<Anonymized> {
    let (mut aliases, mut scrubber, header) =
        (Aliases::default(), Scrubber::default(), outline.header.clone());
    let (parts, own) = (outline.own.parts, &mut outline.own);
    let start = FIRST_CHAPTER_AT + if parts.has_chapters { 4 } else { 0 };
    let cleaned = |stored: &[u8], aliases: &mut _, scrubber: &mut _| {
        let inflated =
            header.inflated(stored, limits).map_err(|error| names_not_found(error.message()))?;
        deflated(&clean(&inflated, header.save(), aliases, scrubber)?)
    };
    let mut front =
        [vec![0; start], cleaned(&own.front[..parts.body], &mut aliases, &mut scrubber)?].concat();
    let body = front.len();
    front[..4].copy_from_slice(&u32::try_from(body).unwrap_or(0).to_le_bytes());
    front.extend(&own.front[parts.body..]);
    (own.parts, own.missing_chapter) = (Parts { body, operations: front.len(), ..parts }, 0);
    own.front = front;

    let mut writer = Writer::new(&outline);
    for operation in operations {
        match sound(operation)? {
            Operation::Chat(_) => scrubber.note("chat messages", true),
            Operation::PostGame(_) => scrubber.note("ratings", true),
            Operation::Chapter(stored) => {
                let chapter =
                    cleaned(&[&vec![0; start][..], &stored].concat(), &mut aliases, &mut scrubber)?;
                writer.push(&Operation::Chapter(chapter.into()))?;
            }
            Operation::Action(mut command) => {
                action(&mut command.action, outline.version, &mut aliases, &mut scrubber)?;
                writer.push(&Operation::Action(command))?;
            }
            operation => writer.push(&operation)?,
        }
    }
    let clean = writer.finish()?;
    scrubber.search(&clean.file[body..]);
    Ok(scrubber.finish(clean))
}

fn action(
    action: &mut Action,
    version: SaveVersion,
    aliases: &mut Aliases,
    scrubber: &mut Scrubber,
) -> Result<()> {
    match action {
        Action::SaveGame(save) => {
            scrubber.note("names of saved games", true);
            save.name.0.fill(0);
        }
        Action::PostGame(summary) => {
            for result in summary.results.0.chunks_exact_mut(RESULT_SIZE) {
                let mut name = aliases.replace(&result[..NAME_SIZE], scrubber);
                name.resize(NAME_SIZE, 0);
                result[..NAME_SIZE].copy_from_slice(&name);
            }
        }
        other if other.undecoded().is_some() => {
            scrubber.doubt("actions that no layout fits are kept, and may hold anything");
            return Ok(());
        }
        _ => {}
    }
    // A tail is stale memory, with pieces of names and chat. It is all that `without_kept` shortens.
    if version <= SaveVersion::V11_97 {
        let mut bytes = action.encode(version)?;
        let tail = bytes
            .get_mut(action.clone().without_kept().encode(version)?.len()..)
            .unwrap_or_default();
        if tail.iter().any(|byte| *byte != 0) {
            scrubber.note("pieces of stale memory", true);
            tail.fill(0);
            *action = Action::decode(&bytes, version)?;
        }
    }
    Ok(())
}
