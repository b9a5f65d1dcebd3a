//! The match, from the lobby and one pass through the operations.

pub(super) mod chat;
pub(super) mod data_set;
pub(super) mod lobby;
pub(super) mod names;
pub(super) mod result;

mod ages;
mod builds;
mod code_page;
mod identity;
mod map;
mod owners;
mod repeats;
mod teams;

use std::time::Duration;

use self::ages::Ages;
use self::builds::Builds;
use self::chat::Heard;
use self::lobby::Lobby;
use self::repeats::Repeats;
use self::result::Standing;
use super::container::post_game_block;
use super::container::seats::SlotId;
use super::{Action, Operation, PostGame, SaveVersion};
use crate::summary::{Activity, Chat, ChatLine, Match};
use crate::{Result, Text, Time};

/// What the operations have shown so far.
struct Summarizer<'a> {
    lobby: &'a Lobby,
    time: Time,
    activity: Activity,
    ages: Ages,
    builds: Builds,
    chat: Chat,
    repeats: Repeats,
    standing: Standing<'a>,
    post_game: Option<PostGame>,
}

/// Adds to a match what its operations tell.
pub(super) fn fill(
    game: &mut Match,
    lobby: &Lobby,
    operations: impl Iterator<Item = Result<Operation>>,
) {
    let mut summarizer = Summarizer {
        lobby,
        time: Time(0),
        activity: Activity::new(),
        ages: Ages::default(),
        builds: Builds::new(lobby.version),
        chat: Chat::new(),
        repeats: Repeats::default(),
        standing: Standing::new(lobby),
        post_game: None,
    };
    for operation in operations {
        match operation {
            Ok(Operation::Sync(increment_ms)) => summarizer.time.0 += u64::from(increment_ms),
            Ok(Operation::Chat(line)) => match chat::rating(&line.text, lobby) {
                Some((place, rating)) => rate(game, place, rating),
                None => summarizer.hear(&line.text),
            },
            Ok(Operation::PostGame(block)) => rate_by_leaderboard(game, lobby, &block),
            Ok(Operation::Action(command)) => {
                game.problems.see(&command.action);
                summarizer.see(command.action, game);
            }
            Ok(Operation::Undecoded(skipped)) => game.problems.add_all(&skipped.cause),
            Ok(_) => {}
            Err(damage) => game.set_damage(Some(damage)),
        }
    }
    if let Err(problem) = summarizer.finish(game) {
        game.problems.add(problem);
    }
}

fn rate(game: &mut Match, place: usize, rating: i32) {
    if let Some(player) = game.players.get_mut(place) {
        player.rating = identity::real_rating(rating);
    }
}

fn rate_by_leaderboard(game: &mut Match, lobby: &Lobby, block: &[u8]) {
    for (index, rating) in post_game_block::ratings(block).unwrap_or_default() {
        let slot = usize::try_from(index).ok().and_then(|index| SlotId::all().nth(index));
        if let Some(place) = slot.and_then(|slot| lobby.place_of(slot)) {
            rate(game, place, rating);
        }
    }
}

impl Summarizer<'_> {
    fn now(&self) -> Duration {
        self.lobby.clock.at(self.time)
    }

    fn hear(&mut self, stored: &Text) {
        let Some(Heard { place, typed, audience, .. }) = chat::read(stored, self.lobby) else {
            return;
        };
        let player = self.lobby.seats[place].number;
        let duration = self.now();
        match (typed, player) {
            (Some(typed), _) => {
                let (text, stored_text) = self.lobby.code_page.decode_keeping(typed);
                self.chat.push(ChatLine {
                    time: self.time,
                    duration,
                    player,
                    sender_index: Some(place),
                    audience,
                    text,
                    stored_text,
                });
            }
            (None, Some(player)) if self.lobby.version >= SaveVersion::V12_97 => {
                self.ages.notice(player, duration);
            }
            (None, _) => {}
        }
    }

    fn see(&mut self, action: Action, game: &mut Match) {
        let player = self.lobby.seating.player(&action);
        let now = self.now();
        self.standing.see(&action);
        if let Action::Resign(resign) = &action {
            for (player, seat) in game.players.iter_mut().zip(&self.lobby.seats) {
                if result::is_resigned_by(resign, seat) {
                    player.left.get_or_insert(now);
                }
            }
        }
        if let (Action::Research(research), Some(player)) = (&action, player) {
            if self.repeats.is_repeat(player, research.technology, now) {
                self.activity.count(player, now);
                return;
            }
            self.ages.research(player, research.technology, now);
        }
        self.builds.see(&action, player, now);
        match (action, player) {
            (Action::PostGame(post_game), _) => self.post_game = Some(post_game),
            (Action::Resign(_), Some(player)) if self.standing.has_left(player) => {
                self.activity.leave(player, now);
            }
            (Action::Resign(_), _) | (_, None) => {}
            (_, Some(player)) => self.activity.count(player, now),
        }
    }

    fn finish(mut self, game: &mut Match) -> Result<()> {
        game.length = self.now();
        self.activity.finish(game, game.started);
        self.chat.finish(game);
        self.builds.finish(game, self.lobby);
        if let Some(post_game) = &self.post_game {
            self.ages.post_game(post_game, self.lobby)?;
        }
        if self.lobby.data_set.has_usual_ids() {
            self.ages.finish(game);
        }
        self.standing.finish(game, self.post_game.as_ref())
    }
}
