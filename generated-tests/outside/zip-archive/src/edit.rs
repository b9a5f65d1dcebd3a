//! Short ways to find, add, change and remove members.

use actionwire_schema::{Bytes, Error, ErrorKind, Lazy, Result};

use crate::{Archive, Data, Entry, Flags, Member, Summary, Timestamp};

/// Version 2.0 brought deflate.
const VERSION: u8 = 20;

impl Archive {
    /// The members, in the order of the directory.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.end.entries.iter().map(|entry| &entry.member)
    }

    /// The first member of this name.
    #[must_use]
    pub fn member(&self, name: &str) -> Option<&Member> {
        Some(&self.end.entries[self.position(name)?].member)
    }

    /// The same, to be changed.
    pub fn member_mut(&mut self, name: &str) -> Option<&mut Member> {
        let index = self.position(name)?;
        Some(&mut self.end.entries[index].member)
    }

    /// Adds a deflated member at the end, or in the place of one that has this name.
    pub fn add(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        let entry = Entry::new(name, Data::Deflated(lazy(content)));
        match self.position(name) {
            Some(index) => self.end.entries[index] = entry,
            None => self.end.entries.push(entry),
        }
    }

    /// Takes out the first member of this name.
    pub fn remove(&mut self, name: &str) -> Option<Entry> {
        Some(self.end.entries.remove(self.position(name)?))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.members().position(|member| member.name.as_bytes() == name.as_bytes())
    }
}

impl Entry {
    /// An entry for a new member, with the earliest time that the format has.
    #[must_use]
    pub fn new(name: &str, data: Data) -> Self {
        let modified = Timestamp::default().with_day(1).with_month(1);
        let member = Member::default()
            .with_version_needed(VERSION.into())
            .with_flags(Flags::UTF8)
            .with_modified(modified)
            .with_name(name.into())
            .with_data(data);
        Self::default()
            .with_version_made_by(VERSION)
            .with_version_needed(member.version_needed)
            .with_flags(member.flags)
            .with_modified(modified)
            .with_member(member)
    }
}

impl Member {
    /// The content, which is inflated if it has not been yet.
    ///
    /// # Errors
    ///
    /// If it is damaged, too large, encrypted or compressed by another method.
    pub fn content(&self) -> Result<&[u8]> {
        match &self.data {
            Data::Stored(content) | Data::Deflated(content) => Ok(content.get()?),
            Data::Other { .. } => Err(unsupported()),
        }
    }

    /// Replaces the content, and keeps the method.
    ///
    /// # Errors
    ///
    /// If it is encrypted or compressed by another method.
    pub fn set_content(&mut self, new: impl Into<Vec<u8>>) -> Result<()> {
        let (Data::Stored(content) | Data::Deflated(content)) = &mut self.data else {
            return Err(unsupported());
        };
        *content = lazy(new);
        self.forecast = Summary::default();
        Ok(())
    }
}

fn lazy(content: impl Into<Vec<u8>>) -> Lazy<Bytes> {
    Lazy::new(Bytes(content.into()))
}

fn unsupported() -> Error {
    Error::new(ErrorKind::Unsupported, "the member is encrypted, or neither stored nor deflated")
}
