//! The match, from the lobby and one pass through the operations.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::Operation;
use super::chat::{self, Line};
use super::lobby::Lobby;
use super::owners::Owners;
use crate::aoe2::{Action, GameCommandKind, ObjectId, PostGame, Resign, SaveVersion, names};
use crate::replay::summary::{Age, ChatLine, Kind, Match, Name, Outcome, Pulses, Role, Step};
use crate::{PlayerId, Result, Time};

/// Each age, and how the notice that it is reached ends in the languages that replays have shown.
const AGES: [(&str, [&str; 2]); 3] = [
    ("Feudal Age", ["advanced to the Feudal Age.", "a la Edad Feudal."]),
    ("Castle Age", ["advanced to the Castle Age.", "a la Edad de los Castillos."]),
    ("Imperial Age", ["advanced to the Imperial Age.", "a la Edad Imperial."]),
];
/// Research that is ordered again within this time is one order.
const REPEAT: Duration = Duration::from_secs(2);
/// The bytes of each slot in UserPatch's results, and the place of its mark for a winner.
pub(super) const RESULT_SIZE: usize = 252;
const WON_AT: usize = 34;

/// Who gave an order, as far as the action itself tells.
enum Giver {
    Player(PlayerId),
    Owner { building: Option<ObjectId>, has_tail: bool },
}

#[derive(Default)]
struct Reader {
    orders: Vec<(Duration, Giver, Name)>,
    owners: Owners,
    /// The player whose view was recorded.
    recorder: Option<PlayerId>,
    notices: Vec<(usize, Duration, &'static str)>,
    /// Each resignation, and whether alliances had been changed by then.
    resignations: Vec<(Resign, bool)>,
    has_diplomacy: bool,
    post_game: Option<PostGame>,
}

pub(super) fn fill(
    game: &mut Match,
    lobby: &Lobby,
    version: SaveVersion,
    operations: impl Iterator<Item = Result<Operation>>,
) {
    game.players = lobby.seats.iter().map(|(_, player)| player.clone()).collect();
    let (mut reader, mut pulses, mut time) = (Reader::default(), Pulses::new(), Time(0));
    for operation in operations {
        let now = Duration::from_millis(time.0);
        match operation {
            Ok(Operation::Sync(increment_ms)) => time.0 += u64::from(increment_ms),
            Ok(Operation::ViewLock(view)) => {
                reader.recorder = view.player.try_into().ok().map(PlayerId);
            }
            Ok(Operation::Chat(own)) => match chat::read(own.text.as_bytes(), &lobby.seats) {
                Some((place, Line::Typed(text))) => {
                    game.chat.push(ChatLine {
                        time,
                        duration: now,
                        player: game.players[place].id,
                        sender_index: Some(place),
                        text,
                    });
                }
                Some((place, Line::Notice(text))) => {
                    let age = AGES
                        .iter()
                        .find(|(_, endings)| endings.iter().any(|own| text.ends_with(own)));
                    reader.notices.extend(age.map(|(name, _)| (place, now, *name)));
                }
                None => {}
            },
            Ok(Operation::Action(command)) => {
                match (command.action.player(), &command.action) {
                    (Some(player), Action::Resign(_)) => pulses.leave(player, now),
                    (Some(player), _) => pulses.count(player, now),
                    (None, _) => {}
                }
                reader.see(command.action, now, version);
            }
            other => game.error = other.err().or(game.error.take()),
        }
    }
    game.length = Duration::from_millis(time.0);
    pulses.finish(game);
    reader.decide(game, lobby);
    reader.build(game);
}

impl Reader {
    fn see(&mut self, action: Action, time: Duration, version: SaveVersion) {
        if version < SaveVersion::V12_97 {
            self.owners.see(&action);
        }
        if let Some(name) = names::of(&action, version) {
            let giver = match (action.player(), &action) {
                (Some(player), _) => Giver::Player(player),
                (_, Action::Queue(own)) => {
                    Giver::Owner { building: Some(own.building), has_tail: !own.tail.is_empty() }
                }
                (_, Action::MultiQueue(own)) => Giver::Owner {
                    building: own.units.first().copied(),
                    has_tail: !own.tail.is_empty(),
                },
                _ => Giver::Owner { building: None, has_tail: false },
            };
            self.orders.push((time, giver, name));
        }
        match action {
            Action::Resign(resign) => self.resignations.push((resign, self.has_diplomacy)),
            Action::GameCommand(own) => {
                self.has_diplomacy |= own.kind == GameCommandKind::DIPLOMACY;
            }
            Action::PostGame(own) => self.post_game = Some(own),
            _ => {}
        }
    }

    fn build(mut self, game: &mut Match) {
        self.owners.settle();
        let humans: BTreeSet<_> = game
            .players
            .iter()
            .filter(|own| own.role == Some(Role::Player))
            .filter_map(|own| own.id)
            .collect();
        // Only the actions that came over the network have a tail.
        let has_tails = self
            .orders
            .iter()
            .any(|(_, giver, _)| matches!(giver, Giver::Owner { has_tail: true, .. }));
        let recorder = self.recorder.filter(|id| has_tails && humans.contains(id));
        let opponent = recorder
            .filter(|_| humans.len() == 2)
            .and_then(|id| humans.iter().find(|own| **own != id))
            .copied();
        let only = humans.first().copied().filter(|_| humans.len() == 1);
        let mut researched = HashMap::new();
        for (time, giver, name) in self.orders {
            let id = match giver {
                Giver::Player(id) => Some(id),
                Giver::Owner { building, has_tail } => only
                    .or(if has_tail { opponent } else { recorder })
                    .or_else(|| self.owners.of(building?)),
            };
            let is_repeat = name.kind == Some(Kind::Upgrade)
                && researched
                    .insert((id, name.code.clone()), time)
                    .is_some_and(|last| time <= last + REPEAT);
            if let Some(player) = id.filter(|_| !is_repeat).and_then(|id| game.player_mut(id)) {
                player.build.push(Step::ordered(time, name));
            }
        }
        for (place, player) in game.players.iter_mut().enumerate() {
            let age = |(name, _): &(&'static str, _)| {
                let ordered = player
                    .build
                    .iter()
                    .rfind(|step| step.name.english.as_deref() == Some(name))?
                    .duration;
                let notice = self
                    .notices
                    .iter()
                    .find(|(own, time, age)| (*own, age) == (place, name) && *time > ordered);
                Some(Age { name, ordered, reached: notice.map(|(_, time, _)| *time) })
            };
            player.ages = AGES.iter().filter_map(age).collect();
        }
        // Those who share a civilisation share its orders.
        for place in 1..game.players.len() {
            let (earlier, [own, ..]) = game.players.split_at_mut(place) else { continue };
            if let Some(first) = earlier.iter().find(|first| own.id.is_some() && first.id == own.id)
            {
                (own.build, own.ages) = (first.build.clone(), first.ages.clone());
            }
        }
    }

    fn decide(&self, game: &mut Match, lobby: &Lobby) -> Option<()> {
        if let Some(summary) = self.post_game.as_ref().filter(|own| own.settings.0[1] == 1) {
            for (player, (slot, _)) in game.players.iter_mut().zip(&lobby.seats) {
                let mark = summary.results.0.get(usize::from(slot - 1) * RESULT_SIZE + WON_AT);
                let mark = mark.filter(|_| player.role != Some(Role::Observer));
                player.result =
                    mark.map(|mark| if *mark == 1 { Outcome::Win } else { Outcome::Loss });
            }
            return Some(());
        }
        let teams: BTreeSet<_> = game.players.iter().filter_map(|player| player.team).collect();
        let numbers: BTreeSet<_> =
            game.players.iter().filter(|own| own.team.is_some()).map(|own| own.id).collect();
        let mut is_in = vec![true; game.players.len()];
        let (winner, resign, has_diplomacy) =
            self.resignations.iter().filter(|_| teams.len() > 1).find_map(
                |(resign, has_diplomacy)| {
                    for (is_in, (slot, player)) in is_in.iter_mut().zip(&lobby.seats) {
                        *is_in &= if resign.slot == 0 {
                            player.id != Some(resign.player)
                        } else {
                            *slot != resign.slot
                        };
                    }
                    Some((game.last_team(|place| is_in[place])?, resign, *has_diplomacy))
                },
            )?;
        // The game may count a civilisation as gone once the first of those who share it has left.
        let is_orphaned = game.players.iter().zip(&is_in).any(|(player, is_left)| {
            let first = game.players.iter().position(|first| first.id == player.id);
            *is_left && player.team == Some(winner) && first.is_some_and(|first| !is_in[first])
        });
        let is_doubtful =
            resign.dropped != 0 || (has_diplomacy && numbers.len() > 2) || is_orphaned;
        (!is_doubtful).then(|| game.crown(winner, true))
    }
}
