//! Which match it is, when it was played, and by which accounts.

use crate::aoe2::container::seats::Seat;
use crate::aoe2::container::snapshot::{GameType, Slot, Snapshot};
use crate::summary::{MatchId, Role, Timestamp};

/// The lobby's id. Older editions have none, and an anonymised file has zeros. But every machine
/// starts a match with the same seeds and objects, so those stand in for it.
pub(super) fn match_id(snapshot: &Snapshot) -> Option<MatchId> {
    if let Some(stated) = stated_id(snapshot)
        && stated != [0; 16]
    {
        return Some(MatchId(stated));
    }
    let start = snapshot.world.as_ref()?.value.start;
    let [first_seed, second_seed] = start.seeds;
    Some(MatchId::of_numbers([start.next_object, first_seed, second_seed].map(u64::from)))
}

fn stated_id(snapshot: &Snapshot) -> Option<[u8; 16]> {
    let end = &snapshot.lobby_end.as_ref()?.value;
    match &end.definitive {
        Some(definitive) => Some(definitive.match_id.0),
        None => Some(end.hd.as_ref()?.match_id.0),
    }
}

pub(super) fn played_at(snapshot: &Snapshot) -> Option<Timestamp> {
    Timestamp::of_unix_seconds(snapshot.lobby_start.as_ref()?.value.timestamp.into())
}

/// A person's slot in the lobby block, which late HD and the Definitive Edition have.
fn slot_of<'a>(seat: &Seat, snapshot: &'a Snapshot) -> Option<&'a Slot> {
    if seat.role == Some(Role::Computer) {
        return None;
    }
    seat.slot?.of(&snapshot.slots.as_ref()?.value.all)
}

/// A Steam id in HD, and a profile id in the Definitive Edition.
pub(super) fn account(seat: &Seat, snapshot: &Snapshot) -> Option<String> {
    match slot_of(seat, snapshot)?.account {
        0 => None,
        account => Some(account.to_string()),
    }
}

/// HD's rating for this kind of game. The Definitive Edition's slots only repeat HD's.
pub(super) fn rating(seat: &Seat, snapshot: &Snapshot) -> Option<u32> {
    if snapshot.save.is_definitive() {
        return None;
    }
    let [random_map, death_match] = slot_of(seat, snapshot)?.ratings;
    let is_death_match = snapshot.options.as_ref()?.value.game_type == GameType::DEATH_MATCH;
    real_rating(if is_death_match { death_match } else { random_map }.cast_signed())
}

/// Whoever is not rated has 0, or a negative number.
pub(super) fn real_rating(stored: i32) -> Option<u32> {
    u32::try_from(stored).ok().filter(|rating| *rating > 0)
}
