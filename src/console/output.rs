//! Standard output and standard error, written in order and without a panic when either is closed.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use super::ConsoleError;
use super::escapes::EscapeFilter;
use crate::diagnostic::{Finding, printable, wrapped};
use crate::frontend::plain_reason;
use crate::subcommand::Printer;

const USUAL_WINDOW: (u16, u16) = (80, 24);

pub struct Output {
    stdout: BufWriter<Stdout>,
    /// The first failure, after which nothing more is written.
    failure: Option<ConsoleError>,
    /// Whether a person sees both streams, and the last line of output is unfinished.
    line_is_open: bool,
    /// Whether anything has been written since the last flush. If not, a flush need not wait for
    /// the thread that paints a live screen to unlock the output.
    needs_flush: bool,
    is_terminal: bool,
    shares_screen: bool,
    remarks_in_colour: bool,
    remarks_reach_terminal: bool,
    escapes: EscapeFilter,
}

impl Output {
    pub fn new() -> Self {
        Self {
            stdout: BufWriter::new(io::stdout()),
            failure: None,
            line_is_open: false,
            needs_flush: false,
            is_terminal: io::stdout().is_terminal(),
            shares_screen: io::stdout().is_terminal() && io::stderr().is_terminal(),
            remarks_in_colour: io::stderr().is_terminal()
                && io::stdin().is_terminal()
                && colour_is_wanted(),
            remarks_reach_terminal: io::stderr().is_terminal(),
            escapes: EscapeFilter::default(),
        }
    }

    /// Writes what a program prints: exactly to a file or a pipe, and harmlessly to a terminal.
    /// Returns what was written.
    pub fn print_from_program<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let text =
            if self.is_terminal { self.escapes.filter(text).into() } else { Cow::Borrowed(text) };
        self.print(&text);
        text
    }

    /// Writes to standard output. A failure shows at the next `flush`.
    pub fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.write(text.as_bytes());
            self.line_is_open = self.shares_screen && !text.ends_with('\n');
        }
    }

    /// Writes bytes that are no text.
    pub fn write(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            self.needs_flush = true;
            self.failure = self.stdout.write_all(bytes).err().map(write_failure);
        }
    }

    /// Writes a line of a listing: exactly to a file or a pipe, and harmlessly to a terminal.
    pub fn list(&mut self, line: &str) {
        self.print(&if self.is_terminal { printable(line) } else { line.into() });
        self.print("\n");
    }

    pub fn flush(&mut self) -> Result<(), ConsoleError> {
        if self.failure.is_none() && std::mem::take(&mut self.needs_flush) {
            self.failure = self.stdout.flush().err().map(write_failure);
        }
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => Ok(()),
        }
    }

    /// Notes that something else, such as the user's Enter, has ended the line.
    pub fn note_line_end(&mut self) {
        self.line_is_open = false;
    }

    /// Writes a finding to standard error.
    pub fn report(&mut self, finding: &Finding) {
        self.write_error(&self.rendered(finding));
    }

    /// A finding as standard error shows it.
    pub fn rendered(&self, finding: &Finding) -> String {
        finding.render(self.remarks_in_colour, wrap_width(self.remarks_reach_terminal))
    }

    /// Writes a finding to standard output, for a command whose work is to find them.
    pub fn print_finding(&mut self, finding: &Finding) {
        let in_colour = self.is_terminal && colour_is_wanted();
        self.print(&(finding.render(in_colour, wrap_width(self.is_terminal)) + "\n"));
    }

    /// Writes a remark to standard error.
    pub fn remark(&mut self, text: &str) {
        let columns = wrap_width(self.remarks_reach_terminal);
        let rows: Vec<String> =
            text.lines().map(|line| wrapped(&printable(line), columns)).collect();
        self.write_error(&rows.join("\n"));
    }

    fn write_error(&mut self, text: &str) {
        // A failure to flush is kept for the next caller.
        _ = self.flush();
        let gap = if std::mem::take(&mut self.line_is_open) { "\n" } else { "" };
        // A failure to write to standard error has nowhere to be reported.
        _ = io::stderr().write_all(format!("{gap}{text}\n").as_bytes());
    }
}

/// Text is wrapped to the window in a terminal, and not at all in a file or a pipe.
fn wrap_width(is_terminal: bool) -> Option<usize> {
    if !is_terminal {
        return None;
    }
    let (columns, _) = window();
    Some(columns)
}

fn write_failure(error: io::Error) -> ConsoleError {
    match error.kind() {
        io::ErrorKind::BrokenPipe => ConsoleError::OutputClosed,
        _ => ConsoleError::Io(format!("cannot write the output: {}", plain_reason(&error))),
    }
}

/// The window's columns and rows.
pub fn window() -> (usize, usize) {
    let size = crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or(USUAL_WINDOW);
    (columns.into(), rows.into())
}

/// The convention of no-color.org.
pub fn colour_is_wanted() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !is_dumb_terminal()
}

/// Whether the terminal takes no escape codes. These are the ones that rustyline will not drive.
pub fn is_dumb_terminal() -> bool {
    std::env::var("TERM").is_ok_and(|name| {
        ["dumb", "cons25", "emacs"].iter().any(|dumb| name.eq_ignore_ascii_case(dumb))
    })
}

impl Printer for Output {
    fn print(&mut self, text: &str) {
        Output::print(self, text);
    }

    fn list(&mut self, line: &str) {
        Output::list(self, line);
    }

    fn print_finding(&mut self, finding: &Finding) {
        Output::print_finding(self, finding);
    }

    fn remark(&mut self, text: &str) {
        Output::remark(self, text);
    }

    fn report(&mut self, finding: &Finding) {
        Output::report(self, finding);
    }
}
