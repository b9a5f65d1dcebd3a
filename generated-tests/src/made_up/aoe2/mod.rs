//! A match of Age of Empires II.

mod header;

use std::io::Write;

use actionwire_formats::PlayerId;
use actionwire_formats::aoe2::{Action, Build, Chat, Operation, Replay, Research, Resign, TypeId};
use actionwire_formats::prelude::*;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::{LOSER, TYPED, WINNER};

/// The building with which each player starts a duel.
pub const HOUSE: TypeId = TypeId(70);
/// The technology that is the second age.
pub const FEUDAL_AGE: TypeId = TypeId(101);
/// The Definitive Edition's id of the match.
pub const MATCH_ID: &[u8; 16] = b"an id of a match";
/// The Definitive Edition's timestamp.
pub const PLAYED_AT: u32 = 1_700_000_123;
/// The account of whoever sits in the first slot. The others count on from it.
pub const FIRST_ACCOUNT: u32 = 0x0123_4567;

const ARABIA: i32 = 9;
/// Real games have a sync every few hundred milliseconds.
const SYNC_MS: u32 = 500;

/// The two kinds of header that can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// UserPatch 1.5, with save version 11.76.
    UserPatch,
    /// The Definitive Edition, with save version 63.
    Definitive,
}

/// A slot of the lobby.
#[derive(Clone, Default)]
pub struct Seat {
    /// The name as it is stored.
    pub name: Vec<u8>,
    /// The number of the civilisation that it controls.
    pub number: u8,
    /// Its team, from 1.
    pub team: u8,
    /// [`Seat::PERSON`] or [`Seat::COMPUTER`].
    pub kind: u32,
    civilisation: u8,
    account: u32,
}

impl Seat {
    /// The kind of a person's slot.
    pub const PERSON: u32 = 2;
    /// The kind of a computer's slot.
    pub const COMPUTER: u32 = 4;
}

/// A match that is being made.
pub struct Game {
    edition: Edition,
    /// The slots that are taken.
    pub seats: Vec<Seat>,
    /// The map's id.
    pub map: i32,
    /// The Definitive Edition's file of a custom map.
    pub map_script: &'static str,
    /// What the game says of the map, in the recorder's code page.
    pub instructions: Vec<u8>,
    /// The Definitive Edition's treaty.
    pub treaty_minutes: u32,
    /// The Definitive Edition's expansions.
    pub dlc: Vec<u32>,
    /// UserPatch's data set.
    pub mod_number: u8,
    /// The time at which the recording begins.
    pub start_ms: u32,
    /// The seed of the game's random numbers.
    pub seed: u32,
    /// A line that was typed before the game.
    pub lobby_chat: String,
    /// Bytes in the part of the header that has no layout.
    pub among_objects: Vec<u8>,
    /// Bytes that a newer save might add to the header.
    pub after_the_end: Vec<u8>,
    operations: Vec<Operation>,
    recorded_ms: u32,
}

/// An order to build a house.
pub fn house(player: u8) -> Build {
    Build::default().with_player(PlayerId(player)).with_kind(HOUSE)
}

/// An order to advance to the Feudal Age.
pub fn feudal_age(player: u8) -> Research {
    Research::default().with_player(PlayerId(player)).with_technology(FEUDAL_AGE)
}

impl Game {
    /// A match on Arabia that nobody has joined yet.
    pub fn empty(edition: Edition) -> Self {
        Self {
            edition,
            seats: Vec::new(),
            map: ARABIA,
            map_script: "",
            instructions: b"Conquest Game\n\nMap Type: Arabia\n".into(),
            treaty_minutes: 0,
            dlc: Vec::new(),
            mod_number: 0,
            start_ms: 0,
            seed: 5,
            lobby_chat: format!("@#2{LOSER}: {TYPED}"),
            among_objects: Vec::new(),
            after_the_end: Vec::new(),
            operations: Vec::new(),
            recorded_ms: 0,
        }
    }

    /// Britons and Franks each build a house, and the Britons advance. After 90 seconds the Franks
    /// resign.
    pub fn duel(edition: Edition) -> Self {
        let mut game = Self::empty(edition);
        game.join(WINNER, 1, 1).join(LOSER, 2, 2);
        game.at(2_000).act(house(1)).at(3_000).act(house(2)).at(20_000).act(feudal_age(1));
        if edition == Edition::Definitive {
            game.at(50_000).notice(1, "advanced to the Feudal Age.");
        }
        game.at(89_000).say(2, TYPED).at(90_000).resign(2);
        game
    }

    /// Seats a person in the next slot. The civilisation with the id 1 or 2 goes with that number.
    pub fn join(&mut self, name: impl AsRef<[u8]>, number: u8, team: u8) -> &mut Self {
        let account = FIRST_ACCOUNT + u32::try_from(self.seats.len()).unwrap();
        let name = name.as_ref().into();
        self.seats.push(Seat {
            name,
            number,
            team,
            kind: Seat::PERSON,
            civilisation: number,
            account,
        });
        self
    }

    /// Lets time pass, until so much has been recorded.
    pub fn at(&mut self, recorded_ms: u32) -> &mut Self {
        while self.recorded_ms < recorded_ms {
            let increment_ms = SYNC_MS.min(recorded_ms - self.recorded_ms);
            self.operations.push(Operation::Sync(increment_ms));
            self.recorded_ms += increment_ms;
        }
        self
    }

    /// Adds an action now.
    pub fn act(&mut self, action: impl Into<Action>) -> &mut Self {
        self.operations.push(action.into().into());
        self
    }

    /// Lets whoever has this slot resign now.
    pub fn resign(&mut self, slot: u8) -> &mut Self {
        let resign = Resign::default().with_player(PlayerId(self.seat(slot).number));
        match self.edition {
            Edition::UserPatch => self.act(resign.with_slot(slot)),
            Edition::Definitive => self.act(resign),
        }
    }

    /// Lets whoever has this slot type a line now.
    pub fn say(&mut self, slot: u8, typed: impl AsRef<[u8]>) -> &mut Self {
        let line = [&self.seat(slot).name[..], b": ", typed.as_ref()].concat();
        self.chat(slot, typed.as_ref(), &line)
    }

    /// Adds the game's own words about whoever has this slot.
    pub fn notice(&mut self, slot: u8, words: &str) -> &mut Self {
        let line = [&self.seat(slot).name[..], b" ", words.as_bytes()].concat();
        self.chat(slot, &line, &line)
    }

    fn chat(&mut self, slot: u8, message: &[u8], line: &[u8]) -> &mut Self {
        let stored = match self.edition {
            Edition::UserPatch => [format!("@#{slot}").as_bytes(), line, b"\0"].concat(),
            Edition::Definitive => {
                let [message, line] = [message, line].map(String::from_utf8_lossy);
                let keys = format!(r#""message":"{message}","messageAGP":"@#0{slot}{line}""#);
                format!(r#"{{"player":{slot},"channel":0,{keys}}}"#).into()
            }
        };
        self.line(stored)
    }

    /// Adds a line of chat as it is stored.
    pub fn line(&mut self, stored: impl Into<Vec<u8>>) -> &mut Self {
        self.operations.push(Operation::Chat(Chat::default().with_text(stored.into().into())));
        self
    }

    /// Ends a game of the Definitive Edition with two leaderboards. The second counts, and has these
    /// ratings of the first slots. The other has 1000 for each.
    pub fn rate(&mut self, ratings: &[u32]) -> &mut Self {
        const RATINGS_SECTION: u32 = 2;
        const MAGIC: [u8; 8] = [0xCE, 0xA4, 0x59, 0xB1, 0x05, 0xDB, 0x7B, 0x43];
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let mut block: Vec<u8> = words(&[2]);
        for (board, is_counted) in [(3, false), (4, true)] {
            block.extend(words(&[board]));
            block.extend([1, is_counted.into()]);
            block.extend(words(&[ratings.len().try_into().unwrap()]));
            for (slot, &rating) in (0..).zip(ratings) {
                let rank = 7;
                block.extend(words(&[slot, rank, if is_counted { rating } else { 1000 }]));
            }
        }
        let (sections, version) = (1, 1);
        block.extend(words(&[block.len().try_into().unwrap(), RATINGS_SECTION, sections, version]));
        block.extend(MAGIC);
        self.operations.push(Operation::PostGame(block.into()));
        self
    }

    fn seat(&self, slot: u8) -> &Seat {
        &self.seats[usize::from(slot) - 1]
    }

    /// The number of civilisations.
    fn numbers(&self) -> u8 {
        self.seats.iter().map(|seat| seat.number).max().unwrap()
    }

    /// Its header, before compression.
    pub fn header(&self) -> Vec<u8> {
        header::of(self)
    }

    /// The content of its file.
    pub fn file(&self) -> Vec<u8> {
        let preamble: &[u32] = match self.edition {
            Edition::UserPatch => &[4, 500, 1, 1, 0, 0, 0],
            Edition::Definitive => &[5, 500, 1, 1, 1, 0, 0, 0],
        };
        let mut document =
            Replay::from_bytes(without_play(&self.header(), preamble)).unwrap().edit();
        document.operations.clone_from(&self.operations);
        document.to_bytes().unwrap()
    }

    /// Its file, opened.
    pub fn replay(&self) -> Replay {
        Replay::from_bytes(self.file()).unwrap()
    }
}

/// A file with this header, whose body is only these words.
pub fn without_play(header: &[u8], preamble: &[u32]) -> Vec<u8> {
    // The file starts with the offsets of the body and of a chapter.
    let mut file = vec![0; 8];
    let mut deflater = DeflateEncoder::new(&mut file, Compression::fast());
    deflater.write_all(header).and_then(|()| deflater.finish()).unwrap();
    let body = u32::try_from(file.len()).unwrap();
    file[..4].copy_from_slice(&body.to_le_bytes());
    file.extend(preamble.iter().flat_map(|word| word.to_le_bytes()));
    file
}
