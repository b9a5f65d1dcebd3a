//! Making a new replay of an old one.

pub(super) mod anonymize;
pub(super) mod archive_edit;
pub(super) mod cut;
pub(super) mod document;
pub(super) mod rewrite;
