//! Arithmetic, comparisons, and the parts of numbers.

use std::cmp::Ordering;

use super::Work::{Binary, Command1, Command2, Unary};
use super::{Command, command, function};
use crate::decimal::{Rounding, Wide};
use crate::rpl::error::{BAD_TYPE, INFINITE_RESULT, Outcome};
use crate::rpl::maths::arithmetic::{
    add, are_equal, divide, logic, multiply, order, partwise, power, root, size, subtract,
};
use crate::rpl::maths::pausing::finish;
use crate::rpl::maths::{complex, matrix, real, symbolic};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Complex, Object, Op, Real};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("+", "a b → a+b ¦ Adds, or joins strings or lists. ¦ 2 3 +", Binary(add)),
    command("ADD", "a b → a+b ¦ Adds lists item by item. ¦ { 1 2 } 10 ADD", Binary(|m, a, b| if a.items().or(b.items()).is_ok() { Err(BAD_TYPE) } else { add(m, a, b) })),
    command("-", "a b → a-b ¦ Subtracts. ¦ 5 3 -", Binary(subtract)),
    command("*", "a b → a*b ¦ Multiplies. ¦ 6 7 *", Binary(multiply)),
    command("/", "a b → a/b ¦ Divides, or solves a linear system. ¦ 1 3 /", Binary(divide)),
    command("^", "a b → a^b ¦ Raises to a power. ¦ 2 10 ^", Binary(power)),
    command("XROOT", "y x → root ¦ The xth root of y. ¦ 27 3 XROOT", Binary(root)),
    command("NEG", "a → -a ¦ Changes the sign. ¦ 5 NEG", Unary(negate)),
    command("INV", "a → 1/a ¦ The reciprocal, or a matrix's inverse. ¦ 4 INV", Unary(invert)),
    command("SQ", "a → a*a ¦ Squares. ¦ 12 SQ", Unary(|m, a| if matches!(a, Object::Binary(_)) { Err(BAD_TYPE) } else { multiply(m, a, a) })),
    command("√", "a → root ¦ The square root. In ASCII it is \\v/. ¦ 2 √", Unary(square_root)),
    command("ABS", "a → size ¦ The size of a number or an array. ¦ (3,4) ABS", Unary(size)),
    command("SIGN", "a → sign ¦ -1, 0 or 1, or a complex number of size 1. ¦ -7 SIGN", Unary(sign)),
    command("IP", "x → whole ¦ The part before the point. ¦ 3.7 IP", Unary(|_, x| Ok(x.real()?.trunc().into()))),
    command("FP", "x → fraction ¦ The part after the point. ¦ 3.7 FP", Unary(|_, x| Ok(x.real()?.fract().into()))),
    command("FLOOR", "x → whole ¦ Rounds down. ¦ -3.7 FLOOR", Unary(|_, x| Ok(real::floor(x.real()?).into()))),
    command("CEIL", "x → whole ¦ Rounds up. ¦ 3.2 CEIL", Unary(|_, x| Ok((-real::floor(-x.real()?)).into()))),
    command("MOD", "x y → rest ¦ The remainder, with the sign of y. ¦ 17 5 MOD", Binary(modulo)),
    command("MAX", "x y → larger ¦ The larger. ¦ 3 8 MAX", Binary(|_, x, y| Ok(x.real()?.max(y.real()?).into()))),
    command("MIN", "x y → smaller ¦ The smaller. ¦ 3 8 MIN", Binary(|_, x, y| Ok(x.real()?.min(y.real()?).into()))),
    command("MANT", "x → mantissa ¦ The digits, from 1 up to 10. ¦ 1234.5 MANT", Unary(|_, x| x.real().map(|x| x.abs().shifted(-x.magnitude()).into()))),
    command("XPON", "x → exponent ¦ The power of ten. ¦ 1234.5 XPON", Unary(exponent)),
    command("RND", "a n → a ¦ Rounds to n places, or to -n digits. ¦ 3.14159 2 RND", Binary(|m, a, n| partwise(a, &|x| Ok(real::shortened(m, x, n, Rounding::HalfAway)?.clamped())))),
    command("TRNC", "a n → a ¦ Cuts to n places, or to -n digits. ¦ 3.149 2 TRNC", Binary(|m, a, n| partwise(a, &|x| real::shortened(m, x, n, Rounding::Truncate)))),
    command("%", "x y → part ¦ y percent of x. ¦ 200 15 %", Binary(|m, x, y| m.fitted((x.real()? * y.real()?).shifted(-2)).map(Object::Real))),
    command("%CH", "x y → change ¦ The change from x to y, in percent. ¦ 80 100 %CH", Binary(|m, x, y| m.fitted(x.real()?.percent_change(y.real()?).ok_or(INFINITE_RESULT)?).map(Object::Real))),
    command("%T", "x y → share ¦ y as a percentage of x. ¦ 200 50 %T", Binary(|m, x, y| divide(m, &y.real()?.shifted(2).into(), &x.real()?.into()))),
    command("→Q", "x → 'a/b' ¦ A fraction that agrees to the places shown. ¦ .75 →Q", Command1(|vm, x| vm.push(real::fraction(&vm.modes, x.real()?)?))),
    command("<", "a b → truth ¦ Whether a is less. ¦ 1 2 <", Binary(|m, a, b| order(m, a, b).map(Ordering::is_lt).map(Object::truth))),
    command(">", "a b → truth ¦ Whether a is greater. ¦ 1 2 >", Binary(|m, a, b| order(m, a, b).map(Ordering::is_gt).map(Object::truth))),
    command("≤", "a b → truth ¦ Whether a is no greater. In ASCII it is <=. ¦ 1 2 ≤", Binary(|m, a, b| order(m, a, b).map(Ordering::is_le).map(Object::truth))),
    command("≥", "a b → truth ¦ Whether a is no less. In ASCII it is >=. ¦ 1 2 ≥", Binary(|m, a, b| order(m, a, b).map(Ordering::is_ge).map(Object::truth))),
    command("==", "a b → truth ¦ Whether they are equal. ¦ 2 2 ==", Binary(|m, a, b| are_equal(m, a, b).map(Object::truth))),
    command("≠", "a b → truth ¦ Whether they differ. In ASCII it is <>. ¦ 1 2 ≠", Binary(|m, a, b| Ok(Object::truth(!are_equal(m, a, b)?)))),
    command("SAME", "a b → truth ¦ Whether they are the very same; never symbolic. ¦ 'A' 'B' SAME", Command2(|vm, a, b| vm.push(Object::truth(a == b)))),
    command("AND", "a b → truth ¦ Both. Of binary integers and strings, bit by bit. ¦ 1 0 AND", Binary(|m, a, b| logic(m, a, b, |a, b| a & b))),
    command("OR", "a b → truth ¦ Either. ¦ 1 0 OR", Binary(|m, a, b| logic(m, a, b, |a, b| a | b))),
    command("XOR", "a b → truth ¦ One but not both. ¦ 1 1 XOR", Binary(|m, a, b| logic(m, a, b, |a, b| a ^ b))),
    command("NOT", "a → truth ¦ The opposite. ¦ 0 NOT", Unary(|m, a| logic(m, a, a, |a, _| !a))),
    function("=", "a b → 'a=b' ¦ Makes an equation. As a number it is a-b. ¦ 'X' 2 =", Command2(equate)),
    command("EQ→", "'a=b' → a b ¦ The sides of an equation. ¦ 'A=B' EQ→", Command1(sides)),
    command("RE", "z → x ¦ The real part. ¦ (3,4) RE", Unary(|_, z| part(z, |z| z.re))),
    command("IM", "z → y ¦ The imaginary part. ¦ (3,4) IM", Unary(|_, z| part(z, |z| z.im))),
    command("CONJ", "z → z ¦ Changes the sign of the imaginary part. ¦ (3,4) CONJ", Unary(|_, z| conjugate(z))),
    command("ARG", "z → angle ¦ The angle of a complex number. ¦ (0,1) ARG", Unary(angle)),
    command("R→C", "x y → (x,y) ¦ Makes a complex number or array. ¦ 3 4 R→C", Command2(|vm, x, y| vm.push(pair(x, y)?))),
    command("C→R", "(x,y) → x y ¦ Takes one apart. ¦ (3,4) C→R", Command1(split)),
];

fn negate(modes: &mut Modes, a: &Object) -> Outcome<Object> {
    if let Object::Binary(bits) = a {
        Ok(Object::Binary(modes.masked(bits.wrapping_neg())))
    } else {
        partwise(a, &|x| Ok(-x))
    }
}

fn invert(modes: &mut Modes, a: &Object) -> Outcome<Object> {
    match a {
        Object::Array(square) => finish(matrix::inverse(modes, square)),
        _ => a.scalar().and_then(|_| divide(modes, &Object::count(1), a)),
    }
}

fn square_root(modes: &mut Modes, a: &Object) -> Outcome<Object> {
    a.real()
        .ok()
        .and_then(Real::checked_sqrt)
        .map_or_else(|| complex::of(modes, a, complex::Exact::sqrt), |root| Ok(root.into()))
}

fn sign(modes: &mut Modes, a: &Object) -> Outcome<Object> {
    match a {
        Object::Real(x) => Ok(Real::from(x.cmp(&Real::ZERO) as i64).into()),
        _ => complex::of(modes, a, |z| z.clone().over(z.norm().sqrt()?).or(Some(z))),
    }
}

fn modulo(_: &mut Modes, x: &Object, y: &Object) -> Outcome<Object> {
    let (x, y) = (x.real()?, y.real()?);
    Ok(if y.is_zero() { x } else { x.modulo(y).clamped() }.into())
}

fn exponent(modes: &mut Modes, x: &Object) -> Outcome<Object> {
    let x = x.real()?;
    Ok(if x.is_zero() { modes.infinity(true)? } else { Real::from(i64::from(x.magnitude())) }
        .into())
}

fn equate(vm: &mut Vm, a: &Object, b: &Object) -> Outcome {
    let equation = symbolic::written("=", &[a.clone(), b.clone()])?;
    if vm.is_numeric() {
        vm.perform(vec![
            Op::Push(a.clone()),
            Op::Push(b.clone()),
            Op::Command(Command::known("-")?),
        ])
    } else {
        vm.push(equation)
    }
}

fn sides(vm: &mut Vm, a: &Object) -> Outcome {
    match a.untagged().applying("=") {
        Some(sides) => vm.push_all(sides),
        None if symbolic::is_operand(a) => vm.push_all([a, &Object::count(0)]),
        None => Err(BAD_TYPE),
    }
}

fn part(z: &Object, pick: fn(Complex) -> Real) -> Outcome<Object> {
    if let Ok(array) = z.array() {
        matrix::each(array, |z| part(z, pick))
    } else {
        Ok(pick(z.scalar()?).into())
    }
}

pub fn conjugate(z: &Object) -> Outcome<Object> {
    match z {
        Object::Array(array) => matrix::each(array, conjugate),
        Object::Complex(z) => Ok(Complex { im: -z.im, ..**z }.into()),
        _ => z.real().map(Object::Real),
    }
}

fn angle(modes: &mut Modes, z: &Object) -> Outcome<Object> {
    let z = z.scalar()?;
    modes
        .fitted(
            Wide::polar(z.im.into(), z.re.into(), modes.turn()).ok_or(INFINITE_RESULT)?.0.round(),
        )
        .map(Object::Real)
}

fn pair(x: &Object, y: &Object) -> Outcome<Object> {
    if let (Ok(x), Ok(y)) = (x.array(), y.array()) {
        matrix::pairwise(x, y, pair)
    } else {
        Ok(Complex { re: x.real()?, im: y.real()? }.into())
    }
}

pub fn split(vm: &mut Vm, z: &Object) -> Outcome {
    if z.real().is_ok() {
        Err(BAD_TYPE)
    } else {
        vm.push_all(&[part(z, |z| z.re)?, part(z, |z| z.im)?])
    }
}
