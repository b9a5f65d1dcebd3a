//! A match that is long enough to fill a page.

use actionwire_formats::starcraft2::{Cmd, GameUserLeave};

use super::tracker::{born, figures, researched, started};
use super::{Game, LATE, LOST, WON};
use crate::made_up::{LOSER, WINNER};

const LOOPS_IN_A_MINUTE: u32 = 1344;
const LOOPS_BETWEEN_FIGURES: usize = 160;
const MINUTES: usize = 10;

/// A number for the start of each minute, and for the end.
type Course = [u32; MINUTES + 1];

/// What one side does. Its steps are each a second and a code.
struct Plan {
    hall: &'static str,
    buildings: &'static [(u32, &'static str)],
    units: &'static [(u32, &'static str)],
    research: (u32, &'static str),
    workers: Course,
    army_supply: Course,
    actions: Course,
}

const PROTOSS: Plan = Plan {
    hall: "Nexus",
    buildings: &[
        (18, "Pylon"),
        (39, "Gateway"),
        (47, "Assimilator"),
        (84, "Nexus"),
        (95, "CyberneticsCore"),
        (150, "Stargate"),
    ],
    units: &[(12, "Probe"), (161, "Adept"), (232, "Oracle")],
    research: (236, "WarpGateResearch"),
    workers: [12, 17, 21, 28, 37, 46, 55, 62, 66, 66, 65],
    army_supply: [0, 0, 0, 2, 7, 14, 28, 52, 84, 62, 74],
    actions: [96, 132, 150, 171, 188, 183, 204, 226, 271, 238, 238],
};

const ZERG: Plan = Plan {
    hall: "Hatchery",
    buildings: &[(50, "Hatchery"), (68, "Extractor"), (74, "SpawningPool"), (215, "RoachWarren")],
    units: &[(12, "Drone"), (31, "Overlord"), (141, "Zergling"), (158, "Queen"), (275, "Roach")],
    research: (219, "zerglingmovementspeed"),
    workers: [12, 16, 20, 29, 42, 36, 51, 64, 70, 52, 31],
    army_supply: [0, 0, 0, 6, 9, 19, 34, 48, 78, 26, 6],
    actions: [120, 148, 139, 196, 243, 219, 232, 251, 288, 197, 197],
};

fn loops(second: u32) -> u32 {
    second * LOOPS_IN_A_MINUTE / 60
}

/// The number at a time, on a straight line between those of the minutes around it.
fn between(course: &Course, time: u32) -> i64 {
    let minute = (time / LOOPS_IN_A_MINUTE) as usize;
    let past = time % LOOPS_IN_A_MINUTE;
    let weighed = course[minute] * (LOOPS_IN_A_MINUTE - past) + course[minute + 1] * past;
    (weighed / LOOPS_IN_A_MINUTE).into()
}

impl Game {
    /// Ten minutes in which an Oracle kills some Drones, and the Zerg loses the first great fight.
    pub fn story() -> Self {
        let mut game = Self::empty(LATE);
        game.loops = loops(600);
        game.join(WINNER, 0, WON).join(LOSER, 1, LOST);
        game.lobby.slots[0].race_pref = Some(2);
        game.lobby.slots[1].race_pref = Some(1);
        game.metadata(r#"{"PlayerID": 1, "MMR": 4310}, {"PlayerID": 2, "MMR": 4275}"#);
        game.follow(0, &PROTOSS);
        game.follow(1, &ZERG);
        game.say(loops(4), 0, "gl hf").say(loops(7), 1, "you too").say(loops(597), 1, "gg");
        game.act(loops(600), 1, GameUserLeave::default());
        game
    }

    fn follow(&mut self, user: u8, plan: &Plan) {
        let side = i64::from(user) + 1;
        let tag = |second: u32| i64::from(second) * 2 + side;
        self.track(0, born(side, tag(0), plan.hall, 0));
        for &(second, code) in plan.buildings {
            self.track(loops(second), started(side, tag(second), code, 0));
        }
        for &(second, code) in plan.units {
            self.track(loops(second), born(side, tag(second), code, 0));
        }
        self.track(loops(plan.research.0), researched(side, plan.research.1));
        for time in (1..self.loops).step_by(LOOPS_BETWEEN_FIGURES) {
            let (workers, army) = (between(&plan.workers, time), between(&plan.army_supply, time));
            self.track(time, figures(side, workers, 2 * army));
        }
        for (minute, &actions) in (0..).zip(&plan.actions[..MINUTES]) {
            for action in 0..actions {
                let time = LOOPS_IN_A_MINUTE * minute + LOOPS_IN_A_MINUTE * action / actions;
                self.act(time, user, Cmd::default().with_sequence(1));
            }
        }
    }
}
