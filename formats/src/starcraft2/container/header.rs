//! The part of a file before its archive.
//!
//! MPQ lets a file start with "user data": a short [`UserData`] that says where the archive lies,
//! and room for any content. The game's content is one struct of the self-describing encoding,
//! with zeros after it. It tells the build, and so the layouts of all else, and the game's length.
//! It can be read without knowing the build, since its unknown fields show their own ends.

use actionwire_schema::{Unrecognized, layout};

use crate::game::signature::is_starcraft2;
use crate::replay::VersionedHeader;
use crate::starcraft2::Build;
use crate::starcraft2::members::any_value::size_of_value;
use crate::starcraft2::members::encoding::{Fields, Natural, Unsigned, Values};
use crate::{Error, ErrorKind, Game, Limit, Limits, Result, Time};

const CONTENT_AT: usize = 16;

/// The fixed start of a file. The header's content follows it.
#[layout(crate = crate::schema)]
#[brw(magic = b"MPQ\x1B")]
#[size(CONTENT_AT)]
#[example("4d50511b 00020000 00040000 3c000000", Self { room: 512, archive_at: 1024, content_length: 60 })]
pub struct UserData {
    /// The bytes that are reserved for the content.
    room: u32,
    archive_at: u32,
    content_length: u32,
}

impl UserData {
    fn of(mut file: &[u8]) -> Option<Self> {
        Self::decode_next(&mut file).ok()
    }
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
    let parts =
        UserData::of(file).and_then(|start| file.split_at_checked(start.archive_at as usize));
    parts.ok_or_else(|| {
        Error::new(ErrorKind::Truncated, "the file ends before its archive starts")
            .in_stream("file", file.len())
    })
}

/// The part of a file before its archive, taken apart.
struct Front<'a> {
    user_data: UserData,
    fields: HeaderFields,
    /// The offset at which the fields end.
    fields_end: usize,
    /// What the content has after the fields; nothing in the game's own files.
    surplus: &'a [u8],
}

impl<'a> Front<'a> {
    fn read(front: &'a [u8], limits: &Limits) -> Result<Self> {
        let placed = |error: Error| error.in_field("header").in_stream("file", CONTENT_AT);
        let cut = || placed(Error::truncated());
        let user_data = UserData::of(front).ok_or_else(cut)?;
        let content =
            front[CONTENT_AT..].get(..user_data.content_length as usize).ok_or_else(cut)?;
        let size = size_of_value(content, |depth| limits.check_nesting(depth)).map_err(placed)?;
        let (fields, surplus) = content.split_at(size);
        let fields = HeaderFields::decode(fields).map_err(placed)?;
        Ok(Self { user_data, fields, fields_end: CONTENT_AT + size, surplus })
    }

    /// For a file that has been opened, and so has passed whatever limit its reader had set.
    fn read_again(front: &'a [u8]) -> Result<Self> {
        Self::read(front, &Limits::default().with(Limit::Nesting, usize::MAX))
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
        Self::of(&Front::read(front, limits)?.fields).ok_or_else(|| {
            Error::invalid("the header lacks the version or the length")
                .in_stream("file", CONTENT_AT)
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
    let Front { user_data, mut fields, fields_end, surplus } = Front::read_again(front)?;
    if let Some(stated_loops) = &mut fields.loops {
        *stated_loops = u32::try_from(loops.0).map_err(|_| {
            Error::unrepresentable(format!("a game lasts at most {} loops", u32::MAX))
        })?;
    }
    let content = [&fields.encode()?, surplus].concat();
    let content_length = match u32::try_from(content.len()) {
        Ok(length) if CONTENT_AT + content.len() <= front.len() => length,
        _ => return Err(Error::unrepresentable("the header has no room for a longer game")),
    };

    // Whatever follows the content stays where it is, and a shorter content leaves zeros.
    let mut changed = front.to_vec();
    changed[..fields_end + surplus.len()].fill(0);
    let start = [user_data.with_content_length(content_length).encode()?, content].concat();
    changed[..start.len()].copy_from_slice(&start);
    Ok(changed)
}

/// Whether the header has a field that is not known, and is long enough to hold more than a number.
pub(crate) fn has_unknown_bytes(front: &[u8]) -> Result<bool> {
    /// Blizzard describes the fields up to this one, and none of them is personal.
    const LAST_KNOWN_TAG: u32 = 8;
    const SIZE_OF_A_FLAG: usize = 2;
    let fields = Front::read_again(front)?.fields;
    Ok(fields.others.iter().any(|field| {
        field.id.0 > LAST_KNOWN_TAG
            && field.bytes.len() > SIZE_OF_A_FLAG
            && LoneNumber::decode(&field.bytes).is_err()
    }))
}

/// The part before the archive, with zeros after its fields, as the game writes it.
pub(crate) fn without_slack(front: &[u8]) -> Result<Vec<u8>> {
    let fields_end = Front::read_again(front)?.fields_end;
    let mut clean = front.to_vec();
    clean[fields_end..].fill(0);
    Ok(clean)
}
