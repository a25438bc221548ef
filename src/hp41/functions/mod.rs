//! The calculator's functions, each declared once: name, other spellings, bytes, operand, help
//! and work.

mod extended;
mod mainframe;
pub mod missing;

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use super::calculator::Calculator;
use super::fault::Fault;
use super::step::{Link, Operand};
use crate::machine::Topic;

pub type Outcome = Result<Flow, Fault>;
type Work = fn(&mut Calculator, Operand) -> Outcome;

/// What a function leaves for the machine to do.
#[derive(Clone, Copy)]
pub enum Flow {
    Next,
    /// The next number will replace X, and not lift the stack.
    NoLift,
    /// A test: a program skips a step unless it holds, and the keyboard gets YES or NO.
    Test(bool),
    /// A loop counter: a program skips a step unless the loop goes on.
    Loop(bool),
    /// It has put a message in the display.
    View,
    Prompt,
    Pause,
    Stop,
    Off,
    Return,
    /// Go to a place in program memory, or call it.
    Jump(Link, usize),
    Tone(u8),
    Beep,
    /// Finish with the time of day.
    Clock(fn(&mut Calculator, Duration) -> Outcome),
    /// Wait for a key for so many tenths of a second, and finish with it.
    Key(u16, fn(&mut Calculator, Option<char>) -> Outcome),
    /// Show the directory of extended memory.
    Directory,
    /// Show the working text file, and take lines for it.
    Edit,
}

#[derive(Debug)]
pub struct Function {
    pub topic: Topic,
    other_spellings: &'static [&'static str],
    pub code: Code,
    pub takes: Takes,
    pub work: Work,
    /// Whether it takes as long as hundreds of ordinary steps.
    pub is_slow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Byte(u8),
    /// A module's number, and the function's within it.
    Xrom(u8, u8),
    /// It cannot be a step of a program.
    KeyboardOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Register,
    Flag,
    Digit,
    Label(Link),
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// `form` is the name, and after a space what stands for the operand, which says what that is.
const fn function(
    group: &'static str,
    code: Code,
    form: &'static str,
    work: Work,
    summary: &'static str,
    example: &'static str,
) -> Function {
    let (takes, operand) = match form.as_bytes() {
        [b'L', b'B', b'L', ..] => (Takes::Label(Link::Label), " label"),
        [b'G', b'T', b'O', ..] => (Takes::Label(Link::Goto), " label"),
        [b'X', b'E', b'Q', ..] => (Takes::Label(Link::Execute), " label"),
        [.., b' ', b'r', b'r'] => (Takes::Register, " rr"),
        [.., b' ', b'f', b'f'] => (Takes::Flag, " ff"),
        [.., b' ', b'n'] => (Takes::Digit, " n"),
        _ => (Takes::Nothing, ""),
    };
    let name = form.split_at(form.len() - operand.len()).0;
    Function {
        topic: Topic { name, group, form, summary, example },
        other_spellings: &[],
        code,
        takes,
        work,
        is_slow: false,
    }
}

impl Function {
    const fn or(self, other_spellings: &'static [&'static str]) -> Self {
        Self { other_spellings, ..self }
    }

    const fn slow(self) -> Self {
        Self { is_slow: true, ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        mainframe::FUNCTIONS.iter().chain(extended::FUNCTIONS)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<String, &'static Function>> = LazyLock::new(|| {
            let spellings = |function: &'static Function| {
                std::iter::once(&function.topic.name)
                    .chain(function.other_spellings)
                    .map(move |name| (standard(name), function))
            };
            Function::all().flat_map(spellings).collect()
        });
        BY_NAME.get(&standard(name)).copied()
    }

    pub fn with_code(code: Code) -> Option<&'static Self> {
        Self::all().find(|function| function.code == code)
    }
}

/// A name with the signs that printers and keyboards spell in many ways each spelt in one.
fn standard(name: &str) -> String {
    const SAME: [(&str, &str); 17] = [
        ("≠", "#"),
        ("!=", "#"),
        ("/=", "#"),
        ("XNE", "X#"),
        ("≤", "<="),
        ("=<", "<="),
        ("≥", ">="),
        ("↑", "^"),
        ("**", "^"),
        ("×", "*"),
        ("÷", "/"),
        ("∑", "Σ"),
        ("SIGMA", "Σ"),
        ("SUM", "Σ"),
        ("→", "-"),
        ("->", "-"),
        ("⇄", "<>"),
    ];
    SAME.iter().fold(name.to_uppercase(), |name, (other, usual)| {
        if name.contains(other) { name.replace(other, usual) } else { name }
    })
}
