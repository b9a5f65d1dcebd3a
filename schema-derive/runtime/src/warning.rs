use alloc::borrow::Cow;
use core::fmt::{self, Display};

use crate::Error;
use crate::escape::Escaped;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The version is newer than any whose layouts are known.
    NewerVersion,
    /// The input is damaged in a way that does not stop reading. The warning has a cause.
    Damage,
    /// Bytes that no layout fits are passed on as they are.
    RawBytes,
    /// The input may lack its end.
    MayBeCut,
    /// The output will not be read as it was meant.
    Misread,
    /// A part of the input is left out.
    LeftOut,
    /// The output has a signature that does not hold for it.
    BrokenSignature,
    /// The output may hold personal data.
    PersonalData,
    /// Something is sound, and probably not what the caller expects.
    Unexpected,
}

/// A doubt that does not stop the work. It displays as one line without control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    /// It is empty where the cause says all.
    message: Cow<'static, str>,
    cause: Option<Error>,
}

impl Warning {
    /// A warning that no error has caused.
    pub fn new(kind: WarningKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, message: message.into(), cause: None }
    }

    /// The warning about an error that did not stop the work.
    pub fn of(kind: WarningKind, cause: Error) -> Self {
        Self { kind, message: Cow::Borrowed(""), cause: Some(cause) }
    }

    /// The warning about damage that did not stop reading.
    pub fn damage(cause: Error) -> Self {
        Self::of(WarningKind::Damage, cause)
    }

    /// The warning about a `release` that came after the `newest` one whose layouts are known.
    pub fn newer_version(release: impl Display, newest: impl Display) -> Self {
        let message = format!(
            "{release} is newer than any known; it is read as {newest}, and its layouts are unverified"
        );
        Self::new(WarningKind::NewerVersion, message)
    }

    /// Sets the error that has led to it, which is shown after the message.
    #[must_use]
    pub fn with_cause(mut self, cause: impl Into<Option<Error>>) -> Self {
        self.cause = cause.into();
        self
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The error that has led to it, with its place.
    pub fn cause(&self) -> Option<&Error> {
        self.cause.as_ref()
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = Escaped(self.message.as_bytes());
        match &self.cause {
            None => message.fmt(f),
            Some(cause) if self.message.is_empty() => cause.fmt(f),
            Some(cause) => write!(f, "{message}: {cause}"),
        }
    }
}
