//! A file in which some members are replaced.

use actionwire_schema::Layout;
use serde_json::Value;

use super::header;
use super::members::{METADATA, Members, backup, events};
use super::mpq::Leftovers;
use super::side_streams::{RESUMABLE, ResumableRecord};
use crate::starcraft2::members::MemberBuild;
use crate::{Error, Result, Rewritten, Time, Timed};

pub(super) struct Edition<'a> {
    pub(super) members: Members<'a>,
    pub(super) replaced: Vec<(String, Vec<u8>)>,
}

impl<'a> Edition<'a> {
    pub(super) fn of(members: Members<'a>) -> Self {
        Self { members, replaced: Vec::new() }
    }

    /// A member that is not there stays away.
    pub(super) fn replace(&mut self, name: &str, content: Vec<u8>) {
        self.replaced.extend(self.members.archive.has(name).then(|| (name.to_owned(), content)));
    }

    /// Changes a member and its backup.
    pub(super) fn change<T: Layout<Version = MemberBuild>>(
        &mut self,
        name: &str,
        mut change: impl FnMut(&mut T),
    ) -> Result<()> {
        for name in [name.to_owned(), backup(name)] {
            if self.members.archive.has(&name) {
                let mut value = self.members.decode(&name)?;
                change(&mut value);
                self.replace(&name, value.encode(self.members.build)?);
            }
        }
        Ok(())
    }

    pub(super) fn change_resumable(
        &mut self,
        mut keep: impl FnMut(&mut ResumableRecord) -> bool,
    ) -> Result<()> {
        let (build, mut bytes) = (self.members.build, Vec::new());
        for record in events(self.members.content(RESUMABLE), RESUMABLE, build, |time, own| {
            Timed::new(time, None, own)
        }) {
            let mut record = record?.action;
            keep(&mut record).then(|| record.encode_into(&mut bytes, build)).transpose()?;
        }
        self.replace(RESUMABLE, bytes);
        Ok(())
    }

    pub(super) fn change_metadata(&mut self, change: impl FnOnce(&mut Value)) -> Result<()> {
        let content = self.members.content(METADATA);
        content.damage.map_or(Ok(()), Err)?;
        if !content.bytes.is_empty() {
            let mut value = serde_json::from_slice(&content.bytes)
                .map_err(|error| Error::invalid(format!("`{METADATA}` cannot be read: {error}")))?;
            change(&mut value);
            self.replace(METADATA, format!("{value:#}").into());
        }
        Ok(())
    }

    pub(super) fn finish(&self, file: &[u8], length: Time) -> Result<Rewritten> {
        let front = header::with_length(header::split(file)?.0, length)?;
        let members: Vec<_> = self
            .replaced
            .iter()
            .map(|(name, content)| (name.as_str(), content.as_slice()))
            .collect();
        let file = [front, self.members.archive.with_members(&members, Leftovers::Drop)?].concat();
        Ok(Rewritten { file, warnings: Vec::new() })
    }
}

/// The objects in the metadata's list of players.
pub(super) fn players(
    metadata: &mut Value,
) -> impl Iterator<Item = &mut serde_json::Map<String, Value>> {
    metadata
        .get_mut("Players")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
}
