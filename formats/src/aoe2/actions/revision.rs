use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// Which meaning a value's fields have. It takes no part in comparisons.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Revision(u8);

impl Revision {
    const RELEASED: u8 = 1;
    const CORRECTED: u8 = 2;

    /// That of a line which does not say.
    pub(super) fn released() -> Self {
        Self(Self::RELEASED)
    }

    pub(super) fn is_released(self) -> bool {
        self.0 == Self::RELEASED
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self(Self::CORRECTED)
    }
}

impl PartialEq for Revision {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<'de> Deserialize<'de> for Revision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            known @ (Self::RELEASED | Self::CORRECTED) => Ok(Self(known)),
            other => {
                Err(D::Error::custom(format!("this release knows revisions 1 and 2, not {other}")))
            }
        }
    }
}

/// It is a number.
impl actionwire_schema::visit::Visit for Revision {}
