//! A match of Warcraft III.

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{
    AbilityFlags, Action, Audience, Chat, Document, Escape, ItemId, Leave, Notice, Order, Patch,
    Point, PointOrder, Profile, Record, Replay, SlotTable, TimeSlot,
};
use actionwire_formats::{PlayerId, Time, Timed};

use super::{LOSER, TYPED, WINNER};

/// The result in the leave record of one who has lost.
pub const LOST: u32 = 7;
/// The result in that of one who has won.
pub const WON: u32 = 9;

/// Real games have a time slot every few hundred milliseconds.
const SLOT_MS: u16 = 500;

/// A match that is being made.
pub struct Game {
    /// Its records.
    pub document: Document,
    recorded_ms: u64,
}

/// A click on a button.
pub fn order(code: &str) -> Order {
    Order::new(AbilityFlags::empty(), code.parse::<ItemId>().unwrap())
}

/// A building, placed on the map's diagonal.
pub fn place(code: &str, at: f32) -> PointOrder {
    PointOrder::default().with_order(order(code)).with_at(Point::new(at, at))
}

impl Game {
    /// A lobby in which each player is a team.
    pub fn lobby(map_path: &str, players: &[&str]) -> Self {
        Self { document: Document::new(Patch::V2_0_2, map_path, players).unwrap(), recorded_ms: 0 }
    }

    /// An Orc and a Human train a worker and place an altar. After 90 seconds the Human gives up.
    pub fn duel() -> Self {
        let mut game = Self::lobby(r"Maps\FrozenThrone\Two Fords.w3x", &[WINNER, LOSER]);
        game.act(1_000, 1, order("opeo")).act(1_500, 2, order("hpea"));
        game.act(5_000, 1, place("oalt", 0.0)).act(6_000, 2, place("halt", 2048.0));
        game.act(90_000, 2, Escape::default()).say(2, TYPED).leave(2, LOST);
        game
    }

    /// Adds an action at its time.
    pub fn act(&mut self, ms: u64, player: u8, action: impl Into<Action>) -> &mut Self {
        while self.recorded_ms < ms {
            self.document.records.push(Record::TimeSlot(TimeSlot::new(SLOT_MS, Vec::new())));
            self.recorded_ms += u64::from(SLOT_MS);
        }
        self.document.insert(Timed::new(Time(ms), Some(PlayerId(player)), action.into())).unwrap();
        self
    }

    /// The lobby's slots and seed.
    pub fn slots(&mut self) -> &mut SlotTable {
        let table = self.document.records.iter_mut().find_map(|record| match record {
            Record::Notice(Notice::Slots(table)) => Some(table),
            _ => None,
        });
        table.unwrap()
    }

    /// Gives a player a Battle.net profile, which is a protobuf message of three short fields.
    pub fn profile(&mut self, player: u8, name: &str, clan: &str) -> &mut Self {
        const ACCOUNTS: u8 = 3;
        let text =
            |key, text: &str| [&[key, text.len().try_into().unwrap()], text.as_bytes()].concat();
        let data = [vec![0x08, player], text(0x12, name), text(0x1A, clan)].concat();
        let profile = Profile::default().with_subtype(ACCOUNTS).with_data(data.into());
        let records = &mut self.document.records;
        let is_table = |record: &Record| matches!(record, Record::Notice(Notice::Slots(_)));
        let before_table = records.iter().position(is_table).unwrap();
        records.insert(before_table, Record::Notice(Notice::ShiftedProfile(profile)));
        self
    }

    /// Adds a line of chat for everyone at the end.
    pub fn say(&mut self, player: u8, text: &str) -> &mut Self {
        self.tell(player, Audience::ALL, text)
    }

    /// Adds a line of chat at the end.
    pub fn tell(&mut self, player: u8, audience: Audience, text: &str) -> &mut Self {
        const IN_GAME: u8 = 0x20;
        let line = Chat::default().with_player(PlayerId(player)).with_flag(IN_GAME);
        self.notice(Notice::Chat(line.with_audience(Some(audience)).with_text(text.into())))
    }

    /// Lets a player on another machine leave at the end.
    pub fn leave(&mut self, player: u8, result: u32) -> &mut Self {
        let leave = Leave::default().with_reason(1).with_player(PlayerId(player));
        self.notice(Notice::Leave(leave.with_result(result)))
    }

    /// Ends the recording: its machine lets go of these players, of whom the last has saved it.
    pub fn close(&mut self, players: &[u8]) -> &mut Self {
        const CLOSED_HERE: u32 = 0x0C;
        for &player in players {
            let leave = Leave::default().with_reason(CLOSED_HERE).with_player(PlayerId(player));
            self.notice(Notice::Leave(leave.with_result(LOST)));
        }
        self
    }

    fn notice(&mut self, notice: Notice) -> &mut Self {
        self.document.records.push(Record::Notice(notice));
        self
    }

    /// The content of its file.
    pub fn file(&self) -> Vec<u8> {
        self.document.to_bytes().unwrap()
    }

    /// Its file, opened.
    pub fn replay(&self) -> Replay {
        Replay::from_bytes(self.file()).unwrap()
    }
}
