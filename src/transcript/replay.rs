//! A console that plays a transcript's input to a machine, and notes what comes back.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Complaint;
use super::header::{Header, Mode, USUAL_LIMIT};
use super::marks::{Event, Mark};
use super::record::Polls;
use super::scratch::Scratch;
use super::session::{End, Piece, Session};
use crate::catalog::Choice;
use crate::console::{Console, ConsoleError, Files, Prompt, Reply, open};
use crate::diagnostic::Finding;
use crate::listing::MAX_FILE_BYTES;
use crate::machine::{Host, Key, Panel};
use crate::repl::{Repl, run_file};

pub struct Replayed {
    pub session: Session,
    /// What kept it from running its course.
    pub trouble: Option<Complaint>,
}

enum Input {
    Typed(String),
    Mark(Mark),
}

struct Replay {
    /// What is still to come, each with its row.
    inputs: VecDeque<(usize, Input)>,
    last_row: usize,
    actual: Session,
    trouble: Option<Complaint>,
    polls: Polls,
    limit: u64,
    seed: i64,
    clock: Duration,
    shows_remarks: bool,
    lacks_screen: bool,
    scratch: Scratch,
}

/// Replays a transcript that lies in `home`.
pub fn replay(header: &Header, expected: &Session, home: &Path) -> Result<Replayed, Complaint> {
    let mut console = Replay::new(header, expected, home);
    let choice = Choice { machine: header.machine, dialect: header.dialect };
    let opened = header
        .program
        .as_ref()
        .map(|path| open(path, choice, None, &mut console).map(|opened| (path, opened)));
    let opened = opened.transpose().map_err(|refusal| Complaint::new(1, refusal.message))?;
    console.scratch.folder.extend(&header.folder);
    match (opened, header.mode) {
        (None, Some(Mode::Run)) => {
            return Err(Complaint::new(1, "a run needs a `program:` in the header"));
        }
        (Some((path, opened)), None | Some(Mode::Run)) => {
            _ = run_file(path, opened, &header.settings, &mut console)
        }
        (opened, _) => {
            let mut repl = Repl::new(choice, &header.settings, &mut console);
            opened.into_iter().for_each(|(path, opened)| repl.load_opened(path, opened));
            _ = repl.run_loop();
        }
    }
    let unused = console.inputs.iter().find(|(_, input)| matches!(input, Input::Typed(_)));
    let unused = unused.map(|&(row, _)| {
        Complaint::new(row, format!("the program ended before the input in line {row}"))
    });
    Ok(Replayed { session: console.actual, trouble: console.trouble.or(unused) })
}

impl Replay {
    fn new(header: &Header, expected: &Session, home: &Path) -> Self {
        let mut inputs: VecDeque<(usize, Input)> = VecDeque::new();
        for line in expected.lines() {
            let marks = line
                .pieces
                .iter()
                .filter_map(|piece| if let Piece::Mark(mark) = piece { Some(*mark) } else { None });
            inputs.extend(marks.map(|mark| (line.row, Input::Mark(mark))));
            if let End::Typed(typed) = &line.end {
                inputs.push_back((line.row, Input::Typed(typed.clone())));
            }
        }
        Self {
            inputs,
            last_row: expected.lines().last().map_or(1, |line| line.row),
            actual: Session::new(),
            trouble: None,
            polls: Polls::default(),
            limit: header.limit.unwrap_or(USUAL_LIMIT),
            seed: header.seed.unwrap_or(0),
            clock: Duration::ZERO,
            lacks_screen: header.lacks_screen,
            shows_remarks: header.shows_remarks,
            scratch: Scratch::new(home.to_owned(), header),
        }
    }

    fn next_mark(&self) -> Option<Mark> {
        if let Some((_, Input::Mark(mark))) = self.inputs.front() { Some(*mark) } else { None }
    }

    /// Takes the next mark, if the machine has looked `polls` times and `pick` wants its event.
    fn take<T>(&mut self, polls: u64, pick: impl Fn(Event) -> Option<T>) -> Option<T> {
        let mark = self.next_mark().filter(|mark| mark.after <= polls)?;
        let picked = pick(mark.event)?;
        self.inputs.pop_front();
        self.actual.mark(mark);
        self.polls = Polls::default();
        Some(picked)
    }

    /// The machine is waiting. Seeds and clock readings that it passed by take effect anyway, and
    /// Ctrl-C or the end of input cuts the wait short.
    fn settle(&mut self) -> Result<(), ConsoleError> {
        let passive =
            |event: Event| matches!(event, Event::Seed(_) | Event::Clock(_)).then_some(event);
        while let Some(event) = self.take(u64::MAX, passive) {
            match event {
                Event::Seed(seed) => self.seed = seed,
                Event::Clock(time) => self.clock = time,
                _ => {}
            }
        }
        let error = self.take(u64::MAX, |event| match event {
            Event::Interrupt(_) => Some(ConsoleError::Interrupt),
            Event::EndOfInput => Some(ConsoleError::EndOfInput),
            _ => None,
        });
        error.map_or(Ok(()), Err)
    }

    fn read_line(&mut self) -> Result<String, ConsoleError> {
        self.settle()?;
        match self.inputs.pop_front_if(|(_, input)| matches!(input, Input::Typed(_))) {
            Some((_, Input::Typed(line))) => {
                self.actual.typed(&line);
                self.polls = Polls::default();
                Ok(line)
            }
            _ => Err(self.give_up(
                "the program wants more input than the transcript gives (input follows `>> `)"
                    .to_owned(),
            )),
        }
    }

    fn check_progress(&mut self) -> Result<(), ConsoleError> {
        if self.polls.work > self.limit {
            let reason = format!(
                "the program hangs: it ran for {} slices without input (`limit:` allows more)",
                self.limit
            );
            return Err(self.give_up(reason));
        }
        if self.actual.size() > MAX_FILE_BYTES {
            return Err(self.give_up(
                "the program hangs: it prints more than a transcript can hold".to_owned(),
            ));
        }
        Ok(())
    }

    fn give_up(&mut self, reason: String) -> ConsoleError {
        let row = self.inputs.front().map_or(self.last_row, |&(row, _)| row);
        self.trouble.get_or_insert(Complaint::new(row, &reason));
        ConsoleError::Io(reason)
    }
}

impl Host for Replay {
    fn print(&mut self, text: &str) {
        self.actual.print(text);
    }

    fn can_animate(&self) -> bool {
        !self.lacks_screen
    }

    fn show(&mut self, panel: &Panel) {
        self.actual.show(panel);
    }

    fn remark(&mut self, text: &str) {
        if self.shows_remarks {
            self.actual.print_apart(text);
        }
    }

    fn seed(&mut self) -> i64 {
        match self.take(self.polls.seed, |event| {
            if let Event::Seed(seed) = event { Some(seed) } else { None }
        }) {
            Some(seed) => self.seed = seed,
            None => self.polls.seed += 1,
        }
        self.seed
    }

    fn clock(&mut self) -> Duration {
        match self.take(self.polls.clock, |event| {
            if let Event::Clock(time) = event { Some(time) } else { None }
        }) {
            Some(time) => self.clock = time,
            None => self.polls.clock += 1,
        }
        self.clock
    }

    fn poll_key(&mut self) -> Option<Key> {
        let key = self.take(self.polls.key, key_of);
        self.polls.key += u64::from(key.is_none());
        key
    }
}

fn key_of(event: Event) -> Option<Key> {
    if let Event::Key(key) = event { Some(key) } else { None }
}

impl Console for Replay {
    /// A REPL session may simply stop at the prompt, which is no reason to warn of unsaved lines.
    fn read_command(&mut self, _prompt: &Prompt<'_>) -> Result<String, ConsoleError> {
        self.settle()?;
        if self.inputs.is_empty() { Err(ConsoleError::OutputClosed) } else { self.read_line() }
    }

    fn read_answer(&mut self) -> Result<String, ConsoleError> {
        self.read_line()
    }

    fn read_key(&mut self, patience: Option<Duration>) -> Result<Option<Key>, ConsoleError> {
        if patience.is_some() {
            let key = self.poll_key();
            return if key.is_some() { Ok(key) } else { self.poll_interrupt().map(|()| None) };
        }
        self.settle()?;
        self.take(u64::MAX, key_of).map(Some).ok_or_else(|| {
            self.give_up("the program wants a key that the transcript does not give".to_owned())
        })
    }

    fn wait(&mut self, _time: Duration) -> Result<(), ConsoleError> {
        self.poll_interrupt()
    }

    fn poll_interrupt(&mut self) -> Result<(), ConsoleError> {
        if self
            .take(self.polls.slices, |event| matches!(event, Event::Interrupt(_)).then_some(()))
            .is_some()
        {
            return Err(ConsoleError::Interrupt);
        }
        self.polls.pass_slice();
        self.check_progress()
    }

    fn checkpoint(&mut self) -> Result<(), ConsoleError> {
        self.polls.pass_checkpoint();
        let here = Event::Interrupt(Some(self.polls.checkpoints));
        if self.take(self.polls.slices, |event| (event == here).then_some(())).is_some() {
            return Err(ConsoleError::Interrupt);
        }
        self.check_progress()
    }

    fn report(&mut self, finding: &Finding) {
        self.remark(&finding.to_string());
    }

    fn wants_reminders(&self) -> bool {
        false
    }

    fn confirm(&mut self, _question: &str) -> Reply {
        self.take(
            u64::MAX,
            |event| if let Event::Reply(reply) = event { Some(reply) } else { None },
        )
        .unwrap_or(Reply::Nobody)
    }

    fn files(&mut self) -> &mut dyn Files {
        self
    }
}

impl Files for Replay {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.scratch.read(path)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.scratch.write(path, bytes)
    }

    /// If the transcript answers a question here, the file that it was about existed.
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let was_asked = self.next_mark().is_some_and(|mark| matches!(mark.event, Event::Reply(_)));
        self.scratch.identify(path).or_else(|| was_asked.then(|| path.to_owned()))
    }
}
