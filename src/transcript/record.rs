//! A console around another, which writes down all that a replay will need.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::drive_log::DriveLog;
use super::file_log::FileLog;
use super::header::{Header, USUAL_LIMIT};
use super::is_transcript;
use super::marks::{Event, Mark};
use super::polls::Polls;
use super::session::Session;
use super::update::guard_headings;
use crate::console::{Console, ConsoleError, Disk};
use crate::diagnostic::Finding;
use crate::frontend::{Files, Frontend, Prompt, Reply, Styles, plain_reason};
use crate::listing::{MAX_FILE_BYTES, MAX_FILE_LINES, decode, latin1};
use crate::machine::{Activity, Drive, Frame, Host, Key, Keyboard, Panel, Tone};

/// Records a session while it passes every call on to the real console.
pub struct Recorder<'a> {
    inner: &'a mut dyn Console,
    path: &'a Path,
    header: Header,
    session: Session,
    polls: Polls,
    most_slices: u64,
    /// Whether the machine asked for a live screen in vain, as it must in the replay too.
    lacked_screen: Cell<bool>,
    /// Whether input has ended at the prompt. That needs a mark only if the session goes on.
    is_leaving: bool,
    seed: Option<i64>,
    clock: Duration,
    file_log: FileLog,
    drive_log: DriveLog,
    draft: Draft,
}

/// What the file holds while the session is still going on.
#[derive(Default)]
struct Draft {
    header: String,
    line_count: usize,
}

fn refusal(path: &Path, reason: &str) -> Finding {
    Finding::error(format!("cannot record to {}: {reason}", path.display()))
}

/// Makes sure that a transcript can be written, and that it replaces no other kind of file.
fn prepare_file(path: &Path, header: &Header) -> Result<(), Finding> {
    // A stream gets the transcript once, at the end.
    if Disk.is_stream(path) {
        return Ok(());
    }
    let trial = match Disk.read(path) {
        Ok(bytes) if !bytes.is_empty() && !is_transcript(&bytes) => {
            return Err(refusal(path, "it exists, and is not a transcript"));
        }
        Ok(bytes) => Disk.write(path, &bytes),
        // An empty file fits even on a full disk, so something must be written to try it.
        Err(_) => {
            Disk.write(path, header.to_string().as_bytes()).and_then(|()| Disk.write(path, b""))
        }
    };
    trial.map_err(|error| refusal(path, &plain_reason(&error)))
}

impl<'a> Recorder<'a> {
    /// Starts a recording. `program_bytes` is what the header's program held, if it is a file.
    pub fn new(
        path: &'a Path,
        header: Header,
        program_bytes: Option<Vec<u8>>,
        inner: &'a mut dyn Console,
    ) -> Result<Self, Finding> {
        prepare_file(path, &header)?;
        let mut file_log = FileLog::default();
        if let (Some(program), Some(bytes)) = (&header.program, program_bytes) {
            file_log.note_found(program, bytes);
        }
        Ok(Self {
            inner,
            path,
            header,
            session: Session::new(),
            polls: Polls::default(),
            most_slices: 0,
            lacked_screen: Cell::new(false),
            is_leaving: false,
            seed: None,
            clock: Duration::ZERO,
            file_log,
            drive_log: DriveLog::default(),
            draft: Draft::default(),
        })
    }

    /// The header for the session so far.
    fn header(&self) -> Header {
        let mut header = self.header.clone();
        header.lacks_screen = self.lacked_screen.get();
        if 2 * self.most_slices > USUAL_LIMIT {
            header.limit = Some(2 * self.most_slices);
        }
        if let Some(program) = &self.header.program
            && self.file_log.is_unchanged(program)
            && let Some(relative) = self.relative_to_transcript(program)
        {
            header.program = Some(relative);
        }
        if self.file_log.needs_folder(self.header.program.as_deref()) {
            let folder = self.relative_to_transcript(Path::new("."));
            header.folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        }
        header.files = self.drive_log.files_at_start();
        // The replay must start from what a file held before the session saved over it.
        header.files.extend(self.file_log.replaced_files());
        header.absent = self.file_log.absent_at_start();
        header
    }

    fn relative_to_transcript(&self, path: &Path) -> Option<PathBuf> {
        pathdiff::diff_paths(Disk.identify(path)?, Disk.identify(self.path)?.parent()?)
    }

    /// Brings the file up to date before a wait, in case the process is ended. If that fails, so
    /// will `finish`, which reports it.
    fn write_draft(&mut self) {
        if Disk.is_stream(self.path) {
            return;
        }
        let header = self.header();
        let version = header.written_version();
        let header = header.to_string();
        if self.draft.header != header {
            _ = Disk.write(self.path, header.as_bytes());
            self.draft = Draft { header, line_count: 0 };
        }
        let finished = self.session.lines().take(self.session.line_count());
        let new: String = finished.skip(self.draft.line_count).map(ToString::to_string).collect();
        self.draft.line_count = self.session.line_count();
        if let Ok(mut file) = File::options().append(true).open(self.path) {
            _ = file.write_all(guard_headings(new, version).as_bytes());
        }
    }

    /// Writes the transcript.
    pub fn finish(self) -> Result<(), Finding> {
        let header = self.header();
        let body = guard_headings(self.session.to_string(), header.written_version());
        let text = format!("{header}{body}");
        if let Err(why) = decode(text.as_bytes(), latin1) {
            return Err(refusal(
                self.path,
                &format!("the session is too long for a transcript: {why}"),
            ));
        }
        Disk.write(self.path, text.as_bytes())
            .map_err(|error| refusal(self.path, &plain_reason(&error)))?;
        self.inner
            .remark(&format!("recorded to {0}; `typein test {0}` replays it", self.path.display()));
        Ok(())
    }

    /// Whether the session is still short enough for a transcript, so worth adding to.
    fn has_room(&self) -> bool {
        self.session.size() <= MAX_FILE_BYTES && self.session.line_count() <= MAX_FILE_LINES
    }

    fn mark(&mut self, event: Event, after: u64) {
        if self.has_room() {
            self.session.mark(Mark { event, after });
        }
        self.polls = Polls::default();
    }

    fn record_line(&mut self, read: &Result<String, ConsoleError>) {
        match read {
            Ok(line) => {
                if self.has_room() {
                    self.session.typed(line);
                }
                self.polls = Polls::default();
            }
            Err(error) => self.record_error(error),
        }
    }

    fn record_error(&mut self, error: &ConsoleError) {
        match error {
            ConsoleError::Interrupt | ConsoleError::PolledPastEnd => {
                self.mark(Event::Interrupt(None), self.polls.slices);
            }
            ConsoleError::EndOfInput => self.mark(Event::EndOfInput, 0),
            ConsoleError::Cancelled | ConsoleError::OutputClosed | ConsoleError::Io(_) => {}
        }
    }

    fn record_slice(&mut self, result: &Result<(), ConsoleError>) {
        self.most_slices = self.most_slices.max(self.polls.work);
        match result {
            Ok(()) => self.polls.pass_slice(),
            Err(error) => self.record_error(error),
        }
    }

    fn record_reply(&mut self, reply: Reply) {
        if reply != Reply::Nobody {
            if self.is_leaving {
                self.mark(Event::EndOfInput, 0);
            }
            self.mark(Event::Reply(reply), 0);
        }
    }

    fn record_key(&mut self, key: Option<Key>) {
        match key {
            Some(key) => self.mark(Event::Key(key), self.polls.key),
            None => self.polls.key += 1,
        }
    }
}

// A method that was not passed on would silently get the default.
#[deny(clippy::missing_trait_methods)]
impl Host for Recorder<'_> {
    fn print(&mut self, text: &str) {
        if self.has_room() {
            self.session.print(text);
        }
        self.inner.print(text);
    }

    fn show(&mut self, panel: &Panel) {
        if self.has_room() {
            self.session.show(panel);
        }
        self.inner.show(panel);
    }

    fn can_animate(&self) -> bool {
        self.lacked_screen.set(!self.inner.can_animate());
        self.inner.can_animate()
    }

    fn is_attended(&self) -> bool {
        self.lacked_screen.set(!self.inner.can_animate());
        self.inner.is_attended()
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

    /// The first seed goes in the header, and each change of seed is a mark.
    fn seed(&mut self) -> i64 {
        let seed = self.inner.seed();
        self.header.seed.get_or_insert(seed);
        if self.seed.replace(seed).is_some_and(|last| last != seed) {
            self.mark(Event::Seed(seed), self.polls.seed);
        } else {
            self.polls.seed += 1;
        }
        seed
    }

    /// A transcript keeps hundredths of a second, so the machine sees no more.
    fn clock(&mut self) -> Duration {
        let time = Duration::from_millis(self.inner.clock().as_millis() as u64 / 10 * 10);
        if std::mem::replace(&mut self.clock, time) == time {
            self.polls.clock += 1;
        } else {
            self.mark(Event::Clock(time), self.polls.clock);
        }
        time
    }

    fn note_activity(&mut self, activity: Activity<'_>) {
        self.inner.note_activity(activity);
    }

    fn poll_key(&mut self) -> Option<Key> {
        let key = self.inner.poll_key();
        self.record_key(key);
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

impl Frontend for Recorder<'_> {
    fn set_paging(&mut self, is_on: bool) {
        self.inner.set_paging(is_on);
    }

    fn report(&mut self, finding: &Finding) {
        self.inner.report(finding);
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        if self.has_room() {
            self.session.print(&format!("{line}\n"));
        }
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

    fn files(&mut self) -> &mut dyn Files {
        &mut self.file_log
    }
}

impl Console for Recorder<'_> {
    fn read_command(&mut self, prompt: &Prompt) -> Result<String, ConsoleError> {
        self.write_draft();
        let read = self.inner.read_command(prompt);
        self.is_leaving = read == Err(ConsoleError::EndOfInput);
        if !self.is_leaving {
            self.record_line(&read);
        }
        read
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.write_draft();
        let read = self.inner.read_answer();
        self.record_line(&read);
        read
    }

    fn read_key(&mut self, timeout: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        let read = self.inner.read_key(timeout);
        match &read {
            Ok(Some(key)) => self.record_key(Some(*key)),
            // A replay takes a wait in vain as a poll and a slice.
            Ok(None) | Err(ConsoleError::EndOfInput) if timeout.is_some() => {
                self.record_slice(&Ok(()));
                self.record_key(None);
                return Ok(None);
            }
            Ok(None) => {}
            Err(error) => self.record_error(error),
        }
        read
    }

    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError> {
        if self.draft.line_count < self.session.line_count() || self.draft.header.is_empty() {
            self.write_draft();
        }
        let waited = self.inner.wait(time);
        self.record_slice(&waited);
        waited
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        let checked = self.inner.poll_interrupt();
        self.record_slice(&checked);
        checked
    }

    fn checkpoint(&mut self) -> Result<(), ConsoleError> {
        let checked = self.inner.checkpoint();
        self.polls.pass_checkpoint();
        self.most_slices = self.most_slices.max(self.polls.work);
        if checked == Err(ConsoleError::Interrupt) {
            self.mark(Event::Interrupt(Some(self.polls.checkpoints)), self.polls.slices);
        }
        checked
    }

    fn confirm(&mut self, question: &str) -> Reply {
        let reply = self.inner.confirm(question);
        self.record_reply(reply);
        reply
    }

    fn confirm_by_key(&mut self, question: &str) -> Reply {
        let reply = self.inner.confirm_by_key(question);
        self.record_reply(reply);
        reply
    }
}

impl Recorder<'_> {
    fn real_drive(&mut self) -> io::Result<&mut dyn Drive> {
        self.inner.drive().ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Drive for Recorder<'_> {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let bytes = self.real_drive()?.read(name)?;
        self.drive_log.note_read(name, &bytes);
        Ok(bytes)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.real_drive()?.write(name, bytes)?;
        self.drive_log.note_change(name);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.real_drive()?.remove(name)?;
        self.drive_log.note_name(name);
        self.drive_log.note_change(name);
        Ok(())
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        let names = self.real_drive()?.names()?;
        for name in &names {
            self.drive_log.note_name(name);
        }
        Ok(names)
    }
}
