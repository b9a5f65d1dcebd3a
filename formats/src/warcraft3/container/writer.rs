//! Appends records to a stream, and makes a file of it.

use super::framing::Framing;
use super::outline::Outline;
use super::stream::Stream;
use super::survey::{Quirk, Survey, Surveyor};
use super::{Header, Record, blocks, header};
use crate::replay::Dated;
use crate::warcraft3::Patch;
use crate::{Error, ErrorKind, Result, Rewritten};

pub(crate) fn too_long() -> Error {
    Error::unrepresentable(format!("a game lasts at most {} ms", u32::MAX))
}

pub(crate) struct Writer {
    header: Header,
    patch: Patch,
    stream: Vec<u8>,
    pub(crate) surveyor: Surveyor,
    is_closed: bool,
}

impl Writer {
    pub(crate) fn new(Outline { header, version, .. }: &Outline) -> Self {
        let surveyor = Surveyor::new(header.clone(), *version);
        Self {
            header: header.clone(),
            patch: *version,
            stream: Vec::new(),
            surveyor,
            is_closed: false,
        }
    }

    /// The size of the stream so far.
    pub(crate) fn size(&self) -> usize {
        self.stream.len()
    }

    pub(crate) fn push(&mut self, record: &Record) -> Result<()> {
        self.surveyor.see(record);
        if std::mem::replace(&mut self.is_closed, matches!(record, Record::Undecoded(_))) {
            return Err(Error::unrepresentable(
                "a record after undecoded bytes could not be read again",
            ));
        }
        let written = Framing::of(&self.header).write(record, &mut self.stream, self.patch);
        written.map_err(|error| match record {
            Record::TimeSlot(_) => self.header.versioned(error, self.patch),
            _ => error.in_version(self.header.release()),
        })
    }

    /// The file that was opened, if it is the one that is being written.
    pub(crate) fn unchanged<'a>(&self, Outline { own, .. }: &'a Outline) -> Option<&'a [u8]> {
        let stored = own.stored.as_deref()?;
        let is_same = stored.stream == self.stream
            && stored.header == self.header
            && stored.around() == [&own.prefix, &own.gap, &own.trailer];
        is_same.then_some(&stored.file)
    }

    pub(crate) fn warnings(&self, outline: &Outline) -> Vec<Error> {
        let quirks = &self.surveyor.survey().quirks & &outline.own.reported;
        let quirks = quirks.into_iter().map(|quirk| quirk.error(&self.header));
        let signature = (outline.own.is_signed() && self.unchanged(outline).is_none()).then(|| {
            Error::new(
                ErrorKind::Checksum,
                "Blizzard's signature, in the `trailer`, does not hold for the rewritten replay",
            )
        });
        outline.warnings.iter().cloned().chain(quirks).chain(signature).collect()
    }

    /// The file, unless its records contradict its header.
    pub(crate) fn finish(self, outline: &Outline) -> Result<Rewritten> {
        let file =
            self.unchanged(outline).map_or_else(|| self.file(outline), |file| Ok(file.to_vec()))?;
        Ok(Rewritten { file, warnings: self.warnings(outline) })
    }

    fn file(&self, Outline { is_forced, own, .. }: &Outline) -> Result<Vec<u8>> {
        let survey = self.surveyor.survey();
        let is_known =
            |quirk: &Quirk| own.source.quirks.contains(quirk) || own.reported.contains(quirk);
        if let Some(quirk) = survey.quirks.iter().find(|quirk| !is_known(quirk)) {
            return Err(quirk.error(&self.header));
        }
        if !is_forced {
            self.check_era()?;
        }
        if blocks::starts_with_block(&own.trailer) {
            return Err(Error::unrepresentable("it would be read as part of the stream")
                .in_field("trailer"));
        }
        let header = self.current_header(&own.source, &survey)?;
        let (blocks, count) = blocks::write(&self.stream, header.block_width())?;
        let head = header.write(&own.gap, &blocks, count, self.stream.len())?;
        let file = [&own.prefix[..], &head, &blocks, &own.trailer].concat();
        if header::find(&file) != Some(own.prefix.len()) {
            return Err(Error::unrepresentable("it does not lead to the replay's header")
                .in_field("prefix"));
        }
        Ok(file)
    }

    /// The header, with the length of the records as they now are.
    fn current_header(&self, source: &Survey, survey: &Survey) -> Result<Header> {
        let (old, new) = (source.length, survey.length);
        let is_same = old.increments_ms == new.increments_ms
            && old.played_ms.is_none_or(|old| Some(old) == new.played_ms);
        let length_ms = new.played_ms.filter(|_| !is_same).unwrap_or(self.header.length_ms.into());
        Ok(self.header.clone().with_length_ms(length_ms.try_into().map_err(|_| too_long())?))
    }

    fn check_era(&self) -> Result<()> {
        let stream = Stream { bytes: &self.stream, header: &self.header, damage: None };
        let (own, found) = (self.patch, stream.era());
        if own == found || stream.reads_alike(own, found) {
            return Ok(());
        }
        let message = format!(
            "its actions are written as {own}, and a replay of {} would be read as {found}",
            self.header.release()
        );
        Err(Error::unrepresentable(message).in_field("header"))
    }
}
