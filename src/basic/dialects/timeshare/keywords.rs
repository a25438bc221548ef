//! The keywords that both systems have. Their examples keep to one statement a line.

use super::functions::CHAIN;
use crate::basic::fault::Feature;
use crate::basic::keywords::Keyword::{self, Own};
use crate::basic::keywords::{Entry, statement, word};
use crate::basic::syntax::Token;
use crate::basic::words::{Returns, Word};
use crate::machine::Topic;

pub const FILES: Feature = Feature("files");

#[rustfmt::skip]
static KEYWORDS: [Entry; 23] = [
    statement(Keyword::Data, "DATA",
        ["DATA item, ...", "Holds items for READ. Quotes keep commas.",
         "10 READ A,B\n20 PRINT A+B\n30 DATA 3,4"]),
    statement(Keyword::End, "END",
        ["END", "Ends the program. It may be left out.", "10 PRINT \"BYE\"\n20 END"]),
    statement(Keyword::Gosub, "GOSUB",
        ["GOSUB line", "Calls the subroutine at a line; RETURN comes back.",
         "10 GOSUB 30\n20 END\n30 PRINT \"HERE\"\n40 RETURN"]),
    statement(Keyword::Goto, "GOTO",
        ["GOTO line", "Goes on at a line. At the prompt it starts there and keeps the variables.",
         "10 GOTO 30\n20 PRINT \"SKIPPED\"\n30 PRINT \"HERE\""]),
    statement(Keyword::Let, "LET",
        ["[LET] variable = [variable = ...] value",
         "Sets one variable, or several. A name is one letter and perhaps a digit.",
         "10 LET A=B1=6*7\n20 PRINT A;B1"]),
    statement(Own("MAT"), "MAT",
        ["MAT READ | INPUT | PRINT a, ... | MAT a = b | b+c | b-c | b*c | (x)*b",
         "Works on whole arrays, from subscript 1. A size after a name gives it a new shape. A ; \
          after the name in PRINT packs the rows.",
         "10 MAT READ A(2,2)\n20 MAT B=A*A\n30 MAT PRINT B;\n40 DATA 1,2,3,4"]),
    statement(Keyword::Next, "NEXT",
        ["NEXT counter",
         "Steps the newest loop on a counter, and repeats it until it is done. If no loop is open \
          it does nothing.", "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I"]),
    statement(Keyword::Read, "READ",
        ["READ variable, ...", "Takes the next items from the program's DATA.",
         "10 READ A,B\n20 PRINT A*B\n30 DATA 3,4"]),
    statement(Keyword::Rem, "REM",
        ["REM text", "A remark, up to the end of the line. ' starts one after a statement too.",
         "10 REM SAY HELLO\n20 PRINT \"HI\" 'LIKE THIS"]),
    statement(Keyword::Restore, "RESTORE",
        ["RESTORE [line]",
         "Makes READ start again at the first DATA, or at the first from a line on.",
         "10 READ A\n20 RESTORE\n30 READ B\n40 PRINT A;B\n50 DATA 7"]),
    statement(Keyword::Return, "RETURN",
        ["RETURN", "Goes back to just after the newest GOSUB.",
         "10 GOSUB 40\n20 PRINT \"BACK\"\n30 END\n40 RETURN"]),
    statement(Keyword::Stop, "STOP",
        ["STOP", "Stops the program. At the prompt, CONT goes on.",
         "10 A=5\n20 STOP\n30 PRINT A"]),
    statement(Keyword::Def, "DEF",
        ["DEF FN name[(parameter, ...)] = value",
         "Defines a function, whether or not the statement runs.",
         "10 PRINT FNS(9)\n20 DEF FNS(X)=X*X"]),
    word(Own("CON"), "CON",
        ["MAT a = CON [(size)]", "An array of ones.", "10 MAT A=CON(2,3)\n20 MAT PRINT A;"]),
    word(Keyword::Fn, "FN",
        ["FN name[(value, ...)]", "Calls a function made with DEF.",
         "10 DEF FNH(A,B)=SQR(A*A+B*B)\n20 PRINT FNH(3,4)"]),
    word(Own("IDN"), "IDN",
        ["MAT a = IDN [(size)]", "Ones on the diagonal, and zeros elsewhere.",
         "10 MAT A=IDN(2,2)\n20 MAT PRINT A;"]),
    word(Own("INV"), "INV",
        ["MAT a = INV(b)", "The inverse of a square matrix.",
         "10 MAT READ A(2,2)\n20 MAT B=INV(A)\n30 MAT PRINT B;\n40 DATA 4,7,2,6"]),
    word(Keyword::Step, "STEP",
        ["FOR counter = start TO limit STEP size", "Sets what NEXT adds to the counter.",
         "10 FOR I=10 TO 0 STEP -5\n20 PRINT I\n30 NEXT I"]),
    word(Keyword::Then, "THEN",
        ["IF condition THEN line | statement", "Ends the condition of an IF.",
         "10 IF 2>1 THEN 30\n20 PRINT \"SKIPPED\"\n30 PRINT \"HERE\""]),
    word(Keyword::To, "TO",
        ["FOR counter = start TO limit", "Comes before the limit of a loop.",
         "10 FOR I=1 TO 2\n20 PRINT I\n30 NEXT I"]),
    word(Own("TRN"), "TRN",
        ["MAT a = TRN(b)", "A matrix with its rows as columns.",
         "10 MAT READ A(1,2)\n20 MAT B=TRN(A)\n30 MAT PRINT B;\n40 DATA 1,2"]),
    word(Own("ZER"), "ZER",
        ["MAT a = ZER [(size)]", "An array of zeros.", "10 MAT A=ZER(2,3)\n20 MAT PRINT A;"]),
    statement(Keyword::If, "IF",
        ["IF condition THEN line | statement",
         "Goes to a line, or runs the rest of this one, if the condition is not 0.",
         "IF 2>1 THEN PRINT \"YES\""]),
];

/// The words of one system, beside those that both have.
pub struct Tables {
    pub keywords: &'static [Entry],
    pub words: &'static [&'static [Word]],
    /// Further spellings, each with the name of its word.
    pub aliases: &'static [(&'static str, &'static str)],
    pub unsupported: &'static [(&'static str, Feature)],
}

impl Tables {
    fn entries(&self) -> Vec<(Topic, Token<'static>)> {
        let mut entries: Vec<(Topic, Token<'static>)> = Vec::new();
        for &(keyword, topic) in KEYWORDS.iter().chain(self.keywords) {
            entries.push((topic, Token::Keyword(keyword)));
        }
        for word in self.words.iter().copied().flatten().chain([&CHAIN]) {
            let is_command = matches!(word.returns, Returns::Nothing);
            let token = if is_command { Token::Command(word) } else { Token::Function(word) };
            entries.push((word.topic, token));
        }
        entries
    }

    /// The help for every word.
    pub fn topics(&self) -> Vec<Topic> {
        self.entries().into_iter().map(|(topic, _)| topic).collect()
    }

    /// Every spelling that is reserved, with its token.
    pub fn spellings(&self) -> Vec<(&'static str, Token<'static>)> {
        let mut spellings: Vec<(&str, Token<'static>)> = Vec::new();
        for (topic, token) in self.entries() {
            spellings.push((topic.name, token));
            let aliases = self.aliases.iter().filter(|(_, name)| *name == topic.name);
            spellings.extend(aliases.map(|&(alias, _)| (alias, token)));
        }
        for &(spelling, feature) in self.unsupported {
            spellings.push((spelling, Token::Unsupported(feature)));
        }
        spellings
    }
}
