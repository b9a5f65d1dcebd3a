//! Making a new recording of an old one.

pub(super) mod anonymize;
pub(super) mod cut;
pub(super) mod document;
pub(super) mod rewrite;

mod anonymize_header;

use super::Operation;
use crate::{Error, Result};

/// Reading goes on after damage, and an edit must not.
fn sound(operation: Result<Operation>) -> Result<Operation> {
    match operation? {
        Operation::Undecoded(rest) => {
            Err(rest.cause.unwrap_or_else(|| Error::invalid("the body is damaged")))
        }
        operation => Ok(operation),
    }
}
