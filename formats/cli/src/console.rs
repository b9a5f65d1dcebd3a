//! Standard output, standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use actionwire_formats::schema::Actions;
use actionwire_formats::{Error, ErrorKind, Limits, Text};

/// After this many warnings about one file, the rest are only counted.
const MOST_WARNINGS: u64 = 20;

/// Why a command stopped.
pub(crate) enum Failure {
    Input(Error),
    Usage(String),
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.into())
    }
}

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

pub(crate) struct Console {
    pub(crate) limits: Limits,
    /// What to do about kept bytes that do not fit, which depends on the command.
    pub(crate) kept_bytes_advice: &'static str,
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

/// A path that is safe to show.
pub(crate) fn shown(path: &Path) -> Text {
    path.as_os_str().as_encoded_bytes().into()
}

impl Console {
    pub(crate) fn new(strict: bool, limits: Limits) -> Self {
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
    pub(crate) fn turn_to(&mut self, path: Option<&Path>) {
        if let Some(unshown @ 1..) = std::mem::take(&mut self.warnings).checked_sub(MOST_WARNINGS) {
            self.say("warning", format_args!("and {unshown} more warnings"));
        }
        self.subject = path.map(shown);
    }

    /// Makes later messages call this era by the number that was typed.
    pub(crate) fn call_era(&mut self, label: &'static str, typed: &str) {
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

    /// Whether the exit status will be 1.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether nobody reads the output any more. Input is still read, for the exit status.
    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.output_error.as_ref().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn warn(&mut self, message: impl Display) {
        self.note_warning();
        self.warnings += 1;
        if self.warnings <= MOST_WARNINGS {
            self.say("warning", message);
        }
    }

    /// Warns if an action is only bytes.
    #[inline]
    pub(crate) fn warn_of_undecoded(&mut self, action: &impl Actions) {
        if let Some(undecoded) = action.undecoded() {
            let cause = undecoded
                .cause
                .as_ref()
                .map(|cause| format!(": {}", self.as_typed(cause)))
                .unwrap_or_default();
            self.warn(format_args!(
                "{} bytes are kept as {}{cause}",
                undecoded.bytes.len(),
                action.name()
            ));
        }
    }

    /// Reports bad input and lets the command go on.
    pub(crate) fn fail(&mut self, error: &Error) {
        let advice = match error.kind() {
            ErrorKind::Limit => flag_for_limit(error),
            ErrorKind::KeptBytes => self.kept_bytes_advice,
            _ => "",
        };
        if error.file().is_some() {
            self.turn_to(None);
        }
        self.note_failure();
        self.say("error", format_args!("{}{advice}", self.as_typed(error)));
    }

    /// For a warning that the output itself shows.
    pub(crate) fn note_warning(&mut self) {
        self.has_failed |= self.strict;
    }

    /// For a failure that the output itself shows.
    pub(crate) fn note_failure(&mut self) {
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

    pub(crate) fn finish(mut self, outcome: Outcome) -> ExitCode {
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

fn flag_for_limit(error: &Error) -> &'static str {
    const FLAGS: [(&str, &str); 4] = [
        ("file size limit", "; `--max-file-size` raises it"),
        ("decompressed size limit", "; `--max-decompressed-size` raises it"),
        ("line length limit", "; `--max-line-length` raises it"),
        ("nesting limit", "; `--max-nesting` raises it"),
    ];
    FLAGS.iter().find(|(limit, _)| error.message().contains(limit)).map_or("", |(_, advice)| advice)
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
