//! The commands, each declared once: its help, and how its operands are parsed.

use std::ops::RangeInclusive;

use super::operands::{NoMatch, Operands, Parsed, first_word};
use crate::machine::{Language, Topic};

type LineRange = RangeInclusive<u32>;

/// A command, with its operands parsed.
#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    List(LineRange),
    Explain(LineRange),
    Delete(LineRange),
    Edit(u32),
    Auto { start: Option<u32>, step: Option<u32> },
    Insert(u32, &'a str),
    Renum { start: Option<u32>, step: Option<u32>, range: Option<LineRange> },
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
    Fix,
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
    pub lines: LineRange,
}

type OperandParser = for<'a> fn(Operands<'a>) -> Parsed<Command<'a>>;

/// A row of the table of commands.
pub struct Declaration {
    pub topic: Topic,
    parse: OperandParser,
}

const fn command(
    group: &'static str,
    name: &'static str,
    parse: OperandParser,
    [form, summary, example]: [&'static str; 3],
) -> Declaration {
    Declaration { topic: Topic { name, group, form, summary, example }, parse }
}

const EDITING: &str = "Editing";
const RUNNING: &str = "Running";
const FILES: &str = "Files";
const GENERAL: &str = "General";

#[rustfmt::skip]
pub static COMMANDS: [Declaration; 35] = [
    command(EDITING, "LIST", |operands| operands.range_or_all().map(Command::List),
        ["LIST [a-b]", "Shows the listing, or a range: 20, 20-50, 20- or -50.", "LIST 100-200"]),
    command(EDITING, "EXPLAIN", |operands| operands.range_or_all().map(Command::Explain),
        ["EXPLAIN [a-b]", "Says what a hex listing does, and draws its sprites.",
         "EXPLAIN 200-2FF"]),
    command(EDITING, "EDIT", |operands| operands.number().map(Command::Edit),
        ["EDIT n", "Puts a line at the prompt, to be changed.", "EDIT 20"]),
    command(EDITING, "DELETE", |operands| operands.range().map(Command::Delete),
        ["DELETE a-b", "Deletes a range of lines. A number alone deletes one.", "DELETE 100-200"]),
    command(EDITING, "AUTO", parse_auto,
        ["AUTO [start[,step]]", "Numbers the lines as you type, until an empty one.",
         "AUTO 100,5"]),
    command(EDITING, "INSERT", parse_insert,
        ["INSERT n text", "Makes a new line n, and moves up any in its way.", "INSERT 20 STOP"]),
    command(EDITING, "RENUM", parse_renum,
        ["RENUM [start[,step[,a-b]]]", "Numbers all lines or some afresh, and mends the jumps.",
         "RENUM 300"]),
    command(EDITING, "FIND", |operands| operands.name().map(Command::Find),
        ["FIND text", "Shows the lines that hold a text, in either case.", "FIND \"1\""]),
    command(EDITING, "REPLACE", parse_replace,
        ["REPLACE old WITH new [a-b]", "Changes a word, or any text in quotes, after a preview.",
         "REPLACE \"1\" WITH \"2\""]),
    command(EDITING, "XREF", |operands| operands.optional_name().map(Command::Xref),
        ["XREF [name]", "Shows where each name, label or line is used, or one.", "XREF"]),
    command(EDITING, "NEW", |operands| operands.none(Command::New),
        ["NEW", "Erases the listing.", "NEW"]),
    command(EDITING, "UNDO", |operands| operands.none(Command::Undo),
        ["UNDO", "Takes back the last change to the listing, even NEW.", "UNDO"]),
    command(EDITING, "REDO", |operands| operands.none(Command::Redo),
        ["REDO", "Makes again the change that UNDO took back.", "REDO"]),
    command(EDITING, "CHECK", |operands| operands.none(Command::Check),
        ["CHECK", "Looks for typing mistakes without running.", "CHECK"]),
    command(EDITING, "FIX", |operands| operands.none(Command::Fix),
        ["FIX", "Puts right the mistakes that are sure, and asks about others.", "FIX"]),
    command(EDITING, "REPAIR", |operands| operands.none(Command::Fix),
        ["REPAIR", "FIX by another name, as a calculator has a FIX of its own.", "REPAIR"]),
    command(EDITING, "CODES", |operands| operands.optional_name().map(Command::Codes),
        ["CODES [OFF | scheme]", "Lists the check codes, or chooses their scheme.", "CODES ahoy2"]),
    command(EDITING, "PRGM", |operands| operands.none(Command::Prgm),
        ["PRGM", "Turns a calculator's program entry on or off.", "PRGM"]),
    command(RUNNING, "RUN", parse_run,
        ["RUN [n | \"file\"]", "Runs the listing, from a line, or loads one and runs it.",
         "RUN \"skrmsh\""]),
    command(RUNNING, "CONT", |operands| operands.none(Command::Cont),
        ["CONT", "Goes on after Ctrl-C, a stop, a breakpoint or an error.", "CONT"]),
    command(RUNNING, "STEP", |operands| operands.none(Command::Step),
        ["STEP", "Takes one step, and shows the next.", "STEP"]),
    command(RUNNING, "BREAK", parse_break,
        ["BREAK [OFF] [n]", "Sets a breakpoint, or lists them. OFF clears one, or all.",
         "BREAK 20"]),
    command(RUNNING, "WATCH", parse_watch,
        ["WATCH [OFF] [name]", "Stops a run when a variable or register changes.", "WATCH X"]),
    command(RUNNING, "UNREACHED", |operands| operands.none(Command::Unreached),
        ["UNREACHED", "Shows the lines that no run has reached yet.", "UNREACHED"]),
    command(RUNNING, "TRON", |operands| operands.none(Command::Trace(true)),
        ["TRON", "Shows each line as it runs.", "TRON"]),
    command(RUNNING, "TROFF", |operands| operands.none(Command::Trace(false)),
        ["TROFF", "Stops showing lines as they run.", "TROFF"]),
    command(RUNNING, "VARS", |operands| operands.none(Command::Vars),
        ["VARS", "Shows the variables or registers in use.", "VARS"]),
    command(FILES, "LOAD", |operands| operands.name().map(Command::Load),
        ["LOAD file", "Reads a listing, or a bundled program.", "LOAD skrmsh"]),
    command(FILES, "SAVE", parse_save,
        ["SAVE [file | \"file\",VARS]", "Writes the listing as plain text, or RPL's variables.",
         "SAVE \"my game\""]),
    command(FILES, "MERGE", |operands| operands.name().map(Command::Merge),
        ["MERGE file", "Adds the lines of a file to the listing.", "MERGE part2"]),
    command(GENERAL, "MACHINE", |operands| operands.optional_name().map(Command::Machine),
        ["MACHINE [name]", "Changes machine. Each keeps its own listing and state.",
         "MACHINE basic"]),
    command(GENERAL, "DIALECT", |operands| operands.optional_name().map(Command::Dialect),
        ["DIALECT [name]", "Changes to another BASIC, or names them all. The listing stays.",
         "DIALECT gw"]),
    command(GENERAL, "SET", parse_set,
        ["SET [name value]", "Changes one of the machine's settings, or shows them.",
         "SET platform schip"]),
    command(GENERAL, "HELP", |operands| operands.optional_name().map(Command::Help),
        ["HELP [word]", "Lists the commands, or explains a command or keyword.", "HELP RENUM"]),
    command(GENERAL, "BYE", |operands| operands.none(Command::Bye),
        ["BYE", "Leaves. So does Ctrl-D.", "BYE"]),
];

/// The commands that there are on a machine.
pub fn commands(language: &dyn Language) -> impl Iterator<Item = &'static Declaration> + use<> {
    // On a calculator FIX sets the display.
    let is_calculator = language.is_calculator();
    COMMANDS.iter().filter(move |command| !(is_calculator && command.topic.name == "FIX"))
}

pub fn command_names(language: &dyn Language) -> impl Iterator<Item = &'static str> + use<> {
    commands(language).map(|command| command.topic.name)
}

/// The row of the command that a word names, in either case.
pub fn declaration(word: &str, language: &dyn Language) -> Option<&'static Declaration> {
    commands(language).find(|command| command.topic.name.eq_ignore_ascii_case(word))
}

impl<'a> Command<'a> {
    /// A line is a command only if all of it fits that command's form, so `RUN=3` is not.
    pub fn parse(line: &'a str, language: &dyn Language) -> Option<Self> {
        let (word, text) = first_word(line);
        (declaration(word, language)?.parse)(Operands { text, numbering: language.numbering() })
            .ok()
    }

    /// Whether the command only shows something, which may be longer than the window.
    pub fn is_paged(&self) -> bool {
        matches!(
            self,
            Self::List(_)
                | Self::Explain(_)
                | Self::Find(_)
                | Self::Xref(_)
                | Self::Unreached
                | Self::Vars
                | Self::Check
                | Self::Codes(_)
                | Self::Help(_)
        )
    }
}

fn parse_auto(operands: Operands<'_>) -> Parsed<Command<'_>> {
    let (start, step) = operands.start_and_step()?;
    Ok(Command::Auto { start, step })
}

fn parse_insert(operands: Operands<'_>) -> Parsed<Command<'_>> {
    let (number, text) = operands.numbered_text()?;
    Ok(Command::Insert(number, text))
}

fn parse_renum(mut operands: Operands<'_>) -> Parsed<Command<'_>> {
    let mut range: Option<LineRange> = None;
    // GW-BASIC's third operand is a step, so a range must have its dash.
    if let Some((first_two, third)) = operands.text.rsplit_once(',')
        && first_two.contains(',')
        && third.contains('-')
    {
        range = Some(operands.part(third).range()?);
        operands = operands.part(first_two);
    }
    let (start, step) = operands.start_and_step()?;
    Ok(Command::Renum { start, step, range })
}

fn parse_replace(operands: Operands<'_>) -> Parsed<Command<'_>> {
    let (old, rest) = operands.next_term()?;
    let (new, rest) = rest.after_keyword("WITH").unwrap_or(rest).next_term()?;
    let lines = rest.range_or_all()?;
    let is_word = !old.is_quoted;
    let is_assignment = is_word && old.text.starts_with(['=', '(']);
    if old.text.is_empty() || is_assignment {
        return Err(NoMatch);
    }
    Ok(Command::Replace(Replacement { old: old.text, new: new.text, is_word, lines }))
}

fn parse_run(operands: Operands<'_>) -> Parsed<Command<'_>> {
    if let Ok(file) = operands.quoted() {
        return Ok(Command::RunFile(file));
    }
    operands.optional_number().map(Command::Run)
}

fn parse_break(operands: Operands<'_>) -> Parsed<Command<'_>> {
    if let Ok(number) = operands.optional_number() {
        return Ok(Command::Break(number));
    }
    operands.after_keyword("OFF")?.optional_number().map(Command::BreakOff)
}

fn parse_watch(operands: Operands<'_>) -> Parsed<Command<'_>> {
    if let Ok(name) = operands.after_keyword("OFF").and_then(Operands::optional_name) {
        return Ok(Command::WatchOff(name));
    }
    operands.optional_name().map(Command::Watch)
}

fn parse_save(operands: Operands<'_>) -> Parsed<Command<'_>> {
    if let Ok(file) = operands.before_suffix(",VARS").and_then(Operands::quoted) {
        return Ok(Command::SaveVariables(file));
    }
    // GW-BASIC's users end SAVE with `,A` to get text, which it always is here.
    operands.before_suffix(",A").unwrap_or(operands).optional_name().map(Command::Save)
}

fn parse_set(operands: Operands<'_>) -> Parsed<Command<'_>> {
    operands.optional(Operands::name_and_value).map(Command::Set)
}
