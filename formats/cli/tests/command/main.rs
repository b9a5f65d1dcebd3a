//! The command, run as a user would run it.

mod bytes;
mod files;
mod folders;
#[cfg(target_os = "linux")]
mod hostile;
mod matches;
mod patch_day;
mod reports;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_actionwire");
const GAMES: [&str; 3] = ["warcraft3", "starcraft2", "aoe2"];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A small document that has every kind of line.
fn document(game: &str) -> String {
    let path = in_repository(&format!("generated-tests/stored/1/{game}.jsonl"));
    std::fs::read_to_string(path).unwrap()
}

/// What a run of the command left behind.
#[derive(Debug)]
struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let pipe = Stdio::piped;
        let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
        // A command that fails early does not read its input.
        child.stdin.take().unwrap().write_all(input).ok();
        let done = child.wait_with_output().unwrap();
        let [output, errors] =
            [done.stdout, done.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: done.status.code(), output, errors }
    }

    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.output
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        self.succeeds().lines().map(|line| line.parse().unwrap()).collect()
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.errors.contains(message), "{self:?}");
        self.output
    }
}

/// A folder to work in, with `sample.w3g` and a replay named after each game.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::copy(in_repository("docs/sample.w3g"), folder.path("sample.w3g")).unwrap();
        for game in GAMES {
            folder.pipe(&format!("pack - -o {game}"), document(game)).succeeds();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(
            Command::new(BINARY).current_dir(&self.0).args(arguments.split(' ')),
            input.as_ref(),
        )
    }
}
