//! Asks things of types that the macro cannot see, and that may lack the trait for them.
//!
//! An inherent method wins over a trait's. Here the inherent one exists only for the types that have
//! the trait, and all others get that of [`Otherwise`].

use core::marker::PhantomData;

use crate::{Integer, Version, Wire};

/// A constant that a condition names.
pub struct Constant<'a, T: ?Sized, V>(&'a T, V);

impl<'a, T: ?Sized, V> Constant<'a, T, V> {
    pub fn new(value: &'a T, version: V) -> Self {
        Self(value, version)
    }
}

impl<T: Integer<V>, V: Version> Constant<'_, T, V> {
    pub fn number(&self) -> Option<i128> {
        self.0.to_wire(self.1).ok()
    }
}

/// A type in a field that binrw reads by itself.
pub struct Held<T: ?Sized, V>(V, PhantomData<T>);

impl<T: ?Sized, V> Held<T, V> {
    pub fn new(version: V) -> Self {
        Self(version, PhantomData)
    }
}

impl<T: Wire<V>, V: Version> Held<T, V> {
    pub fn describe(&self) {
        T::shape(self.0);
    }
}

/// What those two fall back on.
pub trait Otherwise {
    fn number(&self) -> Option<i128> {
        None
    }

    fn describe(&self) {}
}

impl<T: ?Sized, V> Otherwise for Constant<'_, T, V> {}

impl<T: ?Sized, V> Otherwise for Held<T, V> {}
