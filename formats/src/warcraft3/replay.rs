use std::io::Write;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actionwire_schema::Version;

use super::container::clock::Timeline;
use super::container::frames::Walker;
use super::container::outline::{Extra, Outline, Stored};
use super::container::stream::LobbyEnd;
use super::container::totals::{Totaller, Totals};
use super::container::{Header, Lobby, Record, unpacked};
use super::edit::anonymize;
use super::edit::convert::{Converter, Unfit};
use super::edit::cut::Cutter;
use super::edit::document::Document;
use super::edit::rewrite::{by_records, rewrite};
use super::summary::apm::Counter;
use super::summary::describe;
use super::summary::names;
use super::summary::{self, Reading, builds};
use super::{Action, ItemId, Patch, Warcraft3};
use crate::replay::privacy::names_not_found;
use crate::replay::{Apm, Stats, StatsCounter};
use crate::summary::{Match, Name, Summarize};
use crate::{
    Anonymized, Clock, Error, Game, Info, Options, ReadReplay, Result, Rewritten, Risk, Time,
    Timed, Unpacked, Warning,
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
    warnings: Vec<Warning>,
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

    /// Each player's actions per minute, by the standard rule.
    pub fn apm(&self) -> Vec<Apm> {
        self.count_apm(|_| {}).0
    }

    /// The replay with the actions and the container of another patch, such as `1.26` or `2.0.2`.
    ///
    /// This serves parsers that know only one numbering. The game will not play it back.
    pub fn convert(&self, patch: &str, unfit: Unfit) -> Result<Rewritten> {
        let era = Patch::resolve(patch)?;
        let mut converter = Converter::new(self.header(), patch, era.version, unfit);
        let outline = Outline::new(converter.header.clone(), era.version, Extra::default());
        let edit = |time, record, output: &mut _| converter.record(time, record, output);
        let mut result = by_records(self.walk(), self.totaller(), outline, NO_END, edit)?;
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
        by_records(self.walk(), self.totaller(), outline, end, |_, mut record, output| {
            if keeps(&mut record)? {
                output.push(record);
            }
            Ok(())
        })
    }

    /// Shows each action to `see` on the way. Also gives the damage at which counting stopped.
    fn count_apm(&self, see: impl FnMut(&Timed<Action>)) -> (Vec<Apm>, Option<Error>) {
        let mut walker = self.walk();
        let mut counter = Counter::new(&self.lobby);
        let damage = counter.count_all(&mut walker, self.clock(), see).err();
        (counter.finish(self.clock().at(walker.time())), damage)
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

    fn totaller(&self) -> Totaller {
        Totaller::new(self.header().clone(), self.patch)
    }

    fn outline(&self, source: Totals) -> Outline {
        Outline {
            is_forced: self.is_given && self.patch != self.stored.stream().era(),
            ..Outline::new(self.header().clone(), self.patch, Extra::of(&self.stored, source))
        }
    }
}

fn release_of(header: &Header) -> String {
    format!("{} (build {})", header.release(), header.build)
}

impl Summarize for Replay {
    fn summary(&self) -> Match {
        self.read_until(NO_END).game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::subject(action).map(|item| self.name_of_item(item))
    }

    fn describe(&self, action: &Action) -> Option<String> {
        describe::action(action, |item| self.name_of_item(item))
    }
}

impl ReadReplay for Replay {
    type Format = Warcraft3;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<Patch>) -> Result<Self> {
        let (stored, faults) = Stored::open(file.into(), &options.limits)?;
        let stream = stored.stream();
        let (lobby, lobby_end) = stream.lobby();
        let is_given = options.version.is_some();
        let patch = options.version.unwrap_or_else(|| stream.era());
        let mut warnings: Vec<_> = faults.into_iter().map(Warning::damage).collect();
        if stored.header.is_newer_than_known() && !is_given {
            warnings.push(Warning::newer_version(release_of(&stored.header), patch));
        }
        // Damage to the stream explains a missing lobby, and is reported where the actions end.
        if (lobby.game.is_none() || lobby.slots.is_none()) && stored.damage.is_none() {
            let fault = Error::invalid("the stream does not start with a whole lobby");
            warnings.push(Warning::damage(fault));
        }
        Ok(Self {
            stored,
            patch,
            is_given,
            lobby,
            lobby_end,
            warnings,
            timeline: OnceLock::new(),
            has_own_codes: OnceLock::new(),
        })
    }

    fn version(&self) -> Patch {
        self.patch
    }

    fn release(&self) -> String {
        release_of(self.header())
    }

    fn warnings(&self) -> &[Warning] {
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

    fn stats(&self) -> Stats {
        let mut counter = StatsCounter::new(self.info(), self.clock(), self.warnings());
        let (figures, damage) = self.count_apm(|timed| counter.count(timed));
        counter.finish(figures, damage)
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(self.walk(), self.outline(Totals::default()), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let end = self.clock().last_time(to).unwrap_or_default();
        let reading = self.read_until(end);
        let mut outline = self.outline(Totals::default());
        outline.header.length_ms = reading.game.length.as_millis().try_into().unwrap_or(u32::MAX);
        // A platform writes its wrapper after the game, with figures about all of it.
        outline.extra.drop_wrapper();
        let mut cutter = Cutter::new(self.actions(), self.clock(), end, reading.harmless_leaves());
        self.retain_records(outline, end, |record| Ok(cutter.record(record)))
    }

    fn anonymize_with(&self, risk: Risk) -> Result<Anonymized> {
        if self.lobby.game.is_none() {
            return Err(names_not_found(Error::invalid("the replay has no lobby")));
        }
        let mut outline = self.outline(Totals::default());
        let mut scrubber = anonymize::scrubber(risk);
        if outline.extra.drop_wrapper() {
            scrubber.note("platform wrappers");
        }
        let opening = self.stored.stream().opening().map(|(notice, _)| notice);
        anonymize::seek_names(opening, &mut scrubber)?;
        let clean = self
            .retain_records(outline, NO_END, |record| anonymize::record(record, &mut scrubber))?;
        Ok(scrubber.finish(clean))
    }

    fn edit(&self) -> Document {
        let mut totaller = self.totaller();
        let records =
            self.walk().all_records(&mut None).inspect(|record| totaller.see(record)).collect();
        Document::of(self.outline(totaller.totals()), records)
    }

    fn unpack(&self, mut output: impl Write) -> Result<Unpacked> {
        // The first line has what all records add up to, so they are walked twice.
        let mut totaller = self.totaller();
        self.walk().all_records(&mut None).for_each(|record| totaller.see(&record));
        let outline = self.outline(totaller.totals());
        let mut error = None;
        let records = self.walk().all_records(&mut error);
        let raw = unpacked::write(&outline, records, &self.stored.file, &mut output)?;
        Ok(Unpacked { raw, error })
    }
}
