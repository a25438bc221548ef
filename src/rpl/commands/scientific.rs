//! Constants, logarithms, trigonometry, counting, and time.

use std::time::Duration;

use jiff::civil::Date;

use super::Handler::{Binary, Command0, Command1, Command2, Constant, Unary};
use super::{Command, command};
use crate::calendar::Calendar;
use crate::decimal::{AngleUnit, Wide};
use crate::rpl::error::{BAD_VALUE, INVALID_DATE, Outcome};
use crate::rpl::maths::complex::{self, WideComplex};
use crate::rpl::maths::real;
use crate::rpl::modes::{Modes, flag};
use crate::rpl::object::{Complex, Object, Real};
use crate::rpl::vm::{Request, Vm};

/// The clock ticks 8192 times a second, from the start of year 0.
const TICKS_PER_SECOND: u128 = 8192;
const SECONDS_BEFORE_1970: u128 = 719_528 * 86_400;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("π", Constant(|| Object::Real(Wide::pi().round())),
        ["→ π", "Symbolic until →NUM. In ASCII it is \\pi.", "π →NUM"]),
    command("e", Constant(|| Real::scaled(271_828_182_846, -11).into()),
        ["→ e", "The base of natural logarithms.", "e →NUM"]),
    command("i", Constant(|| Complex { re: Real::ZERO, im: Real::from(1) }.into()),
        ["→ i", "The square root of -1.", "i →NUM"]),
    command("MAXR", Constant(|| Real::largest().into()),
        ["→ MAXR", "The largest number.", "MAXR →NUM"]),
    command("MINR", Constant(|| Real::scaled(1, -499).into()),
        ["→ MINR", "The smallest above zero.", "MINR →NUM"]),
    command("LN", Unary(|m, z| real_or_complex(m, z, |x, _| x.ln(), WideComplex::ln)),
        ["z → log", "The natural logarithm.", "2 LN"]),
    command("LOG", Unary(|m, z| real_or_complex(m, z, |x, _| x.log10(), WideComplex::log10)),
        ["z → log", "The logarithm to base 10.", "1000 LOG"]),
    command("EXP", Unary(|m, z| real_or_complex(m, z, |x, _| x.exp(), WideComplex::exp)),
        ["z → e^z", "e to a power.", "1 EXP"]),
    command("ALOG", Unary(power_of_ten),
        ["z → 10^z", "10 to a power.", "3 ALOG"]),
    command("LNP1", Unary(|m, x| real_only(m, x, |x| Some(Wide::from(x).ln_1p()?.round()))),
        ["x → LN(1+x)", "Exact for a small x.", ".001 LNP1"]),
    command("EXPM", Unary(|m, x| real_only(m, x, |x| Some(Wide::from(x).exp_m1()?.round()))),
        ["x → e^x-1", "Exact for a small x.", ".001 EXPM"]),
    command("SIN", Unary(|m, z| circular(m, z, Wide::sin, WideComplex::sin)),
        ["z → sine", "The sine.", "30 SIN"]),
    command("COS", Unary(|m, z| circular(m, z, Wide::cos, WideComplex::cos)),
        ["z → cosine", "The cosine.", "60 COS"]),
    command("TAN", Unary(tangent),
        ["z → tangent", "The tangent.", "45 TAN"]),
    command("ASIN", Unary(|m, z| circular(m, z, Wide::asin, WideComplex::asin)),
        ["z → angle", "The inverse sine.", ".5 ASIN"]),
    command("ACOS", Unary(|m, z| circular(m, z, Wide::acos, WideComplex::acos)),
        ["z → angle", "The inverse cosine.", ".5 ACOS"]),
    command("ATAN", Unary(|m, z| circular(m, z, Wide::atan, WideComplex::atan)),
        ["z → angle", "The inverse tangent.", "1 ATAN"]),
    command("SINH", Unary(|m, z| hyperbolic(m, z, real::sinh, WideComplex::sinh)),
        ["z → z", "The hyperbolic sine.", "1 SINH"]),
    command("COSH", Unary(|m, z| hyperbolic(m, z, real::cosh, WideComplex::cosh)),
        ["z → z", "The hyperbolic cosine.", "1 COSH"]),
    command("TANH", Unary(|m, z| hyperbolic(m, z, real::tanh, WideComplex::tanh)),
        ["z → z", "The hyperbolic tangent.", "1 TANH"]),
    command("ASINH", Unary(|m, z| hyperbolic(m, z, real::asinh, WideComplex::asinh)),
        ["z → z", "The inverse of SINH.", "1 ASINH"]),
    command("ACOSH", Unary(|m, z| hyperbolic(m, z, real::acosh, WideComplex::acosh)),
        ["z → z", "The inverse of COSH.", "2 ACOSH"]),
    command("ATANH", Unary(|m, z| hyperbolic(m, z, real::atanh, WideComplex::atanh)),
        ["z → z", "The inverse of TANH.", ".5 ATANH"]),
    command("D→R", Unary(|m, x| real_only(m, x, Real::to_radians)),
        ["degrees → radians", "Converts an angle.", "180 D→R"]),
    command("R→D", Unary(|m, x| real_only(m, x, to_degrees)),
        ["radians → degrees", "Converts an angle.", "1 R→D"]),
    command("!", Unary(factorial),
        ["x → x!", "The factorial, or Γ(x+1).", "5 !"]),
    command("FACT", Unary(factorial),
        ["x → x!", "The HP-28's name for !.", "5 FACT"]),
    command("COMB", Binary(|m, n, k| selections(m, n, k, false)),
        ["n k → count", "The ways to choose k of n.", "49 6 COMB"]),
    command("PERM", Binary(|m, n, k| selections(m, n, k, true)),
        ["n k → count", "The ways to choose k of n in order.", "5 2 PERM"]),
    command("→HMS", Command1(|vm, x| push_time(vm, to_hms(x.real()?))),
        ["hours → H.MMSS", "Converts a time.", "1.5 →HMS"]),
    command("HMS→", Command1(|vm, x| push_time(vm, x.real()?.to_hours())),
        ["H.MMSS → hours", "Converts it back.", "1.3 HMS→"]),
    command("HMS+", Command2(|vm, a, b| push_time(vm, a.real()?.add_hms(b.real()?))),
        ["a b → sum", "Adds times in H.MMSS.", "1.45 2.3 HMS+"]),
    command("HMS-", Command2(|vm, a, b| push_time(vm, a.real()?.add_hms(-b.real()?))),
        ["a b → difference", "Subtracts them.", "3.1 1.45 HMS-"]),
    command("DATE", Command0(|vm| vm.request(Request::Clock(today))),
        ["→ MM.DDYYYY", "Today. With flag -42 the day comes first.", "DATE"]),
    command("TIME", Command0(|vm| vm.request(Request::Clock(time_of_day))),
        ["→ HH.MMSS", "The time of day.", "TIME"]),
    command("TICKS", Command0(|vm| vm.request(Request::Clock(ticks))),
        ["→ #n", "The clock, in 8192ths of a second.", "TICKS"]),
    command("DATE+", Command2(add_days),
        ["date days → date", "Adds days to a date.", "2.281996 2 DATE+"]),
    command("DDAYS", Command2(days_between),
        ["from to → days", "The days between two dates.", "1.012000 12.252000 DDAYS"]),
];

/// A complex function, which gives `None` at its poles.
type ComplexFunction = fn(WideComplex) -> Option<WideComplex>;

/// The real function where that has a value, or else the complex one. Where neither has, the result
/// is infinite. The real function is also given the unit of angles.
fn real_or_complex(
    modes: &mut Modes,
    z: &Object,
    on_real: impl FnOnce(Wide, AngleUnit) -> Option<Wide>,
    on_complex: ComplexFunction,
) -> Outcome<Object> {
    let Ok(x) = z.real() else { return complex::apply(modes, z, on_complex) };
    if let Some(value) = on_real(x.into(), modes.turn()) {
        return modes.fit_to_range(value.round()).map(Object::Real);
    }
    match complex::apply(modes, z, on_complex) {
        Ok(value) => Ok(value),
        Err(_) => modes.infinity(x <= Real::ZERO).map(Object::Real),
    }
}

fn circular(
    modes: &mut Modes,
    z: &Object,
    on_real: fn(&Wide, AngleUnit) -> Option<Wide>,
    on_complex: ComplexFunction,
) -> Outcome<Object> {
    real_or_complex(modes, z, |x, turn| on_real(&x, turn), on_complex)
}

fn hyperbolic(
    modes: &mut Modes,
    z: &Object,
    on_real: fn(Wide) -> Option<Wide>,
    on_complex: ComplexFunction,
) -> Outcome<Object> {
    real_or_complex(modes, z, |x, _| on_real(x), on_complex)
}

fn power_of_ten(modes: &mut Modes, z: &Object) -> Outcome<Object> {
    real_or_complex(modes, z, |x, _| Wide::from(10).pow(&x), |z| WideComplex::from(10).pow(z))
}

/// The value of a real function, which is infinite where the function gives `None`.
fn finite_or_pole(modes: &mut Modes, value: Option<Real>) -> Outcome<Object> {
    let value = match value {
        Some(value) => modes.fit_to_range(value)?,
        None => modes.infinity(false)?,
    };
    Ok(value.into())
}

fn tangent(modes: &mut Modes, z: &Object) -> Outcome<Object> {
    let Ok(x) = z.real() else { return complex::apply(modes, z, WideComplex::tan) };
    let value = Wide::from(x).tan(modes.turn()).map(|value| value.round());
    finite_or_pole(modes, value)
}

fn factorial(modes: &mut Modes, x: &Object) -> Outcome<Object> {
    finite_or_pole(modes, real::factorial(x.real()?))
}

/// A function that takes only real numbers, and gives `None` outside its domain.
fn real_only(modes: &mut Modes, x: &Object, function: fn(Real) -> Option<Real>) -> Outcome<Object> {
    modes.fit_to_range(function(x.real()?).ok_or(BAD_VALUE)?).map(Object::Real)
}

fn to_degrees(radians: Real) -> Option<Real> {
    Some(Wide::from(radians).radians_to(AngleUnit::DEGREES)?.round())
}

fn selections(modes: &mut Modes, n: &Object, k: &Object, is_ordered: bool) -> Outcome<Object> {
    modes.fit_to_range(real::selections(n.real()?, k.real()?, is_ordered)?).map(Object::Real)
}

/// Converts hours to H.MMSS. Adding zero carries seconds that were rounded up to 60.
fn to_hms(hours: Real) -> Option<Real> {
    hours.to_hms()?.add_hms(Real::ZERO)
}

fn push_time(vm: &mut Vm, value: Option<Real>) -> Outcome {
    vm.push(value.ok_or(BAD_VALUE)?.clamped())
}

fn today(vm: &mut Vm, now: Duration) -> Option<Object> {
    calendar(vm).today(now).map(Object::Real)
}

fn time_of_day(_: &mut Vm, now: Duration) -> Option<Object> {
    Some(Real::time_of_day(now).into())
}

fn ticks(_: &mut Vm, now: Duration) -> Option<Object> {
    let since_1970 = now.as_micros() * TICKS_PER_SECOND / 1_000_000;
    Some(Object::Binary((SECONDS_BEFORE_1970 * TICKS_PER_SECOND + since_1970) as u64))
}

fn calendar(vm: &Vm) -> Calendar {
    Calendar { is_day_first: vm.modes.get(flag::DAY_FIRST), last_day: Date::MAX }
}

fn add_days(vm: &mut Vm, date: &Object, days: &Object) -> Outcome {
    let calendar = calendar(vm);
    let days = days.real()?;
    let start = calendar.read(date.real()?).ok_or(INVALID_DATE)?;
    vm.push(calendar.add_days(start, days).ok_or(INVALID_DATE)?)
}

fn days_between(vm: &mut Vm, from: &Object, to: &Object) -> Outcome {
    let calendar = calendar(vm);
    match (calendar.read(from.real()?), calendar.read(to.real()?)) {
        (Some(from), Some(to)) => vm.push(Real::days_between(from, to)),
        _ => Err(INVALID_DATE),
    }
}
