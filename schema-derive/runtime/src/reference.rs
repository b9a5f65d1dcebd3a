//! The reference of the schema language. Start with [`attributes`].
//!
//! These pages link to a few that only the repository has: `docs/tutorial.md`, `docs/json.md`,
//! `docs/from-binrw.md`, and the formats in `generated-tests/outside`.

// Each page ends with the targets of its links, as files. Markdown takes the first definition of a
// link, so those given here win and lead to rustdoc's pages.

/// The macros, and every key and directive of a layout.
///
/// [tutorial]: crate::reference
/// [From binrw]: crate::reference
/// [JSON]: crate::reference
/// [wire forms]: crate::reference::forms
/// [guesses]: crate::reference::forms#what-the-macros-guess
/// [lists]: crate::reference::forms#lists-and-text
/// [framing]: crate::reference::framing
/// [counts]: crate::reference::framing#counts
/// [runs]: crate::reference::framing#lengths-checksums-and-padding
/// [constants]: crate::reference::framing#constants
/// [an id apart]: crate::reference::framing#an-id-apart
/// [tagged fields]: crate::reference::framing#tagged-fields
/// [whole files]: crate::reference::files
/// [offsets]: crate::reference::files#offsets
/// [transforms]: crate::reference::files#transforms
/// [context]: crate::reference::files#context
/// [conditions]: crate::reference::files#conditions
///
#[doc = include_str!("../docs/attributes.md")]
pub mod attributes {}

/// The ways to store a single value.
///
/// [glossary]: crate::reference::attributes#glossary
///
#[doc = include_str!("../docs/forms.md")]
pub mod forms {}

/// Counts, lengths, checksums, tags and streams.
///
/// [Attributes]: crate::reference::attributes#layouts
/// [numbered axis]: crate::reference::attributes#numbered-entries
/// [wire forms]: crate::reference::forms
/// [own forms]: crate::reference::forms#forms-of-your-own
/// [tools]: crate::reference
/// [Kafka's protocol]: crate::reference
/// [PNG's chunks]: crate::reference
///
#[doc = include_str!("../docs/framing.md")]
pub mod framing {}

/// Offsets, compression, and what else it takes to describe a whole file.
///
/// [glossary]: crate::reference::attributes#glossary
///
#[doc = include_str!("../docs/files.md")]
pub mod files {}
