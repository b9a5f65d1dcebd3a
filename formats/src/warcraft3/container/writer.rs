//! Appends records to a stream, and makes a file of it.

use super::framing::Framing;
use super::outline::Outline;
use super::stream::Stream;
use super::totals::{Quirk, Totaller, Totals};
use super::{Header, Record, blocks, header};
use crate::replay::VersionedHeader;
use crate::warcraft3::Patch;
use crate::{Error, Result, Rewritten, Warning, WarningKind};

pub(crate) fn too_long() -> Error {
    Error::unrepresentable(format!("a game lasts at most {} ms", u32::MAX))
}

pub(crate) struct Writer {
    header: Header,
    patch: Patch,
    stream: Vec<u8>,
    pub(crate) totaller: Totaller,
    is_closed: bool,
}

impl Writer {
    pub(crate) fn new(Outline { header, version, .. }: &Outline) -> Self {
        let totaller = Totaller::new(header.clone(), *version);
        Self {
            header: header.clone(),
            patch: *version,
            stream: Vec::new(),
            totaller,
            is_closed: false,
        }
    }

    /// The size of the stream so far.
    pub(crate) fn size(&self) -> usize {
        self.stream.len()
    }

    pub(crate) fn push(&mut self, record: &Record) -> Result<()> {
        self.totaller.see(record);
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
    fn unchanged<'a>(&self, Outline { extra, .. }: &'a Outline) -> Option<&'a [u8]> {
        let stored = extra.stored.as_deref()?;
        let is_same = stored.stream == self.stream
            && stored.header == self.header
            && stored.around() == [&extra.prefix, &extra.gap, &extra.trailer];
        is_same.then_some(&stored.file)
    }

    fn warnings(&self, outline: &Outline) -> Vec<Warning> {
        let quirks = &self.totaller.totals().quirks & &outline.extra.reported;
        let of_quirk =
            |quirk: Quirk| Warning::of(WarningKind::Unexpected, quirk.error(&self.header));
        let mut warnings: Vec<_> = quirks.into_iter().map(of_quirk).collect();
        if outline.extra.is_signed() && self.unchanged(outline).is_none() {
            let message =
                "Blizzard's signature, in the `trailer`, does not hold for the rewritten replay";
            warnings.push(Warning::new(WarningKind::BrokenSignature, message));
        }
        warnings
    }

    /// The file, unless its records contradict its header.
    pub(crate) fn finish(self, outline: &Outline) -> Result<Rewritten> {
        let file = match self.unchanged(outline) {
            Some(file) => file.to_vec(),
            None => self.file(outline)?,
        };
        Ok(Rewritten { file, warnings: self.warnings(outline) })
    }

    fn file(&self, Outline { is_forced, extra, .. }: &Outline) -> Result<Vec<u8>> {
        let totals = self.totaller.totals();
        let is_known =
            |quirk: &Quirk| extra.source.quirks.contains(quirk) || extra.reported.contains(quirk);
        if let Some(quirk) = totals.quirks.iter().find(|quirk| !is_known(quirk)) {
            return Err(quirk.error(&self.header));
        }
        if !is_forced {
            self.check_era()?;
        }
        if blocks::starts_with_block(&extra.trailer) {
            return Err(Error::unrepresentable("it would be read as part of the stream")
                .in_field("trailer"));
        }
        let header = self.current_header(&extra.source, &totals)?;
        let replay = header.write_file(&extra.gap, &self.stream)?;
        let file = [&extra.prefix[..], &replay, &extra.trailer].concat();
        if header::find(&file) != Some(extra.prefix.len()) {
            return Err(Error::unrepresentable("it does not lead to the replay's header")
                .in_field("prefix"));
        }
        Ok(file)
    }

    /// The header, with the length of the records as they now are.
    fn current_header(&self, source: &Totals, totals: &Totals) -> Result<Header> {
        let old = source.length;
        let new = totals.length;
        let is_same = old.increments_ms == new.increments_ms
            && old.played_ms.is_none_or(|old| Some(old) == new.played_ms);
        // The game's own figure may differ a little from the records', so it stays while they do.
        let mut header = self.header.clone();
        if !is_same && let Some(played_ms) = new.played_ms {
            header.length_ms = played_ms.try_into().map_err(|_| too_long())?;
        }
        Ok(header)
    }

    fn check_era(&self) -> Result<()> {
        let stream = Stream { bytes: &self.stream, header: &self.header, damage: None };
        let written = self.patch;
        let found = stream.era();
        if written == found || stream.reads_alike(written, found) {
            return Ok(());
        }
        let message = format!(
            "its actions are written as {written}, and a replay of {} would be read as {found}",
            self.header.release()
        );
        Err(Error::unrepresentable(message).in_field("header"))
    }
}
