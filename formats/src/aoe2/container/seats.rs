//! Who sat where, and so whose an action is.
//!
//! A slot is a seat in the lobby, and a number selects a civilisation. They differ if people share
//! a civilisation, or if a restored game has seated them anew.

use super::Header;
use super::snapshot::{CivilisationId, LobbyTeam, RecordKind, SlotKind, Snapshot};
use crate::aoe2::{Action, SaveVersion};
use crate::summary::Role;
use crate::{Error, PlayerId, Result, Text, Timed};

const SLOTS: usize = 8;

/// A seat in the lobby, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlotId(pub(crate) u8);

impl SlotId {
    /// Each slot in order.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..).map(Self).take(SLOTS)
    }

    /// This slot's item of a list that has one for each.
    pub(crate) fn of<T>(self, items: &[T]) -> Option<&T> {
        items.get(usize::from(self.0).checked_sub(1)?)
    }
}

/// Someone who took part.
#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub(crate) slot: Option<SlotId>,
    pub(crate) number: Option<PlayerId>,
    pub(crate) role: Option<Role>,
    /// As the file has it, which may be in a code page.
    pub(crate) name: Option<Text>,
    /// Only the Definitive Edition's slots have these two.
    pub(crate) civilisation: Option<CivilisationId>,
    pub(crate) team: Option<LobbyTeam>,
}

/// A text up to its first zero.
pub(crate) fn terminated(text: &Text) -> Text {
    text.as_bytes().split(|byte| *byte == 0).next().unwrap_or_default().into()
}

/// Whether the action's player byte is a slot, in the saves before the late Definitive Edition.
fn names_a_slot(action: &Action) -> bool {
    matches!(action, Action::Order(_) | Action::Move(_) | Action::Waypoint(_))
}

fn role_in_slot(kind: SlotKind) -> Option<Role> {
    match kind {
        SlotKind::PERSON => Some(Role::Player),
        SlotKind::COMPUTER => Some(Role::Computer),
        SlotKind::SPECTATOR => Some(Role::Observer),
        _ => None,
    }
}

fn role_in_record(kind: RecordKind) -> Option<Role> {
    match kind {
        RecordKind::PERSON => Some(Role::Player),
        RecordKind::COMPUTER => Some(Role::Computer),
        RecordKind::SPECTATOR => Some(Role::Observer),
        _ => None,
    }
}

impl Snapshot {
    /// Everyone who took part, in the order of the lobby.
    pub(crate) fn seats(&self) -> Vec<Seat> {
        let seats = if self.save.is_definitive() { self.block_seats() } else { self.entry_seats() };
        seats.unwrap_or_else(|| self.record_seats())
    }

    /// A slot's number, unless it is that of no record.
    fn number(&self, stored: i32) -> Option<PlayerId> {
        let players = self.records.as_ref().map_or(SLOTS, |records| records.len() - 1);
        let number = u8::try_from(stored).ok()?;
        (1..=players).contains(&number.into()).then_some(PlayerId(number))
    }

    fn record_name(&self, number: Option<PlayerId>) -> Option<Text> {
        Some(terminated(self.record(number?)?.name()))
    }

    fn block_seats(&self) -> Option<Vec<Seat>> {
        let mut seats = Vec::new();
        for (id, slot) in SlotId::all().zip(&self.slots.as_ref()?.value.all) {
            let Some(role) = role_in_slot(slot.kind) else { continue };
            let number = self.number(slot.number);
            let name = if role == Role::Computer || !self.save.has_names_in_slots() {
                self.record_name(number)
            } else {
                Some(terminated(&slot.name.text))
            };
            let civilisation = Some(slot.civilisation);
            let team = Some(slot.team);
            seats.push(Seat { slot: Some(id), number, role: Some(role), name, civilisation, team });
        }
        Some(seats)
    }

    fn entry_seats(&self) -> Option<Vec<Seat>> {
        let [_, entries @ ..] = &self.settings.as_ref()?.value.entries;
        let seats = SlotId::all().zip(entries).filter_map(|(id, entry)| {
            Some(Seat {
                slot: Some(id),
                number: self.number(entry.number),
                role: Some(role_in_slot(entry.kind)?),
                name: Some(terminated(&entry.name)),
                civilisation: None,
                team: None,
            })
        });
        Some(seats.collect())
    }

    /// What is known without the slots.
    fn record_seats(&self) -> Vec<Seat> {
        let records = (1..).zip(self.records.iter().flatten().skip(1));
        let seats = records.map(|(number, record)| Seat {
            // Slot and number are equal in every sample of the Definitive Edition.
            slot: self.save.is_definitive().then_some(SlotId(number)),
            number: Some(PlayerId(number)),
            role: role_in_record(record.head.kind),
            name: Some(terminated(record.name())),
            civilisation: None,
            team: None,
        });
        seats.collect()
    }
}

/// Turns the player byte of an action into a player's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seating {
    /// The number in each slot, or `None` if the byte is a number in all actions.
    by_slot: Option<[Option<PlayerId>; SLOTS]>,
    only_computer: Option<PlayerId>,
}

impl Seating {
    /// That of the late Definitive Edition, which needs no seats.
    const LATE: Self = Self { by_slot: None, only_computer: None };

    /// The seating, if it can be had without inflating the whole header, which takes longer than
    /// reading all actions. `front` is the file up to its body.
    ///
    /// The Definitive Edition has its slots at the header's start. Earlier editions have them near
    /// its end, after the map and all objects.
    pub(crate) fn at_hand(header: &Header, front: &[u8], version: SaveVersion) -> Option<Self> {
        if version >= SaveVersion::V37 {
            return Some(Self::LATE);
        }
        if !header.save().is_definitive() {
            return None;
        }
        let start = Snapshot::read_to_slots(&header.inflate_start(front), header.save());
        Some(Self::new(&start.block_seats()?, version))
    }

    pub(crate) fn new(seats: &[Seat], version: SaveVersion) -> Self {
        if version >= SaveVersion::V37 {
            return Self::LATE;
        }
        let mut by_slot = [None; SLOTS];
        for (slot, number) in SlotId::all().zip(&mut by_slot) {
            *number = match seats.iter().find(|seat| seat.slot == Some(slot)) {
                Some(seat) => seat.number,
                None if seats.is_empty() && version >= SaveVersion::V12_97 => {
                    Some(PlayerId(slot.0))
                }
                None => None,
            };
        }
        let mut computers = seats.iter().filter(|seat| seat.role == Some(Role::Computer));
        let only_computer = match (computers.next(), computers.next()) {
            (Some(computer), None) => computer.number,
            _ => None,
        };
        Self { by_slot: Some(by_slot), only_computer }
    }

    /// The number of the player whose action it is.
    #[inline]
    pub(crate) fn player(&self, action: &Action) -> Option<PlayerId> {
        let stored = action.player()?;
        match (action, &self.by_slot) {
            (Action::Order(_), Some(_)) if stored.0 == 0 => self.only_computer,
            (_, Some(by_slot)) if names_a_slot(action) => *SlotId(stored.0).of(by_slot)?,
            _ => Some(stored),
        }
    }

    /// Refuses an action that is said to be of another player than its fields tell.
    pub(crate) fn check(&self, timed: &Timed<Action>) -> Result<()> {
        match timed.player.zip(timed.action.player()) {
            Some((stated, stored))
                if stated != stored && self.player(&timed.action) != Some(stated) =>
            {
                Err(other_player(stated, stored))
            }
            _ => Ok(()),
        }
    }
}

/// The error for an action that is said to be of another player than its fields name.
pub(crate) fn other_player(stated: PlayerId, stored: PlayerId) -> Error {
    let message = format!("{stated} differs from the player in the action's fields, {stored}");
    let mistake = Error::unrepresentable(message).in_field("player");
    mistake.with_advice("change both, or leave this one out")
}
