//! Finds out whether a type can be sent through JSON.
//!
//! The macro that emits a test cannot see whether the type implements serde's traits, so it writes
//! `JsonOf::<T>::JSON`. An inherent constant wins over a trait's, and the inherent one exists only for
//! types that do. Any other type gets the `None` of [`WithoutJson`].

use core::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Sends a value through JSON and back.
pub type ThroughJson<A> = fn(&A) -> serde_json::Result<A>;

/// The [`ThroughJson`] of a format that opted in to serde.
pub fn through_json<A: Serialize + DeserializeOwned>(value: &A) -> serde_json::Result<A> {
    serde_json::from_str(&serde_json::to_string(value)?)
}

/// Has the way through JSON of a `T`, if there is one.
pub struct JsonOf<T>(PhantomData<T>);

impl<T: Serialize + DeserializeOwned> JsonOf<T> {
    /// The way through JSON.
    pub const JSON: Option<ThroughJson<T>> = Some(through_json);
}

/// What [`JsonOf`] falls back on.
pub trait WithoutJson<T> {
    /// There is no way through JSON.
    const JSON: Option<ThroughJson<T>> = None;
}

impl<T> WithoutJson<T> for JsonOf<T> {}
