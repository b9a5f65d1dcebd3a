//! Where `-o` leads. A run that fails changes no file.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use actionwire_formats::files::{Draft, Existing};
use actionwire_formats::{Error, ErrorKind};
use actionwire_tools::cli::{Console, Failure, Outcome};
use same_file::Handle;

use crate::human::shown;
use crate::search::PIPE;

/// A file in the making, or standard output.
pub(crate) struct Output<'a>(Option<(Draft, &'a Path)>);

impl<'a> Output<'a> {
    /// Refuses at once what could not be written in the end.
    pub(crate) fn open(path: Option<&'a Path>, input: &Path, force: bool) -> Outcome<Self> {
        let Some(path) = path.filter(|path| !is_standard_output(path)) else {
            return Ok(Self(None));
        };
        if is_same_file(path, input) {
            return Err(Failure::usage(format!(
                "{} is the input too; name another output",
                shown(path)
            )));
        }
        let draft = Draft::new(path, if force { Existing::Replace } else { Existing::Keep });
        Ok(Self(Some((draft?, path))))
    }

    /// Refuses a terminal, which would obey the control characters among a replay's bytes.
    pub(crate) fn for_binary(self) -> Outcome<Self> {
        if self.0.is_none() && io::stdout().is_terminal() {
            return Err(Failure::usage(
                "a replay is not written to a terminal; give `-o` a file, or use a pipe",
            ));
        }
        Ok(self)
    }

    /// Writes to standard output, or to the file's draft.
    pub(crate) fn write<T>(
        &mut self,
        console: &mut Console,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Outcome<T> {
        let Some((draft, path)) = &mut self.0 else { return Ok(write(console)?) };
        Ok(write(draft).map_err(|error| {
            if matches!(error.kind(), ErrorKind::Io(_)) { error.in_file(path) } else { error }
        })?)
    }

    /// Puts a file in its place, unless the run has failed.
    pub(crate) fn commit(self, console: &Console) -> Outcome {
        let Some((draft, path)) = self.0 else { return Ok(()) };
        if console.has_failed() {
            let message = "nothing is written after a failure; `-o -` writes what there is to standard output";
            return Err(Error::invalid(message).in_file(path).into());
        }
        Ok(draft.commit()?)
    }
}

pub(crate) fn is_standard_output(path: &Path) -> bool {
    [PIPE, "/dev/stdout"].map(Path::new).contains(&path)
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    // Opening a pipe would wait for its other end, so only regular files are opened.
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    // A path may lead on into an archive.
    let input = if input == Path::new(PIPE) {
        Handle::stdin().ok()
    } else {
        input.ancestors().find_map(open)
    };
    input.is_some() && input == open(output)
}
