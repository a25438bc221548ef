//! Runs the binary in a folder of its own, which is also its home.

#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
mod snapshot;

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
pub const HOME_VARIABLES: [&str; 2] = ["HOME", "XDG_STATE_HOME"];

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub out: String,
    pub err: String,
    pub status: i32,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(TYPEIN);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.envs(HOME_VARIABLES.map(|name| (name, self.0.path())));
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        let output = self.command(arguments).stdin(file).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run {
            out: text(&output.stdout),
            err: text(&output.stderr),
            status: output.status.code().unwrap(),
        }
    }
}

pub fn project_file(name: &str) -> String {
    fs::read_to_string(format!("{PROJECT}/{name}"))
        .unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
}

/// Runs a BASIC listing with no input.
pub fn basic(listing: impl AsRef<[u8]>) -> Run {
    Folder::with("p.bas", listing).run("p.bas", "")
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
