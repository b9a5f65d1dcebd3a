//! When each age was ordered and reached.

use std::collections::HashMap;
use std::time::Duration;

use super::lobby::Lobby;
use crate::aoe2::{PostGame, TypeId};
use crate::summary::{Age, Match};
use crate::{PlayerId, Result};

/// The technologies that are ages, in their order.
const AGES: [(TypeId, &str); 3] =
    [(TypeId(101), "Feudal Age"), (TypeId(102), "Castle Age"), (TypeId(103), "Imperial Age")];

#[derive(Default)]
pub(super) struct Ages(HashMap<PlayerId, [Option<Age>; AGES.len()]>);

impl Ages {
    pub(super) fn research(&mut self, player: PlayerId, technology: TypeId, now: Duration) {
        for ((id, name), age) in AGES.into_iter().zip(self.0.entry(player).or_default()) {
            if id == technology && age.is_none_or(|age| age.reached.is_none()) {
                *age = Some(Age { name, ordered: now, reached: None });
            }
        }
    }

    /// In the Definitive Edition every notice tells of an advance, in whatever language. It is to
    /// the lowest age that the player has ordered and that is above all they have reached.
    pub(super) fn notice(&mut self, player: PlayerId, now: Duration) {
        let from_the_top = self.0.entry(player).or_default().iter_mut().flatten().rev();
        if let Some(age) = from_the_top.take_while(|age| age.reached.is_none()).last() {
            age.reached = Some(now);
        }
    }

    /// UserPatch's summary has the times for each slot.
    pub(super) fn post_game(&mut self, post_game: &PostGame, lobby: &Lobby) -> Result<()> {
        let results = post_game.decode_results()?.by_slot;
        for seat in &lobby.seats {
            let result = seat.slot.and_then(|slot| slot.of(&results));
            let Some((number, result)) = seat.number.zip(result) else { continue };
            for (age, seconds) in
                self.0.entry(number).or_default().iter_mut().zip(result.age_seconds)
            {
                if let (Some(age), Ok(seconds @ 1..)) = (age, u64::try_from(seconds)) {
                    age.reached.get_or_insert(Duration::from_secs(seconds));
                }
            }
        }
        Ok(())
    }

    pub(super) fn finish(self, game: &mut Match) {
        // UserPatch counts whole seconds, and agrees with the length within one.
        let latest = game.length + Duration::from_secs(1);
        for player in &mut game.players {
            let ages = player.id.and_then(|id| self.0.get(&id)).into_iter().flatten().flatten();
            let possible =
                |age: &Age| Age { reached: age.reached.filter(|at| *at <= latest), ..*age };
            player.ages = ages.map(possible).collect();
        }
    }
}
