//! The axis that every definition has.

use std::fmt;
use std::ops::Index;

/// An entry of the axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V1,
    V2,
    V3,
}

impl Version {
    pub const ALL: [Self; 3] = [Self::V1, Self::V2, Self::V3];

    /// The one that any number stands for in a `version = ..`.
    pub fn picked_by(number: i128) -> Self {
        Self::ALL[usize::try_from(number).expect("it is a byte") % Self::ALL.len()]
    }

    pub fn number(self) -> i128 {
        self as i128 + 1
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "V{}", self.number())
    }
}

/// Something that may differ between versions, and that some may lack.
#[derive(Clone)]
pub struct ByVersion<T>([Option<T>; Version::ALL.len()]);

impl<T> ByVersion<T> {
    pub fn new(value_in: impl FnMut(Version) -> Option<T>) -> Self {
        Self(Version::ALL.map(value_in))
    }

    /// The versions that have a value, each with that.
    pub fn iter(&self) -> impl Iterator<Item = (Version, &T)> {
        Version::ALL.into_iter().filter_map(|version| Some((version, self[version].as_ref()?)))
    }

    pub fn versions(&self) -> Vec<Version> {
        self.iter().map(|(version, _)| version).collect()
    }
}

impl<T: Clone> ByVersion<T> {
    /// One value for all of `versions`.
    pub fn alike(versions: &[Version], value: &T) -> Self {
        Self::new(|version| versions.contains(&version).then(|| value.clone()))
    }
}

impl<T> Index<Version> for ByVersion<T> {
    type Output = Option<T>;

    fn index(&self, version: Version) -> &Option<T> {
        &self.0[version as usize]
    }
}
