use std::io::Write;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::container::clock::Timeline;
use super::container::frames::Walker;
use super::container::framing::RawRecord;
use super::container::outline::{Outline, Own, Stored};
use super::container::stream::LobbyEnd;
use super::container::survey::{Survey, Surveyor};
use super::container::{Header, Lobby, Notice, Record, unpacked};
use super::edit::anonymize;
use super::edit::convert::{Converter, Unfit};
use super::edit::cut::Cutter;
use super::edit::document::Document;
use super::edit::rewrite::{by_records, rewrite};
use super::summary::apm::Counter;
use super::summary::{self, Reading, builds};
use super::{Action, ItemId, Patch, Warcraft3, describe, names};
use crate::replay::Apm;
use crate::replay::privacy::names_not_found;
use crate::replay::summary::{Match, Name};
use crate::{
    Anonymized, Clock, Error, Format, Game, Info, Options, Problems, ReadReplay, Result, Rewritten,
    Risk, Time, Timed, newer_than_known,
};

/// Later than any record.
const NO_END: Time = Time(u64::MAX);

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
    timeline: OnceLock<Timeline>,
    has_own_codes: OnceLock<bool>,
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
        let mut result = by_records(self.walk(), self.surveyor(), outline, NO_END, edit)?;
        result.warnings.extend(era.warning.into_iter().chain(converter.warning()));
        Ok(result)
    }

    /// Passes the records up to `end` through `keeps`, which may change them.
    fn retain_records(
        &self,
        outline: Outline,
        end: Time,
        mut keeps: impl FnMut(&mut Record) -> Result<bool>,
    ) -> Result<Rewritten> {
        by_records(self.walk(), self.surveyor(), outline, end, |_, mut record, output| {
            if keeps(&mut record)? {
                output.push(record);
            }
            Ok(())
        })
    }

    fn timeline(&self) -> &Timeline {
        self.timeline.get_or_init(|| Timeline::of(self.lobby.game.as_ref(), self.walk()))
    }

    fn name_of_item(&self, item: ItemId) -> Name {
        let name = item.name(self.patch);
        if item.code().is_some() && self.has_own_codes() {
            return Name::new(name.code, None, None);
        }
        name
    }

    fn has_own_codes(&self) -> bool {
        *self.has_own_codes.get_or_init(|| {
            let orders =
                self.actions().flatten().filter_map(|timed| builds::ordered(&timed.action));
            builds::has_own_codes(orders.map(|(item, _)| item))
        })
    }

    /// A match that has only what opening the file has found wrong.
    fn blank_match(&self) -> Match {
        Match::new(Game::Warcraft3, self.release(), &self.warnings)
    }

    fn read_until(&self, end: Time) -> Reading {
        summary::read(self.blank_match(), &self.lobby, self.header(), self.patch, self.walk(), end)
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
        let mut replay = Self {
            stored,
            patch,
            is_given,
            lobby,
            lobby_end,
            warnings,
            timeline: OnceLock::new(),
            has_own_codes: OnceLock::new(),
        };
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
        summary::info(self.blank_match(), &self.lobby, self.header(), self.timeline())
    }

    fn clock(&self) -> &Clock {
        &self.timeline().clock
    }

    fn summary(&self) -> Match {
        self.read_until(NO_END).game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::subject(action).map(|item| self.name_of_item(item))
    }

    fn describe(&self, action: &Action) -> Option<String> {
        describe::action(action, |item| self.name_of_item(item))
    }

    fn apm(&self) -> Vec<Apm> {
        self.__tally(|_| {}).0
    }

    fn __tally(&self, mut see: impl FnMut(&Timed<Action>)) -> (Vec<Apm>, Option<Error>) {
        let (mut walker, mut counter) = (self.walk(), Counter::new(&self.lobby));
        let mut count_all = || {
            while let Some(frame) = walker.next_raw_record().transpose()? {
                if let RawRecord::Notice(notice) = frame
                    && let Notice::Leave(leave) = *notice
                {
                    counter.leave(leave.player, self.clock().at(walker.time()));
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
        (counter.finish(self.clock().at(walker.time())), error)
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(self.walk(), self.outline(Survey::default()), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let end = self.clock().last_time(to).unwrap_or_default();
        let reading = self.read_until(end);
        let mut outline = self.outline(Survey::default());
        outline.header.length_ms = reading.game.length.as_millis().try_into().unwrap_or(u32::MAX);
        // A platform writes its wrapper after the game, with figures about all of it.
        outline.own.drop_wrapper();
        let mut cutter = Cutter::new(self.actions(), self.clock(), end, reading.harmless_leaves());
        self.retain_records(outline, end, |record| Ok(cutter.record(record)))
    }

    fn anonymize_with(&self, risk: Risk) -> Result<Anonymized> {
        self.lobby.game.as_ref().ok_or_else(|| names_not_found("the replay has no lobby"))?;
        let (mut outline, mut scrubber) =
            (self.outline(Survey::default()), anonymize::scrubber(risk));
        if outline.own.drop_wrapper() {
            scrubber.note("platform wrappers");
        }
        let opening = self.stored.stream().opening().map(|(notice, _)| notice);
        anonymize::seek_names(opening, &mut scrubber)?;
        let clean = self
            .retain_records(outline, NO_END, |record| anonymize::record(record, &mut scrubber))?;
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
