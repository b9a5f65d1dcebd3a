//! Macros that give a type the wire form of another.

/// Implements `Wire` for a type through one of its `Repr`s.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_as {
    ([$($generics:tt)*] $ty:ty, $version:ty, $repr:ty $(, { $($more:tt)* })?) => {
        impl<$($generics)*> $crate::Wire<$version> for $ty {
            const FOOTPRINT: $crate::Footprint = <$repr as $crate::repr::Repr<Self, $version>>::FOOTPRINT;
            const __SHALLOW: $crate::Footprint = <$repr as $crate::repr::Repr<Self, $version>>::__SHALLOW;
            const __CHECKED: $crate::Footprint = <$repr as $crate::repr::Repr<Self, $version>>::__CHECKED;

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
            const FOOTPRINT: $crate::Footprint = <$inner as $crate::Wire<V>>::FOOTPRINT;
            const __SHALLOW: $crate::Footprint = <$inner as $crate::Wire<V>>::__SHALLOW;
            const __CHECKED: $crate::Footprint = <$inner as $crate::Wire<V>>::__CHECKED;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl $crate::Source, version: V) -> $crate::Result<Self> {
                $crate::__private::read_whole(
                    source,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |source| <$inner as $crate::Wire<V>>::read(source, version).map(Self),
                )
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_list<T>(
                source: &mut impl $crate::Source,
                length: usize,
                wrap: impl Fn(Self) -> T,
            ) -> ::core::option::Option<$crate::__private::Vec<T>> {
                <$inner as $crate::Wire<V>>::__read_list(source, length, |inner| wrap(Self(inner)))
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
