//! A file in which some members are replaced.

use actionwire_schema::Layout;

use crate::starcraft2::container::ResumableRecord;
use crate::starcraft2::container::member_reader::{METADATA, Members, backup};
use crate::starcraft2::container::metadata::Metadata;
use crate::starcraft2::container::mpq::Leftovers;
use crate::starcraft2::container::side_streams::RESUMABLE;
use crate::starcraft2::members::MemberBuild;
use crate::{Result, Rewritten};

pub(crate) struct ArchiveEdit<'a> {
    pub(super) members: Members<'a>,
    replaced: Vec<(String, Vec<u8>)>,
}

impl<'a> ArchiveEdit<'a> {
    pub(crate) fn of(members: Members<'a>) -> Self {
        Self { members, replaced: Vec::new() }
    }

    /// A member that is not there stays away.
    pub(super) fn replace(&mut self, name: &str, content: Vec<u8>) {
        if self.members.archive.has(name) {
            self.replaced.push((name.to_owned(), content));
        }
    }

    pub(super) fn replaced_names(&self) -> impl Iterator<Item = &str> {
        self.replaced.iter().map(|(name, _)| name.as_str())
    }

    /// Changes a member and its backup.
    pub(super) fn change<T: Layout<Version = MemberBuild>>(
        &mut self,
        name: &str,
        mut change: impl FnMut(&mut T) -> Result<()>,
    ) -> Result<()> {
        for name in [name.to_owned(), backup(name)] {
            if self.members.archive.has(&name) {
                // The new member gets new checksums, which must not vouch for damage.
                self.members.checked(&name)?;
                let mut value = self.members.decode(&name)?;
                change(&mut value)?;
                self.replace(&name, value.encode(self.members.build)?);
            }
        }
        Ok(())
    }

    /// Keeps the moments to resume from for which `keep` holds.
    pub(super) fn retain_resumable(
        &mut self,
        mut keep: impl FnMut(&mut ResumableRecord) -> Result<bool>,
    ) -> Result<()> {
        let mut bytes = Vec::new();
        for record in self.members.resumable() {
            let mut record = record?.action;
            if keep(&mut record)? {
                record.encode_into(&mut bytes, self.members.build)?;
            }
        }
        self.replace(RESUMABLE, bytes);
        Ok(())
    }

    pub(super) fn change_metadata(
        &mut self,
        change: impl FnOnce(&mut Metadata) -> Result<()>,
    ) -> Result<()> {
        if let Some(mut metadata) = self.members.metadata()? {
            change(&mut metadata)?;
            let text = serde_json::to_vec_pretty(&metadata).map_err(std::io::Error::from)?;
            self.replace(METADATA, text);
        }
        Ok(())
    }

    /// `front` is the part of the file before the archive.
    pub(super) fn finish(&self, front: Vec<u8>, leftovers: Leftovers) -> Result<Rewritten> {
        let members: Vec<_> =
            self.replaced.iter().map(|(name, content)| (name.as_str(), &content[..])).collect();
        let file = [front, self.members.archive.with_members(&members, leftovers)?].concat();
        Ok(Rewritten { file, warnings: Vec::new() })
    }
}
