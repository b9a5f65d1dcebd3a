//! The peak memory and the time of `unpack` and `pack`, on each game's largest stream and on ten
//! times that. Each job is a process of its own, and its peak is the one that Linux reports.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use actionwire_formats::prelude::*;
use actionwire_formats::{AnyReplay, Limits, Rewritten, aoe2, warcraft3};

use crate::race::{Figure, Sample, Target, consume};

const TIMES: usize = 10;
const MEGABYTE: f64 = 1e6;

/// The replay with its game played `TIMES` times over.
fn lengthened(replay: &AnyReplay) -> Vec<u8> {
    fn repeat<T: Clone>(items: &mut Vec<T>, is_play: impl Fn(&T) -> bool) {
        let play: Vec<_> = items.iter().filter(|item| is_play(item)).cloned().collect();
        let end = items.iter().rposition(is_play).map_or(0, |last| last + 1);
        items.splice(end..end, play.iter().cycle().take(play.len() * (TIMES - 1)).cloned());
    }
    let file = match replay {
        AnyReplay::Warcraft3(replay) => {
            use warcraft3::Record::{Checksum, TimeSlot};
            let mut document = replay.edit();
            repeat(&mut document.records, |record| matches!(record, TimeSlot(_) | Checksum(_)));
            document.to_bytes()
        }
        AnyReplay::Starcraft2(replay) => {
            let mut document = replay.edit();
            let count = document.events.len();
            let end = document.events.last().map_or(0, |last| last.time.0);
            repeat(&mut document.events, |_| true);
            // Exact repeats, which no game has, are the worst case of bzip2's sorting. So each
            // time over, other events come a loop later.
            for (game, events) in (0..).zip(document.events.chunks_mut(count)) {
                for (index, event) in (0..).zip(events) {
                    event.time.0 += game * (end + count as u64) + index * game / TIMES as u64;
                }
            }
            document.to_bytes()
        }
        AnyReplay::Aoe2(replay) => {
            let mut document = replay.edit();
            repeat(&mut document.operations, |operation| {
                !matches!(operation, aoe2::Operation::PostGame(_))
            });
            document.to_bytes()
        }
        _ => unreachable!("there are three games"),
    };
    file.expect("a longer game can be saved")
}

fn pack(document: &Path) -> actionwire_formats::Result<Vec<u8>> {
    let mut limits = Limits::default();
    limits.file_size = usize::MAX;
    Ok(Rewritten::from_document(File::open(document)?, limits)?.file)
}

/// Does one job, and prints its seconds and its peak in bytes. It writes nothing, since the time of
/// a disk varies by more than the target allows.
pub fn job(name: &str, input: &Path) -> actionwire_formats::Result<()> {
    let start = Instant::now();
    if name == "unpack" {
        AnyReplay::open(input)?.unpack(io::sink())?;
    } else {
        consume(pack(input)?);
    }
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let kibibytes: u64 = peak.and_then(|peak| peak.trim().parse().ok()).expect("Linux reports it");
    println!("{seconds} {}", kibibytes * 1024);
    Ok(())
}

/// The best of three times, and the highest peak.
fn measure(name: &str, input: &Path) -> [f64; 2] {
    let run = |_| {
        let program = std::env::current_exe().expect("it is running");
        let done = Command::new(program).args(["--job", name]).arg(input).output();
        let text = String::from_utf8(done.expect("it starts").stdout).expect("it prints numbers");
        let numbers: Vec<f64> = text.split_whitespace().flat_map(str::parse).collect();
        <[f64; 2]>::try_from(numbers).expect("the job succeeds")
    };
    (0..3)
        .map(run)
        .fold([f64::MAX, 0.0], |[best, highest], [time, peak]| [best.min(time), highest.max(peak)])
}

pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let open = |file: &[u8]| AnyReplay::from_bytes(file).expect("actionwire opens every sample");
    let Some(largest) = samples.iter().max_by_key(|sample| open(&sample.file).stream().len())
    else {
        return Vec::new();
    };
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let [replay, document] = ["replay", "document"].map(|name| folder.path().join(name));
    let files = [largest.file.clone(), lengthened(&open(&largest.file))];
    let [short, long] = files.each_ref().map(|file| {
        fs::write(&replay, file).expect("the folder is ours");
        let text = File::create(&document).expect("the folder is ours");
        open(file).unpack(text).expect("every sample unpacks");
        let jobs = [measure("unpack", &replay), measure("pack", &document)];
        let stream = open(file).stream().to_vec();
        assert!(pack(&document).is_ok_and(|packed| open(&packed).stream() == stream));
        (stream.len() as f64, jobs)
    });
    println!(
        "\n{}, on a stream of {:.1} MB: unpack peaks at {:.0} MB, and pack at {:.0} MB",
        open(&largest.file).game(),
        long.0 / MEGABYTE,
        long.1[0][1] / MEGABYTE,
        long.1[1][1] / MEGABYTE,
    );
    let figure =
        |name, most, value: f64| Figure::new(name, Target::AtMost(most), &[value], |value| *value);
    let peak = |job: usize| long.1[job][1] / (3.0 * long.0 + 30.0 * MEGABYTE);
    let growth = |job: usize| (long.1[job][0] / long.0) / (short.1[job][0] / short.0);
    vec![
        figure("unpack's peak, over 3 streams and 30 MB", 1.0, peak(0)),
        figure("pack's peak, over 3 streams and 30 MB", 1.0, peak(1)),
        figure("unpack's time per byte, long over short", 1.25, growth(0)),
        figure("pack's time per byte, long over short", 1.25, growth(1)),
    ]
}
