//! What a recording notes of the program's drive. A replay has its drive in memory, so the
//! transcript carries as much of the real one as the program saw.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Default)]
pub struct DriveLog {
    /// The files that were there at the start. One that was never read is kept as an empty one.
    found: BTreeMap<String, Vec<u8>>,
    /// The files that the program has written or removed.
    changed: BTreeSet<String>,
}

impl DriveLog {
    pub fn note_read(&mut self, name: &str, bytes: &[u8]) {
        if !self.changed.contains(name) {
            self.found.insert(name.to_owned(), bytes.to_vec());
        }
    }

    /// Notes that a file exists, though the program has not seen what it holds.
    pub fn note_name(&mut self, name: &str) {
        if !self.changed.contains(name) {
            self.found.entry(name.to_owned()).or_default();
        }
    }

    pub fn note_change(&mut self, name: &str) {
        self.changed.insert(name.to_owned());
    }

    pub fn files_at_start(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.found.iter().map(|(name, bytes)| (name.into(), bytes.clone())).collect()
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::header::{DIVIDER, Version};
    use super::super::header_reader::HeaderReader;
    use super::super::replay_console::ReplayConsole;
    use super::super::scratch::ScratchFolder;
    use super::super::session::Session;
    use super::super::{Header, Recorder, Recording};
    use crate::frontend::{DriveFiles, Files};
    use crate::machine::{Host, MemoryDrive};

    fn console_of<'a>(header: &Header, disk: &'a mut dyn Files) -> ReplayConsole<'a> {
        ReplayConsole::new(header, &Session::new(), ScratchFolder::new(disk, "".into(), header))
    }

    /// Uses the drive as a program might, and returns all that it saw.
    fn use_drive(host: &mut dyn Host) -> String {
        host.print("=== NO HEADING\n");
        let drive = host.drive().unwrap();
        let scores = drive.read("SCORES").unwrap();
        drive.write("SCORES", b"NEW").unwrap();
        drive.write("MADE", b"").unwrap();
        drive.remove("OLD").unwrap();
        let later = ["SCORES", "NAMES", "OLD"].map(|name| drive.read(name).ok());
        format!("{scores:?} {later:?} {:?}", drive.names().unwrap())
    }

    #[test]
    fn a_recording_carries_what_the_program_saw_of_its_drive() {
        let files =
            [("SCORES", "7\r\n\x1a"), ("NAMES", "AL\n"), ("OLD", "1\n"), ("UNREAD", "SECRET\n")];
        let files = files.map(|(name, text)| (name.into(), text.into())).to_vec();
        let disk = &mut MemoryDrive::default();
        let disk = &mut DriveFiles(disk);
        let mut real = console_of(&Header { files, ..Header::default() }, disk);
        let mut recording = Recording::new(Header::default(), None);
        let seen = use_drive(&mut Recorder::new(&mut recording, &mut real, None));

        let transcript = recording.text(&recording.header()).unwrap();
        expect![[r#"
            typein transcript 2
            file: NAMES
            | AL
            file: OLD
            bytes: SCORES
            | 37 0D 0A 1A
            file: UNREAD
            ---
            {}=== NO HEADING
        "#]]
        .assert_eq(&transcript);

        let mut reader = HeaderReader::new(Header::default(), Version::Two);
        for row in transcript.lines().skip(1).take_while(|&row| row != DIVIDER) {
            reader.read_row(0, row).unwrap();
        }
        assert_eq!(use_drive(&mut console_of(&reader.finish(), disk)), seen);
    }
}
