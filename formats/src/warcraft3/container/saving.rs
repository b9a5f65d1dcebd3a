//! From a [`Document`] to the content of a file.

use super::records::Framing;
use super::replay::Stored;
use super::stream::Stream;
use super::survey::{Quirk, Survey};
use super::{Document, Header, Record, blocks, header};
use crate::{Error, ErrorKind, Result};

/// What a trailer starts with if it is Blizzard's signature.
const SIGNATURE: &[u8] = b"NGIS";

pub(super) fn too_long() -> Error {
    Error::unrepresentable(format!("a game lasts at most {} ms", u32::MAX))
}

impl Document {
    pub(super) fn is_signed(&self) -> bool {
        self.trailer.starts_with(SIGNATURE)
    }

    pub(super) fn survey(&self) -> Survey {
        Survey::of(&self.header, self.patch, &self.records)
    }

    pub(super) fn contradiction(&self, quirk: Quirk) -> Error {
        Error::unrepresentable(quirk.to_string()).in_version(self.header.release())
    }

    /// Appends a record to `stream`. An error names the replay's own version.
    pub(super) fn write_record(&self, record: &Record, stream: &mut Vec<u8>) -> Result<()> {
        Framing::of(&self.header).write(record, stream, self.patch).map_err(|error| match record {
            Record::TimeSlot(_) => self.versioned(error),
            _ => error.in_version(self.header.release()),
        })
    }

    /// Names the replay's own version in an error about an action.
    pub(super) fn versioned(&self, error: Error) -> Error {
        error.in_version(self.header.name_of(self.patch))
    }

    fn stream(&self) -> Result<Vec<u8>> {
        if self.records.iter().rev().skip(1).any(|record| matches!(record, Record::Undecoded(_))) {
            return Err(Error::unrepresentable(
                "a record after undecoded bytes could not be read again",
            ));
        }
        let mut stream = Vec::new();
        self.records
            .iter()
            .try_for_each(|record| self.write_record(record, &mut stream))
            .map(|()| stream)
    }

    /// The file that was opened, if it is what this document still describes.
    fn unchanged(&self, stream: &[u8]) -> Option<&[u8]> {
        let Stored { file, span, gap, header, stream: old } = self.stored.as_deref()?;
        let around = [&file[..span.start], &file[gap.clone()], &file[span.end..]];
        (old == stream
            && *header == self.header
            && around == [&self.prefix, &self.gap, &self.trailer])
        .then_some(file)
    }

    /// The file that was opened, if it is signed and nothing has changed.
    pub(super) fn signed_original(&self) -> Option<&[u8]> {
        self.is_signed().then(|| self.unchanged(&self.stream().ok()?)).flatten()
    }

    pub(super) fn broken_signature(&self) -> Option<Error> {
        (self.is_signed() && self.signed_original().is_none()).then(|| {
            Error::new(
                ErrorKind::Checksum,
                "Blizzard's signature, in the `trailer`, does not hold for the rewritten replay",
            )
        })
    }

    /// The header, with the length of the records as they now are.
    fn current_header(&self, survey: &Survey) -> Result<Header> {
        let (old, new) = (self.source.clock, survey.clock);
        let is_same = old.increments_ms == new.increments_ms
            && old.played_ms.is_none_or(|old| Some(old) == new.played_ms);
        let length_ms = new.played_ms.filter(|_| !is_same).unwrap_or(self.header.length_ms.into());
        Ok(self.header.clone().with_length_ms(length_ms.try_into().map_err(|_| too_long())?))
    }

    fn check_era(&self, stream: &[u8]) -> Result<()> {
        let stream = Stream { bytes: stream, header: &self.header, damage: None };
        let (own, found) = (self.patch, stream.era());
        if self.is_forced || own == found || stream.reads_alike([own, found]) {
            return Ok(());
        }
        let message = format!(
            "its actions are written as {own}, and a replay of {} would be read as {found}",
            self.header.release()
        );
        Err(Error::unrepresentable(message).in_field("header"))
    }

    pub(super) fn file(&self) -> Result<Vec<u8>> {
        let stream = self.stream()?;
        if let Some(file) = self.unchanged(&stream) {
            return Ok(file.to_vec());
        }
        let survey = self.survey();
        let is_known =
            |quirk: &&Quirk| self.source.quirks.contains(quirk) || self.reported.contains(quirk);
        if let Some(quirk) = survey.quirks.iter().find(|quirk| !is_known(quirk)) {
            return Err(self.contradiction(*quirk));
        }
        self.check_era(&stream)?;
        if blocks::starts_with_block(&self.trailer) {
            return Err(Error::unrepresentable("it would be read as part of the stream")
                .in_field("trailer"));
        }
        let header = self.current_header(&survey)?;
        let (blocks, count) = blocks::write(&stream, header.has_wide_blocks())?;
        let head = header.write(&self.gap, &blocks, count, stream.len())?;
        let file = [&self.prefix[..], &head, &blocks, &self.trailer].concat();
        if header::find(&file) != Some(self.prefix.len()) {
            return Err(Error::unrepresentable("it does not lead to the replay's header")
                .in_field("prefix"));
        }
        Ok(file)
    }
}
