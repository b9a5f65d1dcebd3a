//! Integers of which some values have names.

/// Declares integer newtypes, with names for the values that have one.
///
/// Every value survives reading and writing. In JSON a named value is its name in lower case and
/// any other is a number; a number is accepted for both.
///
/// ```
/// actionwire_schema::open_enum! {
///     /// How fast the game runs.
///     pub struct Speed(u8) {
///         /// Half speed.
///         SLOW = 0,
///         /// Full speed.
///         FAST = 2,
///     }
///
///     /// A seat at the table.
///     pub struct Seat(u8) {}
/// }
///
/// assert_eq!(Speed(2).to_string(), "fast");
/// assert_eq!(Speed(7).name(), None);
/// ```
///
/// With this crate's `serde` feature, which any crate in a build can turn on, the types implement
/// `Serialize` and `Deserialize`. Start with `#![no_serde]` to write your own.
#[macro_export]
macro_rules! open_enum {
    (#![no_serde] $(
        $(#[$attribute:meta])*
        $vis:vis struct $name:ident($int:ty) {
            $($(#[$doc:meta])* $constant:ident = $value:expr),* $(,)?
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(pub $int);

        impl $name {
            $($(#[$doc])* pub const $constant: Self = Self($value);)*

            /// The name of the constant that has this value.
            #[must_use]
            pub fn name(self) -> ::core::option::Option<&'static str> {
                $crate::__private::OpenEnum::known_name(&self)
            }
        }

        impl $crate::visit::Visit for $name {}

        impl $crate::__private::OpenEnum for $name {
            type Number = $int;

            const NAMES: &'static [(&'static str, $int)] = &[$((stringify!($constant), $value)),*];

            fn number(&self) -> $int {
                self.0
            }
        }

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match self.name() {
                    ::core::option::Option::Some(name) => f.write_str(name),
                    ::core::option::Option::None => write!(f, "{}({})", stringify!($name), self.0),
                }
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match self.name() {
                    ::core::option::Option::Some(name) => f.pad(&name.to_ascii_lowercase()),
                    ::core::option::Option::None => ::core::fmt::Display::fmt(&self.0, f),
                }
            }
        }

        impl<V: $crate::Version> $crate::Integer<V> for $name {
            const MIN: i128 = <$int as $crate::Integer<V>>::MIN;
            const MAX: i128 = <$int as $crate::Integer<V>>::MAX;

            fn from_wire(number: i128, version: V) -> Self {
                Self($crate::Integer::from_wire(number, version))
            }

            fn to_wire(&self, version: V) -> $crate::Result<i128> {
                $crate::Integer::to_wire(&self.0, version)
            }

            fn meaning(_: V) -> $crate::model::Meaning {
                <Self as $crate::__private::OpenEnum>::named_values()
            }
        }

        $crate::__wire_as!(
            [V: $crate::Version] $name,
            V,
            $crate::repr::Int<{ <$int>::BITS }, { <$int>::MIN != 0 }>
        );
    )+};
    ($($(#[$attribute:meta])* $vis:vis struct $name:ident($int:ty) $values:tt)+) => {$(
        $crate::open_enum! { #![no_serde] $(#[$attribute])* $vis struct $name($int) $values }
        $crate::__open_enum_serde!($name);
    )+};
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __open_enum_serde {
    ($name:ident) => {
        const _: () = {
            use ::core::result::Result;
            use $crate::__private::{json, serde};

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    json::serialize_open_enum(self, to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    json::deserialize_open_enum::<Self, D>(from).map(Self)
                }
            }
        };
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __open_enum_serde {
    ($name:ident) => {};
}
