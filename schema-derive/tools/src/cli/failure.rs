use std::fmt::Display;

use actionwire_schema::Error;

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
