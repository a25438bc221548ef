//! The system of a time-sharing BASIC: a teletype at the end of a telephone line.

use std::time::Duration;

use super::Service;
use super::format::Formatter;
use super::input::Keyboard;
use super::matrices::MatrixState;
use super::messages::{number_of, text_of};
use super::paper::Paper;
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::{StatementKind, Type};
use crate::basic::system::{Input, Io, Printed, Report, System, no_such_setting};
use crate::basic::vm::{Call, StopReason};
use crate::basic::words::{NativeResult, Value};
use crate::machine::speed::Speed;
use crate::machine::{Answer, Host, Start, Stop};

/// A terminal takes as long over one item of PRINT as the VM does over this many jumps.
const PRINT_COST: i64 = 100;
/// The characters that a Teletype Model 33 types in a second.
const PERIOD_RATE: u32 = 10;
/// At a high rate, characters go out together so that no wait is shorter than about this.
const WAITS_A_SECOND: u32 = 100;

pub struct Terminal {
    pub service: &'static Service,
    pub paper: Paper,
    pub keyboard: Keyboard,
    /// Set while a PRINT USING is under way.
    pub formatter: Option<Formatter>,
    pub matrices: MatrixState,
    /// The generator's state, from when it is first needed.
    pub random_state: Option<u64>,
    /// A SLEEP that has not begun yet.
    pub sleep: Option<Duration>,
    /// Whether the user has been told in this run that a string was cut short.
    pub has_told_of_cut: bool,
    speed: Speed,
}

impl Terminal {
    pub fn new(service: &'static Service) -> Self {
        Self {
            service,
            paper: Paper::default(),
            keyboard: Keyboard::default(),
            formatter: None,
            matrices: MatrixState::default(),
            random_state: None,
            sleep: None,
            has_told_of_cut: false,
            speed: Speed::default(),
        }
    }

    /// The characters a second, if the output is slowed.
    fn rate(&self) -> Option<u32> {
        match self.speed {
            Speed::Auto | Speed::Full => None,
            Speed::Period => Some(PERIOD_RATE),
            Speed::Rate(rate) => Some(rate),
        }
    }

    /// Sends what has been put on the paper, unless that must go out slowly, and counts its cost.
    pub fn send(&mut self, io: &mut Io<'_>) {
        let count = self.paper.ready();
        io.meter.spend(PRINT_COST + count as i64);
        if self.rate().is_none() {
            self.send_now(count, io.host);
        }
    }

    fn send_now(&mut self, count: usize, host: &mut dyn Host) {
        let text = self.paper.take(count);
        if !text.is_empty() {
            host.print(&text);
        }
    }

    /// Prints an error and goes on with a value in place of the result, unless the program traps
    /// errors.
    pub fn go_on_with(&mut self, value: f64, fault: Fault, call: &mut Call<'_>) -> NativeResult {
        if call.traps_errors() {
            return Err(fault.into());
        }
        let line = call.line_number();
        self.report(Report::Warning { message: &fault.message, line }, call.host);
        Ok(value.into())
    }
}

impl System for Terminal {
    fn print(&mut self, item: Printed<'_>, io: &mut Io<'_>) -> Result<(), Fault> {
        match &mut self.formatter {
            Some(formatter) => formatter.write(item, &mut self.paper, self.service)?,
            None => (self.service.print)(&mut self.paper, item),
        }
        self.send(io);
        Ok(())
    }

    fn begin_input(&mut self, _input: &Input, _io: &mut Io<'_>) -> Result<(), StopReason> {
        self.keyboard.forget();
        Ok(())
    }

    fn input_item(
        &mut self,
        input: &Input,
        position: usize,
        io: &mut Io<'_>,
    ) -> Result<Value, StopReason> {
        self.take_input(input, position, io)
    }

    fn end_input(&mut self, _io: &mut Io<'_>) {
        self.keyboard.forget();
    }

    /// The user has pressed Enter, which starts a new row whether or not it is echoed.
    fn answer(&mut self, answer: Answer) {
        self.keyboard.answer = Some(answer);
        self.paper.column = 0;
    }

    fn random(&mut self, _argument: f64, host: &mut dyn Host) -> f64 {
        let generator = &self.service.generator;
        let state =
            generator.step(self.random_state.unwrap_or_else(|| generator.first_state(host)));
        self.random_state = Some(state);
        let fraction = generator.fraction(state);
        // The nearest single to the highest fractions is 1.
        let is_single = self.service.number == Type::Number;
        if is_single { fraction.min(1.0_f32.next_down().into()) } else { fraction }
    }

    /// A message is never slowed, since no run may follow to wait in.
    fn report(&mut self, report: Report<'_>, host: &mut dyn Host) {
        if self.paper.column > 0 {
            self.paper.end_row();
        }
        self.paper.write(&text_of(report));
        self.paper.end_row();
        self.send_now(usize::MAX, host);
    }

    fn start(&mut self, _start: Start<'_>, _host: &mut dyn Host) {
        self.paper.column = 0;
        self.sleep = None;
        self.abandon_statement();
    }

    fn reset(&mut self) {
        *self = Self { speed: self.speed, ..Self::new(self.service) };
    }

    fn abandon_statement(&mut self) {
        self.formatter = None;
        self.keyboard.forget();
        self.matrices.forget_input();
    }

    fn can_trap(&self, message: &Message) -> bool {
        number_of(message).is_some()
    }

    fn update_display(&mut self, stop: &Stop, host: &mut dyn Host) {
        if matches!(stop, Stop::Finished | Stop::WantsLine) {
            self.send_now(usize::MAX, host);
        }
    }

    fn must_wait(&self) -> bool {
        self.sleep.is_some() || self.is_printing()
    }

    fn next_wait(&mut self, host: &mut dyn Host) -> Option<Duration> {
        if !self.is_printing() {
            return self.sleep.take();
        }
        let rate = self.rate()?;
        let count = self.paper.ready().min(rate.div_ceil(WAITS_A_SECOND) as usize);
        self.send_now(count, host);
        Some(Duration::from_secs(count as u64) / rate)
    }

    fn is_printing(&self) -> bool {
        self.rate().is_some() && self.paper.ready() > 0
    }

    /// A slowed program must not run ahead of what has been typed.
    fn watches_statements(&self, _program: &[&StatementKind]) -> bool {
        self.rate().is_some()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name != "speed" {
            return Err(no_such_setting(name));
        }
        self.speed = Speed::parse(value)?;
        Ok(())
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        vec![("speed", self.speed.describe())]
    }
}
