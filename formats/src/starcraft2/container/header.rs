//! The part of a file before its archive.
//!
//! MPQ lets a file start with "user data": a short [`UserData`] that says where the archive lies,
//! and room for any content. The game's content is one struct of the self-describing encoding,
//! with zeros after it. It tells the build, and so the layouts of all else, and the game's length.
//! It can be read without knowing the build, since its unknown fields show their own ends.

use actionwire_schema::{Bytes, Unrecognized, layout};

use crate::game::signature::is_starcraft2;
use crate::replay::VersionedHeader;
use crate::starcraft2::Build;
use crate::starcraft2::members::any_value::check_depths;
use crate::starcraft2::members::encoding::{Fields, Natural, Unsigned, Values};
use crate::{Error, ErrorKind, Game, Limits, Result, Time};

const USER_DATA_SIZE: u32 = 12;
/// Where the [`HeaderFields`] start in a file.
const FIELDS_AT: usize = 16;

/// All of a file before its archive. What follows the content keeps its place if that changes.
#[layout(crate = crate::schema)]
struct Front {
    user_data: UserData,
    #[brw(pad_size_to = user_data.archive_at - USER_DATA_SIZE)]
    content: Content,
}

/// What the game has put in the room for user data.
#[layout(crate = crate::schema)]
pub struct Content {
    #[wire(length_of(header..=surplus))]
    length: u32,
    header: HeaderFields,
    /// What the content has after the fields; nothing in the game's own files.
    #[wire(repr(Blob<ToEnd>))]
    surplus: Bytes,
}

/// The fixed start of a file.
#[layout(crate = crate::schema)]
#[brw(magic = b"MPQ\x1B")]
#[size(12)]
#[example("4d50511b 00020000 00040000", Self { room: 512, archive_at: 1024 })]
pub struct UserData {
    /// The bytes that are reserved for the content.
    room: u32,
    archive_at: u32,
}

/// The header's content, as far as it is needed.
#[layout(crate = crate::schema)]
#[example("05 02 06 09 8001", Self::default().with_loops(Some(64)))]
pub struct HeaderFields {
    #[wire(tag = 1)]
    version: Option<VersionFields>,
    #[wire(tag = 3, repr(Unsigned))]
    loops: Option<u32>,
    #[wire(tags(Fields, Natural, Values))]
    others: Vec<Unrecognized>,
}

/// The version of the game that wrote a file.
#[layout(crate = crate::schema)]
pub struct VersionFields {
    #[wire(tag = 1, repr(Unsigned))]
    major: Option<u32>,
    #[wire(tag = 2, repr(Unsigned))]
    minor: Option<u32>,
    #[wire(tag = 3, repr(Unsigned))]
    revision: Option<u32>,
    #[wire(tag = 4, repr(Unsigned))]
    build: Option<u32>,
    #[wire(tag = 5, repr(Unsigned))]
    base_build: Option<u32>,
    #[wire(tags(Fields, Natural, Values))]
    others: Vec<Unrecognized>,
}

/// A value that is one small number.
#[layout(crate = crate::schema)]
struct LoneNumber {
    #[wire(repr(Unsigned))]
    number: u32,
}

/// What the start of a file says about its game. No checksum covers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The release, such as `[1, 4, 3]`.
    pub release: [u32; 3],
    /// The build.
    pub build: u32,
    /// The build whose event layouts are used.
    pub base_build: u32,
    /// The length of the game.
    pub loops: Time,
}

/// Splits a file into the part before the archive, and the archive.
pub(crate) fn split(file: &[u8]) -> Result<(&[u8], &[u8])> {
    if !is_starcraft2(file) {
        return Err(Game::Starcraft2.mismatch(file));
    }
    let start = UserData::decode_next(&mut &file[..]).ok();
    let parts = start.and_then(|start| file.split_at_checked(start.archive_at as usize));
    parts.ok_or_else(|| {
        Error::new(ErrorKind::Truncated, "the file ends before its archive starts")
            .in_stream("file", file.len())
    })
}

impl Front {
    fn read(front: &[u8]) -> Result<Self> {
        Self::decode(front).map_err(|error| error.in_stream("file", 0))
    }
}

impl VersionedHeader for Header {
    type Version = Build;

    fn eras(&self) -> Vec<Build> {
        Build::of_base_build(self.base_build).iter().map(|resolved| resolved.version).collect()
    }

    fn claim(&self) -> String {
        format!("base build {}", self.base_build)
    }

    fn number_for(&self, build: Build) -> Option<String> {
        (self.eras() == [build]).then(|| self.base_build.to_string())
    }
}

impl Header {
    pub(crate) fn read(front: &[u8], limits: &Limits) -> Result<Self> {
        // A layout knows nothing of a reader's limit on nesting, so the fields are first passed over.
        let fields = front.get(FIELDS_AT..).unwrap_or_default();
        check_depths(fields, |depth| limits.check_nesting(depth))
            .map_err(|error| error.in_field("header").in_stream("file", FIELDS_AT))?;
        Self::of(&Front::read(front)?.content.header).ok_or_else(|| {
            Error::invalid("the header lacks the version or the length")
                .in_stream("file", FIELDS_AT)
        })
    }

    fn of(fields: &HeaderFields) -> Option<Self> {
        let version = fields.version.as_ref()?;
        Some(Self {
            release: [version.major?, version.minor?, version.revision?],
            build: version.build?,
            base_build: version.base_build?,
            loops: Time(fields.loops?.into()),
        })
    }
}

/// The part before the archive, with the game made `loops` long. It keeps its size, and the other
/// fields keep their bytes.
pub(crate) fn with_length(front: &[u8], loops: Time) -> Result<Vec<u8>> {
    let mut changed = Front::read(front)?;
    if let Some(stated_loops) = &mut changed.content.header.loops {
        *stated_loops = u32::try_from(loops.0).map_err(|_| {
            Error::unrepresentable(format!("a game lasts at most {} loops", u32::MAX))
        })?;
    }
    let changed = changed.encode()?;
    if changed.len() > front.len() {
        return Err(Error::unrepresentable("the header has no room for a longer game"));
    }
    Ok(changed)
}

/// Whether the header has a field that is not known, and is long enough to hold more than a number.
pub(crate) fn has_unknown_bytes(front: &[u8]) -> Result<bool> {
    /// Blizzard describes the fields up to this one, and none of them is personal.
    const LAST_KNOWN_TAG: u32 = 8;
    const SIZE_OF_A_FLAG: usize = 2;
    let fields = Front::read(front)?.content.header;
    Ok(fields.others.iter().any(|field| {
        field.id.0 > LAST_KNOWN_TAG
            && field.bytes.len() > SIZE_OF_A_FLAG
            && LoneNumber::decode(&field.bytes).is_err()
    }))
}

/// The part before the archive, with zeros after its fields, as the game writes it.
pub(crate) fn without_slack(front: &[u8]) -> Result<Vec<u8>> {
    let mut clean = Front::read(front)?;
    clean.content.surplus.fill(0);
    clean.content_pad_size_to.fill(0);
    clean.encode()
}
