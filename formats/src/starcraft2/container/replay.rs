use std::sync::Arc;

use actionwire_schema::Undecoded;

use super::mpq::{Archive, Content};
use super::versioned::Value;
use super::{Document, EVENTS, Header, header};
use crate::starcraft2::{Action, Build, Starcraft2};
use crate::{
    Error, ErrorKind, Format, Game, Info, Limits, Options, Participant, PlayerId, ReadReplay,
    Resolved, Result, Time, Timed,
};

const STREAM: &str = "game events";
/// The most players that an event's sender can name.
const MOST_PLAYERS: u8 = 16;

/// A StarCraft II replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    stored: Arc<Stored>,
    header: Header,
    build: Build,
    limits: Limits,
    warnings: Vec<Error>,
    damage: Option<Error>,
}

/// A file as it was opened, or one that serves only as the frame for new events.
pub(super) struct Stored {
    pub(super) file: Vec<u8>,
    pub(super) stream: Vec<u8>,
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stored").finish_non_exhaustive()
    }
}

impl Replay {
    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Nothing protects the header's base build, but each user's options repeat it.
    fn contradiction(&self) -> Option<Error> {
        let opening = self.actions().map_while(Result::ok).take(MOST_PLAYERS.into());
        let stated = opening.into_iter().find_map(|timed| match timed.action {
            Action::UserOptions(options) => Some(options.base_build_num),
            _ => None,
        })?;
        (self.build >= Build::B23925 && stated != self.header.base_build).then(|| {
            Error::invalid(format!(
                "the header says base build {}, and the events say {stated}",
                self.header.base_build
            ))
        })
    }

    fn details(&self) -> Option<Vec<u8>> {
        let archive = Archive::open(header::split(&self.stored.file).ok()?.1).ok()?;
        // Anonymised replays have only the second.
        let names = ["replay.details", "replay.details.backup"];
        names.iter().find_map(|name| Some(archive.read(name, &self.limits).ok()?.bytes))
    }
}

impl ReadReplay for Replay {
    type Format = Starcraft2;

    fn from_bytes_with(
        file: impl Into<Vec<u8>>,
        Options { version, limits }: Options<Build>,
    ) -> Result<Self> {
        let file = file.into();
        limits.check_file_size(file.len())?;
        let (front, archive) = header::split(&file)?;
        let header = Header::read(front, &limits)?;
        let forced = version.map(|version| Ok(Resolved { version, warning: None }));
        let Resolved { version: build, warning } =
            forced.unwrap_or_else(|| Build::of_base_build(header.base_build))?;

        let in_file = |error: Error| {
            if error.kind() == ErrorKind::Limit {
                error
            } else {
                error.in_stream("file", front.len())
            }
        };
        let archive = Archive::open(archive).map_err(in_file)?;
        let Content { bytes: stream, damage } = archive.read(EVENTS, &limits).map_err(in_file)?;
        let wrong_sums = archive.check(EVENTS, damage.is_none().then_some(&stream[..]), &limits);
        let warnings = warning.into_iter().chain(wrong_sums.into_iter().map(in_file)).collect();
        let damage = damage.map(in_file);

        let mut replay = Self {
            stored: Arc::new(Stored { file, stream }),
            header,
            build,
            limits,
            warnings,
            damage,
        };
        replay.warnings.extend(replay.contradiction());
        Ok(replay)
    }

    fn version(&self) -> Build {
        self.build
    }

    fn release(&self) -> String {
        let Header { release: [major, minor, revision], base_build, .. } = self.header;
        format!("{major}.{minor}.{revision} (base build {base_build})")
    }

    fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn stream(&self) -> &[u8] {
        &self.stored.stream
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        Events { replay: self, rest: self.stream(), time: Time(0), failure: self.damage.clone() }
    }

    fn info(&self) -> Info {
        let bytes = self.details().unwrap_or_default();
        let details = Value::new(&bytes, &self.limits).ok();
        let names = details.and_then(|details| details.field(0)).into_iter().flat_map(Value::items);
        let players = (1..=MOST_PLAYERS).zip(names).filter_map(|(number, player)| {
            // Later events name users, and only the lobby's data, which is not read, maps them to players.
            let id = (self.build < Build::B24247).then_some(PlayerId(number));
            Some(Participant { id, name: player.field(0)?.blob()?.into() })
        });
        Info {
            game: Game::Starcraft2,
            release: self.release(),
            length: Starcraft2::duration(self.header.loops, self.build),
            map: details.and_then(|details| details.field(1)?.blob()).map(Into::into),
            players: players.collect(),
        }
    }

    fn edit(&self) -> Document {
        Document {
            events: self.actions().map_while(Result::ok).collect(),
            build: self.build,
            stored: Arc::clone(&self.stored),
        }
    }
}

struct Events<'a> {
    replay: &'a Replay,
    rest: &'a [u8],
    time: Time,
    /// The error that follows the last event.
    failure: Option<Error>,
}

impl Events<'_> {
    /// Events have no length, so none after one that fails can be found.
    #[cold]
    fn give_up(&mut self, error: Error, offset: usize) -> Timed<Action> {
        let cause = error.in_stream(STREAM, offset).in_version(self.replay.header.base_build);
        self.failure.get_or_insert_with(|| cause.clone());
        Timed::new(
            self.time,
            None,
            Action::Undecoded(Undecoded::new(std::mem::take(&mut self.rest), Some(cause))),
        )
    }
}

impl Iterator for Events<'_> {
    type Item = Result<Timed<Action>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return self.failure.take().map(Err);
        }
        let unread = self.rest.len();
        let offset = self.replay.stream().len() - unread;
        let mut timed = match Starcraft2::decode_next(&mut self.rest, self.time, self.replay.build)
        {
            Ok(timed) => timed,
            Err(error) => self.give_up(error, offset),
        };
        (timed.offset, timed.length, self.time) = (offset, unread - self.rest.len(), timed.time);
        Some(Ok(timed))
    }
}
