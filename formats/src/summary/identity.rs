//! Which match it is, and when it was played.

use std::fmt;
use std::time::{Duration, SystemTime};

use actionwire_schema::hex::Hex;
use md5::{Digest, Md5};
use serde::{Serialize, Serializer};

/// What all recordings of one match share, and no other match has. It prints as 32 digits of hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MatchId(pub [u8; 16]);

impl MatchId {
    /// For a match that the game gave no id: a digest of numbers that are alike on every machine.
    ///
    /// People store these ids, so neither the digest nor what a game puts into it may change.
    pub(crate) fn of_numbers(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut digest = Md5::new();
        for number in numbers {
            digest.update(number.to_le_bytes());
        }
        Self(digest.finalize().into())
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Hex(&self.0).fmt(f)
    }
}

impl Serialize for MatchId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A date and time, to the second. It prints in UTC, as `2020-07-28T03:40:11Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(SystemTime);

impl Timestamp {
    /// `None` for 0, which stands for no date, and for what has no year of four digits.
    pub(crate) fn of_unix_seconds(seconds: i64) -> Option<Self> {
        const YEAR_10000: u64 = 253_402_300_800;
        match u64::try_from(seconds) {
            Ok(seconds @ 1..YEAR_10000) => {
                SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)).map(Self)
            }
            _ => None,
        }
    }

    /// The same for people, as `2020-07-28 03:40 UTC`.
    pub fn to_the_minute(self) -> String {
        let exact = self.to_string().replace('T', " ");
        format!("{} UTC", exact.rsplit_once(':').unwrap_or_default().0)
    }
}

impl From<Timestamp> for SystemTime {
    fn from(timestamp: Timestamp) -> Self {
        timestamp.0
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_rfc3339_seconds(self.0).fmt(f)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
