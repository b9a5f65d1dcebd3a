//! Charts with a curve for each player, all on one time line.

use std::time::Duration;

use super::clock_text;
use super::people::{self, Person};
use crate::summary::{Match, Player, Sample};

/// The labels of so many spans fit side by side on a phone.
const MOST_SPANS: u64 = 6;
/// The minutes from one tick to the next, in a match of up to three hours.
const TICK_MINUTES: [u64; 6] = [1, 2, 5, 10, 15, 30];
const MINUTES_IN_AN_HOUR: u64 = 60;
/// A chart has at most so many level lines above its base.
const MOST_LEVELS: u64 = 6;

/// The time line that all charts share.
#[derive(Clone, Copy)]
pub(super) struct TimeLine {
    end: Duration,
}

/// A line across a chart, at a time or at a value.
pub(super) struct Tick {
    /// From the left, or from the top.
    pub(super) percent: String,
    pub(super) label: String,
}

pub(super) struct Chart {
    pub(super) title: &'static str,
    pub(super) peak: u32,
    /// The value at the upper edge.
    pub(super) top: u64,
    pub(super) levels: Vec<Tick>,
    pub(super) curves: Vec<Curve>,
}

pub(super) struct Curve {
    pub(super) player: Person,
    /// Each is a percentage of the time line, and how far the value is below the top.
    pub(super) points: String,
}

/// A player's values over time.
type Series = Vec<(Duration, u32)>;

/// Those charts for which the match has values.
pub(super) fn all(game: &Match, time_line: TimeLine) -> Vec<Chart> {
    let chart = |title, series: &dyn Fn(&Player) -> Series| {
        let all = people::seats(game).map(|(person, player)| (person, series(player)));
        Chart::of(title, all.filter(|(_, series)| !series.is_empty()).collect(), time_line)
    };
    let charts = [
        chart("Workers", &|player| sampled(player, |sample| sample.workers)),
        chart("Army value", &|player| sampled(player, |sample| sample.army)),
        chart("Actions per minute", &|player| activity(player, game)),
    ];
    charts.into_iter().flatten().collect()
}

fn sampled(player: &Player, value: fn(&Sample) -> Option<u32>) -> Series {
    let samples = player.economy.iter().flatten();
    samples.filter_map(|sample| Some((sample.duration, value(sample)?))).collect()
}

/// A minute that was played only in part would look like a collapse, so only whole ones are drawn.
fn activity(player: &Player, game: &Match) -> Series {
    let period = game.period();
    let mut series = Vec::new();
    for (index, &count) in (0..).zip(&player.activity) {
        let start = period * index;
        if start >= game.started && start + period <= game.length {
            series.push((start + period / 2, count));
        }
    }
    series
}

impl TimeLine {
    pub(super) fn of(game: &Match) -> Self {
        Self { end: game.length.max(Duration::from_secs(1)) }
    }

    fn percent(self, time: Duration) -> String {
        format!("{:.2}", (100.0 * time.div_duration_f64(self.end)).min(100.0))
    }

    /// They lie on whole minutes, a round number of them apart.
    pub(super) fn ticks(self) -> Vec<Tick> {
        let minutes = self.end.as_secs() / 60;
        let shortest = minutes.div_ceil(MOST_SPANS);
        let round = TICK_MINUTES.into_iter().find(|span| *span >= shortest);
        let span = round.unwrap_or_else(|| shortest.next_multiple_of(MINUTES_IN_AN_HOUR));
        let times = (0..=minutes / span).map(|tick| Duration::from_mins(tick * span));
        times.map(|time| Tick { percent: self.percent(time), label: clock_text(time) }).collect()
    }
}

/// The least of 1, 2, 5, 10, 20 and so on with which the level lines reach the peak.
fn level_step(peak: u64) -> u64 {
    let powers = (0..=u32::MAX.ilog10()).map(|exponent| 10_u64.pow(exponent));
    let mut steps = powers.flat_map(|power| [power, 2 * power, 5 * power]);
    steps.find(|step| step * MOST_LEVELS >= peak).unwrap_or(peak)
}

fn share_in_percent(part: u64, whole: u64) -> String {
    let tenths = 1000 * part / whole;
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl Chart {
    /// `None` if there is no value above 0.
    fn of(title: &'static str, all: Vec<(Person, Series)>, time_line: TimeLine) -> Option<Self> {
        let values = all.iter().flat_map(|(_, series)| series).map(|(_, value)| *value);
        let peak = values.max().filter(|peak| *peak > 0)?;
        let step = level_step(peak.into());
        let count = u64::from(peak).div_ceil(step);
        let top = count * step;
        let levels = (0..=count).map(|level| Tick {
            percent: share_in_percent(count - level, count),
            label: (level * step).to_string(),
        });

        let point = |&(time, value): &(Duration, u32)| {
            format!("{},{}", time_line.percent(time), top - u64::from(value))
        };
        let curve = |(player, series): (Person, Series)| {
            let mut points: Vec<_> = series.iter().map(point).collect();
            // A lone point shows only as a line to itself.
            if let [only] = &points[..] {
                points.push(only.clone());
            }
            Curve { player, points: points.join(" ") }
        };
        let curves = all.into_iter().map(curve).collect();
        Some(Self { title, peak, top, levels: levels.collect(), curves })
    }
}
