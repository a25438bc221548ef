//! Vintage BASIC's system: a teletype, of which only the column is kept, and random numbers.

use std::collections::VecDeque;

use super::messages::{error_text, in_line};
use super::numbers::{parse_prefix, to_text};
use super::random::Generator;
use crate::basic::fault::{Fault, Message};
use crate::basic::fields;
use crate::basic::number::floor;
use crate::basic::syntax::ast::Type;
use crate::basic::system::{Input, Io, Printed, Report, System, ZONE_WIDTH};
use crate::basic::vm::StopReason;
use crate::basic::words::Value;
use crate::machine::{Answer, Host, INPUT_ENDED, Start};

/// A terminal takes as long over one item of PRINT as the VM does over this many jumps.
const PRINT_COST: i64 = 100;

#[derive(Default)]
pub struct Teletype {
    /// The column that the next character goes in, from 0.
    pub column: usize,
    /// What came of the last wait for a line.
    answer: Option<Answer>,
    /// The items of an accepted line that no variable has taken yet.
    items: VecDeque<String>,
    /// Seeded when it is first needed.
    pub generator: Option<Generator>,
    last_random: f32,
}

impl Teletype {
    fn write(&mut self, text: &str, host: &mut dyn Host) {
        self.column = match text.rsplit_once(['\n', '\r']) {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + text.chars().count(),
        };
        host.print(text);
    }

    /// Writes for the program, and counts that against the slice.
    fn print_text(&mut self, text: &str, io: &mut Io<'_>) {
        io.meter.spend(PRINT_COST + text.len() as i64);
        self.write(text, io.host);
    }

    fn ask(&mut self, prompt: &str, io: &mut Io<'_>) -> StopReason {
        self.print_text(prompt, io);
        StopReason::WantsLine
    }
}

impl System for Teletype {
    fn print(&mut self, item: Printed<'_>, io: &mut Io<'_>) -> Result<(), Fault> {
        match item {
            Printed::Number(x, _) => self.print_text(&(to_text(x.nearest)? + " "), io),
            Printed::Text(text) => self.print_text(text, io),
            Printed::NextZone => {
                self.print_text(&" ".repeat(ZONE_WIDTH - self.column % ZONE_WIDTH), io);
            }
            Printed::LineEnd => self.print_text("\n", io),
        }
        Ok(())
    }

    fn begin_input(&mut self, input: &Input, io: &mut Io<'_>) -> Result<(), StopReason> {
        self.answer = None;
        self.items.clear();
        self.print_text(&input.question.prompt, io);
        Ok(())
    }

    /// Asks for a line if no item is left. A line is taken whole or not at all, but earlier lines
    /// stay taken.
    fn input_item(
        &mut self,
        input: &Input,
        position: usize,
        io: &mut Io<'_>,
    ) -> Result<Value, StopReason> {
        let kinds = input.kinds.get(position..).unwrap_or(&[]);
        match self.answer.take() {
            None => {}
            Some(Answer::Line(line)) => {
                let items = fields::split(&line);
                let mut pairs = kinds.iter().zip(&items);
                if pairs.any(|(&kind, item)| kind == Type::Number && parse_prefix(item).is_none()) {
                    return Err(self.ask("!NUMBER EXPECTED - RETRY INPUT LINE\n? ", io));
                }
                self.items.extend(items.into_iter().map(str::to_owned));
            }
            Some(Answer::Key(_) | Answer::Nothing) => {
                return Err(Message::EndOfInput.because(INPUT_ENDED).into());
            }
        }
        let Some(item) = self.items.pop_front() else {
            return Err(self.ask(if position == 0 { "? " } else { "?? " }, io));
        };
        if kinds.first() == Some(&Type::Text) {
            return Ok(item.into());
        }
        // The item was found to be a number when its line was accepted.
        Ok(parse_prefix(&item).map_or(0.0, f64::from).into())
    }

    fn end_input(&mut self, io: &mut Io<'_>) {
        if !self.items.is_empty() {
            self.print_text("!EXTRA INPUT IGNORED\n", io);
        }
    }

    /// The user has pressed Enter, which starts a new line whether or not it is echoed.
    fn answer(&mut self, answer: Answer) {
        self.answer = Some(answer);
        self.column = 0;
    }

    /// A negative argument is a new seed, and 0 repeats the last number.
    fn random(&mut self, argument: f64, host: &mut dyn Host) -> f64 {
        let argument = floor(argument as f32);
        if argument < 0.0 {
            self.generator = Some(Generator::new(argument as i64));
        }
        if argument != 0.0 {
            let generator = self.generator.get_or_insert_with(|| Generator::new(host.seed()));
            self.last_random = generator.draw();
        }
        self.last_random.into()
    }

    fn report(&mut self, report: Report<'_>, host: &mut dyn Host) {
        let text = match report {
            Report::Error { message, line } => format!("!{}{}", error_text(message), in_line(line)),
            Report::Warning { message, .. } => format!("!{}", error_text(message)),
            Report::Break { line } if self.column == 0 => format!("BREAK{}", in_line(line)),
            Report::Break { line } => format!("\nBREAK{}", in_line(line)),
        };
        self.write(&(text + "\n"), host);
    }

    fn start(&mut self, _start: Start<'_>, _host: &mut dyn Host) {
        self.column = 0;
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}
