use std::borrow::Cow;
use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use binrw::error::BacktraceFrame;

use crate::escape::Escaped;
use crate::{ActionId, Position, Version};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends in the middle of a value.
    Truncated,
    /// Bytes are left after a complete value.
    TrailingBytes,
    /// No action or choice has this id in this version.
    UnknownId,
    /// The input breaks a rule of the format.
    Invalid,
    /// The target version cannot hold this value.
    Unrepresentable,
    /// The target version has no place for bytes that were kept from the input.
    KeptBytes,
    /// Stored data does not match its checksum.
    Checksum,
    /// The input is of another format, or of a version that is not known.
    Unsupported,
    /// The input exceeds a limit.
    Limit,
    /// Text that was typed or saved is malformed.
    Syntax,
    /// The underlying reader or writer failed.
    Io(std::io::ErrorKind),
}

/// A limit on input that the caller can raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The size of a file or of a text input.
    FileSize,
    /// The size of data after decompression.
    DecompressedSize,
    /// The length of one JSON value or line of hex.
    LineLength,
    /// The depth of nested values.
    Nesting,
}

impl Limit {
    /// The error for input that has more than the `most` that this limit allows, counted in `units`.
    #[cold]
    pub fn exceeded(self, most: usize, units: &str) -> Error {
        let name = match self {
            Self::FileSize => "file size",
            Self::DecompressedSize => "decompressed size",
            Self::LineLength => "line length",
            Self::Nesting => "nesting",
        };
        let message = format!("the {name} limit of {most} {units} is exceeded");
        let mut error = Error::new(ErrorKind::Limit, message);
        error.0.limit = Some(self);
        error
    }
}

/// One step on the way from a layout down to a value.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A named field.
    Field(&'static str),
    /// An item of a list.
    Index(usize),
}

// Readers pass the bare name or index, which stays in registers until an error needs a `Step`.
impl From<&'static str> for Step {
    fn from(name: &'static str) -> Self {
        Self::Field(name)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => write!(f, ".{name}"),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}

/// A failure and its place. It displays as one line without control characters.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Cow<'static, str>,
    limit: Option<Limit>,
    /// What was being done, from the innermost outwards.
    context: Vec<Cow<'static, str>>,
    advice: Option<Cow<'static, str>>,
    offset: Option<Position>,
    stream: Option<&'static str>,
    file: Option<PathBuf>,
    line: Option<usize>,
    action: Option<&'static str>,
    path: String,
    version: Option<Cow<'static, str>>,
    origin: Origin,
}

/// What an error knows and does not display. It takes no part in comparisons.
#[derive(Clone, Default)]
struct Origin {
    id: Option<ActionId>,
    io: Option<Arc<AssertUnwindSafe<std::io::Error>>>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

/// Leaves out the middle of a text that quotes a huge piece of input.
fn abridged(text: Cow<'_, str>) -> Cow<'_, str> {
    const LONGEST: usize = 1000;
    const START: usize = 120;
    const END: usize = 400;
    if text.len() <= LONGEST {
        return text;
    }
    let (start, end) = (text.floor_char_boundary(START), text.ceil_char_boundary(text.len() - END));
    format!("{} … {}", &text[..start], &text[end..]).into()
}

impl Error {
    /// An error that has no place yet.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(Details {
            kind,
            message: abridged(message.into()),
            limit: None,
            context: Vec::new(),
            advice: None,
            offset: None,
            stream: None,
            file: None,
            line: None,
            action: None,
            path: String::new(),
            version: None,
            origin: Origin::default(),
        }))
    }

    /// An [`ErrorKind::Invalid`] error.
    #[cold]
    pub fn invalid(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An [`ErrorKind::Unrepresentable`] error.
    #[cold]
    pub fn unrepresentable(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorKind::Unrepresentable, message)
    }

    /// An [`ErrorKind::Truncated`] error.
    #[cold]
    pub fn truncated() -> Self {
        Self::new(ErrorKind::Truncated, "the input ends too early")
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The description, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The limit that was exceeded, if it is one that the caller can raise.
    pub fn limit(&self) -> Option<Limit> {
        self.0.limit
    }

    /// What to do about it, where that is known.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// Where the failing value starts.
    pub fn offset(&self) -> Option<Position> {
        self.0.offset
    }

    /// The stream in which [`Error::offset`] counts, unless it is the caller's own bytes.
    pub fn stream(&self) -> Option<&'static str> {
        self.0.stream
    }

    /// The file that could not be read or written.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line of a text input, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The action being read or written.
    pub fn action(&self) -> Option<&'static str> {
        self.0.action
    }

    /// The wire id of the action being read, even one that no action has.
    pub fn id(&self) -> Option<ActionId> {
        self.0.origin.id
    }

    /// The path to the field, such as `order.flags` or `units[3]`.
    pub fn field(&self) -> Option<&str> {
        Some(self.0.path.trim_start_matches('.')).filter(|path| !path.is_empty())
    }

    /// The version being read or written.
    pub fn version(&self) -> Option<&str> {
        self.0.version.as_deref()
    }

    /// Says what has failed because of this, such as "the players are not known". It is shown in
    /// front of the cause, whose kind and place stay.
    #[must_use]
    pub fn context(mut self, what: impl Into<Cow<'static, str>>) -> Self {
        self.0.context.push(what.into());
        self
    }

    /// Says what to do about it, in place of any earlier advice. A command can so name its own flag.
    #[must_use]
    pub fn with_advice(mut self, advice: impl Into<Cow<'static, str>>) -> Self {
        self.0.advice = Some(advice.into());
        self
    }

    /// Sets the offset, unless a more exact one is known.
    #[must_use]
    pub fn at(mut self, offset: Position) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Places an error from a slice that starts `base` bytes into the named stream.
    #[must_use]
    pub fn in_stream(self, stream: &'static str, base: usize) -> Self {
        if self.0.stream.is_some() {
            return self;
        }
        let mut placed = self.shifted(Position::from_bytes(base));
        placed.0.stream = Some(stream);
        placed
    }

    /// Names the file, unless it is known.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// Sets the line of a text input, unless it is known.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Puts a field's name in front of the path.
    #[must_use]
    pub fn in_field(mut self, name: &str) -> Self {
        if self.0.action.is_none() {
            self.0.path.insert_str(0, &format!(".{}", abridged(name.into())));
        }
        self
    }

    /// Names the action. The path then stays relative to it.
    #[must_use]
    #[cold]
    pub fn in_action(mut self, name: &'static str) -> Self {
        self.0.action.get_or_insert(name);
        self
    }

    /// Names the version, replacing any earlier name: a container knows the exact release.
    #[must_use]
    pub fn in_version(mut self, version: impl Display) -> Self {
        self.0.version = Some(version.to_string().into());
        self
    }

    /// Names the id, unless that of a nested action is known.
    pub(crate) fn with_id(mut self, id: ActionId) -> Self {
        self.0.origin.id.get_or_insert(id);
        self
    }

    /// Another fault in the same place.
    pub(crate) fn reworded(mut self, kind: ErrorKind, message: &'static str) -> Self {
        (self.0.kind, self.0.message) = (kind, message.into());
        self
    }

    #[cold]
    pub(crate) fn in_era(mut self, version: impl Version) -> Self {
        if !version.label().is_empty() {
            self.0.version.get_or_insert(version.label().into());
        }
        self
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn within(mut self, step: impl Into<Step>, start: Position) -> Self {
        if self.0.action.is_none() {
            self.0.path.insert_str(0, &step.into().to_string());
        }
        self.at(start)
    }

    pub(crate) fn shifted(mut self, base: Position) -> Self {
        self.0.offset = Some(self.0.offset.unwrap_or_default().after(base));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        if let Some(file) = &details.file {
            write!(f, "{}: ", Escaped(file.as_os_str().as_encoded_bytes()))?;
        }
        for context in details.context.iter().rev() {
            write!(f, "{}: ", Escaped(context.as_bytes()))?;
        }
        if let Some(line) = details.line {
            write!(f, "line {line}: ")?;
        }
        match (details.action, self.field()) {
            (Some(action), _) => write!(f, "{action}{}: ", Escaped(details.path.as_bytes()))?,
            (None, Some(field)) => write!(f, "{}: ", Escaped(field.as_bytes()))?,
            (None, None) => {}
        }
        Escaped(details.message.as_bytes()).fmt(f)?;
        if let Some(offset) = details.offset {
            write!(f, ", at {offset}")?;
        }
        if let Some(stream) = details.stream {
            write!(f, " of the {stream}")?;
        }
        if let Some(version) = &details.version {
            write!(f, " (version {})", Escaped(version.as_bytes()))?;
        }
        if let Some(advice) = &details.advice {
            write!(f, "; {}", Escaped(advice.as_bytes()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.origin.io.as_ref().map(|cause| &cause.0 as _)
    }
}

#[cold]
pub(crate) fn trailing(left: u64, at: Position) -> Error {
    Error::new(ErrorKind::TrailingBytes, format!("bytes left over: {left}")).at(at)
}

impl From<std::io::Error> for Error {
    #[cold]
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Self::truncated(),
            kind => {
                let mut ours = Self::new(ErrorKind::Io(kind), error.to_string());
                ours.0.origin.io = Some(Arc::new(AssertUnwindSafe(error)));
                ours
            }
        }
    }
}

impl From<Error> for binrw::Error {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Custom { pos: error.offset().unwrap_or_default().bits() / 8, err: Box::new(error) }
    }
}

impl From<binrw::Error> for Error {
    #[cold]
    fn from(error: binrw::Error) -> Self {
        let invalid = |pos: u64, message: String| {
            Self::invalid(message).at(Position::from_bits(pos.saturating_mul(8)))
        };
        match error {
            binrw::Error::Backtrace(trace) => {
                let steps = trace.frames.iter().filter_map(|frame| match frame {
                    BacktraceFrame::Custom(context) => context.downcast_ref::<Step>(),
                    _ => None,
                });
                steps.fold(Self::from(*trace.error), |error, step| match step {
                    Step::Field(name) => error.in_field(name),
                    Step::Index(_) => error,
                })
            }
            binrw::Error::Custom { pos, err } => match err.downcast::<Self>() {
                Ok(ours) => *ours,
                Err(foreign) => invalid(pos, foreign.to_string()),
            },
            binrw::Error::Io(error) => error.into(),
            binrw::Error::AssertFail { pos, message } => invalid(pos, message),
            binrw::Error::BadMagic { pos, found } => invalid(pos, format!("wrong magic {found:?}")),
            other if other.is_eof() => Self::truncated(),
            binrw::Error::NoVariantMatch { pos } | binrw::Error::EnumErrors { pos, .. } => {
                invalid(pos, "no variant fits".into())
            }
            other => Self::invalid(other.to_string()),
        }
    }
}
