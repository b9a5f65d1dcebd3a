//! From a document to a replay file, and a look at what a reader will make of that.

use actionwire_schema::{Actions, Layout};

use super::Reader;
use super::document::first_line;
use crate::{EditReplay, Error, ErrorKind, Format, Limits, Options, ReadReplay, Result, Task};

/// Turns a document of any game into the content of a replay file. [`Packed::new`] also tells what
/// is doubtful about it.
pub fn pack(document: Reader) -> Result<Vec<u8>> {
    run(document, false).map(|packed| packed.file)
}

/// A replay that was made from a document, and read back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packed {
    /// The content of the file.
    pub file: Vec<u8>,
    /// What is doubtful about the document, and what a reader of the file will complain of.
    pub warnings: Vec<Error>,
}

impl Packed {
    /// Packs a document of any game.
    pub fn new(document: Reader) -> Result<Self> {
        run(document, true)
    }
}

fn run(mut input: Reader, reads_back: bool) -> Result<Packed> {
    struct Pack(Reader, bool);

    impl Task for Pack {
        type Output = Result<Packed>;

        fn run<F: Format>(self) -> Result<Packed> {
            let Self(input, reads_back) = self;
            let limits = input.limits();
            let mut document = F::Document::pack(input)?;
            let (file, mut warnings) = (document.to_bytes()?, Vec::new());
            limits.check_file_size(file.len())?;
            if reads_back {
                warnings = document.warnings();
                warnings.extend(read_back::<F>(&file, &mut document, limits)?);
            }
            Ok(Packed { file, warnings })
        }
    }

    let (game, ..) = first_line(&mut input)?;
    input.rewind();
    game.run(Pack(input, reads_back))
}

fn read_back<F: Format>(
    file: &[u8],
    document: &mut F::Document,
    limits: Limits,
) -> Result<Vec<Error>> {
    let (options, written) = (Options::default().with_limits(limits), document.version());
    let replay = match F::Replay::from_bytes_with(file, options) {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(vec![of_result(&error)]),
        other => other?,
    };
    let mut warnings: Vec<_> = replay.warnings().iter().map(of_result).collect();

    // Kept bytes have had their warning. With the same layouts, the same name means the same value.
    let mut expected =
        document.actions_mut().filter(|action| action.undecoded().is_none()).peekable();
    let bytes = |action: &F::Action| action.encode(replay.version());
    let is_same = |read: &F::Action, own: &F::Action| {
        read.name() == own.name() && (replay.version() == written || bytes(read) == bytes(own))
    };
    let damage = replay.actions().try_for_each(|timed| {
        timed.map(|timed| _ = expected.next_if(|own| is_same(&timed.action, own)))
    });
    warnings.extend(damage.err().as_ref().map(of_result));
    warnings.extend(expected.next().map(|lost| {
        let why = if replay.version() == written {
            String::new()
        } else {
            format!(
                ": it is read as {}, and its actions are written as {written}",
                replay.version()
            )
        };
        Error::unrepresentable(format!(
            "the replay does not read back the same, from a {} on{why}",
            lost.name()
        ))
    }));
    Ok(warnings)
}

fn of_result(error: &Error) -> Error {
    Error::new(error.kind(), format!("reading the replay will report: {error}"))
}
