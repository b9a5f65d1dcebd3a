//! The scenario's texts and the game's settings. A game on a random map has them too.

use actionwire_schema::repr::Padded;
use actionwire_schema::{Text, layout};

use super::Save;
use super::values::{MapId, Marked, SCENARIO_SEPARATOR, SlotKind, State};

/// What a scenario's author wrote or, on a random map, what the game says of it.
#[layout(Save)]
pub struct ScenarioTexts {
    pub(crate) scenario_version: f32,
    #[wire(since = V61_5, repr(Padded<8>), default)]
    pub(crate) state1: State,
    #[wire(repr(List<Exactly<16>, Padded<256>>))]
    pub(crate) tribe_names: Vec<Text>,
    #[wire(repr(..V13_34 => Padded<320>, ..V66_6 => Padded<384>, _ => Padded<64>))]
    pub(crate) state2: State,
    #[wire(since = V66_6)]
    pub(crate) players: Option<[ScenarioPlayer; 16]>,
    #[wire(repr(..V12_97 => Padded<9>, ..V61_5 => Padded<73>, _ => Padded<137>))]
    pub(crate) state3: State,
    /// It is empty on a random map.
    #[wire(repr(Blob<u16>))]
    pub(crate) file_name: Text,
    #[wire(repr(V11_50 => Padded<20>, _ => Padded<24>))]
    pub(crate) message_ids: State,
    #[wire(repr(Blob<u16>))]
    pub(crate) instructions: Text,
    #[wire(repr(V11_50 => List<Exactly<4>, Blob<u16>>, _ => List<Exactly<5>, Blob<u16>>))]
    pub(crate) messages: Vec<Text>,
    #[wire(repr(List<Exactly<4>, Blob<u16>>))]
    pub(crate) media_files: Vec<Text>,
    pub(crate) picture: Picture,
    #[wire(repr(List<Exactly<48>, Blob<u16>>))]
    pub(crate) script_names: Vec<Text>,
    pub(crate) script_sources: [ScriptSources; 16],
    #[wire(repr(Padded<16>))]
    pub(crate) state4: State,
    #[wire(constant = SCENARIO_SEPARATOR)]
    separator: i32,
}

/// A player as the scenario sets it up.
#[layout(Save)]
pub struct ScenarioPlayer {
    #[wire(repr(Padded<8>))]
    pub(crate) state1: State,
    pub(crate) civilisation: Marked,
    pub(crate) architecture: Marked,
    #[wire(repr(Padded<4>))]
    pub(crate) state2: State,
}

/// The picture beside a scenario's instructions.
#[layout(Save)]
#[unconfirmed("No sample has a picture; its layout is genie-rs's.")]
pub struct Picture {
    pub(crate) is_included: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) orientation: u16,
    #[br(if(width != 0 && height != 0))]
    #[wire(repr(Padded<1064>))]
    pub(crate) header_and_palette: State,
    #[br(count = u64::from(width).next_multiple_of(4) * u64::from(height))]
    pub(crate) pixels: Vec<u8>,
}

/// The three scripts of a computer player.
#[layout(Save)]
pub struct ScriptSources {
    #[wire(length_of = build_list)]
    build_list_length: u32,
    #[wire(length_of = city_plan)]
    city_plan_length: u32,
    #[wire(length_of = rules)]
    rules_length: u32,
    #[wire(repr(Blob<ToEnd>))]
    pub(crate) build_list: Text,
    #[wire(repr(Blob<ToEnd>))]
    pub(crate) city_plan: Text,
    #[wire(repr(Blob<ToEnd>))]
    pub(crate) rules: Text,
}

/// The rules of the game, and who sat where.
#[layout(Save)]
pub struct Settings {
    #[wire(repr(..V12_31 => Padded<384>, _ => Padded<448>))]
    pub(crate) resources: State,
    #[wire(constant = SCENARIO_SEPARATOR)]
    separator1: i32,
    #[wire(repr(Padded<12584>))]
    pub(crate) victory_and_diplomacy: State,
    #[wire(constant = SCENARIO_SEPARATOR)]
    separator2: i32,
    #[wire(repr(..V12_10 => Padded<64>, _ => Padded<68>))]
    pub(crate) state1: State,
    #[wire(until = V12_97, repr(..V12_34 => Padded<5312>, _ => Padded<5952>), default)]
    pub(crate) disabled_tables: State,
    /// Technologies, units and buildings.
    #[wire(since = V12_97)]
    pub(crate) disabled_lists: Option<[Disabled; 3]>,
    #[wire(repr(Padded<76>))]
    pub(crate) state2: State,
    #[wire(constant = SCENARIO_SEPARATOR)]
    separator3: i32,
    #[wire(repr(Padded<8>))]
    pub(crate) state3: State,
    /// It is stale if there is a lobby block.
    #[wire(since = V11_76)]
    pub(crate) map: Option<MapId>,
    #[wire(since = V12_31, repr(..V12_97 => Padded<16>, _ => Padded<20>), default)]
    pub(crate) state4: State,
    #[wire(since = V12_97, repr(..V13_34 => List<Exactly<2>>, _ => List<Exactly<3>>), default)]
    pub(crate) asset_names: Vec<Marked>,
    #[wire(since = V12_97, default)]
    #[wire(repr(..V13_07 => Padded<1>, ..V13_34 => Padded<2>, ..V20_06 => Padded<130>, ..V20_16 => Padded<131>, ..V25_02 => Padded<135>, V25_06..V26_21 => Padded<203>, _ => Padded<199>))]
    pub(crate) state5: State,
    pub(crate) difficulty: i32,
    pub(crate) locked_teams: u32,
    /// The first is nobody's. The others are the slots.
    pub(crate) entries: [Entry; 9],
    #[wire(repr(Padded<36>))]
    pub(crate) state6: State,
    pub(crate) players: u32,
}

/// The ids of one sort that each of sixteen players may not use.
#[layout(Save)]
pub struct Disabled {
    pub(crate) counts: [u32; 16],
    #[br(count = counts.iter().map(|count| u64::from(*count)).sum::<u64>())]
    pub(crate) ids: Vec<u32>,
}

/// A slot, as all editions store it.
#[layout(Save)]
#[example(V11_50.., "01000000 02000000 02000000 4869", Self { number: 1, kind: SlotKind::PERSON, name: "Hi".into() })]
pub struct Entry {
    /// It selects the player's record.
    pub(crate) number: i32,
    pub(crate) kind: SlotKind,
    /// An empty slot may have a stale name, and the Definitive Edition has only stock ones.
    #[wire(repr(Blob<u32>))]
    pub(crate) name: Text,
}
