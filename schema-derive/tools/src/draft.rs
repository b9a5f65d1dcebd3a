//! Writes a file whole, or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use actionwire_schema::{Error, ErrorKind, Result};
use tempfile::{Builder, NamedTempFile};

const BUFFER_SIZE: usize = 1 << 16;

/// What to do when the file to be written exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Fail, and leave it alone.
    Keep,
    /// Replace it, once the new content is safely written.
    Replace,
}

/// A file that takes its place only on [`Draft::commit`]. Dropping it changes nothing.
///
/// Until then its content has no name, so even a killed process leaves nothing behind. If it replaces
/// another file, it gets that file's permissions and, as far as allowed, its owner.
#[derive(Debug)]
pub struct Draft {
    content: BufWriter<File>,
    /// The path as it was given, for errors.
    path: PathBuf,
    target: Target,
}

/// Where the links at a path lead.
#[derive(Debug)]
struct Target {
    path: PathBuf,
    /// The regular file that is there, if any.
    old_file: Option<Metadata>,
}

impl Draft {
    /// Starts a file for `path`. Through a link, the file that it points to is the one to replace.
    pub fn new(path: impl AsRef<Path>, existing: Existing) -> Result<Self> {
        Self::start(path.as_ref(), existing).map_err(|error| error.in_file(path))
    }

    fn start(path: &Path, existing: Existing) -> Result<Self> {
        let target = follow_links(path)?;
        if target.old_file.is_some() && existing == Existing::Keep {
            return Err(already_exists());
        }
        let unnamed =
            tempfile::tempfile_in(folder_of(&target.path)).map_err(without_temporary_name)?;
        let content = BufWriter::with_capacity(BUFFER_SIZE, unnamed);
        Ok(Self { content, path: path.to_owned(), target })
    }

    /// Writes a whole file or, after an error, nothing.
    pub fn write_whole(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
        let mut draft = Self::new(&path, existing)?;
        draft.write_all(bytes).map_err(|error| Error::from(error).in_file(path))?;
        draft.commit()
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let path = self.path.clone();
        self.put_in_place().map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => already_exists().in_file(path),
            _ => Error::from(error).in_file(path),
        })
    }

    /// Only a file with a name can be renamed, so the content is first copied into one.
    fn put_in_place(self) -> io::Result<()> {
        let mut content = self.content.into_inner()?;
        content.rewind()?;
        let mut named = self.target.named_neighbour()?;
        io::copy(&mut content, named.as_file_mut())?;
        if let Some(old_file) = &self.target.old_file {
            inherit_rights(named.as_file(), old_file)?;
        }
        named.as_file().sync_all()?;
        if self.target.old_file.is_some() {
            named.persist(self.target.path)?;
        } else {
            named.persist_noclobber(self.target.path)?;
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.content.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

impl Target {
    /// An empty file in the same folder. It is private if it is to replace a file, which may be
    /// private too. Otherwise it has the permissions of any new file.
    fn named_neighbour(&self) -> io::Result<NamedTempFile> {
        let folder = folder_of(&self.path);
        #[cfg(unix)]
        if self.old_file.is_none() {
            use std::os::unix::fs::PermissionsExt;
            const READ_AND_WRITE_FOR_ALL: u32 = 0o666;
            let before_umask = fs::Permissions::from_mode(READ_AND_WRITE_FOR_ALL);
            return Builder::new().permissions(before_umask).tempfile_in(folder);
        }
        Builder::new().tempfile_in(folder)
    }
}

/// `tempfile` may add the random name that it has tried to an error, which would tell a user nothing.
fn without_temporary_name(error: io::Error) -> io::Error {
    if error.raw_os_error().is_some() { error } else { error.kind().into() }
}

fn already_exists() -> Error {
    Error::new(ErrorKind::Io(io::ErrorKind::AlreadyExists), "the file exists")
        .with_advice("`Existing::Replace` replaces it")
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Follows links one at a time. `fs::canonicalize` would follow `/dev/stdout` to whatever file the
/// output goes to, and that file must not be replaced.
fn follow_links(start: &Path) -> Result<Target> {
    const MOST_LINKS: usize = 40;
    let refusal = |why: &'static str| Error::new(ErrorKind::Io(io::ErrorKind::InvalidInput), why);

    let mut path = start.to_owned();
    for links_followed in 0..MOST_LINKS {
        let found = match fs::symlink_metadata(&path) {
            Ok(found) => found,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if links_followed == 0 => return Ok(Target { path, old_file: None }),
            Err(_) => return Err(refusal("this is a link to a file that does not exist")),
        };
        let folder = fs::canonicalize(folder_of(&path))?;
        let is_open_stream = folder.starts_with("/proc") || folder.starts_with("/dev/fd");
        if is_open_stream || !(found.is_file() || found.is_symlink()) {
            return Err(refusal("this is not a regular file"));
        }
        if found.is_file() {
            return Ok(Target { path, old_file: Some(found) });
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(refusal("this is a loop of links"))
}

#[cfg(unix)]
fn inherit_rights(file: &File, old_file: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    // Neither mask has the setuid bit, which was granted to the old content only.
    const ALL_RIGHTS: u32 = 0o777;
    const ALL_BUT_THE_GROUPS: u32 = 0o707;

    let keeps_group = fchown(file, Some(old_file.uid()), Some(old_file.gid())).is_ok()
        || fchown(file, None, Some(old_file.gid())).is_ok();
    let mask = if keeps_group { ALL_RIGHTS } else { ALL_BUT_THE_GROUPS };
    file.set_permissions(fs::Permissions::from_mode(old_file.mode() & mask))
}

#[cfg(not(unix))]
fn inherit_rights(file: &File, old_file: &Metadata) -> io::Result<()> {
    file.set_permissions(old_file.permissions())
}
