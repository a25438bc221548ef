//! The keywords that Vintage BASIC has beside the common ones, and the help for all its words.

use super::functions::{FUNCTIONS, RANDOMIZE};
use crate::basic::keywords::{Entry, Keyword, statement, with_common, word};
use crate::machine::Topic;

#[rustfmt::skip]
pub static KEYWORDS: [Entry; 15] = [
    statement(Keyword::Data, "DATA",
        ["DATA item, ...",
         "Holds items for READ, up to the end of the line. Quotes keep commas and spaces.",
         "10 READ A$,N:PRINT A$;N:DATA JUNE,30"]),
    statement(Keyword::Dim, "DIM",
        ["DIM name(last, ...), ...",
         "Makes arrays whose subscripts start at 0. Without DIM an array has one, 0 to 10.",
         "DIM B(8,8):B(8,8)=1:PRINT B(8,8)"]),
    statement(Keyword::For, "FOR",
        ["FOR counter = start TO limit [STEP size]",
         "Repeats everything up to NEXT, always at least once.", "FOR I=1 TO 3:PRINT I:NEXT I"]),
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
    statement(Keyword::Return, "RETURN",
        ["RETURN", "Goes back to just after the newest GOSUB.",
         "10 GOSUB 20:PRINT \"BACK\":END\n20 RETURN"]),
    word(Keyword::And, "AND",
        ["a AND b", "Is a if neither is 0, else 0. It does not work on bits.",
         "PRINT 1<2 AND 2<3"]),
    word(Keyword::Go, "GO",
        ["GO TO line | GO SUB line", "GOTO or GOSUB, written as two words.",
         "10 GO TO 20\n20 PRINT \"HERE\""]),
    word(Keyword::Not, "NOT",
        ["NOT a", "Is -1, which means true, if a is 0, else 0.", "PRINT NOT 1=2"]),
    word(Keyword::Or, "OR",
        ["a OR b", "Is a unless that is 0, else b. It does not work on bits.", "PRINT 1>2 OR 2<3"]),
    word(Keyword::Own("SUB"), "SUB",
        ["GO SUB line", "The second half of GOSUB, written as two words.",
         "10 GO SUB 20:END\n20 PRINT \"HERE\":RETURN"]),
];

/// The help for every word.
pub fn topics() -> Vec<Topic> {
    let mut topics: Vec<Topic> = with_common(&KEYWORDS).map(|&(_, topic)| topic).collect();
    topics.push(RANDOMIZE.topic);
    topics.extend(FUNCTIONS.iter().map(|function| function.topic));
    topics
}
