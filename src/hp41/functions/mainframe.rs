//! The functions of the HP-41C and CV.

use super::Code::{Byte, KeyboardOnly};
use super::{Flow, Function, function as f};
use crate::decimal::{Notation, Turn, Wide};
use crate::hp41::calculator::{flag, maths};
use crate::hp41::number::Number;
use crate::hp41::step::Link;

const STACK: &str = "Stack";
const ARITHMETIC: &str = "Arithmetic";
const MATHS: &str = "Logarithms and angles";
const STATISTICS: &str = "Statistics";
const REGISTERS: &str = "Registers";
const TESTS: &str = "Tests and flags";
const CONTROL: &str = "Program control";
const ALPHA: &str = "ALPHA, display and sound";

#[rustfmt::skip]
pub static FUNCTIONS: &[Function] = &[
    f(STACK, Byte(0x83), "ENTER", |c, _| c.enter(), "Copies X into Y. The next number replaces X.", "6 ENTER 7 *").or(&["ENTER^"]),
    f(STACK, Byte(0x77), "CLX", |c, _| c.clear_x(), "Clears X. The next number replaces it.", "5 CLX"),
    f(STACK, Byte(0x73), "CLST", |c, _| c.with(|c| c.stack = Default::default()), "Clears X, Y, Z and T.", "5 ENTER CLST").or(&["CLSTK"]),
    f(STACK, Byte(0x71), "X<>Y", |c, _| c.with(|c| c.stack.swap(0, 1)), "Exchanges X and Y.", "1 ENTER 2 X<>Y"),
    f(STACK, Byte(0x75), "RDN", |c, _| c.with(|c| c.stack.rotate_left(1)), "Rolls the stack down: Y comes into X.", "1 ENTER 2 RDN").or(&["R↓", "RDOWN"]),
    f(STACK, Byte(0x74), "R^", |c, _| c.with(|c| c.stack.rotate_right(1)), "Rolls the stack up: T comes into X.", "1 ENTER 2 R^").or(&["RUP"]),
    f(STACK, Byte(0x76), "LASTX", |c, _| c.recall(c.last_x), "Recalls what X was before the last calculation.", "9 SQRT LASTX").or(&["LSTX"]),
    f(STACK, Byte(0x72), "PI", |c, _| c.recall(Number::scaled(3_141_592_654, -9)), "Recalls π.", "PI").or(&["π"]),

    f(ARITHMETIC, Byte(0x40), "+", |c, _| c.binary(|y, x| Some(y + x)), "Y plus X.", "2 ENTER 3 +"),
    f(ARITHMETIC, Byte(0x41), "-", |c, _| c.binary(|y, x| Some(y - x)), "Y minus X.", "2 ENTER 3 -"),
    f(ARITHMETIC, Byte(0x42), "*", |c, _| c.binary(|y, x| Some(y * x)), "Y times X.", "2 ENTER 3 *"),
    f(ARITHMETIC, Byte(0x43), "/", |c, _| c.binary(Number::checked_div), "Y divided by X.", "2 ENTER 3 /"),
    f(ARITHMETIC, Byte(0x54), "CHS", |c, _| c.change_sign(), "Changes the sign of X.", "PI CHS").or(&["+/-"]),
    f(ARITHMETIC, Byte(0x60), "1/X", |c, _| c.unary(|x| Number::from(1).checked_div(x)), "The reciprocal of X.", "8 1/X"),
    f(ARITHMETIC, Byte(0x51), "X^2", |c, _| c.unary(|x| Some(x * x)), "The square of X.", "12 X^2").or(&["X²"]),
    f(ARITHMETIC, Byte(0x52), "SQRT", |c, _| c.unary(Number::checked_sqrt), "The square root of X.", "2 SQRT").or(&["√X", "√"]),
    f(ARITHMETIC, Byte(0x53), "Y^X", |c, _| c.binary(maths::power), "Y to the power X.", "2 ENTER 10 Y^X").slow(),
    f(ARITHMETIC, Byte(0x4b), "MOD", |c, _| c.binary(|y, x| Some(y.modulo(x))), "The remainder of Y divided by X, with the sign of X.", "17 ENTER 5 MOD"),
    f(ARITHMETIC, Byte(0x4c), "%", |c, _| c.keeping_y(|y, x| Some((y * x).shifted(-2))), "X per cent of Y. Y stays.", "80 ENTER 15 %"),
    f(ARITHMETIC, Byte(0x4d), "%CH", |c, _| c.keeping_y(Number::percent_change), "The change from Y to X, in per cent. Y stays.", "80 ENTER 100 %CH"),
    f(ARITHMETIC, Byte(0x61), "ABS", |c, _| c.unary(|x| Some(x.abs())), "X without its sign.", "-4 ABS"),
    f(ARITHMETIC, Byte(0x7a), "SIGN", |c, _| c.sign(), "-1 if X is negative, 0 if it is text, else 1.", "-4 SIGN"),
    f(ARITHMETIC, Byte(0x68), "INT", |c, _| c.unary(|x| Some(x.trunc())), "The whole part of X.", "PI INT"),
    f(ARITHMETIC, Byte(0x69), "FRC", |c, _| c.unary(|x| Some(x.fract())), "The fractional part of X.", "PI FRC").or(&["FRAC"]),
    f(ARITHMETIC, Byte(0x6e), "RND", |c, _| c.round(), "Rounds X as the display does.", "FIX 2 PI RND"),
    f(ARITHMETIC, Byte(0x62), "FACT", |c, _| c.unary(Number::factorial), "The factorial of a whole number up to 69.", "5 FACT").or(&["N!"]).slow(),
    f(ARITHMETIC, Byte(0x6f), "OCT", |c, _| c.unary(|x| maths::rebase(x, 10, 8)), "A whole number in octal digits.", "64 OCT"),
    f(ARITHMETIC, Byte(0x5f), "DEC", |c, _| c.unary(|x| maths::rebase(x, 8, 10)), "The value of octal digits.", "100 DEC"),
    f(ARITHMETIC, Byte(0x6c), "HMS", |c, _| c.unary(Number::to_hms), "Decimal hours as H.MMSS.", "1.5 HMS").slow(),
    f(ARITHMETIC, Byte(0x6d), "HR", |c, _| c.unary(Number::to_hours), "H.MMSS as decimal hours.", "1.3 HR").slow(),
    f(ARITHMETIC, Byte(0x49), "HMS+", |c, _| c.binary(Number::add_hms), "Y plus X, both as H.MMSS.", "1.45 ENTER 2.3 HMS+").slow(),
    f(ARITHMETIC, Byte(0x4a), "HMS-", |c, _| c.binary(|y, x| y.add_hms(-x)), "Y minus X, both as H.MMSS.", "3 ENTER 1.15 HMS-").slow(),

    f(MATHS, Byte(0x50), "LN", |c, _| c.wide(|x, _| x.ln()), "The natural logarithm of X.", "10 LN").slow(),
    f(MATHS, Byte(0x56), "LOG", |c, _| c.wide(|x, _| x.log10()), "The common logarithm of X.", "1000 LOG").slow(),
    f(MATHS, Byte(0x65), "LN1+X", |c, _| c.wide(|x, _| x.ln_1p()), "The natural logarithm of 1 + X, exact for a small X.", "1E-9 LN1+X").slow(),
    f(MATHS, Byte(0x55), "E^X", |c, _| c.wide(|x, _| x.exp()), "e to the power X.", "1 E^X").slow(),
    f(MATHS, Byte(0x57), "10^X", |c, _| c.unary(|x| maths::power(Number::from(10), x)), "10 to the power X.", "3 10^X").slow(),
    f(MATHS, Byte(0x58), "E^X-1", |c, _| c.wide(|x, _| x.exp_m1()), "e to the power X, less 1, exact for a small X.", "1E-9 E^X-1").slow(),
    f(MATHS, Byte(0x59), "SIN", |c, _| c.wide(|x, turn| x.sin(turn)), "The sine of X.", "30 SIN").slow(),
    f(MATHS, Byte(0x5a), "COS", |c, _| c.wide(|x, turn| x.cos(turn)), "The cosine of X.", "60 COS").slow(),
    f(MATHS, Byte(0x5b), "TAN", |c, _| c.wide(maths::tangent), "The tangent of X.", "45 TAN").slow(),
    f(MATHS, Byte(0x5c), "ASIN", |c, _| c.wide(|x, turn| x.asin(turn)), "The angle whose sine is X.", ".5 ASIN").slow(),
    f(MATHS, Byte(0x5d), "ACOS", |c, _| c.wide(|x, turn| x.acos(turn)), "The angle whose cosine is X.", ".5 ACOS").slow(),
    f(MATHS, Byte(0x5e), "ATAN", |c, _| c.wide(|x, turn| x.atan(turn)), "The angle whose tangent is X.", "1 ATAN").slow(),
    f(MATHS, Byte(0x4e), "P-R", |c, _| c.pair(Wide::rectangular), "From an angle in Y and a radius in X to y and x.", "30 ENTER 2 P-R").slow(),
    f(MATHS, Byte(0x4f), "R-P", |c, _| c.pair(Wide::polar), "From y and x to an angle in Y and a radius in X.", "4 ENTER 3 R-P").slow(),
    f(MATHS, Byte(0x6a), "D-R", |c, _| c.unary(Number::to_radians), "Degrees as radians.", "180 D-R").slow(),
    f(MATHS, Byte(0x6b), "R-D", |c, _| c.wide(|x, _| x.radians_to(Turn::DEGREES)), "Radians as degrees.", "1 R-D").slow(),
    f(MATHS, Byte(0x80), "DEG", |c, _| c.with(|c| c.flags.set_turn(Turn::DEGREES)), "Measures angles in degrees.", "DEG 90 SIN"),
    f(MATHS, Byte(0x81), "RAD", |c, _| c.with(|c| c.flags.set_turn(Turn::Radians)), "Measures angles in radians.", "RAD 1 SIN"),
    f(MATHS, Byte(0x82), "GRAD", |c, _| c.with(|c| c.flags.set_turn(Turn::GRADS)), "Measures angles in grads.", "GRAD 100 SIN"),

    f(STATISTICS, Byte(0x47), "Σ+", |c, _| c.accumulate(1), "Adds X and Y to the sums, and gives their count.", "3 Σ+ 5 Σ+").or(&["S+"]).slow(),
    f(STATISTICS, Byte(0x48), "Σ-", |c, _| c.accumulate(-1), "Takes X and Y out of the sums.", "3 Σ+ 3 Σ-").or(&["S-"]).slow(),
    f(STATISTICS, Byte(0x7c), "MEAN", |c, _| c.mean(), "The means of the xs and the ys, in X and Y.", "3 Σ+ 5 Σ+ MEAN"),
    f(STATISTICS, Byte(0x7d), "SDEV", |c, _| c.standard_deviation(), "The sample standard deviations, in X and Y.", "3 Σ+ 5 Σ+ SDEV").slow(),
    f(STATISTICS, Byte(0x70), "CLΣ", |c, _| c.clear_sums(), "Clears the six registers of sums.", "CLΣ").or(&["CLS"]),
    f(STATISTICS, Byte(0x99), "ΣREG rr", |c, at| c.place_sums(at), "Puts the sums in six registers from rr on: Σx, Σx², Σy, Σy², Σxy, n.", "ΣREG 20").or(&["SREG"]),

    f(REGISTERS, Byte(0x91), "STO rr", |c, at| c.store(at), "Copies X to a register: 00-99, X Y Z T L, or IND and one that holds its number.", "42 STO 01"),
    f(REGISTERS, Byte(0x90), "RCL rr", |c, at| c.recall(c.fetch(at)?), "Recalls a register.", "42 STO 01 CLX RCL 01"),
    f(REGISTERS, Byte(0x92), "ST+ rr", |c, at| c.update(at, |r, x| Some(r + x)), "Adds X to a register.", "5 ST+ 01").or(&["STO+"]),
    f(REGISTERS, Byte(0x93), "ST- rr", |c, at| c.update(at, |r, x| Some(r - x)), "Subtracts X from a register.", "5 ST- 01").or(&["STO-"]),
    f(REGISTERS, Byte(0x94), "ST* rr", |c, at| c.update(at, |r, x| Some(r * x)), "Multiplies a register by X.", "5 ST* X").or(&["STO*"]),
    f(REGISTERS, Byte(0x95), "ST/ rr", |c, at| c.update(at, Number::checked_div), "Divides a register by X.", "5 ST/ 01").or(&["STO/"]),
    f(REGISTERS, Byte(0xce), "X<> rr", |c, at| c.exchange(at), "Exchanges X and a register.", "5 X<> 01"),
    f(REGISTERS, Byte(0x8a), "CLRG", |c, _| c.with(|c| c.registers.fill(Default::default())), "Clears every numbered register.", "CLRG"),
    f(REGISTERS, Byte(0x96), "ISG rr", |c, at| c.count(at, 1), "Adds cc, or 1, to a counter iii.fffcc, and skips a step if it is then above fff.", "1.005 ISG X"),
    f(REGISTERS, Byte(0x97), "DSE rr", |c, at| c.count(at, -1), "Takes cc, or 1, from a counter iii.fffcc, and skips a step unless it is still above fff.", "5 DSE X"),

    f(TESTS, Byte(0x78), "X=Y?", |c, _| Ok(Flow::Test(c.x() == c.y())), "Is X equal to Y? After any test, a program skips a step if the answer is no.", "5 ENTER X=Y?"),
    f(TESTS, Byte(0x79), "X#Y?", |c, _| Ok(Flow::Test(c.x() != c.y())), "Is X different from Y?", "5 ENTER X#Y?").or(&["X<>Y?"]),
    f(TESTS, Byte(0x44), "X<Y?", |c, _| c.compare(c.y(), Number::lt), "Is X less than Y?", "5 ENTER 3 X<Y?"),
    f(TESTS, Byte(0x45), "X>Y?", |c, _| c.compare(c.y(), Number::gt), "Is X greater than Y?", "5 ENTER 3 X>Y?"),
    f(TESTS, Byte(0x46), "X<=Y?", |c, _| c.compare(c.y(), Number::le), "Is X at most Y?", "5 ENTER 3 X<=Y?"),
    f(TESTS, Byte(0x67), "X=0?", |c, _| c.compare(Default::default(), Number::eq), "Is X zero?", "5 X=0?"),
    f(TESTS, Byte(0x63), "X#0?", |c, _| c.compare(Default::default(), Number::ne), "Is X other than zero?", "5 X#0?").or(&["X<>0?"]),
    f(TESTS, Byte(0x66), "X<0?", |c, _| c.compare(Default::default(), Number::lt), "Is X negative?", "5 X<0?"),
    f(TESTS, Byte(0x64), "X>0?", |c, _| c.compare(Default::default(), Number::gt), "Is X positive?", "5 X>0?"),
    f(TESTS, Byte(0x7b), "X<=0?", |c, _| c.compare(Default::default(), Number::le), "Is X zero or negative?", "5 X<=0?"),
    f(TESTS, Byte(0xa8), "SF ff", |c, at| c.change_flag(at, true).map(|_| Flow::Next), "Sets a flag, 00-29.", "SF 01"),
    f(TESTS, Byte(0xa9), "CF ff", |c, at| c.change_flag(at, false).map(|_| Flow::Next), "Clears a flag, 00-29.", "CF 29"),
    f(TESTS, Byte(0xac), "FS? ff", |c, at| c.flag(at).map(Flow::Test), "Is a flag, 00-55, set?", "FS? 26"),
    f(TESTS, Byte(0xad), "FC? ff", |c, at| c.flag(at).map(|is| Flow::Test(!is)), "Is a flag, 00-55, clear?", "FC? 26"),
    f(TESTS, Byte(0xaa), "FS?C ff", |c, at| c.change_flag(at, false).map(Flow::Test), "Is a flag set? It is then cleared.", "SF 01 FS?C 01"),
    f(TESTS, Byte(0xab), "FC?C ff", |c, at| c.change_flag(at, false).map(|was| Flow::Test(!was)), "Is a flag clear? It is then cleared.", "FC?C 01"),

    f(CONTROL, Byte(0xcf), "LBL label", |_, _| Ok(Flow::Next), "Marks a place: 00-99, A-J and a-e within a program, or a \"NAME\" for all.", "01 LBL \"SQUARE\"\n02 X^2"),
    f(CONTROL, Byte(0xd0), "GTO label", |c, at| c.jump(Link::Goto, at), "Goes to a label. From the keyboard, GTO .003 goes to a step.", "01 LBL 01\n02 STOP\n03 GTO 01"),
    f(CONTROL, Byte(0xe0), "XEQ label", |c, at| c.jump(Link::Execute, at), "Calls a label, up to six deep. From the keyboard it starts the program there.", "5 XEQ \"FACT\""),
    f(CONTROL, Byte(0x85), "RTN", |_, _| Ok(Flow::Return), "Returns from a call, or stops. From the keyboard it goes to the program's start.", "RTN"),
    f(CONTROL, Byte(0x84), "STOP", |_, _| Ok(Flow::Stop), "Stops the program. R/S goes on.", "01 LBL \"WAIT\"\n02 STOP").or(&["R/S"]),
    f(CONTROL, Byte(0x89), "PSE", |_, _| Ok(Flow::Pause), "Shows the display for a second.", "01 LBL \"LOOK\"\n02 PSE").or(&["PAUSE"]),
    f(CONTROL, Byte(0x8e), "PROMPT", |c, _| c.view_alpha().map(|_| Flow::Prompt), "Shows ALPHA and stops.", "\"SIZE?\" PROMPT"),
    f(CONTROL, Byte(0x8d), "OFF", |_, _| Ok(Flow::Off), "Stops with a blank display.", "OFF"),
    f(CONTROL, KeyboardOnly, "ON", |c, _| c.with(|c| c.flags.set(flag::STAY_ON, true)), "Sets flag 44, which keeps a calculator on.", "ON"),

    f(ALPHA, Byte(0x87), "CLA", |c, _| c.with(|c| c.alpha.clear()), "Clears ALPHA. \"TEXT\" fills it, and \"|-TEXT\" adds to it.", "CLA"),
    f(ALPHA, Byte(0x7e), "AVIEW", |c, _| c.view_alpha(), "Shows ALPHA.", "\"HELLO\" AVIEW"),
    f(ALPHA, Byte(0x98), "VIEW rr", |c, at| c.view(at), "Shows a register.", "VIEW 01"),
    f(ALPHA, Byte(0x7f), "CLD", |c, _| c.with(|c| c.clear_message()), "Takes a message off the display.", "\"HI\" AVIEW CLD"),
    f(ALPHA, Byte(0x9b), "ARCL rr", |c, at| c.alpha_recall(at), "Adds a register to ALPHA, as the display would show it.", "\"PI=\" PI ARCL X AVIEW"),
    f(ALPHA, Byte(0x9a), "ASTO rr", |c, at| c.alpha_store(at), "Stores the first six characters of ALPHA.", "\"NAME\" ASTO X"),
    f(ALPHA, Byte(0x88), "ASHF", |c, _| c.with(|c| _ = c.alpha.take_first(6)), "Drops the first six characters of ALPHA.", "\"HEWLETT\" ASHF AVIEW"),
    f(ALPHA, Byte(0x8c), "AON", |c, _| c.with(|c| c.flags.set(flag::ALPHA, true)), "Turns the ALPHA keyboard on, so that words are typed as text.", "AON"),
    f(ALPHA, Byte(0x8b), "AOFF", |c, _| c.with(|c| c.flags.set(flag::ALPHA, false)), "Turns the ALPHA keyboard off.", "AOFF"),
    f(ALPHA, Byte(0x9c), "FIX n", |c, at| c.set_notation(Notation::Fixed, at), "Shows n places after the point.", "PI FIX 2"),
    f(ALPHA, Byte(0x9d), "SCI n", |c, at| c.set_notation(Notation::Scientific, at), "Shows n places and an exponent.", "12345 SCI 2"),
    f(ALPHA, Byte(0x9e), "ENG n", |c, at| c.set_notation(Notation::Engineering, at), "Shows n + 1 digits and an exponent that is a multiple of 3.", "12345 ENG 2"),
    f(ALPHA, Byte(0x9f), "TONE n", |c, at| c.digit(at).map(Flow::Tone), "Sounds a tone, from 0, the lowest, to 9. Clearing flag 26 silences it.", "TONE 5"),
    f(ALPHA, Byte(0x86), "BEEP", |_, _| Ok(Flow::Beep), "Sounds four tones.", "BEEP"),
    f(ALPHA, Byte(0x8f), "ADV", |_, _| Ok(Flow::Next), "Advances the paper of a printer. There is none.", "ADV"),
];
