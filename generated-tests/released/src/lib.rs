//! Formats as authors wrote them against commit 9f97d83, where this crate passes its tests.
//!
//! It is never edited. If it fails, the change has broken a released program.

pub mod bits;
pub mod by_hand;
pub mod directed;
pub mod modded;
pub mod robot;
pub mod scopes;
