//! The traits of what the macros declare.

use alloc::vec::Vec;

use crate::error::trailing;
use crate::model::{ActionSchema, Packing};
use crate::probe::{ActionValue, AnyLayout};
use crate::slices::{decode_next, encode_into, encode_to_slice, encoded_len, explain};
use crate::{ActionId, Explanation, Position, Result, Version, Wire};
#[cfg(feature = "std")]
use crate::{
    model::{LayoutSchema, Schema, VersionSchema},
    probe::{Origins, any_layout},
};

/// A declared layout, choice or action table: bytes in, bytes out.
pub trait Layout: Wire<Self::Version> + Clone + PartialEq + 'static {
    /// The axis on which it is declared.
    type Version: Version;

    /// What no real data has confirmed, from `#[unconfirmed]`.
    const UNCONFIRMED: &'static [&'static str] = &[];

    /// Decodes a value that fills `bytes` exactly.
    #[inline]
    fn decode(bytes: &[u8], version: Self::Version) -> Result<Self> {
        let mut rest = bytes;
        let value = Self::decode_next(&mut rest, version)?;
        if !rest.is_empty() {
            let end_of_value = Position::from_bytes(bytes.len() - rest.len());
            return Err(trailing(rest.len() as u64, end_of_value).in_era(version));
        }
        Ok(value)
    }

    /// Decodes one value from the front of `bytes` and, on success, moves past it.
    #[inline]
    fn decode_next(bytes: &mut &[u8], version: Self::Version) -> Result<Self> {
        decode_next(bytes, version)
    }

    /// Encodes the value.
    fn encode(&self, version: Self::Version) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encode_into(&mut bytes, version)?;
        Ok(bytes)
    }

    /// Appends the value to `bytes`, which an error leaves as they were.
    fn encode_into(&self, bytes: &mut Vec<u8>, version: Self::Version) -> Result<()> {
        encode_into(self, bytes, version)
    }

    /// Writes the value to the start of `buffer`, and gives its length. After an error, the bytes that
    /// it had written are zeros.
    ///
    /// It allocates only for a file, a transform and an error, and to read back a value that has to
    /// be [tried](crate::reference::attributes#your-own-code) and owns memory.
    fn encode_to_slice(&self, buffer: &mut [u8], version: Self::Version) -> Result<usize> {
        encode_to_slice(self, buffer, version)
    }

    /// The number of bytes that [`Layout::encode`] gives.
    ///
    /// The bytes are only counted, unless they are a file's or a transform's. So it does not notice a
    /// refusal that only they would show.
    fn encoded_len(&self, version: Self::Version) -> Result<usize> {
        encoded_len(self, version)
    }

    /// Decodes one value from the front of `bytes`, noting which bits each field took.
    fn explain(bytes: &[u8], version: Self::Version) -> Explanation<Self> {
        explain(bytes, version)
    }

    /// The value without its padding, stale bytes and unnamed flag bits, so that it converts to
    /// versions that have no place for them.
    #[must_use]
    fn without_kept(mut self) -> Self {
        self.drop_kept();
        self
    }

    /// The size in bytes that `#[size]` states for this value. An action's includes its id.
    fn declared_size(&self, _version: Self::Version) -> Option<usize> {
        None
    }

    /// The examples declared with `#[example]`.
    fn examples() -> Vec<Example<Self::Version, Self>> {
        Vec::new()
    }

    /// The actions, if it is a table.
    #[doc(hidden)]
    fn __action_schemas() -> Vec<ActionSchema> {
        Vec::new()
    }

    /// In a layout that stands for the table in one of its fields, that field's name.
    #[doc(hidden)]
    const __ACTION_FIELD: Option<&'static str> = None;

    /// The fields that lead to that table, which may lie in further such layouts.
    #[doc(hidden)]
    fn __table_path() -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether it has an `import`.
    #[doc(hidden)]
    const __HAS_IMPORTS: bool = false;

    /// Whether it has a `#[size]`.
    #[doc(hidden)]
    const __STATES_ITS_SIZE: bool = false;

    /// The table that it is, or stands for.
    #[doc(hidden)]
    fn __table() -> Option<&'static dyn AnyLayout> {
        None
    }

    /// The value of that table.
    #[doc(hidden)]
    fn __action(&self) -> Option<ActionValue<'_>> {
        None
    }
}

/// Bytes from outside the code, and what they are said to mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example<V, T> {
    /// The version that wrote the bytes.
    pub version: V,
    /// The whole value. An action's start with its id.
    pub bytes: &'static [u8],
    /// The expected value.
    pub value: T,
}

/// An action table, as declared with [`actions`](crate::actions).
pub trait Actions: Layout {
    /// The name of every variant, in the order of declaration.
    const NAMES: &'static [&'static str];

    /// The variant's name.
    fn name(&self) -> &'static str;

    /// The id under which `version` writes this action, if it has one.
    fn id(&self, version: Self::Version) -> Option<ActionId>;

    /// The bytes of a variant marked `#[raw]`.
    fn undecoded(&self) -> Option<&crate::Undecoded>;

    /// Every action in every version.
    #[cfg(feature = "std")]
    fn schema() -> Schema {
        Schema::of::<Self>()
    }

    /// How many of `bytes` the action with `id` takes, if they start with its fields. A table that
    /// has no order of its own takes `packing`.
    #[doc(hidden)]
    fn __measure_fields(
        id: ActionId,
        bytes: &[u8],
        packing: Packing,
        version: Self::Version,
    ) -> Result<usize>;

    /// Decodes `bytes` with the enum of the version's era. Gives that value converted to this type,
    /// and what the era's enum encodes it to. `None` if the axis has no eras.
    #[doc(hidden)]
    fn through_era(_bytes: &[u8], _version: Self::Version) -> Option<Result<(Self, Vec<u8>)>> {
        None
    }
}

/// An action table of a format that opted in to serde.
#[cfg(feature = "serde")]
pub trait SerializeFields {
    /// Serialises the action's fields without the variant around them.
    fn serialize_fields<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// In a layout that stands for a table, its other fields.
    #[doc(hidden)]
    fn __header(&self) -> Option<serde_json::Result<serde_json::Value>> {
        None
    }
}

/// A fact that a format attaches to its actions with `#[meta(..)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not declare its `{T}`",
    note = "add `#[meta(..)]` with a variant of `{T}` to the layout"
)]
pub trait Meta<T> {
    /// The declared value.
    fn meta(&self) -> T;
}

#[cfg(feature = "std")]
impl Schema {
    /// The schema of a table's actions, or of one layout or choice.
    pub fn of<T: Layout>() -> Self {
        let describe =
            |version: &T::Version| VersionSchema { label: version.label(), doc: version.doc() };
        let versions = T::Version::ALL.iter().map(describe).collect();
        Self {
            versions,
            actions: Vec::new(),
            layouts: Vec::new(),
            tables: Vec::new(),
            origins: Origins::default(),
        }
        .with::<T>()
    }

    /// Adds a table, layout or choice that is on the same axis.
    #[must_use]
    pub fn with<T: Layout>(mut self) -> Self {
        let shapes: Vec<_> =
            T::Version::ALL.iter().map(|version| (version.label(), T::shape(*version))).collect();
        self.origins.0.push(any_layout::<T>());
        let actions = T::__action_schemas();
        // A plain table is listed by its actions alone. A layout around one is listed as well.
        let is_listed_itself = actions.is_empty() || T::__ACTION_FIELD.is_some();
        if !actions.is_empty() {
            self.add_table(actions, &shapes, &T::__table_path());
        }
        if is_listed_itself {
            let name = bare_type_name::<T>();
            self.layouts.push(LayoutSchema::new(name, T::UNCONFIRMED, shapes, &self.versions));
        }
        self
    }
}

/// A type's name without its module and its arguments.
pub(crate) fn bare_type_name<T>() -> &'static str {
    let path = core::any::type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or_default()
}
