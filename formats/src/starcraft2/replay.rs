use std::io::Write;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actionwire_tools::infer::Samples;

use super::container::frames::Events;
use super::container::member_reader::Members;
use super::container::mpq::{Archive, Content};
use super::container::outline::{Extra, Outline, Stored};
use super::container::seats::MOST_SENDERS;
use super::container::{EVENTS, Header, header, unpacked};
use super::edit::archive_edit::ArchiveEdit;
use super::edit::document::Document;
use super::edit::rewrite::rewrite;
use super::edit::{anonymize, cut};
use super::members::{Details, Lobby, MemberBuild, Message, Tracked};
use super::summary::Sources;
use super::summary::course::Course;
use super::summary::names;
use super::summary::owners::Owners;
use super::{Action, Build, Starcraft2};
use crate::replay::{Pace, VersionedHeader, warning_of};
use crate::summary::{Match, Name, Summarize};
use crate::{
    Anonymized, Clock, Error, ErrorKind, Game, Info, Limits, Options, ProblemList, ReadReplay,
    Resolved, Result, Rewritten, Risk, Time, Timed, Unpacked, Warning, WarningKind,
};

/// A StarCraft II replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    stored: Arc<Stored>,
    header: Header,
    build: Build,
    limits: Limits,
    /// What opening found, and that with what the rest of the archive adds.
    first_warnings: Vec<Warning>,
    warnings: OnceLock<Vec<Warning>>,
    damage: Option<Error>,
    clock: Clock,
    /// With whether all events could be read.
    course: OnceLock<(Course, bool)>,
}

impl Replay {
    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The version of the layouts in [`members`](crate::starcraft2::members).
    pub fn member_build(&self) -> Result<MemberBuild> {
        Ok(self.members()?.build)
    }

    /// The map, the participants and their results.
    pub fn details(&self) -> Result<Details> {
        self.members()?.details()
    }

    /// The users, their slots and the options.
    pub fn lobby(&self) -> Result<Lobby> {
        self.members()?.lobby()
    }

    /// The chat, pings and loading messages in order. An error is the last item.
    pub fn messages(&self) -> Result<impl Iterator<Item = Result<Timed<Message>>> + use<>> {
        Ok(self.members()?.messages())
    }

    /// What was made, changed and lost, in order; nothing before 2.0.8. An error is the last item.
    ///
    /// An event's `player` is the person whose side or unit it is about, numbered as in the game
    /// events. The `player_id`s in its fields are the tracker's own numbers.
    pub fn tracker(&self) -> Result<impl Iterator<Item = Result<Timed<Tracked>>> + use<>> {
        let members = self.members()?;
        let mut owners =
            members.lobby().map(|lobby| Owners::new(&lobby, self.build)).unwrap_or_default();
        Ok(members.tracker().map(move |event| {
            event.map(|event| Timed { player: owners.player_of(&event.action), ..event })
        }))
    }

    /// The content of any member of the archive, such as `replay.details`.
    pub fn member(&self, name: &str) -> Result<Vec<u8>> {
        let Content { bytes, damage } = self.archive()?.1.read(name, &self.limits)?;
        damage.map_or(Ok(bytes), Err)
    }

    fn members(&self) -> Result<Members<'_>> {
        Ok(Members::new(self.archive()?.1, &self.header, self.limits))
    }

    fn course(&self) -> &(Course, bool) {
        self.course.get_or_init(|| {
            let mut course = Course::new(self.header.loops);
            let outcome =
                self.events().try_for_each(|event| event.map(|event| _ = course.see(&event)));
            (course, outcome.is_ok())
        })
    }

    fn sources(&self) -> Result<Sources<'_>> {
        Ok(Sources {
            members: self.members()?,
            header: &self.header,
            build: self.build,
            clock: &self.clock,
        })
    }

    /// A match that has only what opening the file has found wrong.
    fn blank_match(&self) -> Match {
        let game = Match::new(Game::Starcraft2, self.release(), &self.first_warnings);
        Match { release_number: Some(self.release_number()), ..game }
    }

    fn release_number(&self) -> String {
        let [major, minor, revision] = self.header.release;
        format!("{major}.{minor}.{revision}")
    }

    /// The part before the archive, and the archive to be edited. Its members get new checksums,
    /// which must not vouch for damage.
    fn begin_edit(&self) -> Result<(&[u8], ArchiveEdit<'_>)> {
        let mut faults = self.first_warnings.iter().filter_map(Warning::cause);
        if let Some(mismatch) = faults.find(|fault| fault.kind() == ErrorKind::Checksum) {
            return Err(mismatch.clone());
        }
        Ok((header::split(&self.stored.file)?.0, ArchiveEdit::of(self.members()?)))
    }

    /// Nothing protects the header's base build, but each user's options repeat it.
    fn contradiction(&self) -> Option<Error> {
        let opening = self.actions().map_while(Result::ok).take(MOST_SENDERS.into());
        let stated = opening.into_iter().find_map(|timed| match timed.action {
            Action::UserOptions(options) => Some(options.base_build_num),
            _ => None,
        })?;
        let base_build = self.header.base_build;
        // Earlier builds do not state theirs, and a forced one is meant to differ.
        let is_comparable = self.build >= Build::B23925 && self.header.eras() == [self.build];
        (is_comparable && stated != base_build).then(|| {
            Error::invalid(format!(
                "the header says base build {base_build}, and the events say {stated}"
            ))
        })
    }

    fn archive(&self) -> Result<(usize, Archive<'_>)> {
        let (front, archive) = header::split(&self.stored.file)?;
        Ok((front.len(), Archive::open(archive)?))
    }

    /// What is wrong with the parts that hold no game events.
    fn other_faults(&self) -> Vec<Warning> {
        let Ok((start, archive)) = self.archive() else { return Vec::new() };
        let mut faults = archive.check_others(EVENTS, &self.limits);
        faults.extend(self.details().err().filter(|fault| !faults.contains(fault)));
        if faults.is_empty()
            && self.first_warnings.iter().all(|warning| warning.kind() != WarningKind::Damage)
        {
            faults.extend(archive.with_member(EVENTS, &[]).err());
        }
        faults.into_iter().map(|fault| warning_of(in_file(fault, start))).collect()
    }

    fn events(&self) -> Events<'_> {
        Events::new(self.stream(), &self.header, self.build, self.damage.clone())
    }

    fn outline(&self, last_event: Option<&Timed<Action>>) -> Outline {
        let last_event = Some(last_event.map_or(Time(0), |last| last.time));
        Outline::new(
            self.header,
            self.build,
            Extra { stored: Arc::clone(&self.stored), last_event },
        )
    }
}

/// The game's clock has 16 loops to the second until Legacy of the Void, and 22.4 since.
fn pace(build: Build) -> Pace {
    Pace { milliseconds: 10_000, units: if build < Build::B34784 { 160 } else { 224 } }
}

/// Places an error that has an offset in the archive, which lies at `start`.
fn in_file(error: Error, start: usize) -> Error {
    if error.offset().is_some() { error.in_stream("file", start) } else { error }
}

impl Summarize for Replay {
    fn summary(&self) -> Match {
        let mut game = self.blank_match();
        match self.sources() {
            Ok(sources) => return sources.summary(game, self.events()),
            Err(error) => game.problems.add(error),
        }
        game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::of(action, self.header.base_build)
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
        let Resolved { version: build, warning, .. } = match version {
            Some(forced) => Resolved::new(forced, None),
            None => Build::of_base_build(header.base_build)?,
        };

        let in_file = |error| in_file(error, front.len());
        let archive = Archive::open(archive).map_err(in_file)?;
        let Content { bytes: stream, damage } = archive.read(EVENTS, &limits).map_err(in_file)?;
        let wrong_sums = archive.check_path(EVENTS, damage.is_none().then_some(&stream[..]));
        let first_warnings = warning
            .into_iter()
            .chain(wrong_sums.into_iter().map(in_file).map(warning_of))
            .collect();
        let damage = damage.map(in_file);

        let mut replay = Self {
            stored: Arc::new(Stored { file, stream, is_whole: true }),
            header,
            build,
            limits,
            first_warnings,
            warnings: OnceLock::new(),
            damage,
            clock: Clock::new(Duration::ZERO, pace(build)),
            course: OnceLock::new(),
        };
        replay.first_warnings.extend(replay.contradiction().map(Warning::damage));
        Ok(replay)
    }

    fn version(&self) -> Build {
        self.build
    }

    fn release(&self) -> String {
        format!("{} (base build {})", self.release_number(), self.header.base_build)
    }

    fn warnings(&self) -> &[Warning] {
        self.warnings.get_or_init(|| [self.first_warnings.clone(), self.other_faults()].concat())
    }

    fn stream(&self) -> &[u8] {
        &self.stored.stream
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        self.events()
    }

    fn info(&self) -> Info {
        let mut game = self.blank_match();
        let (course, is_whole) = self.course();
        match self.sources() {
            Ok(sources) => sources.info(game, course, *is_whole),
            Err(error) => {
                game.problems.add(error);
                game.into_info()
            }
        }
    }

    fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Events have no lengths, so the whole stream is one run.
    fn add_samples(&self, samples: &mut Samples) -> Result<()> {
        samples.add(self.stream());
        Ok(())
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(self.events(), self.outline(None), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let (front, edit) = self.begin_edit()?;
        let (course, is_whole) = self.course();
        let length = course.length(*is_whole, &mut ProblemList::default());
        let end = self.clock.last_time(to).unwrap_or_default().min(length);
        cut::at(end, edit, front, self.stream(), self.events())
    }

    fn anonymize_with(&self, risk: Risk) -> Result<Anonymized> {
        let (front, edit) = self.begin_edit()?;
        anonymize::all(edit, front, self.events(), self.build, risk)
    }

    fn edit(&self) -> Document {
        let events: Vec<_> = self.events().flatten().collect();
        Document { outline: self.outline(events.last()), events }
    }

    fn unpack(&self, mut output: impl Write) -> Result<Unpacked> {
        // The first line has the time of the last event, so the events are read twice.
        let outline = self.outline(self.events().flatten().last().as_ref());
        let mut error = None;
        let events =
            self.events().filter_map(|event| event.map_err(|damage| error = Some(damage)).ok());
        let raw = unpacked::write(&outline, events, &mut output)?;
        Ok(Unpacked { raw, error })
    }
}
