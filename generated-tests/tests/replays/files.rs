//! A file is replaced whole, or not at all.

use std::fs;
use std::io::Write;

use actionwire_formats::files::{self, Draft, Existing};
use actionwire_formats::{Limits, Result};

use crate::assert_error;

#[test]
fn a_draft_changes_nothing_until_it_is_committed() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("out");
    fs::write(&path, "precious")?;
    Draft::new(&path, Existing::Replace)?.write_all(b"half")?;
    assert_eq!((fs::read(&path)?, fs::read_dir(&folder)?.count()), (b"precious".to_vec(), 1));
    Ok(())
}

#[test]
fn an_error_names_the_file_and_the_way_out() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("out");
    assert_eq!(files::read(&path, &Limits::default()).unwrap_err().file(), Some(&*path));
    let late = Draft::new(&path, Existing::Keep)?;
    fs::write(&path, "precious")?;
    assert_error(late.commit(), "out: the file exists; `Existing::Replace` replaces it");
    assert_eq!(fs::read(&path)?, b"precious");
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() -> Result<()> {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("out");
    let link = folder.path().join("link");
    symlink(&path, &link)?;
    assert_error(files::write(&link, b"new", Existing::Replace), "a file that does not exist");
    fs::write(&path, "old")?;
    fs::set_permissions(&path, fs::Permissions::from_mode(0o4640))?;
    files::write(&link, b"new", Existing::Replace)?;
    assert_eq!((fs::read(&path)?, link.is_symlink()), (b"new".to_vec(), true));
    assert_eq!(fs::metadata(&path)?.permissions().mode() & 0o7777, 0o640);
    assert_error(files::write(folder.path(), b"", Existing::Replace), "not a regular file");
    Ok(())
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_mode_of_any_other() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let drafted = folder.path().join("drafted");
    let plain = folder.path().join("plain");
    files::write(&drafted, b"new", Existing::Keep)?;
    fs::write(&plain, "new")?;
    assert_eq!(fs::metadata(drafted)?.permissions(), fs::metadata(plain)?.permissions());
    assert_eq!(fs::read_dir(&folder)?.count(), 2);
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn a_draft_has_no_name_that_an_interrupt_could_leave() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let _draft = Draft::new(folder.path().join("out"), Existing::Keep)?;
    assert_eq!(fs::read_dir(&folder)?.count(), 0);
    Ok(())
}
