//! A front end around another, which passes every call on and notes it in a recording.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Recording;
use crate::diagnostic::Finding;
use crate::frontend::{Console, ConsoleError, Files, Frontend, Input, Need, Prompt, Reply, Styles};
use crate::machine::{Activity, Drive, Frame, Host, Inspection, Key, Keyboard, Panel, Tone};

/// Puts a recording in safety before a console waits, in case the process is ended meanwhile.
pub trait Keeper {
    fn keep(&mut self, recording: &Recording);

    /// Whether there is anything new enough to keep between two frames of a game.
    fn is_behind(&self, recording: &Recording) -> bool;
}

/// Around a [`Console`] it notes the input too. Otherwise its owner calls
/// [`Recording::note_input`].
pub struct Recorder<'a, Inner: ?Sized> {
    recording: &'a mut Recording,
    inner: &'a mut Inner,
    keeper: Option<&'a mut dyn Keeper>,
}

impl<'a, Inner: Frontend + ?Sized> Recorder<'a, Inner> {
    pub fn new(
        recording: &'a mut Recording,
        inner: &'a mut Inner,
        keeper: Option<&'a mut dyn Keeper>,
    ) -> Self {
        Self { recording, inner, keeper }
    }

    fn keep(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.keep(self.recording);
        }
    }

    /// Notes what a console gave for a need. `as_input` is for what it gave if it did not fail.
    fn note<T>(&mut self, need: &Need, given: &Result<T, ConsoleError>, as_input: fn(&T) -> Input) {
        let input = match given {
            Ok(value) => Some(as_input(value)),
            Err(error) => error.as_input(),
        };
        if let Some(input) = input {
            self.recording.note_input(need, &input);
        }
    }

    fn note_reply(&mut self, question: &str, reply: Reply) {
        let need = Need::Confirmation { question: question.to_owned(), takes_one_key: false };
        self.recording.note_input(&need, &reply.into());
    }

    fn real_drive(&mut self) -> io::Result<&mut dyn Drive> {
        self.inner.drive().ok_or(io::ErrorKind::NotFound.into())
    }
}

// A method that was not passed on would silently get the default.
#[deny(clippy::missing_trait_methods)]
impl<Inner: Frontend + ?Sized> Host for Recorder<'_, Inner> {
    fn print(&mut self, text: &str) {
        self.recording.note_output(text);
        self.inner.print(text);
    }

    fn show(&mut self, panel: &Panel) {
        self.recording.note_panel(panel);
        self.inner.show(panel);
    }

    fn can_animate(&self) -> bool {
        self.recording.lacked_screen.set(!self.inner.can_animate());
        self.inner.can_animate()
    }

    fn is_attended(&self) -> bool {
        self.recording.lacked_screen.set(!self.inner.can_animate());
        self.inner.is_attended()
    }

    fn prefers_pace(&self) -> bool {
        self.recording.was_paced.set(self.inner.prefers_pace());
        self.inner.prefers_pace()
    }

    fn use_keyboard(&mut self, keyboard: Keyboard) {
        self.inner.use_keyboard(keyboard);
    }

    fn animate(&mut self, frame: Frame<'_>) {
        self.inner.animate(frame);
    }

    fn remark(&mut self, text: &str) {
        self.inner.remark(text);
    }

    fn seed(&mut self) -> i64 {
        let seed = self.inner.seed();
        self.recording.note_seed(seed);
        seed
    }

    /// A transcript keeps hundredths of a second, so the machine sees no more.
    fn clock(&mut self) -> Duration {
        let time = Duration::from_millis(self.inner.clock().as_millis() as u64 / 10 * 10);
        self.recording.note_clock(time);
        time
    }

    fn inspect(&mut self, inspection: &Inspection) {
        self.inner.inspect(inspection);
    }

    fn note_activity(&mut self, activity: Activity<'_>) {
        self.inner.note_activity(activity);
    }

    fn poll_key(&mut self) -> Option<Key> {
        let key = self.inner.poll_key();
        self.recording.note_key(key);
        key
    }

    fn sound(&mut self, tone: Tone) {
        self.inner.sound(tone);
    }

    /// A transcript has no record of this clock, so in a recording it stands still too.
    fn stopwatch(&self) -> Duration {
        Duration::ZERO
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        if self.inner.drive().is_some() { Some(self) } else { None }
    }
}

impl<Inner: Frontend + ?Sized> Frontend for Recorder<'_, Inner> {
    fn set_paging(&mut self, is_on: bool) {
        self.inner.set_paging(is_on);
    }

    fn report(&mut self, finding: &Finding) {
        self.inner.report(finding);
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        self.recording.note_output(&format!("{line}\n"));
        self.inner.list(line, styles);
    }

    fn annotate(&mut self, note: &str, subject: &str) {
        self.inner.annotate(note, subject);
    }

    fn is_interactive(&self) -> bool {
        self.inner.is_interactive()
    }

    fn add_to_history(&mut self, line: &str) {
        self.inner.add_to_history(line);
    }

    fn use_folder_of(&mut self, listing: &Path) {
        self.inner.use_folder_of(listing);
    }

    fn files(&mut self) -> &mut dyn Files {
        self
    }
}

impl<Inner: Console + ?Sized> Console for Recorder<'_, Inner> {
    fn read_command(&mut self, prompt: &Prompt) -> Result<String, ConsoleError> {
        self.keep();
        let read = self.inner.read_command(prompt);
        self.note(&Need::Command(prompt.clone()), &read, |line| Input::Line(line.clone()));
        read
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.keep();
        let read = self.inner.read_answer();
        self.note(&Need::Line, &read, |line| Input::Line(line.clone()));
        read
    }

    fn read_key(&mut self, timeout: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        let read = match self.inner.read_key(timeout) {
            Err(ConsoleError::EndOfInput) if timeout.is_some() => Ok(None),
            read => read,
        };
        self.note(&Need::Key(timeout), &read, |key| key.map_or(Input::Nothing, Input::Key));
        read
    }

    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError> {
        if self.keeper.as_ref().is_some_and(|keeper| keeper.is_behind(self.recording)) {
            self.keep();
        }
        let waited = self.inner.wait(time);
        self.note(&Need::Wait(time), &waited, |()| Input::Nothing);
        waited
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        let checked = self.inner.poll_interrupt();
        self.note(&Need::Yield, &checked, |()| Input::Nothing);
        checked
    }

    fn checkpoint(&mut self) -> Result<(), ConsoleError> {
        let checked = self.inner.checkpoint();
        self.note(&Need::Checkpoint, &checked, |()| Input::Nothing);
        checked
    }

    fn confirm(&mut self, question: &str) -> Reply {
        let reply = self.inner.confirm(question);
        self.note_reply(question, reply);
        reply
    }

    fn confirm_by_key(&mut self, question: &str) -> Reply {
        let reply = self.inner.confirm_by_key(question);
        self.note_reply(question, reply);
        reply
    }
}

#[deny(clippy::missing_trait_methods)]
impl<Inner: Frontend + ?Sized> Files for Recorder<'_, Inner> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let read = self.inner.files().read(path);
        self.recording.file_log.note_read(path, &read);
        read
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.inner.files().write(path, bytes)?;
        self.recording.file_log.note_written(path);
        Ok(())
    }

    fn identify(&mut self, path: &Path) -> Option<PathBuf> {
        self.inner.files().identify(path)
    }

    fn is_stream(&mut self, path: &Path) -> bool {
        self.inner.files().is_stream(path)
    }

    fn path_of(&mut self, typed: &str) -> PathBuf {
        self.inner.files().path_of(typed)
    }

    fn absolute(&mut self, path: &Path) -> Option<PathBuf> {
        self.inner.files().absolute(path)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<Inner: Frontend + ?Sized> Drive for Recorder<'_, Inner> {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let bytes = self.real_drive()?.read(name)?;
        self.recording.drive_log.note_read(name, &bytes);
        Ok(bytes)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.real_drive()?.write(name, bytes)?;
        self.recording.drive_log.note_change(name);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.real_drive()?.remove(name)?;
        self.recording.drive_log.note_name(name);
        self.recording.drive_log.note_change(name);
        Ok(())
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        let names = self.real_drive()?.names()?;
        for name in &names {
            self.recording.drive_log.note_name(name);
        }
        Ok(names)
    }

    fn names_in(&mut self, folder: &str) -> io::Result<Vec<String>> {
        let names = self.real_drive()?.names_in(folder)?;
        for name in &names {
            self.recording.drive_log.note_name(name);
        }
        Ok(names)
    }

    fn find(&mut self, folder: &str, name: &str) -> io::Result<Option<String>> {
        let found = self.real_drive()?.find(folder, name)?;
        if let Some(name) = &found {
            self.recording.drive_log.note_name(name);
        }
        Ok(found)
    }

    fn claim(&mut self, name: &str) -> io::Result<()> {
        self.real_drive()?.claim(name)
    }
}
