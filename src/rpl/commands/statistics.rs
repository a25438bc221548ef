//! Statistics on the rows of the matrix in ΣDAT, and random numbers.

use std::rc::Rc;

use super::Work::{Command0, Command1};
use super::{Command, command};
use crate::decimal::{Wide, effort};
use crate::rpl::error::{
    BAD_TYPE, INFINITE_RESULT, INVALID_DATA, NO_DATA, Outcome, TOO_LITTLE_DATA,
};
use crate::rpl::object::{Array, Object, Real, Shape};
use crate::rpl::random::Generator;
use crate::rpl::vm::{Request, Vm};

const DATA: &str = "ΣDAT";

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("RAND", "→ x ¦ A random number between 0 and 1. ¦ RAND", Command0(random)),
    command("RDZ", "x → ¦ Seeds RAND. 0 takes the clock, or --seed. ¦ 42 RDZ RAND", Command1(reseed)),
    command("Σ+", "x → ¦ Adds a number or a vector to ΣDAT. ¦ 2 Σ+ 4 Σ+ MEAN", Command1(add)),
    command("Σ-", "→ x ¦ Takes the last one back. ¦ 2 Σ+ 4 Σ+ Σ-", Command0(remove)),
    command("CLΣ", "→ ¦ Removes ΣDAT. ¦ CLΣ", Command0(|vm| vm.memory.purge(DATA, false))),
    command("STOΣ", "matrix → ¦ Stores ΣDAT. ¦ [[ 1 ][ 2 ]] STOΣ", Command1(|vm, a| vm.memory.store(&DATA.into(), a.clone()))),
    command("RCLΣ", "→ matrix ¦ Recalls it. ¦ 2 Σ+ RCLΣ", Command0(|vm| vm.push(vm.global(DATA).cloned().ok_or(NO_DATA)?))),
    command("NΣ", "→ n ¦ Counts its rows. ¦ 2 Σ+ NΣ", Command0(|vm| vm.push(Object::count(data(vm)?.rows().count())))),
    command("TOT", "→ x ¦ The sum of each column. ¦ 2 Σ+ 4 Σ+ TOT", Command0(|vm| each_column(vm, |x| Ok(sum(x.iter().cloned()))))),
    command("MEAN", "→ x ¦ The mean of each. ¦ 2 Σ+ 4 Σ+ MEAN", Command0(|vm| each_column(vm, mean))),
    command("VAR", "→ x ¦ The sample variance. ¦ 2 Σ+ 4 Σ+ VAR", Command0(|vm| each_column(vm, |x| covariance(x, x, 1)))),
    command("PVAR", "→ x ¦ The population's. ¦ 2 Σ+ 4 Σ+ PVAR", Command0(|vm| each_column(vm, |x| covariance(x, x, 0)))),
    command("SDEV", "→ x ¦ The sample standard deviation. ¦ 2 Σ+ 4 Σ+ SDEV", Command0(|vm| each_column(vm, |x| deviation(x, 1)))),
    command("PSDEV", "→ x ¦ The population's. ¦ 2 Σ+ 4 Σ+ PSDEV", Command0(|vm| each_column(vm, |x| deviation(x, 0)))),
    command("MAXΣ", "→ x ¦ The largest of each column. ¦ 2 Σ+ 4 Σ+ MAXΣ", Command0(|vm| each_column(vm, |x| extreme(x, Wide::gt)))),
    command("MINΣ", "→ x ¦ The smallest. ¦ 2 Σ+ 4 Σ+ MINΣ", Command0(|vm| each_column(vm, |x| extreme(x, Wide::lt)))),
    command("ΣX", "→ x ¦ The sum of column 1. ¦ [[ 1 3 ][ 2 5 ]] STOΣ ΣX", Command0(|vm| moment(vm, &[0]))),
    command("ΣY", "→ y ¦ The sum of column 2. ¦ [[ 1 3 ][ 2 5 ]] STOΣ ΣY", Command0(|vm| moment(vm, &[1]))),
    command("ΣX^2", "→ x ¦ The sum of squares in column 1. ¦ [[ 1 3 ][ 2 5 ]] STOΣ ΣX^2", Command0(|vm| moment(vm, &[0, 0]))),
    command("ΣY^2", "→ y ¦ That in column 2. ¦ [[ 1 3 ][ 2 5 ]] STOΣ ΣY^2", Command0(|vm| moment(vm, &[1, 1]))),
    command("ΣX*Y", "→ x ¦ The sum of their products. ¦ [[ 1 3 ][ 2 5 ]] STOΣ ΣX*Y", Command0(|vm| moment(vm, &[0, 1]))),
    command("COV", "→ x ¦ Their sample covariance. ¦ [[ 1 3 ][ 2 5 ]] STOΣ COV", Command0(|vm| of_pairs(vm, |x, y| covariance(x, y, 1)))),
    command("PCOV", "→ x ¦ The population's. ¦ [[ 1 3 ][ 2 5 ]] STOΣ PCOV", Command0(|vm| of_pairs(vm, |x, y| covariance(x, y, 0)))),
    command("CORR", "→ x ¦ Their correlation. ¦ [[ 1 3 ][ 2 5 ]] STOΣ CORR", Command0(|vm| of_pairs(vm, |x, y| ratio(covariance(x, y, 1)?, deviation(x, 1)? * deviation(y, 1)?)))),
    command("LR", "→ intercept slope ¦ The line that fits them best. ¦ [[ 1 3 ][ 2 5 ]] STOΣ LR", Command0(regression)),
    command("PREDY", "x → y ¦ A point on that line. ¦ [[ 1 3 ][ 2 5 ]] STOΣ 10 PREDY", Command1(predict)),
    command("PREDV", "x → y ¦ The HP-28's name for PREDY. ¦ [[ 1 3 ][ 2 5 ]] STOΣ 10 PREDV", Command1(predict)),
    command("PREDX", "y → x ¦ The x for a y on it. ¦ [[ 1 3 ][ 2 5 ]] STOΣ 11 PREDX", Command1(|vm, at| of_pairs(vm, |x, y| line(x, y).and_then(|(intercept, slope)| ratio(Wide::from(at.real()?) - intercept, slope))))),
];

fn random(vm: &mut Vm) -> Outcome {
    let x = vm.generator.draw();
    vm.push(x)
}

fn reseed(vm: &mut Vm, x: &Object) -> Outcome {
    let x = x.real()?;
    if x.is_zero() {
        vm.ask(Request::Seed)
    } else {
        vm.with(|vm| vm.generator = Generator::seeded(x))
    }
}

fn data(vm: &Vm) -> Outcome<Rc<Array>> {
    match vm.global(DATA).ok_or(NO_DATA)?.untagged() {
        Object::Array(array) if array.shape.rows.is_some() && !array.is_complex => {
            Ok(Rc::clone(array))
        }
        _ => Err(INVALID_DATA),
    }
}

fn keep(vm: &mut Vm, columns: usize, numbers: &[Object]) -> Outcome {
    effort::spend(numbers.len());
    if numbers.is_empty() {
        return vm.memory.purge(DATA, false);
    }
    vm.memory
        .store(&DATA.into(), Array::of(Shape::matrix(numbers.len() / columns, columns), numbers)?)
}

/// A row may come as a vector, or as so many numbers.
fn add(vm: &mut Vm, last: &Object) -> Outcome {
    let old = if vm.global(DATA).is_some() { Some(data(vm)?) } else { None };
    let given = last.array().map_or(None, |array| Some(array.shape.columns));
    let columns = old.as_ref().map(|old| old.shape.columns).or(given).unwrap_or(1);
    let below = if given.is_some() { 0 } else { columns - 1 };
    let mut new = vm.top(below)?.to_vec();
    new.extend(last.array().map_or_else(|_| vec![last.clone()], Array::numbers));
    if new.iter().any(|number| number.real().is_err()) {
        return Err(BAD_TYPE);
    }
    if given.is_some_and(|given| given != columns) {
        return Err(INVALID_DATA);
    }
    drop(old);
    if new.len() == columns
        && let Some(data) = vm.variable_mut(&Object::Global(DATA.into()), last)
    {
        data.add_row(&new.iter().map(Object::scalar).collect::<Outcome<Vec<_>>>()?)?;
    } else {
        let old = data(vm).map(|old| old.numbers()).unwrap_or_default();
        keep(vm, columns, &[old, new].concat())?;
    }
    vm.with(|vm| vm.stack.truncate(vm.stack.len() - below))
}

fn push_row(vm: &mut Vm, row: &[Object]) -> Outcome {
    if row.len() == 1 {
        vm.push_all(row)
    } else {
        vm.push(Array::of(Shape::vector(row.len()), row)?)
    }
}

fn remove(vm: &mut Vm) -> Outcome {
    let data = data(vm)?;
    let mut numbers = data.numbers();
    let row = numbers.split_off(numbers.len() - data.shape.columns);
    keep(vm, row.len(), &numbers).and_then(|()| push_row(vm, &row))
}

fn column(data: &Array, index: usize) -> Outcome<Vec<Wide>> {
    if index < data.shape.columns {
        Ok(data.column(index).map(|z| z.re.into()).collect())
    } else {
        Err(INVALID_DATA)
    }
}

fn rounded(value: &Wide) -> Object {
    Object::Real(Real::clamped(value.round()))
}

fn each_column(vm: &mut Vm, measure: fn(&[Wide]) -> Outcome<Wide>) -> Outcome {
    let data = data(vm)?;
    let row = (0..data.shape.columns)
        .map(|index| Ok(rounded(&measure(&column(&data, index)?)?)))
        .collect::<Outcome<Vec<_>>>()?;
    push_row(vm, &row)
}

fn of_pairs(vm: &mut Vm, measure: impl FnOnce(&[Wide], &[Wide]) -> Outcome<Wide>) -> Outcome {
    let data = data(vm)?;
    vm.push(rounded(&measure(&column(&data, 0)?, &column(&data, 1)?)?))
}

/// The sum over the rows of the product of some columns.
fn moment(vm: &mut Vm, factors: &[usize]) -> Outcome {
    let data = data(vm)?;
    let product = |row: &[crate::rpl::object::Complex]| {
        factors.iter().try_fold(Wide::from(1), |all, &index| Some(all * row.get(index)?.re.into()))
    };
    vm.push(rounded(&sum(data
        .rows()
        .map(product)
        .collect::<Option<Vec<_>>>()
        .ok_or(INVALID_DATA)?
        .into_iter())))
}

fn sum(values: impl Iterator<Item = Wide>) -> Wide {
    values.fold(0.into(), |sum, value| sum + value)
}

fn ratio(a: Wide, b: Wide) -> Outcome<Wide> {
    a.checked_div(&b).ok_or(INFINITE_RESULT)
}

fn mean(x: &[Wide]) -> Outcome<Wide> {
    ratio(sum(x.iter().cloned()), (x.len() as i64).into())
}

/// A sample has one degree of freedom less than a population.
fn covariance(x: &[Wide], y: &[Wide], lost: i64) -> Outcome<Wide> {
    let count = x.len() as i64;
    let products = sum(x.iter().zip(y).map(|(x, y)| x.clone() * y.clone()));
    let spread = products * count.into() - sum(x.iter().cloned()) * sum(y.iter().cloned());
    spread.checked_div(&(count * (count - lost)).into()).ok_or(TOO_LITTLE_DATA)
}

fn deviation(x: &[Wide], lost: i64) -> Outcome<Wide> {
    covariance(x, x, lost)?.abs().sqrt().ok_or(INVALID_DATA)
}

fn extreme(x: &[Wide], beats: fn(&Wide, &Wide) -> bool) -> Outcome<Wide> {
    x.iter()
        .reduce(|best, value| if beats(value, best) { value } else { best })
        .cloned()
        .ok_or(NO_DATA)
}

/// The intercept and the slope.
fn line(x: &[Wide], y: &[Wide]) -> Outcome<(Wide, Wide)> {
    let slope = ratio(covariance(x, y, 1)?, covariance(x, x, 1)?)?;
    let intercept = ratio(
        mean(y)? * covariance(x, x, 1)? - mean(x)? * covariance(x, y, 1)?,
        covariance(x, x, 1)?,
    )?;
    Ok((intercept, slope))
}

fn regression(vm: &mut Vm) -> Outcome {
    let data = data(vm)?;
    let (intercept, slope) = line(&column(&data, 0)?, &column(&data, 1)?)?;
    vm.push_all(&[
        Object::tagged("Intercept".into(), rounded(&intercept))?,
        Object::tagged("Slope".into(), rounded(&slope))?,
    ])
}

fn predict(vm: &mut Vm, at: &Object) -> Outcome {
    let at = Wide::from(at.real()?);
    of_pairs(vm, |x, y| line(x, y).map(|(intercept, slope)| intercept + slope * at))
}
