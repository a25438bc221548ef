//! Vintage BASIC's built-in functions, each declared once: its help, its types and its instruction.

use super::compile::{Op, Reg};
use super::syntax::ast::Type::{self, Number, Text};
use crate::machine::Topic;

/// A built-in function.
#[derive(Debug)]
pub struct Builtin {
    pub topic: Topic,
    pub parameters: &'static [Type],
    /// How many of the parameters must be given. The rest are infinite if left out.
    pub required: usize,
    pub result: Type,
    /// The instruction, given the register for the result and those of the arguments.
    pub instruction: fn(Reg, [Reg; 3]) -> Op,
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        self.topic.name == other.topic.name
    }
}

const fn function(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    instruction: fn(Reg, [Reg; 3]) -> Op,
    [form, summary, example]: [&'static str; 3],
) -> Builtin {
    let topic = Topic { name, group: "Functions", form, summary, example };
    Builtin { topic, parameters, required: parameters.len(), result, instruction }
}

impl Builtin {
    const fn last_optional(self) -> Self {
        Self { required: self.required - 1, ..self }
    }
}

/// SGN. Unlike `f32::signum`, it gives 0 for 0 and for NaN.
fn sign(x: f32) -> f32 {
    f32::from(i8::from(x > 0.0) - i8::from(x < 0.0))
}

#[rustfmt::skip]
pub static BUILTINS: [Builtin; 21] = [
    function("ABS", &[Number], Number, |dst, [x, ..]| Op::Abs { dst, x },
        ["ABS(x)", "x without its sign.", "PRINT ABS(-3)"]),
    function("ASC", &[Text], Number, |dst, [text, ..]| Op::Asc { dst, text },
        ["ASC(s$)", "The code of the first character.", "PRINT ASC(\"A\")"]),
    function("ATN", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: f32::atan },
        ["ATN(x)", "The arc tangent, in radians.", "PRINT 4*ATN(1)"]),
    function("CHR$", &[Number], Text, |dst, [code, ..]| Op::Chr { dst, code },
        ["CHR$(n)", "The character with a code from 0 to 255.", "PRINT CHR$(65)"]),
    function("COS", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: f32::cos },
        ["COS(x)", "The cosine of an angle in radians.", "PRINT COS(0)"]),
    function("EXP", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: f32::exp },
        ["EXP(x)", "e to the power x.", "PRINT EXP(1)"]),
    function("INT", &[Number], Number, |dst, [x, ..]| Op::Floor { dst, x },
        ["INT(x)", "x rounded down.", "PRINT INT(2.7);INT(-2.2)"]),
    function("LEFT$", &[Text, Number], Text, |dst, [text, count, _]| Op::Left { dst, text, count },
        ["LEFT$(s$, n)", "The first n characters.", "PRINT LEFT$(\"MAGAZINE\",3)"]),
    function("LEN", &[Text], Number, |dst, [text, ..]| Op::Len { dst, text },
        ["LEN(s$)", "The number of characters.", "PRINT LEN(\"MAGAZINE\")"]),
    function("LOG", &[Number], Number, |dst, [x, ..]| Op::Log { dst, x },
        ["LOG(x)", "The natural logarithm of a number above 0.", "PRINT LOG(10)"]),
    function("MID$", &[Text, Number, Number], Text,
        |dst, [text, from, count]| Op::Mid { dst, text, from, count },
        ["MID$(s$, from [, n])", "n characters, or all, from a position; the first is 1.",
         "PRINT MID$(\"MAGAZINE\",5,3)"]).last_optional(),
    function("RIGHT$", &[Text, Number], Text,
        |dst, [text, count, _]| Op::Right { dst, text, count },
        ["RIGHT$(s$, n)", "The last n characters.", "PRINT RIGHT$(\"MAGAZINE\",4)"]),
    function("RND", &[Number], Number, |dst, [x, ..]| Op::Rnd { dst, x },
        ["RND(n)", "RND(1) is a random number from 0 up to 1. RND(0) repeats the last, and a \
          negative n is a new seed.", "PRINT INT(RND(1)*6)+1"]),
    function("SGN", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: sign },
        ["SGN(x)", "-1, 0 or 1, by the sign of x.", "PRINT SGN(-9)"]),
    function("SIN", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: f32::sin },
        ["SIN(x)", "The sine of an angle in radians.", "PRINT SIN(1)"]),
    function("SPC", &[Number], Text, |dst, [count, ..]| Op::Spc { dst, count },
        ["SPC(n)", "n spaces.", "PRINT \"A\";SPC(5);\"B\""]),
    function("SQR", &[Number], Number, |dst, [x, ..]| Op::Sqr { dst, x },
        ["SQR(x)", "The square root.", "PRINT SQR(2)"]),
    function("STR$", &[Number], Text, |dst, [x, ..]| Op::Str { dst, x },
        ["STR$(x)", "A number as PRINT writes it, without the last space.",
         "PRINT \"ROOM\"+STR$(101)"]),
    function("TAB", &[Number], Text, |dst, [column, ..]| Op::Tab { dst, column },
        ["TAB(n)", "The spaces that reach column n; the first is 0.", "PRINT \"A\";TAB(10);\"B\""]),
    function("TAN", &[Number], Number, |dst, [x, ..]| Op::Apply { dst, x, function: f32::tan },
        ["TAN(x)", "The tangent of an angle in radians.", "PRINT TAN(1)"]),
    function("VAL", &[Text], Number, |dst, [text, ..]| Op::Val { dst, text },
        ["VAL(s$)", "The number that a string starts with, else 0.", "PRINT VAL(\"12 PAGES\")"]),
];
