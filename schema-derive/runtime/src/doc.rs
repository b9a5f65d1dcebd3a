//! The manual of the schema language.
//!
//! These are the pages of the repository's `docs` folder. Their links to one another are written for
//! that folder, so here they are reached from the list below.

#[doc = include_str!("../doc/attributes.md")]
pub mod attributes {}

#[doc = include_str!("../doc/forms.md")]
pub mod forms {}

#[doc = include_str!("../doc/framing.md")]
pub mod framing {}
