//! Writes a header byte by byte, without the layouts that are to read it.

use super::{Edition, Game, MATCH_ID, PLAYED_AT, Seat};

const SEPARATOR: u32 = 0x0002_5FA3;
const SCENARIO_SEPARATOR: i32 = -99;
const SLOTS: usize = 8;
const ALLY: i32 = 2;
const ENEMY: i32 = 4;

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn put(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend(bytes.as_ref());
        self
    }

    fn zeros(&mut self, count: usize) -> &mut Self {
        self.put(vec![0; count])
    }

    fn u32(&mut self, number: u32) -> &mut Self {
        self.put(number.to_le_bytes())
    }

    fn i32(&mut self, number: i32) -> &mut Self {
        self.put(number.to_le_bytes())
    }

    fn f32(&mut self, number: f32) -> &mut Self {
        self.put(number.to_le_bytes())
    }

    fn short_text(&mut self, text: &[u8]) -> &mut Self {
        self.put(u16::try_from(text.len()).unwrap().to_le_bytes()).put(text)
    }

    fn long_text(&mut self, text: &[u8]) -> &mut Self {
        self.u32(text.len().try_into().unwrap()).put(text)
    }

    /// A string of the Definitive Edition.
    fn marked(&mut self, text: &[u8]) -> &mut Self {
        self.put([0x60, 0x0A]).short_text(text)
    }
}

/// The inflated header.
pub(super) fn of(game: &Game) -> Vec<u8> {
    let mut header = Bytes::default();
    match game.edition {
        Edition::UserPatch => _ = header.put("VER 9.F\0").f32(11.76),
        Edition::Definitive => {
            header.put("VER 9.4\0").f32(-1.0).u32(63 << 16);
            lobby_block(&mut header, game);
        }
    }
    let has_computer_scripts = 0;
    header.u32(has_computer_scripts);
    world(&mut header, game);
    for number in 0..=game.numbers() {
        record(&mut header, game, number);
    }
    header.put(&game.among_objects).i32(-1).u32(0);
    scenario_texts(&mut header, game);
    settings(&mut header, game);
    ending(&mut header, game);
    header.put(&game.after_the_end);
    header.0
}

fn lobby_block(header: &mut Bytes, game: &Game) {
    header.u32(100_000).u32(PLAYED_AT).f32(1000.0).zeros(8);
    header.u32(game.dlc.len().try_into().unwrap());
    for &id in &game.dlc {
        header.u32(id);
    }
    header.zeros(8).i32(game.map).i32(game.map).zeros(24).u32(SEPARATOR).u32(SEPARATOR);
    header.f32(1.69).u32(game.treaty_minutes).u32(200).u32(game.numbers().into());
    header.zeros(9).u32(SEPARATOR).zeros(25).u32(SEPARATOR);
    let empty = Seat::default();
    for seat in game.seats.iter().chain([&empty; SLOTS]).take(SLOTS) {
        header.zeros(10).put([seat.team + 1]).zeros(9).u32(seat.civilisation.into()).u32(0);
        header.marked(b"").zeros(1).marked(b"").marked(&seat.name).u32(seat.kind);
        header.u32(seat.account).u32(0).i32(seat.number.into()).zeros(10);
    }
    header.zeros(12).u32(SEPARATOR).zeros(13);
    let map_script = format!("LOCAL:Maps:{}:false", game.map_script);
    for file in ["NONE", &map_script, "NONE"] {
        header.u32(0).marked(file.as_bytes());
    }
    header.zeros(12);
    for _further_file in 0..20 {
        header.u32(0).marked(b"").zeros(4);
    }
    let title = [&game.seats[0].name[..], b" hosts"].concat();
    header.u32(0).zeros(8).zeros(8).put(MATCH_ID).marked(&title).zeros(8).marked(b"");
    header.zeros(27).marked(b"").zeros(15).put(MATCH_ID).zeros(4).zeros(26);
    header.marked(b"").zeros(8).u32(PLAYED_AT).u32(0);
}

fn world(header: &mut Bytes, game: &Game) {
    const MAP_WIDTH: u32 = 120;
    let records = u16::from(game.numbers()) + 1;
    let recorder = 1_u16;
    header.zeros(4).u32(game.start_ms).zeros(16).f32(1.5).zeros(1).u32(900).i32(-1);
    header.u32(game.seed).u32(6);
    header.put(recorder.to_le_bytes()).put(records.to_le_bytes()).zeros(25);
    match game.edition {
        Edition::UserPatch => header.zeros(4 * 9),
        Edition::Definitive => header.zeros(4 * usize::from(records) + 8),
    };
    header.u32(MAP_WIDTH).u32(MAP_WIDTH).zeros(64);
}

fn record(header: &mut Bytes, game: &Game, number: u8) {
    const RESOURCES: usize = 199;
    let gaia = Seat { name: b"Gaia".into(), ..Seat::default() };
    let seat_of = |number| game.seats.iter().find(|seat| seat.number == number);
    let seat = seat_of(number).unwrap_or(&gaia);
    let kind = match seat.kind {
        Seat::PERSON => 1,
        Seat::COMPUTER => 3,
        _ => 2,
    };
    header.put([kind, 0x0B]).zeros(usize::from(game.numbers()) + 1);
    let last_stance = if game.edition == Edition::Definitive { game.numbers() } else { 8 };
    for other in 0..=last_stance {
        let is_teammate = seat_of(other).is_some_and(|other| other.team == seat.team);
        header.i32(if is_teammate || game.treaty_minutes > 0 { ALLY } else { ENEMY });
    }
    header.zeros(5).short_text(&[&seat.name[..], b"\0"].concat());
    header.put([0x16]).u32(RESOURCES.try_into().unwrap()).put([0x21]);
    header.zeros(4 * (RESOURCES - 1)).f32(f32::from(game.mod_number) * 1000.0);
    if game.edition == Edition::Definitive {
        header.zeros(4 * RESOURCES);
    }
    header.put([0x0B]).zeros(8).i32(0).zeros(5).put([seat.civilisation]);
    header.zeros(if game.edition == Edition::Definitive { 6 } else { 2 }).put([0x0B, number]);
}

fn scenario_texts(header: &mut Bytes, game: &Game) {
    match game.edition {
        Edition::UserPatch => header.f32(1.22).zeros(16 * 256 + 64 + 16 * 16 + 9),
        Edition::Definitive => header.f32(1.54).zeros(8 + 16 * 256 + 64 + 16 * 20 + 137),
    };
    header.short_text(b"").zeros(24).short_text(&game.instructions);
    let messages = 5 * 2;
    let films = 4 * 2;
    let picture = 14;
    let script_names = 48 * 2;
    let scripts = 16 * 12;
    header.zeros(messages + films + picture + script_names + scripts + 16).i32(SCENARIO_SEPARATOR);
}

fn settings(header: &mut Bytes, game: &Game) {
    let (resources, disabled) = match game.edition {
        Edition::UserPatch => (16 * 24, 64 + 5312),
        Edition::Definitive => (16 * 28, 68 + 3 * 64),
    };
    header.zeros(resources).i32(SCENARIO_SEPARATOR).zeros(12584).i32(SCENARIO_SEPARATOR);
    header.zeros(disabled + 76).i32(SCENARIO_SEPARATOR).zeros(8).i32(game.map);
    if game.edition == Edition::Definitive {
        header.zeros(20).marked(b"").marked(b"").marked(b"").zeros(199);
    }
    header.zeros(8);
    let empty = Seat::default();
    for seat in [&empty].into_iter().chain(&game.seats).chain([&empty; SLOTS]).take(SLOTS + 1) {
        let name = if game.edition == Edition::Definitive { b"Player1\0" } else { &seat.name[..] };
        header.i32(seat.number.into()).u32(seat.kind).long_text(name);
    }
    header.zeros(36).u32(game.numbers().into());
}

fn ending(header: &mut Bytes, game: &Game) {
    match game.edition {
        Edition::UserPatch => header.put(1.6_f64.to_le_bytes()).zeros(1 + 4 + 9 + 16 + 2),
        Edition::Definitive => {
            header.put(3.9_f64.to_le_bytes()).zeros(1 + 4 + 1032 + 27 + 8 + 16 + 3 + 9)
        }
    };
    header.u32(1).long_text(game.lobby_chat.as_bytes());
    if game.edition == Edition::Definitive {
        header.zeros(4 + 19);
    }
}
