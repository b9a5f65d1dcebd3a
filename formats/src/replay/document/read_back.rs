//! A look at what a reader will make of a replay that was packed.

use actionwire_schema::{Actions, Error, ErrorKind, Layout, Result};

use super::reader::DocumentReader;
use crate::replay::{Format, Options, ReadReplay, Rewritten};

/// Makes a file of `input` by the game's own way to `write` one. If it `reads_back`, the warnings
/// include what a reader of the file will complain of.
pub(crate) fn pack<F: Format>(
    mut input: DocumentReader<F>,
    write: fn(&mut DocumentReader<F>) -> Result<Rewritten>,
    reads_back: bool,
) -> Result<Rewritten> {
    let mut packed = write(&mut input)?;
    input.limits.check_file_size(packed.file.len())?;
    if reads_back {
        packed.warnings.extend(read_back(&packed.file, &input)?);
    }
    Ok(packed)
}

fn read_back<F: Format>(file: &[u8], input: &DocumentReader<F>) -> Result<Vec<Error>> {
    let (options, written) = (Options::default().with_limits(input.limits), input.version);
    let replay = match F::Replay::from_bytes_with(file, options) {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(vec![of_result(&error)]),
        other => other?,
    };
    let read = replay.version();
    let mut warnings: Vec<_> = replay.warnings().iter().map(of_result).collect();

    // Kept bytes have had their warning. With the same layouts, the same name means the same value.
    let (damage, lost) = if read == written {
        let names = input.names.iter().map(|place| F::Action::NAMES[usize::from(*place)]);
        let (damage, lost) = first_lost(&replay, names, |read, name| read.name() == *name);
        (damage, lost.map(|name| format!("{name} on")))
    } else {
        let meant = F::Replay::from_bytes_with(file, options.with_version(written))?;
        let meant = meant.actions().flatten().map(|timed| timed.action);
        let meant = meant.filter(|action| action.undecoded().is_none());
        let (damage, lost) = first_lost(&replay, meant, |found, own| {
            found.name() == own.name() && found.encode(read) == own.encode(read)
        });
        let why = format!("it is read as {read}, and its actions are written as {written}");
        (damage, lost.map(|lost| format!("{} on: {why}", lost.name())))
    };
    warnings.extend(damage.as_ref().map(of_result));
    warnings.extend(lost.map(|lost| {
        Error::unrepresentable(format!("the replay does not read back the same, from a {lost}"))
    }));
    Ok(warnings)
}

/// The replay's damage, and the first of the `expected` that is not found among its actions.
fn first_lost<R: ReadReplay, T>(
    replay: &R,
    expected: impl Iterator<Item = T>,
    is_same: impl Fn(&<R::Format as Format>::Action, &T) -> bool,
) -> (Option<Error>, Option<T>) {
    let mut expected = expected.peekable();
    let damage = replay.actions().try_for_each(|timed| {
        timed.map(|timed| _ = expected.next_if(|own| is_same(&timed.action, own)))
    });
    (damage.err(), expected.next())
}

fn of_result(error: &Error) -> Error {
    Error::new(error.kind(), format!("reading the replay will report: {error}"))
}
