//! A console around another, which writes down all that a replay will need.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::header::{Header, USUAL_LIMIT};
use super::is_transcript;
use super::marks::{Event, Mark};
use super::scratch::key;
use super::session::Session;
use crate::console::{Console, ConsoleError, Disk, Files, Prompt, Reply, Styles, plain_reason};
use crate::diagnostic::Finding;
use crate::listing::{MAX_FILE_BYTES, MAX_FILE_LINES, decode, latin1};
use crate::machine::{Activity, Frame, Host, Key, Panel, Tone};

/// How often the machine has looked for each kind of event since the last one of any kind.
#[derive(Clone, Copy, Default)]
pub struct Polls {
    pub key: u64,
    pub clock: u64,
    pub seed: u64,
    pub slices: u64,
    /// The checkpoints that have been passed within the slice in hand.
    pub checkpoints: u64,
    /// All the slices and checkpoints, as `limit:` counts them.
    pub work: u64,
}

impl Polls {
    pub fn pass_slice(&mut self) {
        self.slices += 1;
        self.checkpoints = 0;
        self.work += 1;
    }

    pub fn pass_checkpoint(&mut self) {
        /// A checkpoint comes after as much work as so many slices usually do.
        const SLICES_A_CHECKPOINT: u64 = 10;
        self.checkpoints += 1;
        self.work += SLICES_A_CHECKPOINT;
    }
}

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
    /// The files that the session found on the disk, as they were.
    found: HashMap<PathBuf, Vec<u8>>,
    /// Those that it looked for in vain.
    missed: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
    /// The header that is in the file, and how many lines follow it there.
    draft: (String, usize),
}

fn refusal(path: &Path, reason: &str) -> Finding {
    Finding::error(format!("cannot record to {}: {reason}", path.display()))
}

impl<'a> Recorder<'a> {
    /// Starts a recording, after making sure that it can be written and replaces no other kind of
    /// file. `program_bytes` is what the header's program held, if it is a file.
    pub fn new(
        path: &'a Path,
        header: Header,
        program_bytes: Option<Vec<u8>>,
        inner: &'a mut dyn Console,
    ) -> Result<Self, Finding> {
        let in_the_way = path.is_file().then(|| Disk.read(path).ok()).flatten();
        match in_the_way {
            // It gets the transcript once, at the end.
            _ if Disk.is_stream(path) => Ok(()),
            Some(bytes) if !bytes.is_empty() && !is_transcript(&bytes) => {
                return Err(refusal(path, "it exists, and is not a transcript"));
            }
            Some(bytes) => Disk.write(path, &bytes),
            // An empty file fits even on a full disk, so something must be written to try it.
            None => {
                Disk.write(path, header.to_string().as_bytes()).and_then(|()| Disk.write(path, b""))
            }
        }
        .map_err(|error| refusal(path, &plain_reason(&error)))?;
        let found = header.program.as_deref().map(key).zip(program_bytes).into_iter().collect();
        let (session, polls, clock) = (Session::new(), Polls::default(), Duration::ZERO);
        Ok(Self {
            inner,
            path,
            header,
            session,
            polls,
            most_slices: 0,
            lacked_screen: Cell::new(false),
            is_leaving: false,
            seed: None,
            clock,
            found,
            missed: BTreeSet::new(),
            written: BTreeSet::new(),
            draft: (String::new(), 0),
        })
    }

    /// The header for the session so far.
    fn header(&self) -> Header {
        let home = Disk.identify(self.path).and_then(|path| path.parent().map(Path::to_owned));
        let from_home = |path: &Path| pathdiff::diff_paths(Disk.identify(path)?, home.as_ref()?);
        let is_on_disk =
            |path: &Path| self.found.contains_key(path) && !self.written.contains(path);
        // The replay must start from what a file held before the session saved over it.
        let as_found =
            |path: &PathBuf| Some((path.clone(), decode(self.found.get(path)?, latin1).ok()?));
        let program = self.header.program.as_deref();
        let has_loaded = self
            .found
            .keys()
            .any(|path| is_on_disk(path) && Some(path) != program.map(key).as_ref());
        Header {
            program: program.map(|path| {
                is_on_disk(&key(path)).then(|| from_home(path)).flatten().unwrap_or(path.to_owned())
            }),
            folder: from_home(Path::new("."))
                .filter(|folder| has_loaded && !folder.as_os_str().is_empty()),
            limit: (2 * self.most_slices > USUAL_LIMIT).then_some(2 * self.most_slices),
            files: self.written.iter().filter_map(as_found).collect(),
            absent: self.missed.intersection(&self.written).cloned().collect(),
            lacks_screen: self.lacked_screen.get(),
            settings: self.header.settings.clone(),
            ..self.header
        }
    }

    /// Brings the file up to date before a wait, in case the process is ended. If that fails, so
    /// will `finish`, which reports it.
    fn write_draft(&mut self) {
        if Disk.is_stream(self.path) {
            return;
        }
        let header = self.header().to_string();
        if self.draft.0 != header {
            _ = Disk.write(self.path, header.as_bytes());
            self.draft = (header, 0);
        }
        let finished = self.session.lines().take(self.session.line_count());
        let new: String = finished
            .skip(std::mem::replace(&mut self.draft.1, self.session.line_count()))
            .map(ToString::to_string)
            .collect();
        _ = File::options()
            .append(true)
            .open(self.path)
            .and_then(|mut file| file.write_all(new.as_bytes()));
    }

    /// Writes the transcript.
    pub fn finish(self) -> Result<(), Finding> {
        let text = format!("{}{}", self.header(), self.session);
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

    /// The session, until it is too long to be kept.
    fn session(&mut self) -> Option<&mut Session> {
        (self.session.size() <= MAX_FILE_BYTES && self.session.line_count() <= MAX_FILE_LINES)
            .then_some(&mut self.session)
    }

    fn mark(&mut self, event: Event, after: u64) {
        self.session().into_iter().for_each(|session| session.mark(Mark { event, after }));
        self.polls = Polls::default();
    }

    fn note_line(&mut self, read: Result<String, ConsoleError>) -> Result<String, ConsoleError> {
        if let Ok(line) = &read {
            self.session().into_iter().for_each(|session| session.typed(line));
            self.polls = Polls::default();
        }
        self.note_cut(read)
    }

    fn note_cut<T>(&mut self, result: Result<T, ConsoleError>) -> Result<T, ConsoleError> {
        match result {
            Err(ConsoleError::Interrupt | ConsoleError::PolledPastEnd) => {
                self.mark(Event::Interrupt(None), self.polls.slices)
            }
            Err(ConsoleError::EndOfInput) => self.mark(Event::EndOfInput, 0),
            _ => {}
        }
        result
    }

    fn note_slice(&mut self, result: Result<(), ConsoleError>) -> Result<(), ConsoleError> {
        self.most_slices = self.most_slices.max(self.polls.work);
        self.note_cut(result).inspect(|()| self.polls.pass_slice())
    }

    fn note_key(&mut self, key: Option<Key>) -> Option<Key> {
        match key {
            Some(key) => self.mark(Event::Key(key), self.polls.key),
            None => self.polls.key += 1,
        }
        key
    }
}

impl Host for Recorder<'_> {
    fn print(&mut self, text: &str) {
        self.session().into_iter().for_each(|session| session.print(text));
        self.inner.print(text);
    }

    fn show(&mut self, panel: &Panel) {
        self.session().into_iter().for_each(|session| session.show(panel));
        self.inner.show(panel);
    }

    fn can_animate(&self) -> bool {
        self.lacked_screen.set(!self.inner.can_animate());
        self.inner.can_animate()
    }

    fn animate(&mut self, frame: Frame<'_>) {
        self.inner.animate(frame);
    }

    fn remark(&mut self, text: &str) {
        self.inner.remark(text);
    }

    /// The first seed goes in the header.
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
        self.note_key(key)
    }

    fn sound(&mut self, tone: Tone) {
        self.inner.sound(tone);
    }
}

impl Console for Recorder<'_> {
    fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, ConsoleError> {
        self.write_draft();
        let read = self.inner.read_command(prompt);
        self.is_leaving = read == Err(ConsoleError::EndOfInput);
        if self.is_leaving { read } else { self.note_line(read) }
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.write_draft();
        let read = self.inner.read_answer();
        self.note_line(read)
    }

    fn read_key(&mut self, patience: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        match self.inner.read_key(patience) {
            Ok(Some(key)) => Ok(self.note_key(Some(key))),
            // A replay takes a wait in vain as a poll and a slice.
            Ok(None) | Err(ConsoleError::EndOfInput) if patience.is_some() => {
                self.note_slice(Ok(())).map(|()| self.note_key(None))
            }
            read => self.note_cut(read),
        }
    }

    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError> {
        if self.draft.1 < self.session.line_count() || self.draft.0.is_empty() {
            self.write_draft();
        }
        let waited = self.inner.wait(time);
        self.note_slice(waited)
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        let checked = self.inner.poll_interrupt();
        self.note_slice(checked)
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

    fn set_paging(&mut self, is_on: bool) {
        self.inner.set_paging(is_on);
    }

    fn report(&mut self, finding: &Finding) {
        self.inner.report(finding);
    }

    fn list(&mut self, line: &str, styles: &Styles) {
        self.session().into_iter().for_each(|session| session.print(&format!("{line}\n")));
        self.inner.list(line, styles);
    }

    fn annotate(&mut self, note: &str, subject: &str) {
        self.inner.annotate(note, subject);
    }

    fn confirm(&mut self, question: &str) -> Reply {
        let reply = self.inner.confirm(question);
        if reply != Reply::Nobody {
            if self.is_leaving {
                self.mark(Event::EndOfInput, 0);
            }
            self.mark(Event::Reply(reply), 0);
        }
        reply
    }

    fn is_interactive(&self) -> bool {
        self.inner.is_interactive()
    }

    fn recall(&mut self, line: &str) {
        self.inner.recall(line);
    }

    fn files(&mut self) -> &mut dyn Files {
        self
    }
}

impl Files for Recorder<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = Disk.read(path).inspect_err(|error| {
            if error.kind() == io::ErrorKind::NotFound {
                self.missed.insert(key(path));
            }
        })?;
        if !self.written.contains(&key(path)) {
            self.found.entry(key(path)).or_insert_with(|| bytes.clone());
        }
        Ok(bytes)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Disk.write(path, bytes).inspect(|()| _ = self.written.insert(key(path)))
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Disk.identify(path)
    }

    fn is_stream(&self, path: &Path) -> bool {
        Disk.is_stream(path)
    }
}
