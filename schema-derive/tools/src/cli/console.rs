//! Standard output, standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use actionwire_schema::{Error, ErrorKind, Text, Version};

use crate::codec::Codec;
use crate::kept::Kept;
use crate::limits::Limits;
use crate::text::Decoded;

/// After this many warnings about one file, the rest are only counted.
const MOST_WARNINGS: u64 = 20;

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The input is bad or damaged: exit status 1.
    Input(Error),
    /// The command line is wrong: exit status 2.
    Usage(String),
}

/// How a command ended.
pub type Outcome<T = ()> = Result<T, Failure>;

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.into())
    }
}

impl Failure {
    /// A mistake in the command line.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

/// A command's streams and exit status. Data is written to it, and goes to standard output; a closed
/// pipe is no error. Messages go to standard error, with their control characters escaped.
#[derive(Debug)]
pub struct Console {
    pub(super) limits: Limits,
    /// What to do about kept bytes that do not fit, which depends on the command.
    pub(super) kept_bytes_advice: &'static str,
    output: BufWriter<StdoutLock<'static>>,
    /// What stopped the output. The failure of the command is then only its echo.
    output_error: Option<io::Error>,
    strict: bool,
    /// The file that messages are about.
    subject: Option<Text>,
    /// The era that `--patch` chose, and what was typed for it.
    typed_patch: Option<(&'static str, String)>,
    warnings: u64,
    has_failed: bool,
}

impl Console {
    /// With `strict`, a warning is a failure.
    pub fn new(strict: bool, limits: Limits) -> Self {
        let output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self {
            limits,
            kept_bytes_advice: "; remove that key from the line",
            typed_patch: None,
            output,
            output_error: None,
            strict,
            subject: None,
            warnings: 0,
            has_failed: false,
        }
    }

    /// Names the file that later messages are about.
    #[doc(hidden)]
    pub fn turn_to(&mut self, path: Option<&Path>) {
        self.set_subject(path.map(|path| path.as_os_str().as_encoded_bytes().into()));
    }

    /// Names what later messages are about, such as a member of an archive.
    pub fn set_subject(&mut self, subject: Option<Text>) {
        if let Some(unshown @ 1..) = std::mem::take(&mut self.warnings).checked_sub(MOST_WARNINGS) {
            self.say("warning", format_args!("and {unshown} more warnings"));
        }
        self.subject = subject;
    }

    /// Opens a file or, for `-`, standard input. Later messages are about it.
    #[doc(hidden)]
    pub fn open(&mut self, path: &Path) -> Outcome<Box<dyn Read>> {
        let is_file = path != Path::new("-");
        self.turn_to(is_file.then_some(path));
        Ok(if is_file { Box::new(self.limits.open(path)?) } else { Box::new(io::stdin().lock()) })
    }

    pub(super) fn open_text<C: Codec>(&mut self, path: &Path) -> Outcome<Decoded<Box<dyn Read>>> {
        let text = Decoded::new(self.open(path)?, self.limits)?;
        C::check_text(text.start())?;
        Ok(text)
    }

    /// Finds the version that was typed, and makes later messages call it so.
    pub(super) fn version<C: Codec>(&mut self, typed: &str) -> Outcome<C::Version> {
        let resolved = C::resolve(typed).map_err(Failure::usage)?;
        resolved.warning.iter().for_each(|warning| self.warn(warning));
        self.call_era(resolved.version.label(), typed);
        Ok(resolved.version)
    }

    /// Makes later messages call this era by the number that was typed.
    #[doc(hidden)]
    pub fn call_era(&mut self, label: &'static str, typed: &str) {
        self.typed_patch = Some((label, typed.trim().to_owned()));
    }

    fn as_typed(&self, error: &Error) -> Error {
        match &self.typed_patch {
            Some((label, typed)) if error.version() == Some(label) => {
                error.clone().in_version(typed)
            }
            _ => error.clone(),
        }
    }

    /// Runs one of several jobs. It does not see earlier failures, and bad input stops no later job.
    #[doc(hidden)]
    pub fn apart(&mut self, job: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let had_failed = std::mem::take(&mut self.has_failed);
        let outcome = job(self);
        self.has_failed |= had_failed;
        if let Err(Failure::Input(error)) = &outcome {
            self.fail(error);
            return Ok(());
        }
        outcome
    }

    /// Whether the exit status will be 1.
    #[doc(hidden)]
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether nobody reads the output any more. Input is still read, for the exit status.
    #[inline]
    #[doc(hidden)]
    pub fn is_closed(&self) -> bool {
        self.output_error.as_ref().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Reports a doubt. After the twentieth about one file, they are only counted.
    pub fn warn(&mut self, message: impl Display) {
        self.count_warnings(1);
        if self.warnings <= MOST_WARNINGS {
            self.say("warning", message);
        }
    }

    /// Warns of an action that is only bytes.
    #[doc(hidden)]
    pub fn warn_of_kept(&mut self, mut kept: Kept) {
        kept.cause = kept.cause.map(|cause| self.as_typed(&cause));
        self.warn(kept);
    }

    /// Counts warnings that are not worth showing.
    #[doc(hidden)]
    pub fn count_warnings(&mut self, count: u64) {
        self.has_failed |= self.strict && count > 0;
        self.warnings += count;
    }

    /// Reports bad input and lets the command go on.
    pub fn fail(&mut self, error: &Error) {
        let advice = match error.kind() {
            ErrorKind::Limit => flag_for_limit(error).unwrap_or_default(),
            ErrorKind::KeptBytes => self.kept_bytes_advice.to_owned(),
            _ => String::new(),
        };
        if error.file().is_some() {
            self.turn_to(None);
        }
        self.note_failure();
        self.say("error", format_args!("{}{advice}", self.as_typed(error)));
    }

    /// For a warning that the output itself shows.
    #[doc(hidden)]
    pub fn note_warning(&mut self) {
        self.has_failed |= self.strict;
    }

    /// For a failure that the output itself shows.
    #[doc(hidden)]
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
                self.turn_to(None);
                self.note_failure();
                self.say("error", format_args!("cannot write the output: {error}"));
            }
            (None, Err(Failure::Usage(message))) => {
                self.turn_to(None);
                self.say("error", message);
                return ExitCode::from(2);
            }
            (None, Err(Failure::Input(error))) => self.fail(&error),
            (None, Ok(())) => {}
        }
        self.turn_to(None);
        ExitCode::from(u8::from(self.has_failed))
    }

    #[cold]
    fn remember(&mut self, error: io::Error) -> io::Result<()> {
        match self.output_error.get_or_insert(error).kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            kind => Err(kind.into()),
        }
    }
}

/// A limit that a flag can raise is called "the {name} limit of", and the flag after that name.
fn flag_for_limit(error: &Error) -> Option<String> {
    let (_, name) = error.message().split_once(" limit of ")?.0.rsplit_once("the ")?;
    Some(format!("; `--max-{}` raises it", name.replace(' ', "-")))
}

impl Write for Console {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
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
