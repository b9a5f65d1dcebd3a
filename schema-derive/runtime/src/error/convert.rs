//! Conversions between our error and those of `std::io` and binrw.
//!
//! A layout can lie inside a binrw type, and a binrw type inside a layout, so an error may cross
//! that border several times. Ours travels whole inside one of binrw's, and is unwrapped again on
//! the way back.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
#[cfg(feature = "std")]
use std::{panic::AssertUnwindSafe, sync::Arc};

use binrw::io;

use super::{Error, ErrorKind};
use crate::Position;

impl From<io::Error> for Error {
    #[cold]
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof {
            return Self::truncated();
        }
        let error = Self::new(ErrorKind::Io(cause.kind()), cause.to_string());
        #[cfg(feature = "std")]
        let error = error.caused_by(cause);
        error
    }
}

#[cfg(feature = "std")]
impl Error {
    fn caused_by(mut self, cause: io::Error) -> Self {
        self.0.origin.io = Some(Arc::new(AssertUnwindSafe(cause)));
        self
    }
}

impl From<Error> for binrw::Error {
    #[cold]
    fn from(error: Error) -> Self {
        // binrw knows the end of the input only as this I/O error, and its `until_eof` looks for it.
        if error.kind() == ErrorKind::Truncated {
            return Self::Io(io::Error::new(io::ErrorKind::UnexpectedEof, error));
        }
        let byte = error.offset().unwrap_or_default().bits() / 8;
        Self::Custom { pos: byte, err: Box::new(error) }
    }
}

impl From<binrw::Error> for Error {
    #[cold]
    fn from(error: binrw::Error) -> Self {
        match error {
            binrw::Error::Backtrace(trace) => Self::from(*trace.error),
            binrw::Error::Custom { pos, err } => match err.downcast::<Self>() {
                Ok(ours) => *ours,
                Err(foreign) => invalid_at(pos, foreign.to_string()),
            },
            #[cfg(not(feature = "std"))]
            binrw::Error::Io(error) => Self::from(error),
            #[cfg(feature = "std")]
            binrw::Error::Io(error) => error.downcast::<Self>().unwrap_or_else(Self::from),
            binrw::Error::AssertFail { pos, message } => invalid_at(pos, message),
            binrw::Error::BadMagic { pos, found } => {
                invalid_at(pos, format!("wrong magic {found:?}"))
            }
            other if other.is_eof() => Self::truncated(),
            binrw::Error::NoVariantMatch { pos } | binrw::Error::EnumErrors { pos, .. } => {
                invalid_at(pos, "no variant fits".into())
            }
            other => Self::invalid(other.to_string()),
        }
    }
}

fn invalid_at(byte: u64, message: String) -> Error {
    Error::invalid(message).at(Position::from_bits(byte.saturating_mul(8)))
}
