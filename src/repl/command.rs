//! The commands, each declared once: its help, and how its operands are read.

use std::ops::RangeInclusive;

use crate::listing::Numbering;
use crate::machine::Topic;

type Lines = RangeInclusive<u32>;

#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    List(Lines),
    Explain(Lines),
    Delete(Lines),
    Edit(u32),
    Auto(Option<u32>, Option<u32>),
    Insert(u32, &'a str),
    Renum(Option<u32>, Option<u32>),
    New,
    Undo,
    Prgm,
    Run(Option<u32>),
    RunFile(&'a str),
    Cont,
    Step,
    Trace(bool),
    Break(Option<u32>),
    BreakOff(Option<u32>),
    Vars,
    Check,
    Codes(Option<&'a str>),
    Load(&'a str),
    Save(Option<&'a str>),
    Merge(&'a str),
    Machine(Option<&'a str>),
    Dialect(Option<&'a str>),
    Set(Option<(&'a str, &'a str)>),
    Help(Option<&'a str>),
    Bye,
}

type Reader = for<'a> fn(Operands<'a>) -> Option<Command<'a>>;

pub struct Declaration {
    pub topic: Topic,
    read: Reader,
}

const fn command(
    group: &'static str,
    name: &'static str,
    read: Reader,
    [form, summary, example]: [&'static str; 3],
) -> Declaration {
    Declaration { topic: Topic { name, group, form, summary, example }, read }
}

const EDITING: &str = "Editing";
const RUNNING: &str = "Running";
const FILES: &str = "Files";
const GENERAL: &str = "General";

#[rustfmt::skip]
pub static COMMANDS: [Declaration; 27] = [
    command(EDITING, "LIST", |it| Some(Command::List(it.optional(Operands::range)?.unwrap_or(0..=u32::MAX))),
        ["LIST [a-b]", "Shows the listing, or a range: 20, 20-50, 20- or -50.", "LIST 100-200"]),
    command(EDITING, "EXPLAIN", |it| Some(Command::Explain(it.optional(Operands::range)?.unwrap_or(0..=u32::MAX))),
        ["EXPLAIN [a-b]", "Says what a hex listing does, and draws its sprites.", "EXPLAIN 200-2FF"]),
    command(EDITING, "EDIT", |it| it.number().map(Command::Edit),
        ["EDIT n", "Puts a line at the prompt, to be changed.", "EDIT 20"]),
    command(EDITING, "DELETE", |it| it.range().map(Command::Delete),
        ["DELETE a-b", "Deletes a range of lines. A number alone deletes one.", "DELETE 100-200"]),
    command(EDITING, "AUTO", |it| it.start_and_step().map(|(start, step)| Command::Auto(start, step)),
        ["AUTO [start[,step]]", "Numbers the lines as you type, until an empty one.", "AUTO 100,5"]),
    command(EDITING, "INSERT", |it| it.numbered_text().map(|(number, text)| Command::Insert(number, text)),
        ["INSERT n text", "Makes a new line n, and moves up any in its way.", "INSERT 20 STOP"]),
    command(EDITING, "RENUM", |it| it.start_and_step().map(|(start, step)| Command::Renum(start, step)),
        ["RENUM [start[,step]]", "Numbers the lines afresh, and mends the jumps.", "RENUM 300"]),
    command(EDITING, "NEW", |it| it.none(Command::New),
        ["NEW", "Erases the listing.", "NEW"]),
    command(EDITING, "UNDO", |it| it.none(Command::Undo),
        ["UNDO", "Takes back the last change to the listing, even NEW.", "UNDO"]),
    command(EDITING, "CHECK", |it| it.none(Command::Check),
        ["CHECK", "Looks for typing mistakes without running.", "CHECK"]),
    command(EDITING, "CODES", |it| it.optional(Operands::name).map(Command::Codes),
        ["CODES [OFF | scheme]", "Lists the check codes, or chooses those shown as you type.", "CODES ahoy2"]),
    command(EDITING, "PRGM", |it| it.none(Command::Prgm),
        ["PRGM", "Turns a calculator's program entry on or off.", "PRGM"]),
    command(RUNNING, "RUN", |it| it.quoted().map(Command::RunFile).or(it.optional(Operands::number).map(Command::Run)),
        ["RUN [n | \"file\"]", "Runs the listing, from a line, or loads one and runs it.", "RUN \"skrmsh\""]),
    command(RUNNING, "CONT", |it| it.none(Command::Cont),
        ["CONT", "Goes on after Ctrl-C, a stop, a breakpoint or an error.", "CONT"]),
    command(RUNNING, "STEP", |it| it.none(Command::Step),
        ["STEP", "Takes one step, and shows the next.", "STEP"]),
    command(RUNNING, "BREAK", |it| it.optional(Operands::number).map(Command::Break)
            .or_else(|| it.after("OFF")?.optional(Operands::number).map(Command::BreakOff)),
        ["BREAK [OFF] [n]", "Sets a breakpoint, or lists them. OFF clears one, or all.", "BREAK 20"]),
    command(RUNNING, "TRON", |it| it.none(Command::Trace(true)),
        ["TRON", "Shows each line as it runs.", "TRON"]),
    command(RUNNING, "TROFF", |it| it.none(Command::Trace(false)),
        ["TROFF", "Stops showing lines as they run.", "TROFF"]),
    command(RUNNING, "VARS", |it| it.none(Command::Vars),
        ["VARS", "Shows the variables or registers in use.", "VARS"]),
    command(FILES, "LOAD", |it| it.name().map(Command::Load),
        ["LOAD file", "Reads a listing, or a bundled program.", "LOAD skrmsh"]),
    command(FILES, "SAVE", |it| it.without(",A").optional(Operands::name).map(Command::Save),
        ["SAVE [file]", "Writes the listing as plain text.", "SAVE \"my game\""]),
    command(FILES, "MERGE", |it| it.name().map(Command::Merge),
        ["MERGE file", "Adds the lines of a file to the listing.", "MERGE part2"]),
    command(GENERAL, "MACHINE", |it| it.optional(Operands::name).map(Command::Machine),
        ["MACHINE [name]", "Changes machine. Each keeps its own listing and state.", "MACHINE basic"]),
    command(GENERAL, "DIALECT", |it| it.optional(Operands::name).map(Command::Dialect),
        ["DIALECT [name]", "Changes to Vintage BASIC or GW-BASIC. The listing stays.", "DIALECT gw"]),
    command(GENERAL, "SET", |it| it.optional(Operands::name_and_value).map(Command::Set),
        ["SET [name value]", "Changes one of the machine's settings, or shows them.", "SET platform schip"]),
    command(GENERAL, "HELP", |it| it.optional(Operands::name).map(Command::Help),
        ["HELP [word]", "Lists the commands, or explains a command or keyword.", "HELP RENUM"]),
    command(GENERAL, "BYE", |it| it.none(Command::Bye),
        ["BYE", "Leaves. So does Ctrl-D.", "BYE"]),
];

/// The first run of letters in a line, and what follows it.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()))
}

pub fn declaration(word: &str) -> Option<&'static Declaration> {
    COMMANDS.iter().find(|command| command.topic.name.eq_ignore_ascii_case(word))
}

impl<'a> Command<'a> {
    /// A line is a command only if all of it fits that command's form, so `RUN=3` is not.
    pub fn parse(line: &'a str, numbering: &'static Numbering) -> Option<Self> {
        let (word, text) = first_word(line);
        (declaration(word)?.read)(Operands { text, numbering })
    }
}

/// What follows a command's name. Each method reads all of it, or gives `None`.
#[derive(Clone, Copy)]
struct Operands<'a> {
    text: &'a str,
    numbering: &'static Numbering,
}

impl<'a> Operands<'a> {
    fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    fn none(self, command: Command<'a>) -> Option<Command<'a>> {
        self.text.trim().is_empty().then_some(command)
    }

    fn optional<T>(self, read: fn(Self) -> Option<T>) -> Option<Option<T>> {
        if self.text.trim().is_empty() { Some(None) } else { read(self).map(Some) }
    }

    fn after(self, wanted: &str) -> Option<Self> {
        let (word, rest) = first_word(self.text);
        word.eq_ignore_ascii_case(wanted).then(|| self.part(rest))
    }

    /// GW-BASIC's users end SAVE with `,A` to get text, which it always is here.
    fn without(self, ending: &str) -> Self {
        let cut = self
            .text
            .trim_end()
            .len()
            .checked_sub(ending.len())
            .and_then(|at| self.text.trim_end().split_at_checked(at));
        cut.filter(|(start, end)| start.ends_with('"') && end.eq_ignore_ascii_case(ending))
            .map_or(self, |(start, _)| self.part(start))
    }

    fn number(self) -> Option<u32> {
        self.numbering.parse(self.text.trim())
    }

    fn range(self) -> Option<Lines> {
        let Some((from, to)) = self.text.split_once('-') else {
            return self.number().map(|number| number..=number);
        };
        match (self.part(from).optional(Self::number)?, self.part(to).optional(Self::number)?) {
            (None, None) => None,
            (from, to) => Some(from.unwrap_or(0)..=to.unwrap_or(u32::MAX)),
        }
    }

    fn start_and_step(self) -> Option<(Option<u32>, Option<u32>)> {
        let (start, step) = self.text.split_once(',').unwrap_or((self.text, ""));
        Some((self.part(start).optional(Self::number)?, self.part(step).optional(Self::number)?))
    }

    fn numbered_text(self) -> Option<(u32, &'a str)> {
        let (digits, text) = self.numbering.split(self.text).filter(|_| self.text.starts_with(char::is_whitespace))?;
        Some((self.numbering.parse(digits)?, text)).filter(|_| !text.trim().is_empty())
    }

    fn name_and_value(self) -> Option<(&'a str, &'a str)> {
        let (name, value) =
            first_word(self.text.strip_prefix(char::is_whitespace)?.trim_start().trim_start_matches('-'));
        Some((name, value.strip_prefix(char::is_whitespace)?.trim()))
            .filter(|(name, value)| !name.is_empty() && !value.is_empty())
    }

    fn quoted(self) -> Option<&'a str> {
        const QUOTES: [char; 3] = ['"', '“', '”'];
        let inside = self.text.trim().strip_prefix(QUOTES)?;
        Some(inside.strip_suffix(QUOTES).unwrap_or(inside)).filter(|name| !name.is_empty() && !name.contains(QUOTES))
    }

    /// A name in quotes, or after a space if the line is no assignment to a variable.
    fn name(self) -> Option<&'a str> {
        let name = self.text.trim();
        let is_assignment = name.contains(|c| c != '=') && name.starts_with(['=', '(']) && name.contains('=');
        let is_bare = self.text.starts_with(char::is_whitespace) && !name.is_empty() && !name.starts_with('"');
        self.quoted().or((is_bare && !is_assignment).then_some(name))
    }
}
