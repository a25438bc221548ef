//! The words that this dialect has beside the common ones.

use super::printing;
use crate::basic::dialects::timeshare::functions::of_numbers;
use crate::basic::dialects::timeshare::keywords::{FILES, Tables};
use crate::basic::dialects::timeshare::native;
use crate::basic::fault::{Feature, Message};
use crate::basic::keywords::Keyword::{self, Own};
use crate::basic::keywords::{Entry, statement, word};
use crate::basic::syntax::ast::Type;
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, On, Pure, SINGLE, TEXT, Word, function};
use crate::calendar::civil;

const COMMON_VARIABLES: Feature = Feature("variables that outlast CHAIN");

pub static TABLES: Tables = Tables {
    keywords: &KEYWORDS,
    words: &[&COMMON_FUNCTIONS, &FUNCTIONS],
    aliases: &[],
    unsupported: &[("FILES", FILES), ("ASSIGN", FILES), ("COM", COMMON_VARIABLES)],
};

#[rustfmt::skip]
static KEYWORDS: [Entry; 13] = [
    statement(Keyword::Dim, "DIM",
        ["DIM name[last [, last]], s$[length], ...",
         "Sizes arrays and strings, whether or not it runs. Without it subscripts go from 1 to 10, \
          and a string holds one character. s$[i,j] is characters i to j.",
         "10 DIM A$[8]\n20 A$=\"MAGAZINE\"\n30 PRINT A$[5];A$[1,3]"]),
    statement(Own("ENTER"), "ENTER",
        ["ENTER seconds, time, variable",
         "Takes an answer without a prompt, and sets time to the seconds that it took: -256 if \
          that is too many.", "10 ENTER 60,T,N\n20 PRINT N*2"]),
    statement(Keyword::For, "FOR",
        ["FOR counter = start TO limit [STEP size]",
         "Repeats everything up to NEXT, perhaps not at all, and leaves the counter one step past \
          the limit.", "10 FOR I=1 TO 3\n20 NEXT I\n30 PRINT I"]),
    statement(Own("IMAGE"), "IMAGE",
        ["IMAGE field, ...",
         "Holds a format: D for a digit, . for the point, S for a sign, A for a character, X for a \
          space, / for a line end, and text in quotes. A number repeats a letter or a group.",
         "10 PRINT USING 20;1,22.5\n20 IMAGE \"N=\",2(3D.D,X)"]),
    statement(Keyword::Input, "INPUT",
        ["INPUT variable, ...",
         "Asks for values, with commas between them. One string alone takes the whole line.",
         "10 INPUT N\n20 PRINT N*2"]),
    statement(Keyword::Print, "PRINT",
        ["PRINT value [; | ,] ...",
         "Shows values. A number fills 6 to 15 columns, and a comma moves to the next zone of 15. \
          A last ; or , keeps the line open.", "PRINT \"SUM\"2+2,\"DONE\""]),
    word(Keyword::And, "AND", ["a AND b", "Is 1 if neither is 0, else 0.", "PRINT 1<2 AND 2#3"]),
    word(Own("MAX"), "MAX", ["a MAX b", "The greater.", "PRINT 3 MAX 2+2"]),
    word(Own("MIN"), "MIN", ["a MIN b", "The lesser.", "PRINT 3 MIN 2+2"]),
    word(Own("NOT"), "NOT",
        ["NOT a", "Is 1, which means true, if a is 0, else 0. It binds as tightly as a sign.",
         "PRINT NOT (1=2)"]),
    word(Own("OF"), "OF",
        ["GOTO | GOSUB n OF line, ...",
         "Goes to, or calls, the nth line of the list. If there is none it just goes on.",
         "10 GOTO 2 OF 20,30\n20 PRINT \"ONE\"\n30 PRINT \"TWO\""]),
    word(Keyword::Or, "OR", ["a OR b", "Is 0 if both are 0, else 1.", "PRINT 1>2 OR 2<3"]),
    word(Keyword::Using, "USING",
        ["PRINT USING line | format$; value, ...",
         "Fills the fields of an IMAGE, or of a string in its notation. A first # in that keeps \
          the line open.", "PRINT USING \"5A,DD.DD\";\"PI\",3.14159"]),
];

static COMMON_FUNCTIONS: [Word; 13] = of_numbers(Type::Number);

#[rustfmt::skip]
static FUNCTIONS: [Word; 4] = [
    function("LIN", "n", TEXT, ["LIN(n)", "n line ends.", "PRINT \"A\";LIN(2);\"B\""])
        .native(native(&Pure(printing::row_ends))),
    function("SPA", "n", TEXT, ["SPA(n)", "n spaces.", "PRINT \"A\";SPA(5);\"B\""])
        .native(native(&Pure(printing::spaces))),
    function("TAB", "n", TEXT,
        ["TAB(n)", "The spaces that reach column n, from 0. Beyond 71 it is a line end.",
         "PRINT \"A\";TAB(10);\"B\""])
        .native(native(&On(printing::to_column))),
    function("TIM", "n", SINGLE,
        ["TIM(n)", "For 0 to 3: the minute, the hour, the day of the year, and the year of the \
          century.", "PRINT TIM(1);TIM(0)"])
        .native(native(&Pure(time))),
];

fn time(call: &mut Call<'_>) -> NativeResult {
    let now = civil(call.host.clock());
    let part: i16 = match call.integer(0)? {
        0 => now.minute().into(),
        1 => now.hour().into(),
        2 => now.day_of_year(),
        3 => now.year() % 100,
        _ => return Err(Message::InvalidArgument.because("TIM takes 0, 1, 2 or 3").into()),
    };
    Ok(f64::from(part).into())
}
