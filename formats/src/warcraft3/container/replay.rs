use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::stream::Stream;
use super::survey::Survey;
use super::{Document, Header, Lobby, Record, blocks, header, unpacked};
use crate::stats::Apm;
use crate::warcraft3::{Action, Patch, Warcraft3, apm, patch};
use crate::{Error, Game, Info, Options, Participant, ReadReplay, Result, Timed};

/// A Warcraft III replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) stored: Arc<Stored>,
    patch: Patch,
    lobby: Lobby,
    warnings: Vec<Error>,
    damage: Option<Error>,
}

/// A file as it was opened.
pub(super) struct Stored {
    pub(super) file: Vec<u8>,
    /// Where the header and the blocks lie; platforms put their own data around them.
    pub(super) span: Range<usize>,
    /// Where the bytes between the header and the blocks lie.
    pub(super) gap: Range<usize>,
    pub(super) header: Header,
    pub(super) stream: Vec<u8>,
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stored").field("header", &self.header).finish_non_exhaustive()
    }
}

impl Replay {
    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.stored.header
    }

    /// The game, its players and its slots.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Every record in order, chat and leaving included. An error is the last item.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.walk().records(self.patch)
    }

    fn walk(&self) -> Stream<'_> {
        Stream { bytes: &self.stored.stream, header: self.header(), damage: self.damage.as_ref() }
    }

    /// The document without its records, which `survey` has seen.
    fn outline(&self, survey: Survey) -> Document {
        Document::opened(
            Arc::clone(&self.stored),
            self.patch,
            survey,
            self.patch != self.walk().era(),
        )
    }
}

impl ReadReplay for Replay {
    type Format = Warcraft3;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<Patch>) -> Result<Self> {
        let file = file.into();
        options.limits.check_file_size(file.len())?;
        let located = header::read(&file)?;
        let blocks::Inflated { stream, end, mut warnings, damage } =
            blocks::read(&file, &located, &options.limits)?;
        let header::Located { header, start, gap, warning, .. } = located;
        let walk = Stream { bytes: &stream, header: &header, damage: damage.as_ref() };
        let (lobby, patch) = (walk.lobby(), options.version.unwrap_or_else(|| walk.era()));

        warnings.splice(..0, warning);
        if header.is_newer_than_known() && options.version.is_none() {
            warnings.push(patch::newer_than_known(&format!(
                "{} (build {})",
                header.release(),
                header.build
            )));
        }
        if (lobby.game.is_none() || lobby.slots.is_none()) && damage.is_none() {
            warnings.push(Error::invalid("the stream does not start with a whole lobby"));
        }
        let stored = Arc::new(Stored { file, span: start..end, gap, header, stream });
        Ok(Self { stored, patch, lobby, warnings, damage })
    }

    fn version(&self) -> Patch {
        self.patch
    }

    fn release(&self) -> String {
        format!("{} (build {})", self.header().release(), self.header().build)
    }

    fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn stream(&self) -> &[u8] {
        &self.stored.stream
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        self.walk().actions(self.patch)
    }

    fn info(&self) -> Info {
        let players = self
            .lobby
            .players()
            .map(|player| Participant { id: Some(player.id), name: player.name.clone() });
        Info {
            game: Game::Warcraft3,
            release: self.release(),
            length: Duration::from_millis(self.header().length_ms.into()),
            map: self
                .lobby
                .game
                .as_ref()
                .and_then(|game| game.settings().ok())
                .map(|settings| settings.map_path),
            players: players.collect(),
        }
    }

    fn apm(&self) -> Vec<Apm> {
        apm::of(self)
    }

    fn edit(&self) -> Document {
        let records: Vec<_> = self.walk().all_records(self.patch).collect();
        let outline = self.outline(Survey::of(self.header(), self.patch, &records));
        Document { records, ..outline }
    }

    fn unpack(&self, mut output: impl Write) -> Result<()> {
        let records = || self.walk().all_records(self.patch);
        let outline = self.outline(Survey::of(self.header(), self.patch, records()));
        unpacked::write(&outline, records(), Some(&self.stored.file), &mut output)
    }
}
