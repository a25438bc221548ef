//! Vectors and matrices.

use super::Work::{Command1, Command2, Command3};
use super::numbers::{conjugate, split};
use super::sequences::{content, deliver};
use super::{Command, command};
use crate::decimal::Wide;
use crate::rpl::error::{INVALID_DIMENSION, Outcome};
use crate::rpl::maths::complex::Exact;
use crate::rpl::maths::matrix;
use crate::rpl::maths::pausing::finish;
use crate::rpl::modes::flag;
use crate::rpl::object::{Array, Complex, Object, Real, Shape};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("→ARRY", "… size → array ¦ Makes an array of n, or { rows columns }, numbers. ¦ 1 2 3 4 { 2 2 } →ARRY", Command1(gather)),
    command("ARRY→", "array → … size ¦ Takes one apart. ¦ [ 4 5 ] ARRY→", Command1(spread)),
    command("→V2", "x y → vector ¦ Makes a vector, or with flag -19 a complex number. ¦ 3 4 →V2", Command2(pair)),
    command("→V3", "x y z → vector ¦ Makes a vector of three. ¦ 1 2 3 →V3", Command3(|vm, x, y, z| vm.push(Array::of(Shape::vector(3), &[x, y, z].map(Object::clone))?))),
    command("V→", "vector → … ¦ Takes a vector or a complex number apart. ¦ [ 1 2 3 ] V→", Command1(|vm, a| if let Ok(vector) = a.array() { vm.push_all(&vector.numbers()) } else { split(vm, a) })),
    command("CON", "size z → array ¦ An array of one value. ¦ { 2 2 } 7 CON", Command2(constant)),
    command("IDN", "n → matrix ¦ The identity matrix. ¦ 2 IDN", Command1(|vm, a| rework(vm, a, |a| matrix::identity(a.array().map_or_else(|_| a.whole(), Array::order)?)))),
    command("RDM", "array size → array ¦ Gives an array new dimensions. ¦ [ 1 2 3 4 ] { 2 2 } RDM", Command2(|vm, a, size| rework(vm, a, |a| reshaped(a.array()?, Shape::read(size)?)))),
    command("TRN", "matrix → matrix ¦ Transposes, and conjugates. ¦ [[ 1 2 ]] TRN", Command1(|vm, a| rework(vm, a, |a| transposed(a.array()?)))),
    command("DET", "matrix → z ¦ The determinant. ¦ [[ 1 2 ][ 3 4 ]] DET", Command1(|vm, a| finish(matrix::determinant(&mut vm.modes, a.array()?)).and_then(|z| vm.push(z)))),
    command("TRACE", "matrix → z ¦ The sum of the diagonal. ¦ [[ 1 2 ][ 3 4 ]] TRACE", Command1(|vm, a| trace(vm, a.array()?))),
    command("DOT", "a b → z ¦ The dot product. ¦ [ 1 2 ] [ 3 4 ] DOT", Command2(|vm, a, b| dot(vm, a.array()?, b.array()?))),
    command("CROSS", "a b → vector ¦ The cross product. ¦ [ 1 0 ] [ 0 1 ] CROSS", Command2(|vm, a, b| cross(vm, a.array()?, b.array()?))),
    command("RNRM", "array → x ¦ The largest sum of sizes in a row. ¦ [[ 1 -2 ][ 3 4 ]] RNRM", Command1(|vm, a| norm(vm, a.array()?, true))),
    command("CNRM", "array → x ¦ The largest in a column. ¦ [[ 1 -2 ][ 3 4 ]] CNRM", Command1(|vm, a| norm(vm, a.array()?, false))),
];

fn gather(vm: &mut Vm, size: &Object) -> Outcome {
    let shape = Shape::read(size)?;
    vm.gather(shape.count()?, |numbers| Array::of(shape, numbers))
}

pub fn spread(vm: &mut Vm, array: &Object) -> Outcome {
    let array = array.array()?;
    vm.push_all(array.numbers().iter().chain([&array.shape.to_list()?]))
}

fn pair(vm: &mut Vm, x: &Object, y: &Object) -> Outcome {
    let (re, im) = (x.real()?, y.real()?);
    vm.push(if vm.modes.get(flag::COMPLEX_PAIRS) {
        Complex { re, im }.into()
    } else {
        Array::of(Shape::vector(2), &[re.into(), im.into()])?
    })
}

/// Makes something of an object, or of the variable that it names.
fn rework(vm: &mut Vm, source: &Object, make: impl FnOnce(&Object) -> Outcome<Object>) -> Outcome {
    let made = make(&content(vm, source)?)?;
    deliver(vm, source, made)
}

fn constant(vm: &mut Vm, size: &Object, value: &Object) -> Outcome {
    rework(vm, size, |size| {
        let shape = size.array().map(|array| array.shape).or_else(|_| Shape::read(size))?;
        Array::of(shape, &vec![value.clone(); shape.count()?])
    })
}

fn reshaped(array: &Array, shape: Shape) -> Outcome<Object> {
    let mut elements = array.elements.clone();
    elements.resize(shape.count()?, Complex::default());
    Array::object(shape, elements, array.is_complex)
}

fn transposed(array: &Array) -> Outcome<Object> {
    let shape = Shape::matrix(array.shape.columns, array.shape.rows.ok_or(INVALID_DIMENSION)?);
    conjugate(&Array::object(
        shape,
        (0..array.shape.columns).flat_map(|column| array.column(column)).collect(),
        array.is_complex,
    )?)
}

fn trace(vm: &mut Vm, square: &Array) -> Outcome {
    let sum = square
        .elements
        .iter()
        .step_by(square.order()? + 1)
        .fold(Exact::from(0), |sum, &z| sum + z.into());
    matrix::number(&mut vm.modes, &sum, &[square]).and_then(|z| vm.push(z))
}

fn dot(vm: &mut Vm, a: &Array, b: &Array) -> Outcome {
    if a.shape != b.shape {
        return Err(INVALID_DIMENSION);
    }
    matrix::number(&mut vm.modes, &matrix::dot(&a.elements, b.elements.iter().copied()), &[a, b])
        .and_then(|z| vm.push(z))
}

fn cross(vm: &mut Vm, a: &Array, b: &Array) -> Outcome {
    if [a, b]
        .iter()
        .any(|vector| vector.shape != Shape::vector(2) && vector.shape != Shape::vector(3))
    {
        return Err(INVALID_DIMENSION);
    }
    let at = |vector: &Array, index: usize| {
        Exact::from(vector.elements.get(index % 3).copied().unwrap_or_default())
    };
    let parts = (0..3)
        .map(|k| (at(a, k + 1) * at(b, k + 2) - at(a, k + 2) * at(b, k + 1)).rounded(&mut vm.modes))
        .collect::<Outcome<_>>()?;
    vm.push(Array::object(Shape::vector(3), parts, a.is_complex || b.is_complex)?)
}

/// A vector counts as a column.
fn norm(vm: &mut Vm, array: &Array, of_rows: bool) -> Outcome {
    let total = |line: Vec<Complex>| -> Real {
        line.into_iter()
            .filter_map(|z| Exact::from(z).norm().sqrt())
            .fold(Wide::from(0), |sum, size| sum + size)
            .round()
    };
    let largest = if of_rows == array.shape.rows.is_some() {
        array.rows().map(|row| total(row.to_vec())).max()
    } else {
        (0..array.shape.columns).map(|column| total(array.column(column).collect())).max()
    };
    vm.push(largest.unwrap_or_default().clamped())
}
