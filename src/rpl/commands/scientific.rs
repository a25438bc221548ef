//! Constants, logarithms, trigonometry, counting, and time.

use jiff::civil::Date;

use super::Work::{Binary, Command0, Command1, Command2, Constant, Unary};
use super::{Command, command};
use crate::calendar::Calendar;
use crate::decimal::{Turn, Wide};
use crate::rpl::error::{BAD_VALUE, INVALID_DATE, Outcome};
use crate::rpl::maths::complex::{self, Exact};
use crate::rpl::maths::real;
use crate::rpl::modes::{Modes, flag};
use crate::rpl::object::{Complex, Object, Real};
use crate::rpl::vm::{Request, Vm};

/// The clock ticks 8192 times a second, from the start of year 0.
const TICKS_A_SECOND: u128 = 8192;
const SECONDS_BEFORE_1970: u128 = 719_528 * 86_400;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("π", "→ π ¦ Symbolic until →NUM. In ASCII it is \\pi. ¦ π →NUM", Constant(|| Object::Real(Wide::pi().round()))),
    command("e", "→ e ¦ The base of natural logarithms. ¦ e →NUM", Constant(|| Real::scaled(271_828_182_846, -11).into())),
    command("i", "→ i ¦ The square root of -1. ¦ i →NUM", Constant(|| Complex { re: Real::ZERO, im: Real::from(1) }.into())),
    command("MAXR", "→ MAXR ¦ The largest number. ¦ MAXR →NUM", Constant(|| Real::largest().into())),
    command("MINR", "→ MINR ¦ The smallest above zero. ¦ MINR →NUM", Constant(|| Real::scaled(1, -499).into())),
    command("LN", "z → log ¦ The natural logarithm. ¦ 2 LN", Unary(|m, z| either(m, z, |x, _| x.ln(), Exact::ln))),
    command("LOG", "z → log ¦ The logarithm to base 10. ¦ 1000 LOG", Unary(|m, z| either(m, z, |x, _| x.log10(), |z| z.ln()?.over(Wide::from(10).ln()?)))),
    command("EXP", "z → e^z ¦ e to a power. ¦ 1 EXP", Unary(|m, z| either(m, z, |x, _| x.exp(), Exact::exp))),
    command("ALOG", "z → 10^z ¦ 10 to a power. ¦ 3 ALOG", Unary(|m, z| either(m, z, |x, _| Wide::from(10).pow(&x), |z| Exact::from(10).pow(z)))),
    command("LNP1", "x → LN(1+x) ¦ Exact for a small x. ¦ .001 LNP1", Unary(|m, x| of_real(m, x, |x| Some(Wide::from(x).ln_1p()?.round())))),
    command("EXPM", "x → e^x-1 ¦ Exact for a small x. ¦ .001 EXPM", Unary(|m, x| of_real(m, x, |x| Some(Wide::from(x).exp_m1()?.round())))),
    command("SIN", "z → sine ¦ The sine. ¦ 30 SIN", Unary(|m, z| either(m, z, |x, turn| x.sin(turn), |z| z.circular(Exact::sinh)))),
    command("COS", "z → cosine ¦ The cosine. ¦ 60 COS", Unary(|m, z| either(m, z, |x, turn| x.cos(turn), |z| z.times_i().cosh()))),
    command("TAN", "z → tangent ¦ The tangent. ¦ 45 TAN", Unary(tangent)),
    command("ASIN", "z → angle ¦ The inverse sine. ¦ .5 ASIN", Unary(|m, z| either(m, z, |x, turn| x.asin(turn), |z| z.circular(Exact::asinh)))),
    command("ACOS", "z → angle ¦ The inverse cosine. ¦ .5 ACOS", Unary(|m, z| either(m, z, |x, turn| x.acos(turn), |z| Some(Exact::from(Wide::pi()).over(2)? - z.circular(Exact::asinh)?)))),
    command("ATAN", "z → angle ¦ The inverse tangent. ¦ 1 ATAN", Unary(|m, z| either(m, z, |x, turn| x.atan(turn), |z| z.circular(Exact::atanh)))),
    command("SINH", "z → z ¦ The hyperbolic sine. ¦ 1 SINH", Unary(|m, z| either(m, z, |x, _| real::sinh(x), Exact::sinh))),
    command("COSH", "z → z ¦ The hyperbolic cosine. ¦ 1 COSH", Unary(|m, z| either(m, z, |x, _| real::cosh(x), Exact::cosh))),
    command("TANH", "z → z ¦ The hyperbolic tangent. ¦ 1 TANH", Unary(|m, z| either(m, z, |x, _| real::sinh(x.clone())?.checked_div(&real::cosh(x)?), Exact::tanh))),
    command("ASINH", "z → z ¦ The inverse of SINH. ¦ 1 ASINH", Unary(|m, z| either(m, z, |x, _| real::asinh(x), Exact::asinh))),
    command("ACOSH", "z → z ¦ The inverse of COSH. ¦ 2 ACOSH", Unary(|m, z| either(m, z, |x, _| real::acosh(x), Exact::acosh))),
    command("ATANH", "z → z ¦ The inverse of TANH. ¦ .5 ATANH", Unary(|m, z| either(m, z, |x, _| real::atanh(x), Exact::atanh))),
    command("D→R", "degrees → radians ¦ Converts an angle. ¦ 180 D→R", Unary(|m, x| of_real(m, x, Real::to_radians))),
    command("R→D", "radians → degrees ¦ Converts an angle. ¦ 1 R→D", Unary(|m, x| of_real(m, x, |x| Some(Wide::from(x).radians_to(Turn::DEGREES)?.round())))),
    command("!", "x → x! ¦ The factorial, or Γ(x+1). ¦ 5 !", Unary(factorial)),
    command("FACT", "x → x! ¦ The HP-28's name for !. ¦ 5 FACT", Unary(factorial)),
    command("COMB", "n k → count ¦ The ways to choose k of n. ¦ 49 6 COMB", Binary(|m, n, k| m.fitted(real::selections(n.real()?, k.real()?, false)?).map(Object::Real))),
    command("PERM", "n k → count ¦ The ways to choose k of n in order. ¦ 5 2 PERM", Binary(|m, n, k| m.fitted(real::selections(n.real()?, k.real()?, true)?).map(Object::Real))),
    command("→HMS", "hours → H.MMSS ¦ Converts a time. ¦ 1.5 →HMS", Command1(|vm, x| time(vm, clock_time(x.real()?)))),
    command("HMS→", "H.MMSS → hours ¦ Converts it back. ¦ 1.3 HMS→", Command1(|vm, x| time(vm, x.real()?.to_hours()))),
    command("HMS+", "a b → sum ¦ Adds times in H.MMSS. ¦ 1.45 2.3 HMS+", Command2(|vm, a, b| time(vm, a.real()?.add_hms(b.real()?)))),
    command("HMS-", "a b → difference ¦ Subtracts them. ¦ 3.1 1.45 HMS-", Command2(|vm, a, b| time(vm, a.real()?.add_hms(-b.real()?)))),
    command("DATE", "→ MM.DDYYYY ¦ Today. With flag -42 the day comes first. ¦ DATE", Command0(|vm| vm.ask(Request::Clock(|vm, now| calendar(vm).today(now).map(Object::Real))))),
    command("TIME", "→ HH.MMSS ¦ The time of day. ¦ TIME", Command0(|vm| vm.ask(Request::Clock(|_, now| Some(Real::time_of_day(now).into()))))),
    command("TICKS", "→ #n ¦ The clock, in 8192ths of a second. ¦ TICKS", Command0(|vm| vm.ask(Request::Clock(|_, now| Some(ticks(now)))))),
    command("DATE+", "date days → date ¦ Adds days to a date. ¦ 2.281996 2 DATE+", Command2(add_days)),
    command("DDAYS", "from to → days ¦ The days between two dates. ¦ 1.012000 12.252000 DDAYS", Command2(days_between)),
];

/// The real function where it has a value, and else the complex one. Where neither has, it is
/// infinite.
fn either(
    modes: &mut Modes,
    z: &Object,
    real: fn(Wide, Turn) -> Option<Wide>,
    complex: fn(Exact) -> Option<Exact>,
) -> Outcome<Object> {
    let Ok(x) = z.real() else { return complex::of(modes, z, complex) };
    match real(x.into(), modes.turn()) {
        Some(value) => modes.fitted(value.round()).map(Object::Real),
        None => complex::of(modes, z, complex)
            .or_else(|_| modes.infinity(x <= Real::ZERO).map(Object::Real)),
    }
}

fn tangent(modes: &mut Modes, z: &Object) -> Outcome<Object> {
    let Ok(x) = z.real() else { return complex::of(modes, z, |z| z.circular(Exact::tanh)) };
    match Wide::from(x).tan(modes.turn()) {
        Some(value) => modes.fitted(value.round()),
        None => modes.infinity(false),
    }
    .map(Object::Real)
}

fn of_real(modes: &mut Modes, x: &Object, function: fn(Real) -> Option<Real>) -> Outcome<Object> {
    modes.fitted(function(x.real()?).ok_or(BAD_VALUE)?).map(Object::Real)
}

fn factorial(modes: &mut Modes, x: &Object) -> Outcome<Object> {
    match real::factorial(x.real()?) {
        Some(value) => modes.fitted(value),
        None => modes.infinity(false),
    }
    .map(Object::Real)
}

/// Adding zero carries seconds that were rounded up to 60.
fn clock_time(hours: Real) -> Option<Real> {
    hours.to_hms()?.add_hms(Real::ZERO)
}

fn time(vm: &mut Vm, value: Option<Real>) -> Outcome {
    vm.push(value.ok_or(BAD_VALUE)?.clamped())
}

fn ticks(now: std::time::Duration) -> Object {
    Object::Binary(
        (SECONDS_BEFORE_1970 * TICKS_A_SECOND + now.as_micros() * TICKS_A_SECOND / 1_000_000)
            as u64,
    )
}

fn calendar(vm: &Vm) -> Calendar {
    Calendar { is_day_first: vm.modes.get(flag::DAY_FIRST), last_day: Date::MAX }
}

fn add_days(vm: &mut Vm, date: &Object, days: &Object) -> Outcome {
    let (calendar, days) = (calendar(vm), days.real()?);
    vm.push(
        calendar
            .read(date.real()?)
            .and_then(|start| calendar.add_days(start, days))
            .ok_or(INVALID_DATE)?,
    )
}

fn days_between(vm: &mut Vm, from: &Object, to: &Object) -> Outcome {
    let (from, to) =
        calendar(vm).read(from.real()?).zip(calendar(vm).read(to.real()?)).ok_or(INVALID_DATE)?;
    vm.push(Real::days_between(from, to))
}
