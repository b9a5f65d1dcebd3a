//! The triggers and the last of the lobby, with which a header ends.

use actionwire_schema::repr::Padded;
use actionwire_schema::{Text, layout};

use super::Save;
use super::values::{GameType, State};

/// The last part of a header.
#[layout(Save)]
pub struct Ending {
    pub(crate) trigger_version: f64,
    #[wire(repr(Padded<1>))]
    pub(crate) state1: State,
    #[wire(count_of(triggers, trigger_order))]
    trigger_count: u32,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) trigger_order: Vec<u32>,
    #[wire(since = V12_97)]
    pub(crate) variables: Option<Variables>,
    #[wire(since = V13_34, default)]
    #[wire(repr(..V20_06 => Padded<5>, ..V26_16 => Padded<14>, ..V37 => Padded<19>, ..V64_3 => Padded<27>, ..V66_3 => Padded<43>, _ => Padded<44>))]
    pub(crate) state2: State,
    /// Late HD leaves them at 0.
    #[wire(repr(..V12_31 => Padded<9>, _ => Padded<8>))]
    pub(crate) teams: State,
    pub(crate) reveal: u32,
    pub(crate) fog: u32,
    pub(crate) map_size: u32,
    pub(crate) population: u32,
    #[wire(since = V11_76, repr(u8))]
    pub(crate) game_type: Option<GameType>,
    #[wire(since = V11_76, default)]
    #[wire(repr(..V11_97 => Padded<1>, ..V13_13 => Padded<6>, ..V25_22 => Padded<10>, _ => Padded<11>))]
    pub(crate) state3: State,
    /// A full list may have one line more than this says, so it is read to the header's end.
    #[wire(only(V11_76..V12_97), default)]
    pub(crate) stated_chat_lines: u32,
    #[wire(since = V11_76, repr(..V12_97 => List<ToEnd, Blob<u32>>, _ => List<u32, Blob<u32>>), default)]
    pub(crate) chat: Vec<Text>,
    #[wire(since = V13_08, default)]
    pub(crate) map_seed: i32,
    #[wire(since = V12_97, default)]
    #[wire(repr(..V26_16 => Padded<10>, ..V37 => Padded<14>, ..V50 => Padded<18>, ..V66_3 => Padded<19>, ..V67_2 => Padded<23>, _ => Padded<24>))]
    pub(crate) state4: State,
}

impl Ending {
    /// Whether the chat has as many lines as the header says.
    pub(super) fn is_plausible(&self, save: Save) -> bool {
        let stated = self.stated_chat_lines as usize;
        save.is_definitive() || self.chat.len().checked_sub(stated).is_some_and(|more| more <= 1)
    }
}

/// A rule of a scenario.
#[layout(Save)]
#[unconfirmed("Three samples of the Definitive Edition have triggers.")]
pub struct Trigger {
    #[wire(repr(..V12_97 => Padded<18>, ..V66_3 => Padded<26>, _ => Padded<27>))]
    pub(crate) state: State,
    #[wire(repr(..V12_97 => List<Exactly<2>, Blob<u32>>, _ => List<Exactly<3>, Blob<u32>>))]
    pub(crate) texts: Vec<Text>,
    #[wire(count_of(effects, effect_order))]
    effect_count: u32,
    pub(crate) effects: Vec<Effect>,
    pub(crate) effect_order: Vec<u32>,
    #[wire(count_of(conditions, condition_order))]
    condition_count: u32,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) condition_order: Vec<u32>,
}

/// What a trigger does.
#[layout(Save)]
pub struct Effect {
    pub(crate) kind: i32,
    /// The fifth is the number of objects.
    #[wire(repr(List<u32>))]
    pub(crate) values: Vec<i32>,
    #[wire(repr(List<Exactly<2>, Blob<u32>>))]
    pub(crate) texts: Vec<Text>,
    #[br(count = values.get(4).map_or(0, |count| (*count).max(0)))]
    pub(crate) objects: Vec<i32>,
    #[wire(since = V66_3, repr(List<Exactly<2>, Blob<u32>>), default)]
    pub(crate) more_texts: Vec<Text>,
}

/// What a trigger waits for.
#[layout(Save)]
pub struct Condition {
    pub(crate) kind: i32,
    #[wire(repr(List<u32>))]
    pub(crate) values: Vec<i32>,
    #[wire(since = V12_97, repr(Blob<u32>), default)]
    pub(crate) function: Text,
}

/// The variables of a scenario.
#[layout(Save)]
pub struct Variables {
    #[wire(repr(Padded<1024>))]
    pub(crate) values: State,
    #[wire(repr(List<u32>))]
    pub(crate) unknown: Vec<u32>,
    #[wire(repr(List<u32>))]
    pub(crate) names: Vec<VariableName>,
}

/// What a scenario calls a variable.
#[layout(Save)]
pub struct VariableName {
    pub(crate) index: u32,
    #[wire(repr(Blob<u32>))]
    pub(crate) name: Text,
}
