use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use actionwire_schema::{Error, ErrorKind, Result};
use tempfile::{Builder, TempPath};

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
/// Until then it is private if it replaces another, whose permissions and, as far as allowed, owner
/// it then gets. On Linux it has no name meanwhile, so even a killed process leaves nothing behind.
#[derive(Debug)]
pub struct Draft {
    content: BufWriter<File>,
    name: Option<TempPath>,
    /// The path as it was given, and where its links lead.
    path: PathBuf,
    target: PathBuf,
    old: Option<Metadata>,
}

impl Draft {
    /// Starts a file for `path`. Through a link, the file that it points to is the one to replace.
    pub fn new(path: impl AsRef<Path>, existing: Existing) -> Result<Self> {
        Self::start(path.as_ref(), existing).map_err(|error| error.in_file(path))
    }

    fn start(path: &Path, existing: Existing) -> Result<Self> {
        let (target, old) = follow(path)?;
        if old.is_some() && existing == Existing::Keep {
            return Err(exists());
        }
        let mut options = OpenOptions::new();
        options.write(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if old.is_some() { 0o600 } else { 0o666 },
        );
        let (file, name) = if let Some(file) = unnamed::open(folder(&target), options.clone()) {
            (file, None)
        } else {
            let create = |path: &Path| options.create_new(true).open(path);
            let (file, name) = Builder::new().make_in(folder(&target), create)?.into_parts();
            (file, Some(name))
        };
        let content = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { content, name, path: path.to_owned(), target, old })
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
        self.rename().map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => exists().in_file(path),
            _ => Error::from(error).in_file(path),
        })
    }

    fn rename(self) -> io::Result<()> {
        let file = self.content.into_inner()?;
        if let Some(old) = &self.old {
            inherit(&file, old)?;
        }
        file.sync_all()?;
        let name = self.name.map_or_else(|| unnamed::link(&file, folder(&self.target)), Ok)?;
        Ok(if self.old.is_some() {
            name.persist(self.target)
        } else {
            name.persist_noclobber(self.target)
        }?)
    }
}

impl Write for Draft {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.content.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.content.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.content.flush()
    }
}

fn exists() -> Error {
    Error::new(ErrorKind::Io(io::ErrorKind::AlreadyExists), "the file exists")
        .with_advice("`Existing::Replace` replaces it")
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the links at `path` lead, and the regular file that is there, if any.
fn follow(path: &Path) -> Result<(PathBuf, Option<Metadata>)> {
    const MOST_LINKS: usize = 40;
    let refuse =
        |why: &'static str| Err(Error::new(ErrorKind::Io(io::ErrorKind::InvalidInput), why));
    let mut target = path.to_owned();
    for links in 0..MOST_LINKS {
        let found = match fs::symlink_metadata(&target) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if links == 0 => return Ok((target, None)),
            Err(_) => return refuse("this is a link to a file that does not exist"),
            Ok(found) => found,
        };
        let home = fs::canonicalize(folder(&target))?;
        // What lies there stands for a stream that is open, whatever file is behind it.
        if home.starts_with("/proc")
            || home.starts_with("/dev/fd")
            || !(found.is_file() || found.is_symlink())
        {
            return refuse("this is not a regular file");
        }
        if found.is_file() {
            return Ok((target, Some(found)));
        }
        target = home.join(fs::read_link(&target)?);
    }
    refuse("this is a loop of links")
}

#[cfg(unix)]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let keeps_group = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
    // New content gets no setuid bit, and another group none of the old one's rights.
    let mask = if keeps_group.is_ok() { 0o777 } else { 0o707 };
    file.set_permissions(fs::Permissions::from_mode(old.mode() & mask))
}

#[cfg(not(unix))]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    use super::{Builder, File, OpenOptions, Path, PathBuf, TempPath, io};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` where the file system cannot do it.
    pub(super) fn open(folder: &Path, mut options: OpenOptions) -> Option<File> {
        let file = options.custom_flags(OFlags::TMPFILE.bits().cast_signed()).open(folder);
        file.ok().filter(|file| handle(file).exists())
    }

    pub(super) fn link(file: &File, folder: &Path) -> io::Result<TempPath> {
        let link = |name: &Path| Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(Builder::new().make_in(folder, link)?.into_temp_path())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, OpenOptions, Path, TempPath, io};

    pub(super) fn open(_: &Path, _: OpenOptions) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
