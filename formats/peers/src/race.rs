//! Timing, and the figures made from it.

use std::fmt;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use actionwire_formats::{Game, ReadReplay};

const LEAST_ROUNDS: usize = 21;
const LEAST_TIME: Duration = Duration::from_millis(150);
const LEAST_LONG_TIME: Duration = Duration::from_secs(3);

/// A replay in memory.
pub struct Sample {
    pub name: String,
    pub file: Vec<u8>,
}

pub fn samples(corpus: &Path, game: Game) -> Vec<Sample> {
    let entries = std::fs::read_dir(corpus.join(game.name())).into_iter().flatten().flatten();
    let mut samples: Vec<_> = entries
        .filter_map(|entry| {
            let name = entry.file_name();
            let file = std::fs::read(entry.path()).ok()?;
            let name = name.to_string_lossy().into_owned();
            (Game::detect(&file).ok()? == game).then_some(Sample { name, file })
        })
        .collect();
    samples.sort_by(|left, right| left.name.cmp(&right.name));
    samples
}

/// Runs the contenders in turn, round after round, and gives each one's best time in seconds:
/// whatever else the machine does can only add to it.
pub fn race<const N: usize>(contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    race_for(LEAST_TIME, contenders)
}

/// A [`race`] for a figure that no mean over many files steadies.
pub fn long_race<const N: usize>(contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    race_for(LEAST_LONG_TIME, contenders)
}

fn race_for<const N: usize>(least: Duration, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let start = Instant::now();
    let mut rounds = 0;
    let mut best = [Duration::MAX; N];
    while rounds < LEAST_ROUNDS || start.elapsed() < least {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let lap = Instant::now();
            contender();
            *best = lap.elapsed().min(*best);
        }
        rounds += 1;
    }
    best.map(|lap| lap.as_secs_f64())
}

/// Keeps the optimiser from skipping the work that made `value`.
#[inline]
pub fn consume<T>(value: T) {
    black_box(&value);
}

pub fn open<R: ReadReplay>(file: &[u8]) -> R {
    R::from_bytes(file).expect("actionwire opens every sample")
}

pub fn decode_all(replay: &impl ReadReplay) {
    replay.actions().for_each(consume);
}

/// The samples that the peer opens and reads as we do. The others are counted or named.
pub fn comparable<'a, T: PartialEq>(
    samples: &'a [Sample],
    title: &str,
    theirs: impl Fn(&[u8]) -> Option<T>,
    ours: impl Fn(&[u8]) -> T,
) -> Vec<&'a Sample> {
    // The peers panic on files that they do not know.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let read = |sample: &'a Sample| {
        Some((sample, panic::catch_unwind(AssertUnwindSafe(|| theirs(&sample.file))).ok()??))
    };
    let opened: Vec<_> = samples.iter().filter_map(read).collect();
    panic::set_hook(hook);
    let (same, differing): (Vec<_>, Vec<_>) =
        opened.iter().partition(|(sample, actions)| *actions == ours(&sample.file));
    let all = samples.len();
    let opened = opened.len();
    let agreed = same.len();
    println!("\n{title}: it opens {opened} of {all} files, and sees the same actions in {agreed}");
    for (sample, _) in &differing {
        println!("  left out, because the actions differ: {}", sample.name);
    }
    assert!(differing.len() * 5 <= opened, "the two sides disagree on too many files");
    same.into_iter().map(|(sample, _)| *sample).collect()
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The figure only informs.
    None,
}

/// A ratio of two contenders' times: its geometric mean over the files.
pub struct Figure {
    name: &'static str,
    ratio: f64,
    target: Target,
}

impl Figure {
    pub fn new<T>(name: &'static str, target: Target, races: &[T], ratio: fn(&T) -> f64) -> Self {
        let logarithms: f64 = races.iter().map(|times| ratio(times).ln()).sum();
        Self { name, target, ratio: (logarithms / races.len() as f64).exp() }
    }

    /// With no files the ratio is NaN, which meets no target.
    pub fn is_missed(&self) -> bool {
        !match self.target {
            Target::AtLeast(least) => self.ratio >= least,
            Target::AtMost(most) => self.ratio <= most,
            Target::None => true,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:44}{:7.2}", self.name, self.ratio)?;
        let verdict = if self.is_missed() { "MISSED" } else { "met" };
        match self.target {
            Target::AtLeast(least) => write!(f, "  at least {least}: {verdict}"),
            Target::AtMost(most) => write!(f, "  at most {most}: {verdict}"),
            Target::None => Ok(()),
        }
    }
}

pub fn report(suites: impl IntoIterator<Item = Vec<Figure>>) -> ExitCode {
    let mut figures = 0;
    let mut missed = 0;
    for suite in suites {
        for figure in suite {
            println!("  {figure}");
            figures += 1;
            missed += usize::from(figure.is_missed());
        }
    }
    println!("\n{figures} figures, {missed} of them short of their targets");
    ExitCode::from(u8::from(missed > 0 || figures == 0))
}
