//! Vectors and matrices.

use super::complex::Exact;
use super::pausing::checkpoint;
use crate::decimal::Wide;
use crate::rpl::error::{INFINITE_RESULT, INVALID_DIMENSION, NO_MEMORY, Outcome};
use crate::rpl::limits::MAX_MATRIX_WORK;
use crate::rpl::modes::Modes;
use crate::rpl::object::{Array, Complex, Object, Shape};

fn require_work(multiplications: usize) -> Outcome {
    if multiplications > MAX_MATRIX_WORK {
        return Err(NO_MEMORY
            .because(format!("a matrix operation can take {MAX_MATRIX_WORK} multiplications")));
    }
    Ok(())
}

/// An array of the same shape, with a function of each element.
pub fn each(array: &Array, function: impl FnMut(&Object) -> Outcome<Object>) -> Outcome<Object> {
    Array::of(array.shape, &array.numbers().iter().map(function).collect::<Outcome<Vec<_>>>()?)
}

pub fn pairwise(
    a: &Array,
    b: &Array,
    mut function: impl FnMut(&Object, &Object) -> Outcome<Object>,
) -> Outcome<Object> {
    if a.shape != b.shape {
        return Err(INVALID_DIMENSION);
    }
    Array::of(
        a.shape,
        &a.numbers()
            .iter()
            .zip(&b.numbers())
            .map(|(a, b)| function(a, b))
            .collect::<Outcome<Vec<_>>>()?,
    )
}

pub fn dot(a: &[Complex], b: impl Iterator<Item = Complex>) -> Exact {
    a.iter().zip(b).fold(0.into(), |sum, (&a, b)| sum + Exact::from(a) * b.into())
}

/// A number, which is complex if any of the arrays that it came from is.
pub fn number(modes: &mut Modes, value: &Exact, from: &[&Array]) -> Outcome<Object> {
    let z = value.rounded(modes)?;
    Ok(if from.iter().any(|array| array.is_complex) { z.into() } else { z.re.into() })
}

/// A vector on the right of a matrix stands upright.
fn upright(array: &Array) -> Array {
    Array {
        shape: array.shape.rows.map_or(Shape::matrix(array.shape.columns, 1), |_| array.shape),
        ..array.clone()
    }
}

pub async fn product(modes: &mut Modes, a: &Array, b: &Array) -> Outcome<Object> {
    let right = upright(b);
    let rows = a
        .shape
        .rows
        .filter(|_| right.shape.rows == Some(a.shape.columns))
        .ok_or(INVALID_DIMENSION)?;
    require_work(a.elements.len() * right.shape.columns)?;
    let mut elements: Vec<Complex> = Vec::new();
    for row in a.rows() {
        for column in 0..right.shape.columns {
            elements.push(dot(row, right.column(column)).rounded(modes)?);
            checkpoint().await;
        }
    }
    Array::object(
        b.shape.rows.map_or(Shape::vector(rows), |_| Shape::matrix(rows, b.shape.columns)),
        elements,
        a.is_complex || b.is_complex,
    )
}

pub fn identity(order: usize) -> Outcome<Object> {
    let shape = Shape::matrix(order, order);
    Array::of(
        shape,
        &(0..shape.count()?).map(|at| Object::truth(at % (order + 1) == 0)).collect::<Vec<_>>(),
    )
}

/// Bareiss's elimination, which is exact for whole numbers. It gives the determinant, and the rows
/// of `beside` as they end up: the solution times the last pivot, which is given too.
async fn eliminate(
    square: &Array,
    beside: Option<&Array>,
) -> Outcome<(Exact, Exact, Vec<Vec<Exact>>)> {
    let order = square.order()?;
    require_work(order * order * order.max(beside.map_or(0, |beside| beside.shape.columns)))?;
    let mut extra = beside.into_iter().flat_map(Array::rows);
    let mut rows: Vec<Vec<Exact>> = square
        .rows()
        .map(|row| row.iter().chain(extra.next().unwrap_or_default()).map(|&z| z.into()).collect())
        .collect();
    let (mut last_pivot, mut sign) = (Exact::from(1), Exact::from(1));
    for done in 0..order {
        let size =
            |at: usize| rows.get(at).and_then(|row| row.first()).map_or(Wide::from(0), Exact::norm);
        let best =
            (done..order).fold(done, |best, at| if size(at) > size(best) { at } else { best });
        if size(best).is_zero() {
            return Ok((0.into(), 0.into(), rows));
        }
        sign = if best == done { sign } else { -sign };
        rows.swap(done, best);
        let mut pivot_row = rows.remove(done);
        let pivot = pivot_row.remove(0);
        for row in &mut rows {
            let factor = row.remove(0);
            for (element, above) in row.iter_mut().zip(&pivot_row) {
                let crossed = element.clone() * pivot.clone() - factor.clone() * above.clone();
                *element = crossed.over(last_pivot.clone()).ok_or(INFINITE_RESULT)?;
                checkpoint().await;
            }
        }
        rows.insert(done, pivot_row);
        last_pivot = pivot;
    }
    Ok((sign * last_pivot.clone(), last_pivot, rows))
}

pub async fn determinant(modes: &mut Modes, square: &Array) -> Outcome<Object> {
    number(modes, &eliminate(square, None).await?.0, &[square])
}

/// The x for which `square` times x is `right`.
pub async fn solve(modes: &mut Modes, square: &Array, right: &Array) -> Outcome<Object> {
    let beside = Some(upright(right))
        .filter(|beside| beside.shape.rows == square.shape.rows)
        .ok_or(INVALID_DIMENSION)?;
    let (_, pivot, rows) = eliminate(square, Some(&beside)).await?;
    let mut solution: Vec<Complex> = Vec::new();
    for scaled in rows.into_iter().flatten() {
        solution.push(scaled.over(pivot.clone()).ok_or(INFINITE_RESULT)?.rounded(modes)?);
        checkpoint().await;
    }
    Array::object(right.shape, solution, square.is_complex || right.is_complex)
}

pub async fn inverse(modes: &mut Modes, square: &Array) -> Outcome<Object> {
    solve(modes, square, identity(square.order()?)?.array()?).await
}
