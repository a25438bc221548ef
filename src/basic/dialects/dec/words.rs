//! The keywords that this dialect has beside the common ones, and all its spellings.

use super::functions;
use crate::basic::dialects::timeshare::keywords::{FILES, Tables};
use crate::basic::fault::Feature;
use crate::basic::keywords::Keyword::{self, Own};
use crate::basic::keywords::{Entry, statement, word};

const SUBPROGRAMS: Feature = Feature("Dartmouth's subprograms");

#[rustfmt::skip]
pub static TABLES: Tables = Tables {
    keywords: &KEYWORDS,
    words: &[&functions::COMMON, &functions::OWN],
    aliases: &[
        ("PRI", "PRINT"), ("INP", "INPUT"), ("GOT", "GOTO"), ("GOS", "GOSUB"), ("NEX", "NEXT"),
        ("RET", "RETURN"), ("RANDOM", "RANDOMIZE"), ("CHAIN$", "CHAIN"), ("ASC", "ASCII"),
        ("LEFT$", "LEFT"), ("MID$", "MID"), ("RIGHT$", "RIGHT"), ("NUM1$", "STR$"),
    ],
    unsupported: &[
        ("OPEN", FILES), ("CLOSE", FILES), ("KILL", FILES), ("FILE", FILES),
        ("CALL", SUBPROGRAMS), ("LIBRARY", SUBPROGRAMS),
    ],
};

#[rustfmt::skip]
static KEYWORDS: [Entry; 23] = [
    statement(Own("CHANGE"), "CHANGE",
        ["CHANGE s$ TO array | CHANGE array TO s$",
         "Turns a string into its codes, or back. Element 0 holds the length.",
         "CHANGE \"HAL\" TO C\\C(I)=C(I)+1 FOR I=1 TO C(0)\\CHANGE C TO A$\\PRINT A$"]),
    statement(Keyword::Dim, "DIM",
        ["DIM name(last [, last]), ...",
         "Sizes arrays, whether or not it runs. Subscripts start at 0, and without DIM go to 10.",
         "DIM B(20,20)\\B(20,20)=1\\PRINT B(20,20)"]),
    statement(Own("FNEND"), "FNEND",
        ["DEF FN name[(parameter, ...)] ... FNEND",
         "Ends a function of several lines, which sets its own name to give its result.",
         "10 DEF FNF(N)\n20 IF N=0 THEN FNF=1 ELSE FNF=N*FNF(N-1)\n30 FNEND\n40 PRINT FNF(6)"]),
    statement(Keyword::For, "FOR",
        ["FOR counter = start TO limit [STEP size]",
         "Repeats everything up to NEXT, perhaps not at all, and leaves the counter at its last \
          value. After a statement it repeats just that.", "PRINT I; FOR I=1 TO 3"]),
    statement(Keyword::Input, "INPUT",
        ["INPUT [\"prompt\";] variable, ...",
         "Asks for values, with commas between them. INPUT $K gives the code of the first \
          character typed. INP is short for it.", "INPUT \"HOW MANY\";N\\PRINT N*2"]),
    statement(Own("INPUT LINE"), "INPUT LINE",
        ["INPUT LINE s$", "Asks for a whole line, and keeps the two characters that end it.",
         "INPUT LINE A$\\PRINT LEN(A$)"]),
    statement(Own("LINPUT"), "LINPUT",
        ["LINPUT s$", "Asks for a whole line, commas and all.", "LINPUT A$\\PRINT A$"]),
    statement(Keyword::On, "ON",
        ["ON n GOTO | GOSUB line, ...",
         "Goes to, or calls, the nth line of the list. It is an error if there is none.",
         "10 ON 2 GOTO 20,30\n20 PRINT \"ONE\"\n30 PRINT \"TWO\""]),
    statement(Own("ON ERROR"), "ON ERROR",
        ["ON ERROR GOTO [line]", "Goes to a line at an error, or with 0 or no line stops doing so.",
         "10 ON ERROR GOTO 30\n20 PRINT 1/0\n30 PRINT \"CAUGHT\""]),
    statement(Keyword::Print, "PRINT",
        ["PRINT value [; | ,] ...",
         "Shows values. A comma moves to the next of five zones; a last ; or , keeps the line \
          open. PRI and & are short for it.", "PRINT \"SUM\"2+2,\"DONE\""]),
    statement(Own("RESUME"), "RESUME",
        ["RESUME [line]", "After an error, runs the line that failed again, or goes on at another.",
         "10 ON ERROR GOTO 30\n20 PRINT 6/D\\END\n30 D=2\\RESUME"]),
    word(Keyword::And, "AND", ["a AND b", "The bits that both have.", "PRINT 1<2 AND 2<3;6 AND 3"]),
    word(Keyword::Else, "ELSE",
        ["IF condition THEN statement | line ELSE statements | line",
         "Runs the rest of the line if the condition is 0.",
         "IF 1>2 THEN PRINT \"YES\" ELSE PRINT \"NO\""]),
    word(Own("EQV"), "EQV", ["a EQV b", "The bits in which they agree.", "PRINT 5 EQV 3"]),
    word(Own("IMP"), "IMP", ["a IMP b", "The bits that a lacks or b has.", "PRINT 5 IMP 3"]),
    word(Keyword::Not, "NOT", ["NOT a", "The bits that a lacks. True is -1.", "PRINT NOT 1=2"]),
    word(Own("NUL$"), "NUL$",
        ["MAT a$ = NUL$ [(size)]", "An array of empty strings.",
         "A$(1)=\"X\"\\MAT A$=NUL$\\PRINT LEN(A$(1))"]),
    word(Keyword::Or, "OR", ["a OR b", "The bits that either has.", "PRINT 1>2 OR 2<3;6 OR 3"]),
    word(Own("UNLESS"), "UNLESS",
        ["statement UNLESS | IF condition",
         "Runs one statement only if the condition is 0. With IF, only if it is not.",
         "PRINT \"YES\" UNLESS 1>2"]),
    word(Own("UNTIL"), "UNTIL",
        ["statement UNTIL condition | FOR counter = start UNTIL condition",
         "Repeats for as long as the condition is 0.", "N=2*N+1 UNTIL N>99\\PRINT N"]),
    word(Keyword::Using, "USING",
        ["PRINT USING format$, value, ...",
         "Fills the fields of a format: ###.## with any $$, ** or commas and a last -, for a \
          number; ! or \\  \\ for a string.", "PRINT USING \"\\  \\ HAS $$##.##\",\"ANN\",12.5"]),
    word(Keyword::While, "WHILE",
        ["statement WHILE condition | FOR counter = start WHILE condition",
         "Repeats for as long as the condition is not 0.", "PRINT I; FOR I=1 WHILE I*I<20"]),
    word(Own("XOR"), "XOR", ["a XOR b", "The bits in which they differ.", "PRINT 5 XOR 3"]),
];
