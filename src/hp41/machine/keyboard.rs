//! Pressing the keys of a typed line.

use super::{Hp41, Source};
use crate::diagnostic::{Finding, Place};
use crate::hp41::calculator::flag;
use crate::hp41::fault::Message;
use crate::hp41::functions::{Flow, Outcome};
use crate::hp41::step::{Link, Step};
use crate::hp41::text::{Keystroke, next_keystroke};
use crate::machine::{Host, Stop};

/// Reading a keystroke takes as long as this many steps.
const KEYSTROKE_COST: u32 = 50;

impl Hp41 {
    /// A mistake in a line, so that none of it is carried out. What follows a key that may turn
    /// the ALPHA keyboard on or off cannot be judged yet.
    pub(super) fn first_mistake(&self, keys: &str) -> Option<Finding> {
        let mut from = 0;
        loop {
            let (keystroke, span) =
                match next_keystroke(keys, from, self.calculator.flags.get(flag::ALPHA))? {
                    Ok(found) => found,
                    Err(mistake) => return Some(mistake.finding(|span| Place::typed(keys, span))),
                };
            let Keystroke::Step(step) = keystroke else { return None };
            if matches!(step, Step::Global(Link::Execute, _))
                || matches!(step, Step::Function(function, _) if ["XEQ", "AON", "AOFF"].contains(&function.topic.name))
            {
                return None;
            }
            from = span.end;
        }
    }

    pub(super) fn press_next_key(&mut self, host: &mut dyn Host) -> Option<Stop> {
        self.task.spent += KEYSTROKE_COST;
        let (keystroke, span) = match next_keystroke(
            &self.task.keys,
            self.task.pressed,
            self.calculator.flags.get(flag::ALPHA),
        ) {
            Some(Ok(found)) => found,
            Some(Err(mistake)) => {
                self.task.error = Some(mistake.finding(|span| Place::typed(&self.task.keys, span)));
                self.calculator.set_message(Message::Nonexistent.to_string());
                self.task.has_run = false;
                return Some(self.finish(host));
            }
            None => return Some(self.finish(host)),
        };
        self.task.pressed = span.end;
        self.calculator.clear_message();
        let calculator = &mut self.calculator;
        let outcome = match keystroke {
            // Typed text leaves the stack lift as it is.
            Keystroke::Step(Step::Text(text)) => {
                if text.is_empty() {
                    calculator.alpha.clear()
                } else {
                    calculator.alpha.enter(&text)
                }
                calculator.flags.set(flag::TEXT_KEYED, true);
                return None;
            }
            Keystroke::Step(step) => {
                if matches!(step, Step::Number(..)) {
                    calculator.flags.set(flag::NUMBER_KEYED, true);
                }
                self.perform(&step)
            }
            Keystroke::UserKey(letter) => calculator.press_user_key(letter),
            Keystroke::Run => {
                self.task.is_announced = self.held_at.take() == Some(calculator.program.pc);
                self.begin_running();
                Ok(Flow::Next)
            }
            Keystroke::SingleStep => return self.take_step(host),
            Keystroke::BackStep => self.back_step(),
            Keystroke::GotoStep(number) => self.go_to_step(number),
            Keystroke::Size(size) => calculator.resize(size),
            Keystroke::ToggleUser => return self.toggle(flag::USER),
            Keystroke::ToggleAlpha => return self.toggle(flag::ALPHA),
        };
        self.settle(outcome, Source::Key(span), host)
    }

    fn finish(&mut self, host: &mut dyn Host) -> Stop {
        if !self.task.has_run {
            self.calculator.message.iter_mut().for_each(|message| message.is_printed = false);
            self.show_display(host);
        }
        self.show_stack(host);
        self.task.error.take().map_or(Stop::Finished, Stop::Failed)
    }

    fn toggle(&mut self, flag: usize) -> Option<Stop> {
        self.calculator.flags.set(flag, !self.calculator.flags.get(flag));
        None
    }

    /// From a program's first step, BST goes round to its END.
    fn back_step(&mut self) -> Outcome {
        let program = &mut self.calculator.program;
        let within = program.around(program.pc);
        program.pc = if program.pc == within.start { within.end } else { program.pc } - 1;
        Ok(Flow::Next)
    }

    /// Steps count from the start of the program that the calculator is in. One past its end is its
    /// END.
    fn go_to_step(&mut self, number: Option<usize>) -> Outcome {
        let program = &mut self.calculator.program;
        let within = program.around(program.pc);
        program.pc = number.map_or(program.last().start, |number| {
            within.start + number.saturating_sub(1).min(within.len() - 1)
        });
        Ok(Flow::Next)
    }
}
