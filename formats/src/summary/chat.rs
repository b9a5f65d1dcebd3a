//! Gathers what people typed.

use std::time::Duration;

use actionwire_schema::Text;

use super::model::{Audience, ChatLine, Match};
use crate::replay::ProblemList;
use crate::replay::bounds::{Capped, LONGEST_LINE, MOST_CHAT_LINES, clipped};
use crate::timed::{PlayerId, Time};

pub(crate) struct Chat {
    lines: Capped<ChatLine>,
    problems: ProblemList,
}

impl Chat {
    pub(crate) fn new() -> Self {
        let lines = Capped::new("lines of chat", MOST_CHAT_LINES);
        Self { lines, problems: ProblemList::default() }
    }

    /// Adds a line whose sender is known by number.
    pub(crate) fn say(
        &mut self,
        time: Time,
        duration: Duration,
        player: PlayerId,
        audience: Option<Audience>,
        text: Text,
    ) {
        self.push(ChatLine {
            time,
            duration,
            player: Some(player),
            sender_index: None,
            audience,
            text,
            stored_text: None,
        });
    }

    pub(crate) fn push(&mut self, mut line: ChatLine) {
        for text in std::iter::once(&mut line.text).chain(&mut line.stored_text) {
            *text = clipped(text, LONGEST_LINE, &mut self.problems);
        }
        self.lines.push(line);
    }

    pub(crate) fn finish(self, game: &mut Match) {
        game.problems.add_all(&*self.problems);
        game.chat = self.lines.finish(&mut game.problems);
        for line in game.chat.iter_mut().filter(|line| line.sender_index.is_none()) {
            line.sender_index = game.players.iter().position(|player| player.id == line.player);
        }
    }
}
