//! The named quirks: the places where BASICs give the same text different meanings.

use super::syntax::ast::Type;

/// A dialect's answer to each question that the shared code has.
#[derive(Clone, Copy)]
pub struct Rules {
    pub keywords: Keywords,
    /// Whether RUN refuses a program that has a syntax error. If not, the run stops at the error.
    pub checks_syntax_before_run: bool,
    /// Whether each operand of a word has its type checked before the next is evaluated. This
    /// decides which of two errors a program meets.
    pub checks_operands_at_once: bool,
    pub loops: LoopPairing,
    pub counters: Counters,
    /// Whether a loop that has ended leaves its counter as it was on the last trip, and not one
    /// step on.
    pub keeps_last_count: bool,
    /// Whether DIM and DEF hold without being run. The bounds of DIM are then constants.
    pub declares_before_run: bool,
    pub undeclared_arrays: UndeclaredArrays,
    /// Where subscripts start, unless OPTION BASE says otherwise.
    pub lowest_subscript: usize,
    /// Whether a tab between quotes stands for the spaces that it shows as in the listing.
    pub expands_tabs: bool,
    /// Whether READ finds a DATA that stands after an IF in its line.
    pub finds_data_after_if: bool,
    /// Whether an item that READ cannot take for a number, or that has text after its closing
    /// quote, is a syntax error in the line of the DATA. If not, the first is a type mismatch in
    /// the line of the READ, and the second is no error.
    pub blames_data_for_bad_item: bool,
    /// Whether STOP is a silent END when there is no prompt to continue from.
    pub stop_needs_prompt: bool,
    /// Whether CONT goes on after an END, as it does after a STOP.
    pub continues_after_end: bool,
    /// Whether it is an error for the handler of ON ERROR to run into the end of the program.
    pub needs_resume: bool,
    /// Whether RND(0) repeats the last number, and a negative argument is a seed.
    pub rnd_heeds_argument: bool,
    /// Whether a function can poll the keyboard or the clock, so that a line may well jump to
    /// itself.
    pub can_poll: bool,
}

/// Where the lexer finds keywords.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keywords {
    /// Even within what looks like a name, so `FORI=1TO9` is a loop and `SCORE` holds OR.
    Anywhere,
    /// Anywhere too, but a name is one letter, and so none can hold a keyword.
    BetweenShortNames,
    WholeWords,
}

/// How a NEXT finds its FOR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopPairing {
    /// It takes the newest open loop on its counter. FOR sets the counter before it evaluates the
    /// limit, and a loop always runs once.
    WhileRunning,
    /// The same, but a loop that would not run goes on past the next NEXT on its counter, and a
    /// NEXT that finds no loop open does nothing.
    WhileRunningOrSkipped,
    /// By how they nest in the text. The limit sees the counter's old value, and a loop that would
    /// not run is passed over.
    InText,
}

/// The variables that FOR can count in.
#[derive(Clone, Copy)]
pub struct Counters {
    pub types: &'static [Type],
    /// The same, in words that can follow "a loop's counter must be".
    pub described: &'static str,
}

/// The highest subscript of an array that has no DIM.
pub const UNDECLARED_BOUND: f32 = 10.0;

/// How many subscripts an array has if it is used without DIM.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UndeclaredArrays {
    #[default]
    OneDimension,
    AsFirstUsed,
}
