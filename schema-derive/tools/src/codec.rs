use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use actionwire_schema::model::Shape;
use actionwire_schema::{
    ActionId, Actions, Error, ErrorKind, Explanation, Layout, Result, SerializeFields, Version,
    Wire,
};
use serde::de::DeserializeOwned;

use crate::line::{Line, Stamp};
use crate::syntax;

/// An `#[actions]` table whose axis says `serde`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action table with JSON forms",
    note = "declare it with `#[actions]`, and add `serde` to the `#[versions(..)]` of its axis"
)]
pub trait Table: Actions + SerializeFields + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<A: Actions + SerializeFields + DeserializeOwned> Table for A {}

/// A version found from what a person typed or a file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved<V> {
    /// The entry of the version axis that covers it.
    pub version: V,
    /// Set if it is newer than any release whose layouts are known.
    pub warning: Option<Error>,
}

impl<V> Resolved<V> {
    /// A version and any warning about it.
    pub fn new(version: V, warning: Option<Error>) -> Self {
        Self { version, warning }
    }
}

/// How the tools read and write a format.
///
/// Every [`Table`] is one already. Implement it only where the bytes hold more than the action,
/// such as a running clock.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action table with JSON forms",
    note = "declare it with `#[actions]`, and add `serde` to the `#[versions(..)]` of its axis"
)]
pub trait Codec {
    /// The version axis.
    type Version: Version;

    /// The table.
    type Action: Table<Version = Self::Version>;

    /// What a line has beside the action.
    type Stamp: Stamp;

    /// Whether actions can follow each other with nothing between them. If not, each line of hex
    /// is one action, and one that no layout fits still has an id.
    const SELF_DELIMITING: bool = true;

    /// Finds the version that a person typed: by default, an entry's label or name in any case, or
    /// any number on a numbered axis.
    fn resolve(text: &str) -> Result<Resolved<Self::Version>> {
        let found = Self::Version::resolve(text)?;
        let warning =
            found.warning.map(|warning| Error::new(ErrorKind::Unsupported, warning.to_string()));
        Ok(Resolved::new(found.version, warning))
    }

    /// Decodes one action from the front of `bytes`, after the one stamped `previous`.
    fn decode_line(
        bytes: &mut &[u8],
        previous: Self::Stamp,
        version: Self::Version,
    ) -> Result<Line<Self::Action, Self::Stamp>> {
        Self::Action::decode_next(bytes, version).map(|action| Line::new(previous, action))
    }

    /// Appends one action to `bytes`, after the one stamped `previous`. Returns its whole stamp.
    fn encode_line(
        line: Line<Self::Action, Self::Stamp>,
        _previous: Self::Stamp,
        bytes: &mut Vec<u8>,
        version: Self::Version,
    ) -> Result<Self::Stamp> {
        line.action.encode_into(bytes, version).map(|()| line.stamp)
    }

    /// Decodes as [`Codec::decode_line`] does, noting which bits each field took.
    fn explain_line(bytes: &[u8], version: Self::Version) -> Explanation<Self::Action> {
        Self::Action::explain(bytes, version)
    }

    /// The shape of what [`Codec::decode_line`] reads.
    fn line_shape(version: Self::Version) -> Shape {
        Self::Action::shape(version)
    }

    /// The `id` of an action's line.
    #[inline]
    fn id_of(action: &Self::Action, version: Self::Version) -> Option<ActionId> {
        action.id(version)
    }

    /// Refuses an input that should be text, if its start shows it to be something better named.
    #[doc(hidden)]
    fn check_text(_start: &[u8]) -> Result<()> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<A: Table> Codec for A {
    type Version = A::Version;
    type Action = A;
    type Stamp = ();
}

/// The table `A`, with versions found by the axis's own [`FromStr`].
#[derive(Clone, Copy, Debug)]
pub struct Parsed<A>(PhantomData<A>);

impl<A: Table<Version: FromStr<Err: Display>>> Codec for Parsed<A> {
    type Version = A::Version;
    type Action = A;
    type Stamp = ();

    fn resolve(text: &str) -> Result<Resolved<A::Version>> {
        let version = text.trim().parse().map_err(|error| syntax(format!("{error}")))?;
        Ok(Resolved::new(version, None))
    }
}
