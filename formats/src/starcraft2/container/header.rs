use actionwire_schema::layout;

use super::versioned::{Value, encode_number};
use crate::game::signature::is_starcraft2;
use crate::replay::VersionedHeader;
use crate::starcraft2::Build;
use crate::{Error, ErrorKind, Game, Limits, Result, Time};

const CONTENT_AT: usize = 16;
const VERSION_TAG: i64 = 1;
const LOOPS_TAG: i64 = 3;

/// The fixed start of a file. The header's content follows it.
#[layout(crate = crate::schema)]
#[size(CONTENT_AT)]
#[example("4d50511b 00020000 00040000 3c000000", Self { room: 512, archive_at: 1024, content_length: 60 })]
pub struct UserData {
    #[wire(constant = b"MPQ\x1B")]
    magic: [u8; 4],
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
    UserData::of(file)
        .and_then(|start| file.split_at_checked(start.archive_at as usize))
        .ok_or_else(|| {
            Error::new(ErrorKind::Truncated, "the file ends before its archive starts")
                .in_stream("file", file.len())
        })
}

fn content<'a>(front: &'a [u8], limits: &Limits) -> Result<Value<'a>> {
    let content = UserData::of(front)
        .and_then(|start| front.get(CONTENT_AT..)?.get(..start.content_length as usize));
    let value =
        content.ok_or_else(Error::truncated).and_then(|content| Value::new(content, limits));
    value.map_err(|error| error.in_field("header").in_stream("file", CONTENT_AT))
}

impl VersionedHeader for Header {
    type Version = Build;

    fn eras(&self) -> Vec<Build> {
        Build::of_base_build(self.base_build).iter().map(|own| own.version).collect()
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
        let content = content(front, limits)?;
        let read = || {
            let part = |tag| content.field(VERSION_TAG)?.field(tag)?.number();
            let loops = Time(content.field(LOOPS_TAG)?.number()?.into());
            Some(Self {
                release: [part(1)?, part(2)?, part(3)?],
                build: part(4)?,
                base_build: part(5)?,
                loops,
            })
        };
        read().ok_or_else(|| {
            Error::invalid("the header lacks the version or the length")
                .in_stream("file", CONTENT_AT)
        })
    }
}

/// The part before the archive, with the game made `loops` long.
pub(crate) fn with_length(front: &[u8], loops: Time) -> Result<Vec<u8>> {
    let content = content(front, &Limits::default().with(crate::Limit::Nesting, usize::MAX))?;
    let differs = |old: &Value| old.number().is_some_and(|old| u64::from(old) != loops.0);
    let Some(old) = content.field(LOOPS_TAG).filter(differs) else { return Ok(front.to_vec()) };
    let loops = loops
        .0
        .try_into()
        .map_err(|_| Error::unrepresentable(format!("a game lasts at most {} loops", u32::MAX)))?;

    let (new, end) = (encode_number(loops), CONTENT_AT + content.distance_to_end());
    let start = end - old.distance_to_end();
    let mut changed = [&front[..start], &new, &front[start + old.size()..end]].concat();
    let length =
        u32::try_from(changed.len() - CONTENT_AT).ok().filter(|_| changed.len() <= front.len());
    let length =
        length.ok_or_else(|| Error::unrepresentable("the header has no room for a longer game"))?;
    let start = UserData::of(front).unwrap_or_default().with_content_length(length);
    changed.splice(..CONTENT_AT, start.encode()?);
    // Whatever follows the content stays where it is.
    changed.resize(changed.len().max(end), 0);
    changed.extend(&front[changed.len()..]);
    Ok(changed)
}

/// Whether the header has a field that is not known, and is long enough to hold more than a number.
pub(crate) fn has_unknown_bytes(front: &[u8]) -> Result<bool> {
    const LAST_KNOWN_TAG: i64 = 8;
    const SIZE_OF_A_FLAG: usize = 2;
    let content = content(front, &Limits::default().with(crate::Limit::Nesting, usize::MAX))?;
    let unknown = content.tags().filter(|tag| *tag > LAST_KNOWN_TAG).take(usize::from(u8::MAX));
    let mut values = unknown.filter_map(|tag| content.field(tag));
    Ok(values.any(|value| value.number().is_none() && value.size() > SIZE_OF_A_FLAG))
}

/// The part before the archive, with zeros after its content, as the game writes it.
pub(crate) fn without_slack(front: &[u8]) -> Vec<u8> {
    let content = content(front, &Limits::default().with(crate::Limit::Nesting, usize::MAX));
    let end = content.map_or(front.len(), |content| CONTENT_AT + content.size());
    let mut clean = front[..end].to_vec();
    clean.resize(front.len(), 0);
    clean
}
