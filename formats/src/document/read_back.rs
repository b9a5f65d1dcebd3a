//! A look at what a reader will make of a replay that was packed.

use actionwire_schema::{Actions, Error, ErrorKind, Layout, Result, Warning, WarningKind};
use actionwire_tools::Codec;

use super::reader::DocumentReader;
use crate::replay::{Format, Options, ReadReplay, Rewritten};

const WILL_REPORT: &str = "reading the replay will report";

/// Makes a file of `input` by the game's own way to `write` one. The warnings say what is doubtful
/// about the lines, and what a reader of the file will complain of.
pub(crate) fn pack<F: Format>(
    mut input: DocumentReader<F>,
    write: fn(&mut DocumentReader<F>) -> Result<Rewritten>,
) -> Result<Rewritten> {
    let Rewritten { file, warnings: of_writer } = write(&mut input)?;
    input.limits.check_file_size(file.len())?;
    let warnings = [input.warnings(), of_writer, read_back(&file, &input)?].concat();
    Ok(Rewritten { file, warnings })
}

fn read_back<F: Format>(file: &[u8], input: &DocumentReader<F>) -> Result<Vec<Warning>> {
    let options = Options::default().with_limits(input.limits);
    let replay = match F::Replay::from_bytes_with(file, options) {
        Ok(replay) => replay,
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(vec![foreseen(error)]),
        Err(error) => return Err(error),
    };
    let (written_as, read_as) = (input.version, replay.version());
    // Raw bytes have had their warning, so only the other actions are looked for.
    let Comparison { damage, first_lost } = if read_as == written_as {
        // With the same layouts, the same name means the same value.
        let is_same = |found: &F::Action, name: &&str| found.name() == *name;
        compare(&replay, input.action_names(), is_same).map_lost(|name| format!("{name} on"))
    } else {
        let meant = F::Replay::from_bytes_with(file, options.with_version(written_as))?;
        let actions = meant.actions().flatten().map(|timed| timed.action);
        let is_same = |found: &F::Action, meant: &F::Action| {
            found.name() == meant.name() && found.encode(read_as) == meant.encode(read_as)
        };
        let why = format!("it is read as {read_as}, and its actions are written as {written_as}");
        compare(&replay, actions.filter(|action| action.undecoded().is_none()), is_same)
            .map_lost(|action| format!("{} on: {why}", action.name()))
    };

    let of_reader = |warning: &Warning| match warning.cause() {
        Some(cause) => foreseen(cause.clone()),
        None => warning.clone(),
    };
    let mut warnings: Vec<_> = replay.warnings().iter().map(of_reader).collect();
    warnings.extend(damage.map(foreseen));
    if let Some(lost) = first_lost {
        let message = format!("the replay does not read back the same, from a {lost}");
        warnings.push(Warning::new(WarningKind::Misread, message));
    }
    Ok(warnings)
}

struct Comparison<T> {
    damage: Option<Error>,
    /// The first expected action that the replay lacks.
    first_lost: Option<T>,
}

impl<T> Comparison<T> {
    fn map_lost(self, describe: impl FnOnce(T) -> String) -> Comparison<String> {
        Comparison { damage: self.damage, first_lost: self.first_lost.map(describe) }
    }
}

/// Looks for the `expected` actions among the replay's, in their order.
fn compare<R: ReadReplay, T>(
    replay: &R,
    expected: impl Iterator<Item = T>,
    is_same: impl Fn(&<R::Format as Codec>::Action, &T) -> bool,
) -> Comparison<T> {
    let mut expected = expected.peekable();
    let mut damage = None;
    for timed in replay.actions() {
        match timed {
            Ok(timed) => _ = expected.next_if(|next| is_same(&timed.action, next)),
            Err(error) => damage = Some(error),
        }
    }
    Comparison { damage, first_lost: expected.next() }
}

fn foreseen(error: Error) -> Warning {
    Warning::new(WarningKind::Misread, WILL_REPORT).with_cause(error)
}
