//! The prefix, and the lobby block that follows it in late HD and in the Definitive Edition.

use actionwire_schema::repr::Padded;
use actionwire_schema::{ByteArray, layout, open_enum};

use super::Save;
use super::values::{CivilisationId, GameType, MapId, Marked, SEPARATOR, SlotKind, State};

open_enum! {
    /// A team as the lobby shows it.
    pub struct LobbyTeam(u8) {
        /// No team: the player is alone.
        NONE = 1,
    }
}

/// The tag and the save version.
#[layout(Save)]
#[example(V11_76, "56455220392e3400 f6283c41", Self { tag: b"VER 9.4".to_vec().into(), float: 11.76, fixed: None })]
#[example(V61_5, "56455220392e3400 000080bf 00803d00", Self { tag: b"VER 9.4".to_vec().into(), float: -1.0, fixed: Some(0x003D_8000) })]
pub struct Prefix {
    #[wire(repr(Padded<8>))]
    pub(crate) tag: State,
    pub(crate) float: f32,
    #[br(if(float.to_bits() == (-1_f32).to_bits()))]
    pub(crate) fixed: Option<u32>,
}

/// The start of the lobby block, which is the same for every block version.
#[layout(Save)]
#[size(..V25_22 => 4, V25_22..V26_16 => 8, _ => 12)]
pub struct LobbyStart {
    #[wire(since = V25_22, default)]
    pub(crate) build: u32,
    /// In seconds since 1970.
    #[wire(since = V26_16, default)]
    pub(crate) timestamp: u32,
    pub(crate) block_version: f32,
}

/// What the host chose.
#[layout(Save)]
pub struct LobbyOptions {
    #[wire(repr(Padded<8>))]
    pub(crate) expansions: State,
    #[wire(repr(List<u32>))]
    pub(crate) dlc: Vec<u32>,
    pub(crate) difficulty: i32,
    pub(crate) map_size: i32,
    #[wire(since = LastHd)]
    pub(crate) chosen_map: Option<MapId>,
    /// A random choice is resolved.
    pub(crate) map: MapId,
    pub(crate) reveal: i32,
    pub(crate) victory: i32,
    pub(crate) resources: i32,
    pub(crate) first_age: i32,
    pub(crate) last_age: i32,
    pub(crate) game_type: GameType,
    #[wire(constant = SEPARATOR)]
    separator1: u32,
    #[wire(until = V12_49)]
    pub(crate) game_type_names: Option<[Marked; 2]>,
    #[wire(constant = SEPARATOR)]
    separator2: u32,
    pub(crate) speed: f32,
    pub(crate) treaty_minutes: u32,
    pub(crate) population: u32,
    pub(crate) players: u32,
    #[wire(repr(..V61_5 => Padded<8>, _ => Padded<9>))]
    pub(crate) state: State,
    #[wire(constant = SEPARATOR)]
    separator3: u32,
    #[wire(repr(..V12_97 => Padded<12>, ..V13_34 => Padded<15>, ..V25_06 => Padded<23>, ..V50 => Padded<24>, _ => Padded<25>))]
    pub(crate) switches: State,
    #[wire(constant = SEPARATOR)]
    separator4: u32,
}

/// The seats of the lobby, empty ones included.
#[layout(Save)]
pub struct Slots {
    #[wire(since = V12_49, repr(List<Exactly<8>>), default)]
    pub(crate) all: Vec<Slot>,
    #[wire(repr(..V12_49 => Padded<120>, _ => Padded<12>))]
    pub(crate) state: State,
    #[wire(constant = SEPARATOR)]
    separator: u32,
}

/// A seat of the lobby.
#[layout(Save)]
pub struct Slot {
    pub(crate) slot_version: u32,
    pub(crate) colour: i32,
    pub(crate) chosen_colour: u8,
    #[wire(since = LastHd)]
    pub(crate) chosen_team: Option<LobbyTeam>,
    /// A random choice is resolved.
    pub(crate) team: LobbyTeam,
    #[wire(repr(Padded<9>))]
    pub(crate) state1: State,
    pub(crate) civilisation: CivilisationId,
    #[wire(since = V61_5, repr(List<u32>), default)]
    pub(crate) civilisation_pool: Vec<CivilisationId>,
    pub(crate) computer_script: Marked,
    #[wire(repr(Padded<1>))]
    pub(crate) state2: State,
    #[wire(since = V12_50)]
    pub(crate) computer_name: Option<Marked>,
    #[wire(since = V66_3)]
    pub(crate) filtered_name: Option<Marked>,
    /// Save 12.97 has the account here.
    pub(crate) name: Marked,
    pub(crate) kind: SlotKind,
    pub(crate) account: u64,
    /// It selects the player's record.
    pub(crate) number: i32,
    /// For random maps and for death matches.
    #[br(if(version.is_definitive() || slot_version >= 5))]
    #[wire(until = V25_22, default)]
    pub(crate) ratings: [u32; 2],
    #[wire(since = V12_97, repr(..V25_06 => Padded<2>, ..V64_3 => Padded<10>, _ => Padded<14>), default)]
    pub(crate) state3: State,
    #[wire(since = V67_2)]
    pub(crate) unknown: Option<Marked>,
}

/// The rest of the lobby block, which differs wholly between its three kinds.
#[layout(Save)]
pub struct LobbyEnd {
    #[wire(until = V12_49)]
    pub(crate) first: Option<FirstEnd>,
    #[wire(only(V12_49..V12_97))]
    pub(crate) hd: Option<HdEnd>,
    #[wire(since = V12_97)]
    pub(crate) definitive: Option<DefinitiveEnd>,
}

/// The end of lobby block 1000.
#[layout(Save)]
pub struct FirstEnd {
    #[wire(repr(Padded<40>))]
    pub(crate) state1: State,
    pub(crate) unknown: [Marked; 8],
    pub(crate) unknown_id: ByteArray<16>,
    #[wire(constant = SEPARATOR)]
    separator: u32,
    #[wire(repr(Padded<10>))]
    pub(crate) state2: State,
}

/// The end of HD's later lobby blocks.
#[layout(Save)]
pub struct HdEnd {
    #[wire(repr(Padded<6>))]
    pub(crate) access: State,
    pub(crate) scenario: CountedFile,
    pub(crate) map_script: CountedFile,
    pub(crate) third_file: CountedFile,
    #[wire(repr(Padded<4>))]
    pub(crate) state1: State,
    pub(crate) match_id: ByteArray<16>,
    pub(crate) title: Marked,
    pub(crate) data_mod: Marked,
    #[wire(repr(Padded<4>))]
    pub(crate) state2: State,
    #[wire(since = V12_50)]
    pub(crate) unknown: Option<CountedFile>,
}

/// The end of the Definitive Edition's lobby block.
#[layout(Save)]
pub struct DefinitiveEnd {
    #[wire(repr(..V13_13 => Padded<8>, _ => Padded<13>))]
    pub(crate) access: State,
    pub(crate) scenario: File,
    pub(crate) map_script: File,
    pub(crate) third_file: File,
    #[wire(repr(Padded<12>))]
    pub(crate) state1: State,
    pub(crate) further_files: [CountedFile; 20],
    pub(crate) strategic_count: u32,
    #[br(count = if version < Save::V25_22 { 59 } else { strategic_count })]
    pub(crate) strategic_numbers: Vec<i32>,
    #[wire(repr(List<u64>))]
    pub(crate) script_files: Vec<CountedFile>,
    #[wire(since = V25_02, repr(Padded<8>), default)]
    pub(crate) state2: State,
    pub(crate) match_id: ByteArray<16>,
    pub(crate) title: Marked,
    #[wire(since = V25_22, repr(Padded<8>), default)]
    pub(crate) state3: State,
    pub(crate) data_mod: Marked,
    #[wire(repr(..V13_13 => Padded<19>, ..V13_17 => Padded<24>, ..V50 => Padded<23>, _ => Padded<27>))]
    pub(crate) state4: State,
    pub(crate) campaign: Marked,
    #[wire(repr(..V13_13 => Padded<5>, ..V20_06 => Padded<6>, ..V20_16 => Padded<7>, _ => Padded<15>))]
    pub(crate) state5: State,
    #[wire(since = V25_06, default)]
    pub(crate) second_match_id: ByteArray<16>,
    #[wire(since = V25_06, default)]
    #[wire(repr(..V25_22 => Padded<5>, ..V26_16 => Padded<9>, ..V37 => Padded<17>, ..V50 => Padded<20>, ..V61_5 => Padded<24>, ..V63 => Padded<25>, _ => Padded<30>))]
    pub(crate) state6: State,
    #[wire(since = V66_3, count_of = unknown_numbers)]
    unknown_count: u32,
    #[wire(since = V66_3, repr(Padded<12>), default)]
    pub(crate) state7: State,
    #[wire(since = V66_3, default)]
    pub(crate) unknown_numbers: Vec<u32>,
    pub(crate) unknown: Marked,
    #[wire(since = V67_2)]
    pub(crate) more_unknown: Option<[Marked; 2]>,
    #[wire(repr(Padded<8>))]
    pub(crate) state8: State,
    /// In seconds since 1970.
    #[wire(since = V37, default)]
    pub(crate) timestamp: u64,
}

/// A file that the game needs. It may be left over from an earlier lobby.
#[layout(Save)]
pub struct File {
    pub(crate) checksum: u32,
    /// In the Definitive Edition it is `source:folder:name:mod`, and may have more fields.
    pub(crate) name: Marked,
}

/// A file with a number after it.
#[layout(Save)]
pub struct CountedFile {
    pub(crate) file: File,
    pub(crate) number: u32,
}

impl LobbyEnd {
    /// The name of the map's script, which is stale unless the map is a custom one.
    pub(crate) fn map_script(&self) -> Option<&[u8]> {
        if let Some(end) = &self.definitive {
            return end.map_script.name.text.as_bytes().split(|byte| *byte == b':').nth(2);
        }
        Some(self.hd.as_ref()?.map_script.file.name.text.as_bytes())
    }
}
