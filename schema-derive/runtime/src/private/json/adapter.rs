//! Stands in for serde's traits where a type lacks them, or would lose something by them.
//!
//! The macros build an adapter in the likeness of a field's type. For `[(u8, f32); 40]` they write
//! `#[serde(with = "With::<Each<(Plain, Exact)>>")]`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::types::for_each_tuple;

/// A way to store a `T`.
#[diagnostic::on_unimplemented(
    message = "the macro took `{T}` for a float, a 128-bit integer or one of binrw's strings",
    note = "say how the field is stored, with `#[serde(with = \"..\")]`"
)]
pub trait Adapter<T> {
    fn store<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error>;
    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>;
}

/// Has the two functions that `#[serde(with)]` calls.
pub struct With<A>(PhantomData<A>);

impl<A> With<A> {
    pub fn serialize<T, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error>
    where
        A: Adapter<T>,
    {
        A::store(value, serializer)
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>
    where
        A: Adapter<T>,
    {
        A::load(deserializer)
    }
}

/// The type's own serde traits.
pub enum Plain {}

/// The toolkit's form of a float, a 128-bit integer or one of binrw's strings.
pub enum Exact {}

/// The adapter `A` for what an `Option`, a `Box`, a `Vec` or an array holds.
pub struct Each<A>(PhantomData<A>);

/// Lets the serde traits of a container reach the adapter of what it holds.
struct Adapted<A, T>(T, PhantomData<A>);

impl<A, T> Adapted<A, T> {
    fn new(value: T) -> Self {
        Self(value, PhantomData)
    }
}

impl<A: Adapter<T>, T> Serialize for Adapted<A, &T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        A::store(self.0, serializer)
    }
}

impl<'de, A: Adapter<T>, T> Deserialize<'de> for Adapted<A, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        A::load(deserializer).map(Self::new)
    }
}

impl<T: Serialize + DeserializeOwned> Adapter<T> for Plain {
    fn store<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        T::deserialize(deserializer)
    }
}

impl<A: Adapter<T>, T> Adapter<Option<T>> for Each<A> {
    fn store<S: Serializer>(value: &Option<T>, serializer: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(Adapted::<A, _>::new).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
        Ok(Option::<Adapted<A, T>>::deserialize(deserializer)?.map(|value| value.0))
    }
}

impl<A: Adapter<T>, T> Adapter<Box<T>> for Each<A> {
    fn store<S: Serializer>(value: &Box<T>, serializer: S) -> Result<S::Ok, S::Error> {
        A::store(value, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<T>, D::Error> {
        A::load(deserializer).map(Box::new)
    }
}

impl<A: Adapter<T>, T> Adapter<Vec<T>> for Each<A> {
    fn store<S: Serializer>(items: &Vec<T>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(items.iter().map(Adapted::<A, _>::new))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        let items = Vec::<Adapted<A, T>>::deserialize(deserializer)?;
        Ok(items.into_iter().map(|item| item.0).collect())
    }
}

impl<A: Adapter<T>, T, const N: usize> Adapter<[T; N]> for Each<A> {
    fn store<S: Serializer>(items: &[T; N], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(items.iter().map(Adapted::<A, _>::new))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[T; N], D::Error> {
        let items: Vec<T> = Self::load(deserializer)?;
        items.try_into().map_err(|items: Vec<T>| {
            D::Error::custom(format!("expected {N} items, found {}", items.len()))
        })
    }
}

/// With `#[wire(float)]`, an alias may hide containers from the macro. So [`Exact`] reaches into them.
macro_rules! exact_inside {
    ($container:ty $(, $length:ident)?) => {
        impl<T $(, const $length: usize)?> Adapter<$container> for Exact
        where
            Self: Adapter<T>,
        {
            fn store<S: Serializer>(value: &$container, serializer: S) -> Result<S::Ok, S::Error> {
                Each::<Self>::store(value, serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$container, D::Error> {
                Each::<Self>::load(deserializer)
            }
        }
    };
}

exact_inside!(Option<T>);
exact_inside!(Box<T>);
exact_inside!(Vec<T>);
exact_inside!([T; N], N);

/// A tuple of adapters stores a tuple of values.
macro_rules! tuple {
    ($($ty:ident $adapter:ident $index:tt)+) => {
        #[allow(non_camel_case_types, reason = "the members' names serve for their adapters")]
        impl<$($ty, $adapter: Adapter<$ty>),+> Adapter<($($ty,)+)> for ($($adapter,)+) {
            fn store<S: Serializer>(value: &($($ty,)+), serializer: S) -> Result<S::Ok, S::Error> {
                ($(Adapted::<$adapter, _>::new(&value.$index),)+).serialize(serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<($($ty,)+), D::Error> {
                let members = <($(Adapted<$adapter, $ty>,)+)>::deserialize(deserializer)?;
                Ok(($({ members.$index }.0,)+))
            }
        }
    };
}

for_each_tuple!(tuple);
