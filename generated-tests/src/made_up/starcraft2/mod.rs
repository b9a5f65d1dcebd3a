//! A match of StarCraft II. Its times are in loops, of which 224 are ten seconds.

mod archive;
mod header;
mod story;
pub mod tracker;

use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::members::{
    Account, Chat, Color, Details, Lobby, MemberBuild, Message, MessageDelta, MessageEvent,
    Participant, Roster, Slot, Tracked, TrackerDelta, TrackerEvent, User,
};
use actionwire_formats::starcraft2::{
    Action, Build, Cmd, GameUserLeave, Replay, Starcraft2, UserFinishedLoadingSync,
};
use actionwire_formats::tools::{Encoder, Line};
use actionwire_formats::{GameStamp, PlayerId, Time, Timed};

use self::tracker::{born, setup, started};
use super::{LOSER, TYPED, WINNER};

/// A base build whose tracker names the ability that made a unit.
pub const LATE: u32 = 80949;
/// A base build whose tracker does not.
pub const EARLY: u32 = 44401;
/// The account of whoever sits in the first slot. The others count on from it.
pub const FIRST_ACCOUNT: u32 = 7_654_321;
/// The result of a participant who has won.
pub const WON: i64 = 1;
/// The result of one who has lost.
pub const LOST: i64 = 2;

/// When each match ends, 2020-07-28 03:40:11 UTC and a half second, in 100 ns from 1601.
const PLAYED_AT: i64 = 132_403_812_115_000_000;
/// The game's red and blue, which the slots get in turn.
const COLOURS: [[i64; 3]; 2] = [[0xB4, 0x14, 0x1E], [0x00, 0x42, 0xFF]];
/// The sender of the events that no player causes.
const THE_GAME: u8 = 16;

/// A match that is being made.
pub struct Game {
    base_build: u32,
    /// The length that its header states.
    pub loops: u32,
    /// Its users and slots.
    pub lobby: Lobby,
    participants: Vec<Participant>,
    events: Vec<Timed<Action>>,
    messages: Vec<(u32, PlayerId, Message)>,
    tracker: Vec<(u32, Tracked)>,
    /// Further members of the archive, by name.
    pub other_members: Vec<(String, Vec<u8>)>,
}

impl Game {
    /// A match of 100 seconds that nobody has joined yet.
    pub fn empty(base_build: u32) -> Self {
        let mut lobby = Lobby::default();
        lobby.setup.max_teams = 2;
        lobby.setup.max_races = 3;
        let mut game = Self {
            base_build,
            loops: 2240,
            lobby,
            participants: Vec::new(),
            events: Vec::new(),
            messages: Vec::new(),
            tracker: Vec::new(),
            other_members: Vec::new(),
        };
        game.act(0, THE_GAME, UserFinishedLoadingSync::default());
        game
    }

    /// A Protoss and a Zerg each make a worker and a building, and the Zerg loses.
    pub fn duel(base_build: u32) -> Self {
        let mut game = Self::empty(base_build);
        game.join(WINNER, 0, WON).join(LOSER, 1, LOST);
        game.track(0, born(1, 1, "Nexus", 20)).track(0, born(2, 2, "Hatchery", 100));
        game.track(224, born(1, 3, "Probe", 21)).track(224, born(2, 4, "Drone", 101));
        game.track(448, started(1, 5, "Gateway", 30)).track(672, started(2, 6, "SpawningPool", 90));
        let command = Cmd::default().with_sequence(1);
        game.act(112, 0, command.clone()).act(1120, 1, command);
        game.say(2016, 1, TYPED).act(2240, 1, GameUserLeave::default());
        game
    }

    /// Seats a person in the next slot, as the next user and the next side.
    pub fn join(&mut self, name: &str, team: u8, result: i64) -> &mut Self {
        const HUMAN: u8 = 2;
        let place = u8::try_from(self.lobby.slots.len()).unwrap();
        let account = FIRST_ACCOUNT + u32::from(place);
        self.lobby.users.push(User::default().with_name(name.into()));
        let slot = Slot::default().with_control(HUMAN).with_user_id(Some(PlayerId(place)));
        let handle = format!("2-S2-1-{account}");
        self.lobby.slots.push(slot.with_team_id(team).with_toon_handle(handle.into()));
        let account = Account::default().with_id(Some(account.into()));
        let participant =
            Participant::default().with_name(Some(name.into())).with_toon(Some(account));
        let [red, green, blue] = COLOURS[usize::from(place) % COLOURS.len()].map(Some);
        let colour = Color::default().with_r(red).with_g(green).with_b(blue);
        self.participants.push(participant.with_color(Some(colour)).with_result(Some(result)));
        self.track(0, setup(i64::from(place) + 1, place.into()))
    }

    /// Adds a game event.
    pub fn act(&mut self, time: u32, user: u8, action: impl Into<Action>) -> &mut Self {
        self.events.push(Timed::new(Time(time.into()), Some(PlayerId(user)), action.into()));
        self.events.sort_by_key(|event| event.time);
        self
    }

    /// Adds an event of the tracker.
    pub fn track(&mut self, time: u32, event: impl Into<Tracked>) -> &mut Self {
        self.tracker.push((time, event.into()));
        self.tracker.sort_by_key(|(time, _)| *time);
        self
    }

    /// Adds the metadata, with these entries for the players.
    pub fn metadata(&mut self, players: &str) -> &mut Self {
        let content = format!(r#"{{"Players": [{players}]}}"#);
        self.other_members.push(("replay.gamemetadata.json".into(), content.into()));
        self
    }

    /// Adds a line of chat for everyone, after the others.
    pub fn say(&mut self, time: u32, user: u8, text: &str) -> &mut Self {
        self.tell(time, user, 0, text)
    }

    /// Adds a line of chat, after the others.
    pub fn tell(&mut self, time: u32, user: u8, recipient: u8, text: &str) -> &mut Self {
        let line = Chat::default().with_recipient(recipient).with_text(text.into());
        self.messages.push((time, PlayerId(user), line.into()));
        self
    }

    /// The content of its file.
    pub fn file(&self) -> Vec<u8> {
        let build: MemberBuild = self.base_build.to_string().parse().unwrap();
        let details = Details::default()
            .with_players(Some(Roster::Plain(self.participants.clone())))
            .with_time_utc(Some(PLAYED_AT))
            .with_title(Some("Two Fords".into()));
        let known = [
            ("replay.game.events", self.game_events()),
            ("replay.details", details.encode(build).unwrap()),
            ("replay.initData", self.lobby.encode(build).unwrap()),
            ("replay.message.events", self.message_events(build)),
            ("replay.tracker.events", self.tracker_events(build)),
        ];
        let mut members = known.map(|(name, content)| (name.to_owned(), content)).to_vec();
        members.extend(self.other_members.clone());
        let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
        members.push(("(listfile)".to_owned(), names.join("\r\n").into()));
        [header::front(self.base_build, self.loops), archive::of(&members)].concat()
    }

    /// Its file, opened.
    pub fn replay(&self) -> Replay {
        Replay::from_bytes(self.file()).unwrap()
    }

    fn game_events(&self) -> Vec<u8> {
        let build: Build = self.base_build.to_string().parse().unwrap();
        let mut encoder = Encoder::<Starcraft2>::new(build);
        let packed = self.events.iter().map(|event| {
            encoder.encode(&Line::new(GameStamp::of(event), event.action.clone())).unwrap()
        });
        packed.flat_map(|event| event.bytes).collect()
    }

    fn message_events(&self, build: MemberBuild) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut previous = 0;
        for (time, sender, message) in self.messages.clone() {
            let delta = MessageDelta::new(time - previous);
            let event = MessageEvent::default().with_delta(delta).with_sender(sender);
            event.with_message(message).encode_into(&mut bytes, build).unwrap();
            previous = time;
        }
        bytes
    }

    fn tracker_events(&self, build: MemberBuild) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut previous = 0;
        for (time, event) in self.tracker.clone() {
            let delta = TrackerDelta::new(time - previous);
            let event = TrackerEvent::default().with_delta(delta).with_event(event);
            event.encode_into(&mut bytes, build).unwrap();
            previous = time;
        }
        bytes
    }
}
