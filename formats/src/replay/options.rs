use actionwire_tools::Limits;

/// How to open a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<V> {
    /// The version whose layouts to use, whatever the file says.
    pub version: Option<V>,
    /// How much input to accept.
    pub limits: Limits,
}

impl<V> Default for Options<V> {
    fn default() -> Self {
        Self { version: None, limits: Limits::default() }
    }
}

impl<V> Options<V> {
    /// Sets the version.
    #[must_use]
    pub fn with_version(mut self, version: impl Into<Option<V>>) -> Self {
        self.version = version.into();
        self
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
