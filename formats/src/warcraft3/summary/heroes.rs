//! Heroes and their levels, from the clicks on skills.
//!
//! The order for a hero may have failed, and a random hero has none. But a skill can only be clicked
//! for a hero who is there, so the skills tell the heroes. Three things stand between a click and a
//! rank: allies with shared control click for each other, people click faster than the game answers,
//! and a Tome of Retraining takes all ranks back.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use super::builds::Click;
use super::names;
use crate::summary::{Hero, Kind, NameRow, Player, Role, Skill};

const TOME_OF_RETRAINING: &str = "tret";
/// A tome is used within this time after it is bought.
const TOME_USED_WITHIN: Duration = Duration::from_mins(2);
/// To learn a second rank one has to open the menu of skills again, which takes longer than this.
const BURST_WITHIN: Duration = Duration::from_secs(3);

/// A click on a skill.
struct Lesson {
    skill: &'static NameRow,
    time: Duration,
}

/// Clicks on one hero's skills that follow each other closely.
struct Burst {
    /// The owner's place among the players.
    owner: usize,
    hero: &'static NameRow,
    start: Duration,
    end: Duration,
    lessons: Vec<Lesson>,
}

/// What the clicks so far have shown. Players are known by their place, and heroes by their name,
/// since some have several codes.
struct Evidence<'a> {
    players: &'a [Player],
    ordered: HashSet<(usize, &'static str)>,
    /// In the order of their starts.
    bursts: Vec<Burst>,
    /// The place of each hero's last one.
    last_bursts: HashMap<(usize, &'static str), usize>,
    /// When each player bought a tome.
    tomes: Vec<VecDeque<Duration>>,
}

/// Gives each person who plays their heroes. A computer's clicks are not recorded.
pub(super) fn fill(players: &mut [Player], clicks: &[Click]) {
    let mut evidence = Evidence {
        players,
        ordered: HashSet::new(),
        bursts: Vec::new(),
        last_bursts: HashMap::new(),
        tomes: vec![VecDeque::new(); players.len()],
    };
    for click in clicks {
        evidence.see(click);
    }
    let Evidence { bursts, mut tomes, .. } = evidence;

    for person in players.iter_mut().filter(|player| player.role == Some(Role::Player)) {
        person.heroes = Some(Vec::new());
    }
    for burst in bursts {
        let Some(heroes) = &mut players[burst.owner].heroes else { continue };
        let NameRow { english: name, code, .. } = *burst.hero;
        let place = heroes.iter().position(|hero| hero.name == name).unwrap_or(heroes.len());
        if place == heroes.len() {
            heroes.push(Hero { name, code, skills: Vec::new() });
        }
        burst.teach(&mut heroes[place], &mut tomes[burst.owner]);
    }
}

impl Evidence<'_> {
    fn see(&mut self, click: &Click) {
        let clicker = self.players.iter().position(|player| player.id == Some(click.player));
        let Some((clicker, thing)) = clicker.zip(names::row(click.item)) else { return };
        if thing.sort() == Some(Kind::Hero) {
            self.ordered.insert((clicker, thing.english));
        } else if thing.code == TOME_OF_RETRAINING {
            self.tomes[clicker].push_back(click.time);
        } else if let Some(hero) = names::hero_with(thing)
            && let Some(owner) = self.owner(hero, clicker)
        {
            self.add(owner, hero, Lesson { skill: thing, time: click.time });
        }
    }

    /// Whose hero a player has clicked for. `None` if it may be that of several allies.
    fn owner(&self, hero: &NameRow, clicker: usize) -> Option<usize> {
        let team = self.players[clicker].team;
        let race = names::race(hero);
        let may_own = |place: &usize| {
            let player = &self.players[*place];
            let is_in_team = *place == clicker || (team.is_some() && player.team == team);
            is_in_team && (race.is_none() || player.race == race)
        };
        let mut candidates: Vec<_> = (0..self.players.len()).filter(may_own).collect();
        let has_ordered = |place: &usize| self.ordered.contains(&(*place, hero.english));
        if candidates.iter().any(has_ordered) {
            candidates.retain(has_ordered);
        }
        match candidates[..] {
            [] => Some(clicker),
            [only] => Some(only),
            _ => candidates.into_iter().find(|place| *place == clicker),
        }
    }

    fn add(&mut self, owner: usize, hero: &'static NameRow, lesson: Lesson) {
        let time = lesson.time;
        let last = self.last_bursts.get(&(owner, hero.english));
        match last.map(|place| &mut self.bursts[*place]) {
            Some(burst) if time <= burst.end + BURST_WITHIN => {
                burst.end = time;
                burst.lessons.push(lesson);
            }
            _ => {
                self.last_bursts.insert((owner, hero.english), self.bursts.len());
                self.bursts.push(Burst {
                    owner,
                    hero,
                    start: time,
                    end: time,
                    lessons: vec![lesson],
                });
            }
        }
    }
}

impl Burst {
    /// Adds the clicks that count to the hero's skills. `tomes` are the owner's unused ones.
    fn teach(&self, hero: &mut Hero, tomes: &mut VecDeque<Duration>) {
        while tomes.pop_front_if(|bought| *bought + TOME_USED_WITHIN < self.start).is_some() {}
        let at_hand = tomes.partition_point(|bought| *bought <= self.start);

        let mut ranks_in_burst = 1;
        if at_hand > 0 && hero.level() > 0 && self.has_several_skills() {
            tomes.drain(..at_hand);
            // All points are spent anew, and the game allows a further rank at every second level.
            ranks_in_burst = hero.level().div_ceil(2);
            hero.skills.clear();
        }

        let known_before = hero.skills.len();
        for &Lesson { skill, time } in &self.lessons {
            let rank_in = |skills: &[Skill]| {
                skills.iter().filter(|known| known.name == skill.english).count()
            };
            if rank_in(&hero.skills) < names::ranks(skill)
                && rank_in(&hero.skills[known_before..]) < ranks_in_burst
            {
                hero.skills.push(Skill { name: skill.english, code: skill.code, duration: time });
            }
        }
    }

    fn has_several_skills(&self) -> bool {
        self.lessons.windows(2).any(|pair| pair[0].skill.english != pair[1].skill.english)
    }
}
