use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use super::apm::Counter;
use super::convert::{Converter, Unfit};
use super::frames::{LobbyEnd, Walker};
use super::outline::{Outline, Own, Stored};
use super::records::Frame;
use super::rewrite::{by_records, rewrite};
use super::survey::{Survey, Surveyor};
use super::{Document, Header, Lobby, Notice, Record, anonymize, summary, unpacked};
use crate::newer_than_known;
use crate::replay::Apm;
use crate::replay::privacy::{Scrubber, names_not_found};
use crate::replay::summary::{Match, Name};
use crate::warcraft3::{Action, Patch, Warcraft3, names};
use crate::{
    Anonymized, Error, Format, Game, Info, Limits, Options, Participant, Problems, ReadReplay,
    Result, Rewritten, Time, Timed,
};

/// A Warcraft III replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    stored: Arc<Stored>,
    patch: Patch,
    /// Whether the patch was given, and not found.
    is_given: bool,
    lobby: Lobby,
    lobby_end: LobbyEnd,
    warnings: Vec<Error>,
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
        let mut walker = self.walk();
        std::iter::from_fn(move || walker.next_record(|_| {}))
    }

    /// The replay with the actions and the container of another patch, such as `1.26` or `2.0.2`.
    ///
    /// This serves parsers that know only one numbering. The game will not play it back.
    pub fn convert(&self, patch: &str, unfit: Unfit) -> Result<Rewritten> {
        let era = Warcraft3::resolve(patch)?;
        let mut converter = Converter::new(self.header(), patch, era.version, unfit);
        let outline = Outline::new(converter.header.clone(), era.version, Own::default());
        let edit = |time, record, output: &mut _| converter.record(time, record, output);
        let mut result = by_records(self.walk(), self.surveyor(), outline, Time(u64::MAX), edit)?;
        result.warnings.extend(era.warning.into_iter().chain(converter.warning()));
        Ok(result)
    }

    fn cut_with(&self, end: Time, keeps_leaves: bool) -> Result<Rewritten> {
        by_records(
            self.walk(),
            self.surveyor(),
            self.outline(Survey::default()),
            end,
            |_, record, output| {
                output.extend(
                    (keeps_leaves || !matches!(record, Record::Notice(Notice::Leave(_))))
                        .then_some(record),
                );
                Ok(())
            },
        )
    }

    /// What was just written from this replay.
    fn reopen(&self, Rewritten { file, .. }: &Rewritten) -> Result<Self> {
        let limits =
            Limits { file_size: usize::MAX, decompressed_size: usize::MAX, ..Limits::default() };
        Self::from_bytes_with(file.clone(), Options { version: Some(self.patch), limits })
    }

    fn walk(&self) -> Walker<'_> {
        self.stored.stream().walk(self.patch)
    }

    fn surveyor(&self) -> Surveyor {
        Surveyor::new(self.header().clone(), self.patch)
    }

    fn outline(&self, source: Survey) -> Outline {
        Outline {
            is_forced: self.is_given && self.patch != self.stored.stream().era(),
            ..Outline::new(self.header().clone(), self.patch, Own::of(&self.stored, source))
        }
    }
}

impl ReadReplay for Replay {
    type Format = Warcraft3;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<Patch>) -> Result<Self> {
        let (stored, warnings) = Stored::open(file.into(), &options.limits)?;
        let (stream, is_given) = (stored.stream(), options.version.is_some());
        let (lobby, lobby_end) = stream.lobby();
        let patch = options.version.unwrap_or_else(|| stream.era());
        let lacks_lobby =
            (lobby.game.is_none() || lobby.slots.is_none()) && stored.damage.is_none();
        let mut replay = Self { stored, patch, is_given, lobby, lobby_end, warnings };
        if replay.header().is_newer_than_known() && !is_given {
            replay.warnings.push(newer_than_known(replay.release(), patch));
        }
        if lacks_lobby {
            replay.warnings.push(Error::invalid("the stream does not start with a whole lobby"));
        }
        Ok(replay)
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
        self.stored.stream().actions_after(self.lobby_end, self.patch)
    }

    fn info(&self) -> Info {
        let players = self
            .lobby
            .players()
            .map(|player| Participant { id: Some(player.id), name: player.name.clone() });
        let settings = self.lobby.game.as_ref().and_then(|game| game.settings().ok());
        Info {
            game: Game::Warcraft3,
            release: self.release(),
            length: Duration::from_millis(self.header().length_ms.into()),
            map: settings.map(|settings| settings.map_path),
            players: players.collect(),
            warnings: Vec::new(),
        }
    }

    fn summary(&self) -> Match {
        let info = Info { warnings: self.warnings.clone(), ..self.info() };
        summary::of(info, &self.lobby, self.header(), self.patch, self.walk())
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::of(action, self.patch)
    }

    fn apm(&self) -> Vec<Apm> {
        self.__tally(|_| {}).0
    }

    fn __tally(&self, mut see: impl FnMut(&Timed<Action>)) -> (Vec<Apm>, Option<Error>) {
        let (mut walker, mut counter) = (self.walk(), Counter::new(&self.lobby));
        let mut count_all = || {
            while let Some(frame) = walker.next_frame().transpose()? {
                if let Frame::Notice(notice) = frame
                    && let Notice::Leave(leave) = *notice
                {
                    counter.leave(leave.player, walker.time());
                }
                while let Some(player) = walker.next_block().transpose()? {
                    counter.meet(player);
                    while let Some(timed) = walker.next_action() {
                        see(&timed);
                        counter.count(player, timed);
                    }
                }
            }
            Ok(())
        };
        let error = count_all().err();
        (counter.finish(walker.time()), error)
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(self.walk(), self.outline(Survey::default()), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let end = Time(to.as_millis().try_into().unwrap_or(u64::MAX));
        let cut = self.cut_with(end, true)?;
        // Those who left stay in the file, unless that gives the result away.
        let has_result =
            self.reopen(&cut)?.summary().players.iter().any(|own| own.result.is_some());
        if has_result { self.cut_with(end, false) } else { Ok(cut) }
    }

    fn anonymize(&self) -> Result<Anonymized> {
        self.lobby.game.as_ref().ok_or_else(|| names_not_found("the replay has no lobby"))?;
        let (mut outline, mut scrubber) = (self.outline(Survey::default()), Scrubber::default());
        anonymize::unwrap(&mut outline.own, &mut scrubber);
        let clean = by_records(
            self.walk(),
            self.surveyor(),
            outline,
            Time(u64::MAX),
            |_, mut record, output| {
                output.extend(anonymize::record(&mut record, &mut scrubber)?.then_some(record));
                Ok(())
            },
        )?;
        scrubber.search(self.reopen(&clean)?.stream());
        Ok(scrubber.finish(clean))
    }

    fn edit(&self) -> Document {
        let (mut surveyor, damage) = (self.surveyor(), &mut None);
        let records =
            self.walk().all_records(damage).inspect(|record| surveyor.see(record)).collect();
        Document::of(self.outline(surveyor.survey()), records)
    }

    fn unpack(&self, mut output: impl Write) -> Result<Problems> {
        // The first line has what all records add up to.
        let (mut surveyor, mut error) = (self.surveyor(), None);
        self.walk().all_records(&mut None).for_each(|record| surveyor.see(&record));
        let (outline, records) =
            (self.outline(surveyor.survey()), self.walk().all_records(&mut error));
        let kept = unpacked::write(&outline, records, Some(&self.stored.file), &mut output)?;
        Ok(Problems { kept, error })
    }
}
