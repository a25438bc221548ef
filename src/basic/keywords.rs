//! The keywords of both dialects, and the table that declares Vintage BASIC's with their help.

use super::syntax::ast::Type;
use crate::machine::Topic;

/// A reserved word that is not a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    And,
    Data,
    Def,
    Dim,
    End,
    Fn,
    For,
    Go,
    Gosub,
    Goto,
    If,
    Input,
    Let,
    Next,
    Not,
    On,
    Or,
    Print,
    Randomize,
    Read,
    Rem,
    Restore,
    Return,
    Step,
    Stop,
    Sub,
    Then,
    To,
    // GW-BASIC's own.
    DefType(Type),
    Else,
    Eqv,
    Erase,
    Imp,
    Line,
    Mod,
    Off,
    OnError,
    Option,
    Resume,
    Run,
    Spc,
    Swap,
    Tab,
    Using,
    Wend,
    While,
    Xor,
}

/// The heading in HELP of the words that open a statement.
pub const STATEMENTS: &str = "Statements";
const OTHER_WORDS: &str = "Other words";

/// A row of a table of keywords.
pub type Entry = (Keyword, Topic);

/// The row of a keyword that opens a statement.
pub const fn statement(
    keyword: Keyword,
    name: &'static str,
    [form, summary, example]: [&'static str; 3],
) -> Entry {
    (keyword, Topic { name, group: STATEMENTS, form, summary, example })
}

/// The row of any other keyword.
pub const fn word(
    keyword: Keyword,
    name: &'static str,
    [form, summary, example]: [&'static str; 3],
) -> Entry {
    (keyword, Topic { name, group: OTHER_WORDS, form, summary, example })
}

/// Vintage BASIC's keywords. The lexer takes the first that matches, so GO follows GOSUB and GOTO.
#[rustfmt::skip]
pub static KEYWORDS: [Entry; 28] = [
    statement(Keyword::Data, "DATA",
        ["DATA item, ...",
         "Holds items for READ, up to the end of the line. Quotes keep commas and spaces.",
         "10 READ A$,N:PRINT A$;N:DATA JUNE,30"]),
    statement(Keyword::Def, "DEF",
        ["DEF FN name(parameter, ...) = value",
         "Defines a function, from the moment that the statement runs.",
         "DEF FND(N)=INT(RND(1)*N)+1:PRINT FND(6)"]),
    statement(Keyword::Dim, "DIM",
        ["DIM name(last, ...), ...",
         "Makes arrays whose subscripts start at 0. Without DIM an array has one, 0 to 10.",
         "DIM B(8,8):B(8,8)=1:PRINT B(8,8)"]),
    statement(Keyword::End, "END",
        ["END", "Ends the program.", "10 PRINT \"BYE\":END"]),
    statement(Keyword::For, "FOR",
        ["FOR counter = start TO limit [STEP size]",
         "Repeats everything up to NEXT, always at least once.", "FOR I=1 TO 3:PRINT I:NEXT I"]),
    statement(Keyword::Gosub, "GOSUB",
        ["GOSUB line", "Calls the subroutine at a line; RETURN comes back.",
         "10 GOSUB 20:END\n20 PRINT \"HERE\":RETURN"]),
    statement(Keyword::Goto, "GOTO",
        ["GOTO line", "Goes on at a line. At the prompt it starts there and keeps the variables.",
         "10 GOTO 30\n20 PRINT \"SKIPPED\"\n30 PRINT \"HERE\""]),
    statement(Keyword::If, "IF",
        ["IF condition THEN statements | line",
         "Runs the rest of the line, or goes to a line, if the condition is not 0.",
         "IF 2>1 THEN PRINT \"YES\""]),
    statement(Keyword::Input, "INPUT",
        ["INPUT [\"prompt\";] variable, ...", "Asks for values, with commas between them.",
         "INPUT \"HOW MANY\";N:PRINT N*2"]),
    statement(Keyword::Let, "LET",
        ["[LET] variable = value", "Sets a variable. Two letters and one digit of its name count.",
         "LET A=6*7:PRINT A"]),
    statement(Keyword::Next, "NEXT",
        ["NEXT [counter, ...]",
         "Steps the newest loop on a counter, or the newest of all, and repeats it until it is \
          done.", "FOR I=1 TO 2:FOR J=1 TO 2:PRINT I;J:NEXT J,I"]),
    statement(Keyword::On, "ON",
        ["ON n GOTO | GOSUB line, ...",
         "Goes to, or calls, the nth line of the list. If there is none it just goes on.",
         "10 ON 2 GOTO 20,30\n20 PRINT \"ONE\"\n30 PRINT \"TWO\""]),
    statement(Keyword::Print, "PRINT",
        ["PRINT value [; | ,] ...",
         "Shows values. A comma moves to the next zone of 14 columns; a last ; or , keeps the \
          line open. ? is short for it.", "PRINT \"SUM\";2+2,\"DONE\""]),
    statement(Keyword::Randomize, "RANDOMIZE",
        ["RANDOMIZE", "Gives RND a fresh seed, or returns to the one set with --seed.",
         "RANDOMIZE:PRINT RND(1)"]),
    statement(Keyword::Read, "READ",
        ["READ variable, ...", "Takes the next items from the program's DATA.",
         "10 READ A,B:PRINT A+B:DATA 3,4"]),
    statement(Keyword::Rem, "REM",
        ["REM text", "A remark, up to the end of the line. ' starts one too.",
         "10 PRINT \"HI\":REM SAY HELLO"]),
    statement(Keyword::Restore, "RESTORE",
        ["RESTORE [line]",
         "Makes READ start again at the first DATA, or at the first from a line on.",
         "10 READ A:RESTORE:READ B:PRINT A;B:DATA 7"]),
    statement(Keyword::Return, "RETURN",
        ["RETURN", "Goes back to just after the newest GOSUB.",
         "10 GOSUB 20:PRINT \"BACK\":END\n20 RETURN"]),
    statement(Keyword::Stop, "STOP",
        ["STOP", "Stops the program. At the prompt, CONT goes on.", "10 A=5:STOP:PRINT A"]),
    word(Keyword::And, "AND",
        ["a AND b", "Is a if neither is 0, else 0. It does not work on bits.",
         "PRINT 1<2 AND 2<3"]),
    word(Keyword::Fn, "FN",
        ["FN name(value, ...)", "Calls a function made with DEF.", "DEF FNS(X)=X*X:PRINT FNS(9)"]),
    word(Keyword::Go, "GO",
        ["GO TO line | GO SUB line", "GOTO or GOSUB, written as two words.",
         "10 GO TO 20\n20 PRINT \"HERE\""]),
    word(Keyword::Not, "NOT",
        ["NOT a", "Is -1, which means true, if a is 0, else 0.", "PRINT NOT 1=2"]),
    word(Keyword::Or, "OR",
        ["a OR b", "Is a unless that is 0, else b. It does not work on bits.", "PRINT 1>2 OR 2<3"]),
    word(Keyword::Step, "STEP",
        ["FOR counter = start TO limit STEP size", "Sets what NEXT adds to the counter.",
         "FOR I=10 TO 0 STEP -5:PRINT I:NEXT"]),
    word(Keyword::Sub, "SUB",
        ["GO SUB line", "The second half of GOSUB, written as two words.",
         "10 GO SUB 20:END\n20 PRINT \"HERE\":RETURN"]),
    word(Keyword::Then, "THEN",
        ["IF condition THEN statements | line", "Ends the condition of an IF.",
         "IF 1 THEN PRINT \"BOTH\":PRINT \"RUN\""]),
    word(Keyword::To, "TO",
        ["FOR counter = start TO limit", "Comes before the limit of a loop.",
         "FOR I=1 TO 3:PRINT I:NEXT"]),
];
