//! The small streams that an edit must keep in step with the game events.
//!
//! Three members of the archive are rows of records that each have a time: checksums of the game's
//! state, hints for the automatic camera, and the moments from which the game can be resumed. A cut
//! has to end them where the events end, and the last kind holds a name. Blizzard describes none of
//! them, so the layouts are worked out from replays, and only as far as those two edits need.

use actionwire_schema::{ByteArray, Text, choice, layout};

use crate::starcraft2::members::{MemberBuild, MessageDelta};

pub(crate) const SYNC: &str = "replay.sync.events";
pub(crate) const SMARTCAM: &str = "replay.smartcam.events";
pub(crate) const RESUMABLE: &str = "replay.resumable.events";

/// A checksum of the game's state.
#[layout(MemberBuild)]
pub struct SyncRecord {
    pub(crate) delta: MessageDelta,
    #[wire(repr(Maybe))]
    checksum: Option<u16>,
}

/// A moment from which the game can be resumed. They are not always in order.
#[layout(MemberBuild, little)]
pub struct ResumableRecord {
    pub(crate) time: u32,
    kind: u8,
    user: u8,
    #[wire(since = B24764, default)]
    color: u32,
    #[wire(since = B24764, default, repr(Blob<u16>))]
    pub(crate) name: Text,
}

/// Something for the automatic camera to look at. Its bytes start with its time.
#[choice(MemberBuild, little, id = u8)]
pub enum SmartcamRecord {
    /// Kind 0.
    #[id(0)]
    Kind0(ByteArray<23>),
    /// Kind 1.
    #[id(1)]
    Kind1(ByteArray<8>),
    /// Kind 2.
    #[id(2)]
    Kind2(ByteArray<11>),
    /// Kind 3.
    #[id(3)]
    Kind3(ByteArray<15>),
    /// Kind 4.
    #[id(4)]
    Kind4(ByteArray<11>),
    /// Kind 5.
    #[id(5)]
    Kind5(ByteArray<11>),
    /// Kind 6.
    #[id(6)]
    Kind6(ByteArray<12>),
    /// Kind 7.
    #[id(7)]
    Kind7(ByteArray<12>),
    /// Kind 8.
    #[id(8)]
    Kind8(ByteArray<12>),
}

impl SmartcamRecord {
    pub(crate) fn time(&self) -> u32 {
        let bytes = match self {
            Self::Kind0(bytes) => &bytes.0[..],
            Self::Kind1(bytes) => &bytes.0[..],
            Self::Kind2(bytes) | Self::Kind4(bytes) | Self::Kind5(bytes) => &bytes.0[..],
            Self::Kind3(bytes) => &bytes.0[..],
            Self::Kind6(bytes) | Self::Kind7(bytes) | Self::Kind8(bytes) => &bytes.0[..],
        };
        crate::replay::word(bytes, 0).unwrap_or(0)
    }
}
