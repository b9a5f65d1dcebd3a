//! The clock that the game shows: the increments outside pauses, at the lobby's speed.

use std::time::Duration;

use super::GameRecord;
use super::frames::Walker;
use crate::replay::Pace;
use crate::warcraft3::{Action, GameSpeed};
use crate::{Clock, Result, Time};

/// The bits of the settings' flags that hold the speed.
const SPEED_BITS: u8 = 0b11;

/// The clock of a game that has not been paused yet.
pub(crate) fn start(game: Option<&GameRecord>) -> Clock {
    let settings = game.and_then(|game| game.settings().ok());
    let speed = settings.map(|settings| GameSpeed(settings.flags.to_le_bytes()[0] & SPEED_BITS));
    let pace = match speed {
        Some(GameSpeed::SLOW) => Pace { milliseconds: 3, units: 5 },
        Some(GameSpeed::NORMAL) => Pace { milliseconds: 4, units: 5 },
        _ => Pace::MILLISECONDS,
    };
    Clock::new(Duration::ZERO, pace)
}

/// Lets an action stop or start the clock. Its slot's increment has passed by then.
pub(crate) fn follow(clock: &mut Clock, time: Time, action: &Action) {
    match action {
        Action::Pause(_) => clock.pause(time),
        Action::Resume(_) => clock.resume(time),
        _ => {}
    }
}

/// A clock that knows every pause, and the time of the last slot.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub(crate) clock: Clock,
    pub(crate) end: Time,
    /// Whether the stream was sound to its end.
    pub(crate) is_whole: bool,
}

impl Timeline {
    pub(crate) fn of(game: Option<&GameRecord>, mut walker: Walker) -> Self {
        let mut clock = start(game);
        let mut follow_all = || -> Result<()> {
            while walker.next_raw_record().transpose()?.is_some() {
                while walker.next_block().transpose()?.is_some() {
                    while let Some(timed) = walker.next_action() {
                        follow(&mut clock, timed.time, &timed.action);
                    }
                }
            }
            Ok(())
        };
        let is_whole = follow_all().is_ok();
        Self { clock, end: walker.time(), is_whole }
    }
}
