//! An error as one line of text.
//!
//! The line is `file: context: line 3: Action.field: message, at byte 8 of the stream (version 2); advice`,
//! without the parts that are not known. Any part may quote the input, so each is escaped.

use core::fmt::{self, Display};

use super::Error;
use crate::escape::Escaped;

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        #[cfg(feature = "std")]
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
        // The one version of a format without an axis has no label.
        if let Some(version) = details.version.as_ref().filter(|label| !label.is_empty()) {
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
