//! Against ourselves: encoding beside decoding, and JSON beside plain reading.

use std::io::{BufWriter, sink};

use actionwire_formats::tools::{Line, json};
use actionwire_formats::{Format, ReadReplay};

use crate::race::{Figure, Sample, Target, consume, decode_all, open, race};

fn time<F: Format>(file: &[u8]) -> Option<[f64; 4]> {
    let replay: F::Replay = open(file);
    let version = replay.version();
    let stream = replay.stream();
    let actions: Vec<_> = replay.actions().flatten().collect();
    let spans: Vec<_> =
        actions.iter().map(|timed| &stream[timed.offset..][..timed.length]).collect();
    let mut bytes = Vec::new();
    let mut encode = || {
        bytes.clear();
        let mut previous = F::Stamp::default();
        for timed in &actions {
            let stamp = F::stamp(timed.as_ref());
            consume(F::encode_line(Line::new(stamp, &timed.action), previous, &mut bytes, version));
            previous = stamp;
        }
    };
    // What `actionwire dump --json` does between reading the file and writing to its pipe.
    let mut dump = || {
        let mut output = BufWriter::with_capacity(1 << 16, sink());
        for timed in open::<F::Replay>(file).actions().flatten() {
            consume(json::write_line::<F>(
                &mut output,
                F::stamp(timed.as_ref()),
                &timed.action,
                version,
            ));
        }
    };
    (!actions.is_empty()).then(|| {
        race([
            &mut || {
                for span in &spans {
                    consume(F::decode_line(&mut &**span, F::Stamp::default(), version));
                }
            },
            &mut encode,
            &mut || decode_all(&open::<F::Replay>(file)),
            &mut dump,
        ])
    })
}

/// `most_for_json` is how many times as long reading may take if it also writes JSON.
pub fn figures<F: Format>(samples: &[Sample], most_for_json: f64) -> Vec<Figure> {
    let races: Vec<_> = samples.iter().filter_map(|sample| time::<F>(&sample.file)).collect();
    println!("\n{}, on the {} files that have actions", F::GAME, races.len());
    vec![
        Figure::new(
            "encoding, over decoding",
            Target::AtMost(1.2),
            &races,
            |[decode, encode, ..]| encode / decode,
        ),
        Figure::new(
            "reading and writing JSON, over reading",
            Target::AtMost(most_for_json),
            &races,
            |[.., read, dump]| dump / read,
        ),
    ]
}
