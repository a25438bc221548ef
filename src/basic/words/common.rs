//! The functions that most BASICs have, with their types and help. Each dialect gives the code.

use super::{Declaration, INTEGER, Returns, SINGLE, TEXT, function};
use crate::basic::syntax::ast::Type;

pub const ABS: Declaration = function("ABS", "n", Returns::SameOrSingle,
    ["ABS(x)", "x without its sign.", "PRINT ABS(-3)"]);
pub const ASC: Declaration = function("ASC", "s", INTEGER,
    ["ASC(s$)", "The code of the first character.", "PRINT ASC(\"A\")"]);
pub const ATN: Declaration = function("ATN", "n", SINGLE,
    ["ATN(x)", "The arc tangent, in radians.", "PRINT 4*ATN(1)"]);
pub const COS: Declaration = function("COS", "n", SINGLE,
    ["COS(x)", "The cosine of an angle in radians.", "PRINT COS(0)"]);
pub const EXP: Declaration = function("EXP", "n", SINGLE,
    ["EXP(x)", "e to the power x.", "PRINT EXP(1)"]);
pub const INT: Declaration = function("INT", "n", Returns::Same,
    ["INT(x)", "x rounded down.", "PRINT INT(2.7);INT(-2.2)"]);
pub const LEFT: Declaration = function("LEFT$", "sn", TEXT,
    ["LEFT$(s$, n)", "The first n characters.", "PRINT LEFT$(\"MAGAZINE\",3)"]);
pub const LEN: Declaration = function("LEN", "s", INTEGER,
    ["LEN(s$)", "The number of characters.", "PRINT LEN(\"MAGAZINE\")"]);
pub const LOG: Declaration = function("LOG", "n", SINGLE,
    ["LOG(x)", "The natural logarithm of a number above 0.", "PRINT LOG(10)"]);
pub const RIGHT: Declaration = function("RIGHT$", "sn", TEXT,
    ["RIGHT$(s$, n)", "The last n characters.", "PRINT RIGHT$(\"MAGAZINE\",4)"]);
pub const SGN: Declaration = function("SGN", "n", INTEGER,
    ["SGN(x)", "-1, 0 or 1, by the sign of x.", "PRINT SGN(-9)"]);
pub const SIN: Declaration = function("SIN", "n", SINGLE,
    ["SIN(x)", "The sine of an angle in radians.", "PRINT SIN(1)"]);
pub const SQR: Declaration = function("SQR", "n", SINGLE,
    ["SQR(x)", "The square root.", "PRINT SQR(2)"]);
pub const STR: Declaration = function("STR$", "n", TEXT,
    ["STR$(x)", "A number as PRINT writes it, without the last space.",
     "PRINT \"ROOM\"+STR$(101)"]);
pub const TAN: Declaration = function("TAN", "n", SINGLE,
    ["TAN(x)", "The tangent of an angle in radians.", "PRINT TAN(1)"]);
pub const VAL: Declaration = function("VAL", "s", Returns::A(Type::Varying),
    ["VAL(s$)", "The number that a string starts with, else 0.", "PRINT VAL(\"12 PAGES\")"]);
