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
    Renum(Option<u32>, Option<u32>, Option<Lines>),
    Find(&'a str),
    Replace(Replacement<'a>),
    Xref(Option<&'a str>),
    New,
    Undo,
    Redo,
    Prgm,
    Run(Option<u32>),
    RunFile(&'a str),
    Cont,
    Step,
    Trace(bool),
    Break(Option<u32>),
    BreakOff(Option<u32>),
    Watch(Option<&'a str>),
    WatchOff(Option<&'a str>),
    Unreached,
    Vars,
    Check,
    Codes(Option<&'a str>),
    Load(&'a str),
    Save(Option<&'a str>),
    SaveVariables(&'a str),
    Merge(&'a str),
    Machine(Option<&'a str>),
    Dialect(Option<&'a str>),
    Set(Option<(&'a str, &'a str)>),
    Help(Option<&'a str>),
    Bye,
}

/// What REPLACE is to do.
#[derive(Debug, PartialEq, Eq)]
pub struct Replacement<'a> {
    pub old: &'a str,
    pub new: &'a str,
    /// Whether `old` was given without quotes, and so stands for a whole word.
    pub is_word: bool,
    pub lines: Lines,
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
pub static COMMANDS: [Declaration; 33] = [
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
    command(EDITING, "RENUM", |it| it.renumbering(),
        ["RENUM [start[,step[,a-b]]]", "Numbers all lines or some afresh, and mends the jumps.", "RENUM 300"]),
    command(EDITING, "FIND", |it| it.name().map(Command::Find),
        ["FIND text", "Shows the lines that hold a text, in either case.", "FIND \"1\""]),
    command(EDITING, "REPLACE", |it| it.replacement().map(Command::Replace),
        ["REPLACE old WITH new [a-b]", "Changes a word, or any text in quotes, after a preview.", "REPLACE \"1\" WITH \"2\""]),
    command(EDITING, "XREF", |it| it.optional(Operands::name).map(Command::Xref),
        ["XREF [name]", "Shows where each name, label or line is used, or one.", "XREF"]),
    command(EDITING, "NEW", |it| it.none(Command::New),
        ["NEW", "Erases the listing.", "NEW"]),
    command(EDITING, "UNDO", |it| it.none(Command::Undo),
        ["UNDO", "Takes back the last change to the listing, even NEW.", "UNDO"]),
    command(EDITING, "REDO", |it| it.none(Command::Redo),
        ["REDO", "Makes again the change that UNDO took back.", "REDO"]),
    command(EDITING, "CHECK", |it| it.none(Command::Check),
        ["CHECK", "Looks for typing mistakes without running.", "CHECK"]),
    command(EDITING, "CODES", |it| it.optional(Operands::name).map(Command::Codes),
        ["CODES [OFF | scheme]", "Lists the check codes, or chooses their scheme.", "CODES ahoy2"]),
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
    command(RUNNING, "WATCH", |it| it.after("OFF").and_then(|rest| rest.optional(Operands::name)).map(Command::WatchOff)
            .or_else(|| it.optional(Operands::name).map(Command::Watch)),
        ["WATCH [OFF] [name]", "Stops a run when a variable or register changes.", "WATCH X"]),
    command(RUNNING, "UNREACHED", |it| it.none(Command::Unreached),
        ["UNREACHED", "Shows the lines that no run has reached yet.", "UNREACHED"]),
    command(RUNNING, "TRON", |it| it.none(Command::Trace(true)),
        ["TRON", "Shows each line as it runs.", "TRON"]),
    command(RUNNING, "TROFF", |it| it.none(Command::Trace(false)),
        ["TROFF", "Stops showing lines as they run.", "TROFF"]),
    command(RUNNING, "VARS", |it| it.none(Command::Vars),
        ["VARS", "Shows the variables or registers in use.", "VARS"]),
    command(FILES, "LOAD", |it| it.name().map(Command::Load),
        ["LOAD file", "Reads a listing, or a bundled program.", "LOAD skrmsh"]),
    command(FILES, "SAVE", |it| it.before(",VARS").and_then(Operands::quoted).map(Command::SaveVariables)
            // GW-BASIC's users end SAVE with `,A` to get text, which it always is here.
            .or_else(|| it.before(",A").unwrap_or(it).optional(Operands::name).map(Command::Save)),
        ["SAVE [file | \"file\",VARS]", "Writes the listing as plain text, or RPL's variables.", "SAVE \"my game\""]),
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

    /// Whether it only shows something, which may be longer than the window.
    pub fn is_paged(&self) -> bool {
        use Command::{Check, Codes, Explain, Find, Help, List, Unreached, Vars, Xref};
        matches!(
            self,
            List(_)
                | Explain(_)
                | Find(_)
                | Xref(_)
                | Unreached
                | Vars
                | Check
                | Codes(_)
                | Help(_)
        )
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

    /// What stands before an ending, if that is a name in quotes.
    fn before(self, outcome: &str) -> Option<Self> {
        let text = self.text.trim_end();
        let (start, end) = text.split_at_checked(text.len().checked_sub(outcome.len())?)?;
        (start.ends_with('"') && end.eq_ignore_ascii_case(outcome)).then(|| self.part(start))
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

    /// GW-BASIC's third operand is a step, so a range must have its dash.
    fn renumbering(self) -> Option<Command<'a>> {
        let (numbers, range) =
            match self.text.rsplit_once(',').filter(|(numbers, _)| numbers.contains(',')) {
                Some((numbers, range)) if range.contains('-') => {
                    (numbers, Some(self.part(range).range()?))
                }
                _ => (self.text, None),
            };
        let (start, step) = self.part(numbers).start_and_step()?;
        Some(Command::Renum(start, step, range))
    }

    fn replacement(self) -> Option<Replacement<'a>> {
        let (old, is_word, rest) = self.word_or_text()?;
        let (new, _, rest) = rest.after("WITH").unwrap_or(rest).word_or_text()?;
        let lines = rest.optional(Self::range)?.unwrap_or(0..=u32::MAX);
        let is_assignment = is_word && old.starts_with(['=', '(']);
        (!old.is_empty() && !is_assignment).then_some(Replacement { old, new, is_word, lines })
    }

    /// The next operand, whether it is a word and not a text in quotes, and what follows it. Single
    /// quotes serve for a text that holds double ones.
    fn word_or_text(self) -> Option<(&'a str, bool, Self)> {
        let text = self.text.strip_prefix(char::is_whitespace)?.trim_start();
        let quote = text.chars().next().filter(|c| "\"'".contains(*c));
        let (operand, rest) = match quote {
            Some(quote) => text.get(1..)?.split_once(quote)?,
            None => text.split_at(text.find(char::is_whitespace).unwrap_or(text.len())),
        };
        (!text.is_empty()).then(|| (operand, quote.is_none(), self.part(rest)))
    }

    fn numbered_text(self) -> Option<(u32, &'a str)> {
        let (digits, text) = self
            .numbering
            .split(self.text)
            .filter(|_| self.text.starts_with(char::is_whitespace))?;
        Some((self.numbering.parse(digits)?, text)).filter(|_| !text.trim().is_empty())
    }

    fn name_and_value(self) -> Option<(&'a str, &'a str)> {
        let (name, value) = first_word(
            self.text.strip_prefix(char::is_whitespace)?.trim_start().trim_start_matches('-'),
        );
        Some((name, value.strip_prefix(char::is_whitespace)?.trim()))
            .filter(|(name, value)| !name.is_empty() && !value.is_empty())
    }

    fn quoted(self) -> Option<&'a str> {
        const QUOTES: [char; 3] = ['"', '“', '”'];
        let inside = self.text.trim().strip_prefix(QUOTES)?;
        Some(inside.strip_suffix(QUOTES).unwrap_or(inside))
            .filter(|name| !name.is_empty() && !name.contains(QUOTES))
    }

    /// A name in quotes, or after a space if the line is no assignment to a variable.
    fn name(self) -> Option<&'a str> {
        let name = self.text.trim();
        let is_assignment =
            name.contains(|c| c != '=') && name.starts_with(['=', '(']) && name.contains('=');
        let is_bare = self.text.starts_with(char::is_whitespace)
            && !name.is_empty()
            && !name.starts_with('"');
        self.quoted().or((is_bare && !is_assignment).then_some(name))
    }
}
