use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use actionwire_schema::model::Shape;
use actionwire_schema::{
    ActionId, Actions, Explanation, Layout, Resolved, Result, SerializeFields, Version, Wire,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::line::{Line, Revision, Stamp};
use crate::syntax;

/// An `#[actions]` table whose axis says `serde`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action table with JSON forms",
    note = "declare it with `#[actions]`, and add `serde` to the `#[versions(..)]` of its axis"
)]
pub trait Table: Actions + SerializeFields + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<A: Actions + SerializeFields + DeserializeOwned> Table for A {}

/// How the tools read and write a format.
///
/// Every [`Table`] is one already. Implement it on a type of your own where the bytes hold more than
/// the action, such as a running clock, or where stored lines need to be [migrated](Self::migrate).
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

    /// The actions, by name, whose fields have changed their meaning since lines were first stored.
    /// Their lines have the key `revision` among the fields, which tells the meanings apart.
    const REVISIONS: &'static [(&'static str, Revision)] = &[];

    /// Finds the version that a person typed. It is [`Version::resolve`], except in [`Parsed`].
    fn resolve(text: &str) -> Result<Resolved<Self::Version>> {
        Self::Version::resolve(text)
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
        line: Line<&Self::Action, Self::Stamp>,
        _previous: Self::Stamp,
        bytes: &mut Vec<u8>,
        version: Self::Version,
    ) -> Result<Self::Stamp> {
        line.action.encode_into(bytes, version)?;
        Ok(line.stamp)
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
    fn id_of(action: &Self::Action, version: Self::Version) -> Option<ActionId> {
        action.id(version)
    }

    /// Rewrites a line that an earlier release has stored, so that it says the same in today's words.
    ///
    /// It sees every action line, as JSON and before any key is checked. `revision` is the one that
    /// the line had among its fields, and `version` the one in which it is to be encoded.
    fn migrate(
        _line: &mut Map<String, Value>,
        _revision: Revision,
        _version: Self::Version,
    ) -> Result<()> {
        Ok(())
    }

    /// Refuses an input that should be text, if its start shows what it is instead. A format can so
    /// say more about its own binary files than that they are no JSON.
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
