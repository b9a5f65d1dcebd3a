//! The state of the game, and the start of each player's record.

use actionwire_schema::repr::Padded;
use actionwire_schema::{Padding, Text, layout, open_enum};

use super::Save;
use super::values::{CivilisationId, Marked, State};
use crate::PlayerId;

/// Gaia and eight players.
pub(super) const MOST_RECORDS: u16 = 9;
const WIDEST_MAP: u32 = 1024;

open_enum! {
    /// Whose record it is.
    pub struct RecordKind(u8) {
        /// A person who plays.
        PERSON = 1,
        /// Nature.
        GAIA = 2,
        /// A computer.
        COMPUTER = 3,
        /// A person who watches.
        SPECTATOR = 4,
    }
}

/// Whether the computers' compiled rules follow. If not, the game's state does.
#[layout(Save)]
#[example(V11_50.., "01 000000", Self { are_present: true })]
pub struct Scripts {
    pub(crate) are_present: bool,
    #[wire(constant = [0, 0, 0])]
    high_bytes: [u8; 3],
}

/// The start of the game's state. It is the same in all saves, and any bytes decode as it.
#[layout(Save)]
#[derive(Copy)]
#[size(49)]
pub struct WorldStart {
    pub(crate) pad1: Padding<4>,
    /// Up to 200 in a new game, and the time on the clock in a restored one.
    pub(crate) start_ms: u32,
    pub(crate) pad2: Padding<16>,
    pub(crate) speed: f32,
    pub(crate) pad3: Padding<1>,
    pub(crate) next_object: u32,
    pub(crate) reusable_object: i32,
    pub(crate) seeds: [u32; 2],
    /// The number of the player who recorded.
    pub(crate) owner: u16,
    /// The number of records, with Gaia's.
    pub(crate) records: u16,
}

impl WorldStart {
    pub(super) fn is_plausible(&self) -> bool {
        (2..=MOST_RECORDS).contains(&self.records)
            && self.owner < self.records
            && self.reusable_object < 0
            && (1.0..=8.0).contains(&self.speed)
    }
}

/// The game's state, up to the size of the map.
#[layout(Save)]
pub struct World {
    pub(crate) start: WorldStart,
    #[wire(repr(V11_50 => Padded<23>, _ => Padded<25>))]
    pub(crate) state1: State,
    #[br(count = by_number(start.records, version))]
    pub(crate) turn_times: Vec<u32>,
    #[wire(since = V12_97, repr(Padded<8>), default)]
    pub(crate) state2: State,
    pub(crate) map_width: u32,
    pub(crate) map_height: u32,
}

impl World {
    pub(super) fn is_plausible(&self) -> bool {
        self.map_width == self.map_height && (1..=WIDEST_MAP).contains(&self.map_width)
    }
}

/// The length of a list that has an item for each player's number.
fn by_number(records: u16, save: Save) -> usize {
    usize::from(if save < Save::V61_5 { MOST_RECORDS } else { records })
}

/// What a record has before its name.
#[layout(Save)]
#[br(import(records: u16))]
pub struct RecordHead {
    pub(crate) kind: RecordKind,
    #[brw(magic = 0x0B_u8)]
    #[br(count = records)]
    pub(crate) relations: Vec<i8>,
    #[br(count = by_number(records, version))]
    pub(crate) stances: Vec<i32>,
    pub(crate) pad: Padding<5>,
}

impl RecordHead {
    /// Whether this player starts by treating the other as an ally.
    pub(crate) fn trusts(&self, other: PlayerId) -> Option<bool> {
        const ALLY: i32 = 2;
        Some(*self.stances.get(usize::from(other.0))? == ALLY)
    }

    /// A record is found by its name, so its start has to be counted back from there.
    pub(super) fn size(records: u16, save: Save) -> usize {
        const FIXED: usize = 7;
        FIXED + usize::from(records) + size_of::<i32>() * by_number(records, save)
    }
}

/// The name in a record.
#[layout(Save)]
#[example(V11_50.., "0300 486900", Self { text: "Hi\0".into() })]
pub struct RecordName {
    /// It ends with a zero.
    #[wire(repr(Blob<u16>))]
    pub(crate) text: Text,
}

/// What a record has between its name and its objects.
#[layout(Save)]
pub struct RecordBody {
    #[brw(magic = 0x16_u8)]
    #[wire(count_of = resources)]
    resource_count: u32,
    #[brw(magic = 0x21_u8)]
    pub(crate) resources: Vec<f32>,
    #[br(count = resources.len())]
    #[wire(since = V20_06, default)]
    pub(crate) resources_again: Vec<f32>,
    #[brw(magic = 0x0B_u8)]
    pub(crate) view: [f32; 2],
    #[wire(since = V11_76, default)]
    pub(crate) saved_view_count: i32,
    #[br(count = saved_view_count.max(0))]
    pub(crate) saved_views: Vec<[f32; 2]>,
    #[wire(repr(Padded<5>))]
    pub(crate) state1: State,
    #[wire(until = V67_2, repr(u8))]
    pub(crate) civilisation: Option<CivilisationId>,
    #[wire(since = V67_2)]
    pub(crate) civilisation_name: Option<Marked>,
    #[wire(repr(..V20_16 => Padded<2>, _ => Padded<6>))]
    pub(crate) state2: State,
    #[brw(magic = 0x0B_u8)]
    pub(crate) colour: u8,
}
