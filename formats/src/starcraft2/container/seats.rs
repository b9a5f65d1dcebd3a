//! Joins the lobby's slots, the senders of events and the details' participants.

use crate::PlayerId;
use crate::starcraft2::Build;
use crate::starcraft2::members::{Lobby, Slot};

/// The most players that an event's sender can name.
pub(crate) const MOST_SENDERS: u8 = 16;
const HUMAN: u8 = 2;
const COMPUTER: u8 = 3;

/// A slot that a person or a playing computer has.
pub(crate) struct Seat<'a> {
    pub(crate) slot: &'a Slot,
    /// The slot's place in the lobby.
    pub(crate) index: usize,
    /// The number that its events carry. A computer sends none.
    pub(crate) sender: Option<PlayerId>,
    /// Its place among the participants in the details.
    pub(crate) entry: Option<usize>,
    /// In Archon mode, the place of the earlier seat whose units it shares.
    pub(crate) leader: Option<usize>,
}

impl Seat<'_> {
    pub(crate) fn is_human(&self) -> bool {
        self.slot.control == HUMAN
    }

    pub(crate) fn plays(&self) -> bool {
        self.slot.observe == 0
    }
}

/// `entries` is the number of participants in the details.
pub(crate) fn of(lobby: &Lobby, entries: usize, build: Build) -> Vec<Seat<'_>> {
    let mut seats = Vec::<Seat>::new();
    let mut early_number = 0;
    for (index, slot) in lobby.slots.iter().enumerate() {
        let mut seat = Seat { slot, index, sender: None, entry: None, leader: None };
        // Before events named users, they numbered the slots that play, even empty ones, and the people.
        early_number += u8::from(seat.plays() || seat.is_human());
        if seat.is_human() {
            let is_early = build < Build::B24247;
            seat.sender = if is_early { Some(PlayerId(early_number)) } else { slot.user_id };
        } else if slot.control != COMPUTER || !seat.plays() {
            continue;
        }
        if seat.plays() && slot.tandem_leader_id.is_some() {
            seat.leader = seats.iter().position(|earlier| {
                earlier.plays() && earlier.slot.tandem_leader_id == slot.tandem_leader_id
            });
        }
        seats.push(seat);
    }
    // No replay tells whether a partner has an entry, so their number decides.
    let lists_partners = entries >= seats.iter().filter(|seat| seat.plays()).count();
    let is_listed = |seat: &&mut Seat| seat.plays() && (lists_partners || seat.leader.is_none());
    for (seat, entry) in seats.iter_mut().filter(is_listed).zip(0..entries) {
        seat.entry = Some(entry);
    }
    seats
}
