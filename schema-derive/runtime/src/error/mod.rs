//! The one error type of the toolkit.
//!
//! An error starts as a kind and a message. On its way out, each caller adds what it knows of the
//! place: a field, an offset, the action, the version, the file. The innermost caller knows the
//! place best, so most parts are kept once they are set.

mod convert;
mod display;
mod kind;
mod step;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
#[cfg(feature = "std")]
use std::{
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use kind::{ErrorKind, Limit};
pub use step::Step;

use crate::{ActionId, Position};

/// The result of reading or writing.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// A failure and its place. It displays as one line without control characters.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// They are boxed so that a `Result` is hardly larger than its value.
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
    #[cfg(feature = "std")]
    file: Option<PathBuf>,
    line: Option<usize>,
    action: Option<&'static str>,
    /// The steps to the field, each with its own dot or brackets: `.units[3].id`.
    path: String,
    version: Option<Cow<'static, str>>,
    origin: Origin,
}

/// What an error knows and does not display. It takes no part in comparisons.
#[derive(Clone, Default)]
struct Origin {
    id: Option<ActionId>,
    #[cfg(feature = "std")]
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
    const KEPT_AT_START: usize = 120;
    const KEPT_AT_END: usize = 400;
    if text.len() <= LONGEST {
        return text;
    }
    let start = &text[..text.floor_char_boundary(KEPT_AT_START)];
    let end = &text[text.ceil_char_boundary(text.len() - KEPT_AT_END)..];
    format!("{start} … {end}").into()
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
            #[cfg(feature = "std")]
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
    #[cfg(feature = "std")]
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
        let path = self.0.path.trim_start_matches('.');
        if path.is_empty() { None } else { Some(path) }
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

    /// Turns a failure of code that can also read into a refusal to write. Its offset may be one in
    /// bytes that are never written, so only the field stays.
    pub(crate) fn into_refusal(mut self) -> Self {
        if !matches!(self.0.kind, ErrorKind::Io(_) | ErrorKind::KeptBytes | ErrorKind::Limit) {
            self.0.kind = ErrorKind::Unrepresentable;
        }
        self.0.offset = None;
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
    #[cfg(feature = "std")]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_path_buf());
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
        self.0.kind = kind;
        self.0.message = message.into();
        self
    }

    /// Names the version, unless that of a nested value is known.
    pub(crate) fn or_in_version(mut self, label: &'static str) -> Self {
        self.0.version.get_or_insert(label.into());
        self
    }

    /// Puts a step in front of the path, and falls back on its `start` for the offset.
    #[cold]
    #[inline(never)]
    pub(crate) fn within(mut self, step: impl Into<Step>, start: Position) -> Self {
        if self.0.action.is_none() {
            self.0.path.insert_str(0, &step.into().to_string());
        }
        self.at(start)
    }

    /// Makes the offset count from the start of a stream, in which the failing slice lies at `base`.
    pub(crate) fn shifted(mut self, base: Position) -> Self {
        self.0.offset = Some(self.0.offset.unwrap_or_default().after(base));
        self
    }
}

impl core::error::Error for Error {
    #[cfg(feature = "std")]
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        self.0.origin.io.as_ref().map(|cause| &cause.0 as _)
    }
}

/// The error for `left` bytes that follow a complete value.
#[cold]
pub(crate) fn trailing(left: u64, at: Position) -> Error {
    Error::new(ErrorKind::TrailingBytes, format!("bytes left over: {left}")).at(at)
}
