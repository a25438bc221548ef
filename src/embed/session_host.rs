//! What a [`Session`](crate::Session) asks of its embedder, and the front end that is made of that.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::diagnostic::Finding;
use crate::frontend::{DriveFiles, Files, Frontend, Prompt, Styles};
use crate::machine::{Activity, Drive, Frame, Host, Inspection, Key, Keyboard, Panel, Style, Tone};

/// A [`Host`] for a whole [`Session`](crate::Session). No method must be implemented.
///
/// All that the REPL itself says goes to [`Host::remark`].
pub trait SessionHost: Host {
    /// Shows a mistake or a note. By default its text is a remark.
    fn report(&mut self, finding: &Finding) {
        self.remark(&finding.to_string());
    }

    /// Shows the check code of a line that has just been entered. `line` is as in `line 20`.
    fn show_check_code(&mut self, _line: &str, _code: &str) {}

    /// Offers a line for the Up key to find, as the faulty line is offered after an error.
    fn add_to_history(&mut self, _line: &str) {}

    /// Shows a line of a listing, with the bytes that get a colour. By default it is printed.
    fn list(&mut self, line: &str, _colours: &[(Range<usize>, Style)]) {
        self.print(&format!("{line}\n"));
    }

    /// Tells the host that a line has been read: at a prompt, or with `None` by a program. Lines
    /// that came early wait, so this is the moment to show one.
    fn echo(&mut self, _prompt: Option<&Prompt>, _line: &str) {}

    /// Where the REPL's SAVE and LOAD keep listings. By default it is the drive that programs use.
    fn listings(&mut self) -> Option<&mut dyn Drive> {
        self.drive()
    }
}

pub struct EmbeddedFrontend<'a>(pub &'a mut dyn SessionHost);

// A method that was not passed on would silently get the default.
#[deny(clippy::missing_trait_methods)]
impl Host for EmbeddedFrontend<'_> {
    fn print(&mut self, text: &str) {
        self.0.print(text);
    }

    fn show(&mut self, panel: &Panel) {
        self.0.show(panel);
    }

    fn can_animate(&self) -> bool {
        self.0.can_animate()
    }

    fn is_attended(&self) -> bool {
        self.0.is_attended()
    }

    fn prefers_pace(&self) -> bool {
        self.0.prefers_pace()
    }

    fn use_keyboard(&mut self, keyboard: Keyboard) {
        self.0.use_keyboard(keyboard);
    }

    fn animate(&mut self, frame: Frame<'_>) {
        self.0.animate(frame);
    }

    fn inspect(&mut self, inspection: &Inspection) {
        self.0.inspect(inspection);
    }

    fn note_activity(&mut self, activity: Activity<'_>) {
        self.0.note_activity(activity);
    }

    fn remark(&mut self, text: &str) {
        self.0.remark(text);
    }

    fn seed(&mut self) -> i64 {
        self.0.seed()
    }

    fn clock(&mut self) -> Duration {
        self.0.clock()
    }

    fn stopwatch(&self) -> Duration {
        self.0.stopwatch()
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.0.poll_key()
    }

    fn sound(&mut self, tone: Tone) {
        self.0.sound(tone);
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        self.0.drive()
    }
}

impl Frontend for EmbeddedFrontend<'_> {
    fn report(&mut self, finding: &Finding) {
        self.0.report(finding);
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        self.0.list(line, styles);
    }

    fn annotate(&mut self, note: &str, subject: &str) {
        self.0.show_check_code(subject, note);
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn add_to_history(&mut self, line: &str) {
        self.0.add_to_history(line);
    }

    fn files(&mut self) -> &mut dyn Files {
        self
    }
}

impl Files for EmbeddedFrontend<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        DriveFiles(self.0.listings().ok_or(io::ErrorKind::NotFound)?).read(path)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let drive =
            self.0.listings().ok_or_else(|| io::Error::other("there is no drive for files"))?;
        DriveFiles(drive).write(path, bytes)
    }

    fn identify(&mut self, path: &Path) -> Option<PathBuf> {
        DriveFiles(self.0.listings()?).identify(path)
    }
}
