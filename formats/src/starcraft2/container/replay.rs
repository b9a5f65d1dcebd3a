use std::io::Write;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::edition::Edition;
use super::frames::Events;
use super::members::Members;
use super::mpq::{Archive, Content};
use super::outline::{Outline, Own, Stored};
use super::rewrite::rewrite;
use super::seats::{self, MOST_PLAYERS, Seat};
use super::{Document, EVENTS, Header, anonymize, cut, header, summary, unpacked};
use crate::replay::Dated;
use crate::replay::privacy::Scrubber;
use crate::replay::summary::{Match, Name};
use crate::starcraft2::members::{Details, Lobby, MemberBuild, Message, Tracked};
use crate::starcraft2::{Action, Build, Starcraft2, names};
use crate::{
    Anonymized, Error, ErrorKind, Format, Game, Info, Limits, Options, Participant, Problems,
    ReadReplay, Resolved, Result, Rewritten, Time, Timed,
};

/// A StarCraft II replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    stored: Arc<Stored>,
    header: Header,
    build: Build,
    limits: Limits,
    /// What opening found, and that with what the rest of the archive adds.
    first_warnings: Vec<Error>,
    warnings: OnceLock<Vec<Error>>,
    damage: Option<Error>,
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
    pub fn tracker(&self) -> Result<impl Iterator<Item = Result<Timed<Tracked>>> + use<>> {
        Ok(self.members()?.tracker())
    }

    /// The content of any member of the archive, such as `replay.details`.
    pub fn member(&self, name: &str) -> Result<Vec<u8>> {
        let Content { bytes, damage } = self.archive()?.1.read(name, &self.limits)?;
        damage.map_or(Ok(bytes), Err)
    }

    fn members(&self) -> Result<Members<'_>> {
        Ok(Members::new(self.archive()?.1, &self.header, self.limits))
    }

    fn seated(&self) -> (Info, Vec<Seat>) {
        let (details, lobby) = (self.details(), self.lobby());
        let seats = seats::of(lobby.as_ref().ok(), details.as_ref().ok(), self.build);
        let players = seats.iter().map(|Seat { player, .. }| Participant {
            id: player.id,
            name: player.name.clone().unwrap_or_default(),
        });
        let info = Info {
            game: Game::Starcraft2,
            release: self.release(),
            length: Starcraft2::duration(self.header.loops, self.build),
            map: details.as_ref().ok().and_then(|details| Some(details.title.clone()?.text)),
            players: players.collect(),
            warnings: details.err().into_iter().chain(lobby.err()).collect(),
        };
        (info, seats)
    }

    /// Nothing protects the header's base build, but each user's options repeat it.
    fn contradiction(&self) -> Option<Error> {
        let opening = self.actions().map_while(Result::ok).take(MOST_PLAYERS.into());
        let stated = opening.into_iter().find_map(|timed| match timed.action {
            Action::UserOptions(options) => Some(options.base_build_num),
            _ => None,
        })?;
        (self.header.eras() == [self.build]
            && self.build >= Build::B23925
            && stated != self.header.base_build)
            .then(|| {
                Error::invalid(format!(
                    "the header says base build {}, and the events say {stated}",
                    self.header.base_build
                ))
            })
    }

    fn archive(&self) -> Result<(usize, Archive<'_>)> {
        let (front, archive) = header::split(&self.stored.file)?;
        Ok((front.len(), Archive::open(archive)?))
    }

    /// What is wrong with the parts that hold no game events.
    fn other_faults(&self) -> Vec<Error> {
        let Ok((start, archive)) = self.archive() else { return Vec::new() };
        let mut faults = archive.check_others(EVENTS, &self.limits);
        faults.extend(self.details().err().filter(|fault| !faults.contains(fault)));
        if faults.is_empty()
            && self.first_warnings.iter().all(|warning| warning.kind() == ErrorKind::Unsupported)
        {
            faults.extend(archive.with_member(EVENTS, &[]).err());
        }
        faults.into_iter().map(|fault| in_file(fault, start)).collect()
    }

    fn events(&self) -> Events<'_> {
        Events::new(self.stream(), &self.header, self.build, self.damage.clone())
    }

    fn outline(&self, last_event: Option<&Timed<Action>>) -> Outline {
        let last_event = Some(last_event.map_or(Time(0), |last| last.time));
        Outline::new(self.header, self.build, Own { stored: Arc::clone(&self.stored), last_event })
    }
}

/// Places an error that has an offset in the archive, which lies at `start`.
fn in_file(error: Error, start: usize) -> Error {
    if error.offset().is_some() { error.in_stream("file", start) } else { error }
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
        let forced = version.map(|version| Ok(Resolved::new(version, None)));
        let Resolved { version: build, warning, .. } =
            forced.unwrap_or_else(|| Build::of_base_build(header.base_build))?;

        let in_file = |error| in_file(error, front.len());
        let archive = Archive::open(archive).map_err(in_file)?;
        let Content { bytes: stream, damage } = archive.read(EVENTS, &limits).map_err(in_file)?;
        let wrong_sums = archive.check_path(EVENTS, damage.is_none().then_some(&stream[..]));
        let first_warnings =
            warning.into_iter().chain(wrong_sums.into_iter().map(in_file)).collect();
        let damage = damage.map(in_file);

        let mut replay = Self {
            stored: Arc::new(Stored { file, stream, is_whole: true }),
            header,
            build,
            limits,
            first_warnings,
            warnings: OnceLock::new(),
            damage,
        };
        replay.first_warnings.extend(replay.contradiction());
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
        self.warnings.get_or_init(|| [self.first_warnings.clone(), self.other_faults()].concat())
    }

    fn stream(&self) -> &[u8] {
        &self.stored.stream
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        self.events()
    }

    fn info(&self) -> Info {
        self.seated().0
    }

    fn summary(&self) -> Match {
        let (info, seats) = self.seated();
        let mut game = Match::new(info);
        game.players = seats.iter().map(|seat| seat.player.clone()).collect();
        game.warnings.extend(self.first_warnings.iter().cloned());
        if let Ok(members) = self.members() {
            summary::fill(&mut game, &seats, &members, &self.header, self.build, self.events());
        }
        game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::of(action, self.header.base_build)
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(self.events(), self.outline(None), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let mut edition = Edition::of(self.members()?);
        let end = Starcraft2::last_loop(to, self.build).min(self.header.loops);
        cut::at(end, &mut edition, self.stream(), self.events())?;
        edition.finish(&self.stored.file, end)
    }

    fn anonymize(&self) -> Result<Anonymized> {
        let (mut edition, mut scrubber) = (Edition::of(self.members()?), Scrubber::default());
        anonymize::all(&mut edition, self.events(), self.build, &mut scrubber)?;
        let clean = edition.finish(&self.stored.file, self.header.loops)?;
        scrubber.search(&clean.file);
        Ok(scrubber.finish(clean))
    }

    fn edit(&self) -> Document {
        let events: Vec<_> = self.events().flatten().collect();
        Document { outline: self.outline(events.last()), events }
    }

    fn unpack(&self, mut output: impl Write) -> Result<Problems> {
        // The first line has the time of the last event.
        let (outline, mut error) = (self.outline(self.events().flatten().last().as_ref()), None);
        let events = self.events().filter_map(|event| event.map_err(|own| error = Some(own)).ok());
        let kept = unpacked::write(&outline, events, &mut output)?;
        Ok(Problems { kept, error })
    }
}
