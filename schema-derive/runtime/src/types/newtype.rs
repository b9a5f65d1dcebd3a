/// Implements `Wire` for a type through one of its `Repr`s.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_as {
    ([$($generics:tt)*] $ty:ty, $version:ty, $repr:ty $(, { $($more:tt)* })?) => {
        impl<$($generics)*> $crate::Wire<$version> for $ty {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl $crate::Source, version: $version) -> $crate::Result<Self> {
                <$repr as $crate::repr::Repr<Self, $version>>::read(source, version)
            }

            #[inline]
            fn write(&self, sink: &mut impl $crate::Sink, version: $version) -> $crate::Result<()> {
                <$repr as $crate::repr::Repr<Self, $version>>::write(self, sink, version)
            }

            fn shape(version: $version) -> $crate::model::Shape {
                <$repr as $crate::repr::Repr<Self, $version>>::shape(version)
            }

            fn sample(
                sampler: &mut $crate::Sampler,
                version: $version,
            ) -> ::core::option::Option<Self> {
                <$repr as $crate::repr::Repr<Self, $version>>::sample(sampler, version)
            }

            fn drop_kept(&mut self) {
                <$repr as $crate::repr::Repr<Self, $version>>::drop_kept(self);
            }

            $($($more)*)?
        }
    };
}

/// Makes a form the type's own on an axis, so that its fields need no `repr`.
///
/// ```
/// use actionwire_schema::{Integer, Result, repr::Leb128, stored_as, versions};
///
/// #[versions]
/// enum Rev { V1 }
///
/// #[derive(Debug)]
/// struct Ticks(u32);
///
/// impl Integer<Rev> for Ticks {
///     const MIN: i128 = 0;
///     const MAX: i128 = u32::MAX as i128;
///
///     fn from_wire(number: i128, _: Rev) -> Self { Self(number as u32) }
///     fn to_wire(&self, _: Rev) -> Result<i128> { Ok(self.0.into()) }
/// }
///
/// stored_as!(Ticks, Rev, Leb128<u32>);
/// ```
#[macro_export]
macro_rules! stored_as {
    ($ty:ty, $axis:ty, $form:ty) => {
        $crate::__wire_as!([] $ty, $axis, $form);
    };
}

/// Makes a newtype a field type that is stored as its content, wherever that is one.
///
/// ```
/// #[derive(Clone, Copy, Debug, Default, PartialEq)]
/// pub struct Handle(pub [u32; 2]);
/// actionwire_schema::transparent!(Handle([u32; 2]));
/// ```
#[macro_export]
macro_rules! transparent {
    ($name:ident($inner:ty)) => {
        impl<V: $crate::Version> $crate::Wire<V> for $name
        where
            $inner: $crate::Wire<V>,
        {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl $crate::Source, version: V) -> $crate::Result<Self> {
                $crate::__private::read_whole(
                    source,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |source| <$inner as $crate::Wire<V>>::read(source, version).map(Self),
                )
            }

            #[inline]
            fn write(&self, sink: &mut impl $crate::Sink, version: V) -> $crate::Result<()> {
                $crate::Wire::write(&self.0, sink, version)
            }

            fn shape(version: V) -> $crate::model::Shape {
                <$inner as $crate::Wire<V>>::shape(version)
            }

            fn sample(sampler: &mut $crate::Sampler, version: V) -> ::core::option::Option<Self> {
                <$inner as $crate::Wire<V>>::sample(sampler, version).map(Self)
            }

            fn drop_kept(&mut self) {
                <$inner as $crate::Wire<V>>::drop_kept(&mut self.0);
            }
        }
    };
}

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

            #[inline]
            fn from_wire(number: i128, version: V) -> Self {
                Self($crate::Integer::from_wire(number, version))
            }

            #[inline]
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
                #[inline]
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
