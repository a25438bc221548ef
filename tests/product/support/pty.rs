//! Runs the binary on a real pseudo-terminal, and reads its screen as a person would.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Folder, HOME_VARIABLES, TYPEIN};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const ROWS: u16 = 40;
const COLUMNS: u16 = 100;

pub const PROMPTS: [&str; 4] = [">", "PRGM>", "ALPHA>", "...>"];

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const CTRL_S: &str = "\x13";
pub const CTRL_Z: &str = "\x1a";
pub const UP: &str = "\x1b[A";
pub const LEFT: &str = "\x1b[D";

/// The questions that a terminal may be asked about its graphics, by how they end.
pub const ASK_KITTY: &str = "AAAA\x1b\\";
pub const ASK_CELL_SIZE: &str = "\x1b[16t";
pub const ASK_ATTRIBUTES: &str = "\x1b[c";

/// Each question that a terminal knows, with its answer.
pub type Answers = &'static [(&'static str, &'static str)];
/// A terminal without graphics.
pub const VT220: Answers = &[(ASK_ATTRIBUTES, "\x1b[?62;22c")];

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser<Bells>,
    /// All that has been written to the terminal and shown.
    received: Vec<u8>,
    modes_at_start: String,
}

struct Bells(usize);

impl vt100::Callbacks for Bells {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.0 += 1;
    }
}

impl Terminal {
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        Self::start_with(folder, arguments, &[])
    }

    pub fn start_with(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Self {
        Self::launch(folder, TYPEIN, arguments, variables, (COLUMNS, ROWS), VT220)
    }

    pub fn start_answering(
        folder: &Folder,
        arguments: &str,
        variables: &[(&str, &str)],
        answers: Answers,
    ) -> Self {
        Self::launch(folder, TYPEIN, arguments, variables, (COLUMNS, ROWS), answers)
    }

    pub fn start_sized(folder: &Folder, arguments: &str, columns: u16, rows: u16) -> Self {
        Self::launch(folder, TYPEIN, arguments, &[], (columns, rows), VT220)
    }

    /// A shell with job control, in which `$TYPEIN` is the binary.
    pub fn shell(folder: &Folder) -> Self {
        Self::shell_answering(folder, VT220)
    }

    pub fn shell_answering(folder: &Folder, answers: Answers) -> Self {
        let variables = [("PS1", "SHELL$ "), ("TYPEIN", TYPEIN)];
        Self::launch(folder, "sh", "-i", &variables, (COLUMNS, ROWS), answers)
    }

    fn launch(
        folder: &Folder,
        program: &str,
        arguments: &str,
        variables: &[(&str, &str)],
        size: (u16, u16),
        answers: Answers,
    ) -> Self {
        let (columns, rows) = size;
        let pair = native_pty_system()
            .openpty(PtySize { rows, cols: columns, ..PtySize::default() })
            .unwrap();
        let modes_at_start = modes(pair.master.as_ref());
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split_whitespace());
        command.cwd(folder.path(""));
        command.env("TERM", "xterm");
        for name in ["NO_COLOR", "TMUX", "TERM_PROGRAM", "LC_TERMINAL", "TYPEIN_GRAPHICS"] {
            command.env_remove(name);
        }
        for name in HOME_VARIABLES {
            command.env(name, folder.path(""));
        }
        for (name, value) in variables {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let mut reader = pair.master.try_clone_reader().unwrap();
        let mut writer = pair.master.take_writer().unwrap();
        let (shown, output) = channel();
        let (keyboard, typed) = channel::<Vec<u8>>();
        let replies = keyboard.clone();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                // The questions are written all at once, and the last of them is always asked.
                let text = String::from_utf8_lossy(&buffer[..count]);
                for (question, answer) in answers {
                    if text.contains(ASK_ATTRIBUTES) && text.contains(question) {
                        _ = replies.send(answer.as_bytes().to_vec());
                    }
                }
                _ = shown.send(buffer[..count].to_vec());
            }
        });
        thread::spawn(move || {
            for keys in typed {
                if writer.write_all(&keys).is_err() {
                    break;
                }
            }
        });
        let screen = vt100::Parser::new_with_callbacks(
            rows.try_into().unwrap(),
            columns.try_into().unwrap(),
            0,
            Bells(0),
        );
        Self {
            master: pair.master,
            child,
            keyboard,
            output,
            screen,
            received: Vec::new(),
            modes_at_start,
        }
    }

    fn process(&mut self, bytes: &[u8]) {
        self.screen.process(bytes);
        self.received.extend(bytes);
    }

    /// All that has been written to the terminal, with its escape codes.
    pub fn received(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// What is written to the terminal from now until it has been quiet for `time`.
    pub fn listen(&mut self, time: Duration) -> String {
        let start = self.received.len();
        let deadline = Instant::now() + PATIENCE;
        while let Ok(bytes) = self.output.recv_timeout(time) {
            assert!(Instant::now() < deadline, "it never falls quiet");
            self.process(&bytes);
        }
        String::from_utf8_lossy(&self.received[start..]).into_owned()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.send(keys.as_bytes())
    }

    pub fn send(&mut self, bytes: &[u8]) -> &mut Self {
        self.keyboard.send(bytes.to_vec()).unwrap();
        self
    }

    /// The text on the screen, without trailing blanks.
    pub fn text(&self) -> String {
        let rows: Vec<String> =
            self.screen.screen().rows(0, COLUMNS).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            // A change of the terminal's modes comes with no output.
            match self.output.recv_timeout(Duration::from_millis(50)) {
                Ok(bytes) if Instant::now() < deadline => self.process(&bytes),
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => {}
                _ => panic!("waited in vain for {what:?} on this screen:\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits for the line editor to be ready, with this text last on the screen.
    #[track_caller]
    pub fn asks(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().ends_with(text) && terminal.is_editing())
    }

    /// Presses keys again and again, as an impatient person does, until a text shows.
    #[track_caller]
    pub fn press_until(&mut self, keys: &str, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.text().contains(text) && Instant::now() < deadline {
            match self.output.recv_timeout(Duration::from_millis(300)) {
                Ok(bytes) => self.process(&bytes),
                Err(_) => _ = self.press(keys),
            }
        }
        self.shows(text)
    }

    /// Types a line at the REPL's prompt, and waits for the next prompt.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Self {
        let before = self.asks(">").text();
        self.press(&format!("{line}\r"));
        self.wait_until(line, |terminal| {
            terminal.text() != before
                && terminal.text().lines().last().is_some_and(|row| PROMPTS.contains(&row))
        })
        .asks(">")
    }

    pub fn snapshot(&self) -> String {
        let size = self.master.get_size().unwrap();
        super::snapshot::snapshot(self.screen.screen(), size.cols, size.rows)
    }

    /// The picture of a running program, as soon as it is the expected one. If that never comes,
    /// this gives the picture on which the program comes to rest.
    pub fn comes_to(&mut self, expected: &str) -> String {
        while self.snapshot() != expected
            && let Ok(bytes) = self.output.recv_timeout(PATIENCE / 6)
        {
            self.process(&bytes);
        }
        self.snapshot()
    }

    pub fn is_editing(&self) -> bool {
        self.screen.screen().bracketed_paste()
    }

    pub fn bells(&self) -> usize {
        self.screen.callbacks().0
    }

    pub fn has_colour(&self) -> bool {
        let mut cells = (0..ROWS).flat_map(|row| {
            (0..COLUMNS).filter_map(move |column| self.screen.screen().cell(row, column))
        });
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits for the end, and returns the exit status.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(Instant::now() < deadline, "it did not end:\n{}", self.text());
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(5)) {
                self.process(&bytes);
            }
        }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.screen.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen.screen();
        modes(self.master.as_ref()) == self.modes_at_start
            && !screen.alternate_screen()
            && !screen.hide_cursor()
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", termios.input_flags, termios.output_flags, termios.local_flags)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
