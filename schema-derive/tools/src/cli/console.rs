//! Standard output, standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use actionwire_schema::{Error, ErrorKind, Limit, Text, Version, Warning, WarningKind};

use super::failure::{Failure, Outcome};
use crate::codec::Codec;
use crate::limits::Limits;
use crate::text::Decoded;

/// After this many warnings about one file, the rest are only counted.
const MOST_WARNINGS: usize = 20;
const OUTPUT_BUFFER_SIZE: usize = 1 << 16;
const WRONG_USAGE: u8 = 2;

/// A command's streams and exit status. Data is written to it, and goes to standard output; a closed
/// pipe is no error. Messages go to standard error, with their control characters escaped.
#[derive(Debug)]
pub struct Console {
    limits: Limits,
    output: BufWriter<StdoutLock<'static>>,
    /// What stopped the output. The failure of the command is then only its echo.
    output_error: Option<io::Error>,
    strict: bool,
    /// The file that messages are about.
    subject: Option<Text>,
    typed_version: Option<TypedVersion>,
    /// The warnings that were shown about the subject, and the number of those that were not.
    shown_warnings: Vec<Warning>,
    unshown_warnings: u64,
    has_failed: bool,
}

/// The era that `--patch` chose, and what was typed for it.
#[derive(Debug)]
struct TypedVersion {
    label: &'static str,
    typed: String,
}

impl Console {
    /// With `strict`, a warning is a failure.
    pub fn new(strict: bool, limits: Limits) -> Self {
        Self {
            limits,
            output: BufWriter::with_capacity(OUTPUT_BUFFER_SIZE, io::stdout().lock()),
            output_error: None,
            strict,
            subject: None,
            typed_version: None,
            shown_warnings: Vec::new(),
            unshown_warnings: 0,
            has_failed: false,
        }
    }

    /// The limits that were asked for.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Names what later messages are about, such as a file or a member of an archive.
    pub fn set_subject(&mut self, subject: Option<Text>) {
        self.shown_warnings.clear();
        if let unshown @ 1.. = std::mem::take(&mut self.unshown_warnings) {
            self.say("warning", format_args!("and {unshown} more warnings"));
        }
        self.subject = subject;
    }

    /// Opens a file or, for `-`, standard input. Later messages are about it.
    pub fn open(&mut self, path: &Path) -> Outcome<Box<dyn Read>> {
        if path == Path::new("-") {
            self.set_subject(None);
            return Ok(Box::new(io::stdin().lock()));
        }
        self.set_subject(Some(path.as_os_str().as_encoded_bytes().into()));
        Ok(Box::new(self.limits.open(path)?))
    }

    pub(super) fn open_text<C: Codec>(&mut self, path: &Path) -> Outcome<Decoded<Box<dyn Read>>> {
        let text = Decoded::new(self.open(path)?, self.limits)?;
        C::check_text(text.start())?;
        Ok(text)
    }

    /// Finds the version that was typed, and makes later messages call it so.
    pub(super) fn version<C: Codec>(&mut self, typed: &str) -> Outcome<C::Version> {
        let resolved = C::resolve(typed).map_err(Failure::usage)?;
        self.warn_of_all(resolved.warning);
        self.call_era(resolved.version.label(), typed);
        Ok(resolved.version)
    }

    /// Makes later messages call the era with this label by the number that was typed.
    pub fn call_era(&mut self, label: &'static str, typed: &str) {
        self.typed_version = Some(TypedVersion { label, typed: typed.trim().to_owned() });
    }

    fn as_typed(&self, error: Error) -> Error {
        match &self.typed_version {
            Some(TypedVersion { label, typed }) if error.version() == Some(label) => {
                error.in_version(typed)
            }
            _ => error,
        }
    }

    /// Runs one of several jobs. It does not see earlier failures, and bad input stops no later job.
    pub fn run_apart(&mut self, job: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let had_failed = std::mem::take(&mut self.has_failed);
        let outcome = job(self);
        self.has_failed |= had_failed;
        if let Err(Failure::Input(error)) = outcome {
            self.fail(error);
            return Ok(());
        }
        outcome
    }

    /// Whether the exit status will be 1.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether nobody reads the output any more. Input is still read, for the exit status.
    pub fn is_closed(&self) -> bool {
        self.output_error.as_ref().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Reports a doubt. Damage that an earlier warning has named is not named again, and after the
    /// twentieth warning about one subject they are only counted.
    pub fn warn(&mut self, warning: Warning) {
        self.note_warning();
        let cause = warning.cause().map(|cause| self.as_typed(cause.clone()));
        let warning = warning.with_cause(cause);
        let is_repeated = warning.kind() == WarningKind::Damage
            && self.shown_warnings.iter().any(|shown| shown.cause() == warning.cause());
        if is_repeated {
            return;
        }
        if self.shown_warnings.len() == MOST_WARNINGS {
            return self.count_warnings(1);
        }
        self.say("warning", &warning);
        self.shown_warnings.push(warning);
    }

    /// Reports each of these doubts.
    pub fn warn_of_all(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Counts warnings that are not worth showing.
    pub fn count_warnings(&mut self, count: u64) {
        if count > 0 {
            self.note_warning();
            self.unshown_warnings += count;
        }
    }

    /// Reports bad input and lets the command go on.
    pub fn fail(&mut self, error: Error) {
        // An error that names its own file needs no subject in front.
        if error.file().is_some() {
            self.set_subject(None);
        }
        self.note_failure();
        self.say("error", with_flag(self.as_typed(error)));
    }

    /// Takes note of a warning that the output itself shows.
    pub fn note_warning(&mut self) {
        self.has_failed |= self.strict;
    }

    /// Takes note of a failure that the output itself shows.
    pub fn note_failure(&mut self) {
        self.has_failed = true;
    }

    fn say(&mut self, level: &str, message: impl Display) {
        // Flushing keeps the two streams in order; a failure is remembered, and reported at the end.
        self.flush().ok();
        let subject =
            self.subject.as_ref().map(|subject| format!("{subject}: ")).unwrap_or_default();
        // If standard error fails, there is nowhere left to say so.
        writeln!(io::stderr(), "{level}: {subject}{}", Text::from(message.to_string())).ok();
    }

    /// Reports how the command ended, and gives its exit status.
    pub fn finish(mut self, outcome: Outcome) -> ExitCode {
        self.flush().ok();
        let output_error =
            self.output_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        match (output_error, outcome) {
            (Some(error), _) => {
                self.set_subject(None);
                self.fail(Error::from(error).context("cannot write the output"));
            }
            (None, Err(Failure::Usage(message))) => {
                self.set_subject(None);
                self.say("error", message);
                return ExitCode::from(WRONG_USAGE);
            }
            (None, Err(Failure::Input(error))) => self.fail(error),
            (None, Ok(())) => {}
        }
        self.set_subject(None);
        if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    #[cold]
    fn remember(&mut self, error: io::Error) -> io::Result<()> {
        match self.output_error.get_or_insert(error).kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            kind => Err(kind.into()),
        }
    }
}

/// Names the flag that is the way out of an error, in place of the library's advice.
fn with_flag(error: Error) -> Error {
    let advice = match (error.limit(), error.kind()) {
        (Some(Limit::FileSize), _) => "`--max-file-size` raises it",
        (Some(Limit::DecompressedSize), _) => "`--max-decompressed-size` raises it",
        (Some(Limit::LineLength), _) => "`--max-line-length` raises it",
        (Some(Limit::Nesting), _) => "`--max-nesting` raises it",
        (_, ErrorKind::Io(io::ErrorKind::AlreadyExists)) => "`--force` replaces it",
        (_, ErrorKind::KeptBytes) if error.advice().is_none() => "remove that key from the line",
        _ => return error,
    };
    error.with_advice(advice)
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_closed() {
            return Ok(());
        }
        self.output.write_all(bytes).or_else(|error| self.remember(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush().or_else(|error| self.remember(error))
    }
}
