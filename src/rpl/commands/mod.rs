//! Every command, declared once with its help and its work.

mod arrays;
mod binary;
mod control;
mod flags;
mod interaction;
mod lists;
mod missing;
mod numbers;
mod scientific;
mod sequences;
mod stack;
mod statistics;
mod variables;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use sequences::{element, put_in_place};

use super::error::{Outcome, UNDEFINED_NAME};
use super::modes::Modes;
use super::object::Object;
use super::vm::Vm;
use crate::machine::Topic;

/// What a word does, by the number of its arguments. The first three are functions, which are
/// handed their arguments without tags and become algebraics when they refuse a symbolic one.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    Constant(fn() -> Object),
    Unary(fn(&mut Modes, &Object) -> Outcome<Object>),
    Binary(fn(&mut Modes, &Object, &Object) -> Outcome<Object>),
    Command0(fn(&mut Vm) -> Outcome),
    Command1(fn(&mut Vm, &Object) -> Outcome),
    Command2(fn(&mut Vm, &Object, &Object) -> Outcome),
    Command3(fn(&mut Vm, &Object, &Object, &Object) -> Outcome),
    Command4(fn(&mut Vm, [&Object; 4]) -> Outcome),
    Command5(fn(&mut Vm, [&Object; 5]) -> Outcome),
    /// What kind of command it is.
    Missing(&'static str),
}

#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub work: Work,
    /// Whether an algebraic may hold it.
    pub is_function: bool,
    /// Its effect on the stack, a summary and an example, with ` ¦ ` between them.
    help: &'static str,
}

const fn command(name: &'static str, help: &'static str, work: Work) -> Command {
    Command {
        name,
        work,
        is_function: matches!(work, Work::Constant(_) | Work::Unary(_) | Work::Binary(_)),
        help,
    }
}

/// A function that needs the whole calculator.
const fn function(name: &'static str, help: &'static str, work: Work) -> Command {
    Command { name, work, is_function: true, help }
}

static GROUPS: [(&str, &[Command]); 12] = [
    ("Stack", stack::COMMANDS),
    ("Numbers", numbers::COMMANDS),
    ("Scientific", scientific::COMMANDS),
    ("Binary integers", binary::COMMANDS),
    ("Strings and lists", sequences::COMMANDS),
    ("List processing", lists::COMMANDS),
    ("Arrays", arrays::COMMANDS),
    ("Variables", variables::COMMANDS),
    ("Control", control::COMMANDS),
    ("Flags and modes", flags::COMMANDS),
    ("Statistics", statistics::COMMANDS),
    ("Input and output", interaction::COMMANDS),
];

static MISSING: LazyLock<Vec<Command>> = LazyLock::new(missing::commands);
static BY_NAME: LazyLock<HashMap<&str, &Command>> = LazyLock::new(|| {
    MISSING
        .iter()
        .chain(GROUPS.iter().flat_map(|(_, commands)| *commands))
        .map(|command| (command.name, command))
        .collect()
});

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Command {
    pub fn named(name: &str) -> Option<&'static Self> {
        BY_NAME.get(if name == "LAST" { "LASTARG" } else { name }).copied()
    }

    /// A command that another is built on.
    pub fn known(name: &str) -> Outcome<&'static Self> {
        Self::named(name).ok_or(UNDEFINED_NAME)
    }

    #[inline]
    pub fn arity(&self) -> usize {
        match self.work {
            Work::Constant(_) | Work::Command0(_) | Work::Missing(_) => 0,
            Work::Unary(_) | Work::Command1(_) => 1,
            Work::Binary(_) | Work::Command2(_) => 2,
            Work::Command3(_) => 3,
            Work::Command4(_) => 4,
            Work::Command5(_) => 5,
        }
    }

    /// The effort of going through large arguments and of making large results.
    #[inline]
    pub fn effort(&self, arguments: &[Object], results: &[Object]) -> usize {
        const SMALL_BYTES: usize = 512;
        const BYTES_A_UNIT: usize = 32;
        /// These take no longer for a large object than for a small one.
        const SHARERS: [&str; 19] = [
            "DUP", "DROP", "SWAP", "OVER", "ROT", "DUP2", "DROP2", "PICK", "GET", "GETI", "SIZE",
            "STO", "STO+", "RCL", "TYPE", "HEAD", "NUM", "IFT", "IFTE",
        ];
        let bytes =
            |objects: &[Object]| objects.iter().map(|object| object.bulk().bytes).sum::<usize>();
        let handled = bytes(results) + bytes(arguments);
        match self.name {
            _ if handled < SMALL_BYTES || SHARERS.contains(&self.name) => 0,
            "SUB" => bytes(results) / BYTES_A_UNIT,
            // A program's own operations are counted as they run.
            "EVAL" if matches!(arguments, [Object::Program(_)]) => 0,
            _ => handled / BYTES_A_UNIT,
        }
    }

    /// What to say of a command that is known only by name.
    pub fn why_missing(&self) -> Option<String> {
        let Work::Missing(kind) = self.work else { return None };
        Some(format!("{} is {kind}, which typein does not support", self.name))
    }

    pub fn is_supported(&self) -> bool {
        !matches!(self.work, Work::Missing(_))
    }
}

fn topic(name: &'static str, group: &'static str, help: &'static str) -> Topic {
    let mut parts = help.split(" ¦ ");
    let mut part = || parts.next().unwrap_or_default();
    Topic { name, group, form: part(), summary: part(), example: part() }
}

pub fn topics() -> Vec<Topic> {
    let commands = GROUPS.iter().flat_map(|(group, commands)| {
        commands.iter().map(|command| topic(command.name, group, command.help))
    });
    control::STRUCTURES
        .iter()
        .flat_map(|(words, help)| words.split(' ').map(|word| topic(word, "Structures", help)))
        .chain(commands)
        .collect()
}
