//! Statistics on the rows of the matrix in ΣDAT, and random numbers.

use std::rc::Rc;

use self::Extent::{Population, Sample};
use super::Handler::{Command0, Command1};
use super::{Command, command};
use crate::decimal::{Wide, effort};
use crate::rpl::error::{
    BAD_TYPE, INFINITE_RESULT, INVALID_DATA, NO_DATA, Outcome, TOO_LITTLE_DATA,
};
use crate::rpl::object::{Array, Complex, Object, Real, Shape};
use crate::rpl::random::Generator;
use crate::rpl::vm::{Request, Vm};

/// The variable that holds the data.
const DATA: &str = "ΣDAT";

/// Whether the data are a sample of a population, or all of it.
#[derive(Clone, Copy)]
enum Extent {
    Sample,
    Population,
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("RAND", Command0(random),
        ["→ x", "A random number between 0 and 1.", "RAND"]),
    command("RDZ", Command1(reseed),
        ["x →", "Seeds RAND. 0 takes the clock, or --seed.", "42 RDZ RAND"]),
    command("Σ+", Command1(add_row),
        ["x →", "Adds a number or a vector to ΣDAT.", "2 Σ+ 4 Σ+ MEAN"]),
    command("Σ-", Command0(remove_row),
        ["→ x", "Takes the last one back.", "2 Σ+ 4 Σ+ Σ-"]),
    command("CLΣ", Command0(|vm| vm.memory.purge(DATA)),
        ["→", "Removes ΣDAT.", "CLΣ"]),
    command("STOΣ", Command1(|vm, a| vm.memory.store(&DATA.into(), a.clone())),
        ["matrix →", "Stores ΣDAT.", "[[ 1 ][ 2 ]] STOΣ"]),
    command("RCLΣ", Command0(|vm| vm.push(vm.global(DATA).cloned().ok_or(NO_DATA)?)),
        ["→ matrix", "Recalls it.", "2 Σ+ RCLΣ"]),
    command("NΣ", Command0(|vm| vm.push(Object::count(data(vm)?.rows().count()))),
        ["→ n", "Counts its rows.", "2 Σ+ NΣ"]),
    command("TOT", Command0(|vm| each_column(vm, |x| Ok(sum(x.iter().cloned())))),
        ["→ x", "The sum of each column.", "2 Σ+ 4 Σ+ TOT"]),
    command("MEAN", Command0(|vm| each_column(vm, mean)),
        ["→ x", "The mean of each.", "2 Σ+ 4 Σ+ MEAN"]),
    command("VAR", Command0(|vm| each_column(vm, |x| covariance(x, x, Sample))),
        ["→ x", "The sample variance.", "2 Σ+ 4 Σ+ VAR"]),
    command("PVAR", Command0(|vm| each_column(vm, |x| covariance(x, x, Population))),
        ["→ x", "The population's.", "2 Σ+ 4 Σ+ PVAR"]),
    command("SDEV", Command0(|vm| each_column(vm, |x| deviation(x, Sample))),
        ["→ x", "The sample standard deviation.", "2 Σ+ 4 Σ+ SDEV"]),
    command("PSDEV", Command0(|vm| each_column(vm, |x| deviation(x, Population))),
        ["→ x", "The population's.", "2 Σ+ 4 Σ+ PSDEV"]),
    command("MAXΣ", Command0(|vm| each_column(vm, |x| extreme(x, Wide::gt))),
        ["→ x", "The largest of each column.", "2 Σ+ 4 Σ+ MAXΣ"]),
    command("MINΣ", Command0(|vm| each_column(vm, |x| extreme(x, Wide::lt))),
        ["→ x", "The smallest.", "2 Σ+ 4 Σ+ MINΣ"]),
    command("ΣX", Command0(|vm| moment(vm, &[0])),
        ["→ x", "The sum of column 1.", "[[ 1 3 ][ 2 5 ]] STOΣ ΣX"]),
    command("ΣY", Command0(|vm| moment(vm, &[1])),
        ["→ y", "The sum of column 2.", "[[ 1 3 ][ 2 5 ]] STOΣ ΣY"]),
    command("ΣX^2", Command0(|vm| moment(vm, &[0, 0])),
        ["→ x", "The sum of squares in column 1.", "[[ 1 3 ][ 2 5 ]] STOΣ ΣX^2"]),
    command("ΣY^2", Command0(|vm| moment(vm, &[1, 1])),
        ["→ y", "That in column 2.", "[[ 1 3 ][ 2 5 ]] STOΣ ΣY^2"]),
    command("ΣX*Y", Command0(|vm| moment(vm, &[0, 1])),
        ["→ x", "The sum of their products.", "[[ 1 3 ][ 2 5 ]] STOΣ ΣX*Y"]),
    command("COV", Command0(|vm| of_pairs(vm, |x, y| covariance(x, y, Sample))),
        ["→ x", "Their sample covariance.", "[[ 1 3 ][ 2 5 ]] STOΣ COV"]),
    command("PCOV", Command0(|vm| of_pairs(vm, |x, y| covariance(x, y, Population))),
        ["→ x", "The population's.", "[[ 1 3 ][ 2 5 ]] STOΣ PCOV"]),
    command("CORR", Command0(|vm| of_pairs(vm, correlation)),
        ["→ x", "Their correlation.", "[[ 1 3 ][ 2 5 ]] STOΣ CORR"]),
    command("LR", Command0(regression),
        ["→ intercept slope", "The line that fits them best.", "[[ 1 3 ][ 2 5 ]] STOΣ LR"]),
    command("PREDY", Command1(predict_y),
        ["x → y", "A point on that line.", "[[ 1 3 ][ 2 5 ]] STOΣ 10 PREDY"]),
    command("PREDV", Command1(predict_y),
        ["x → y", "The HP-28's name for PREDY.", "[[ 1 3 ][ 2 5 ]] STOΣ 10 PREDV"]),
    command("PREDX", Command1(predict_x),
        ["y → x", "The x for a y on it.", "[[ 1 3 ][ 2 5 ]] STOΣ 11 PREDX"]),
];

fn random(vm: &mut Vm) -> Outcome {
    let x = vm.generator.draw();
    vm.push(x)
}

fn reseed(vm: &mut Vm, x: &Object) -> Outcome {
    let x = x.real()?;
    if x.is_zero() {
        return vm.request(Request::Seed);
    }
    vm.generator = Generator::seeded(x);
    Ok(())
}

/// The data, which must be a real matrix.
fn data(vm: &Vm) -> Outcome<Rc<Array>> {
    match vm.global(DATA).ok_or(NO_DATA)?.untagged() {
        Object::Array(array) if array.shape.rows.is_some() && !array.is_complex => {
            Ok(Rc::clone(array))
        }
        _ => Err(INVALID_DATA),
    }
}

/// Stores numbers as the data. With no numbers, the variable is removed.
fn store_data(vm: &mut Vm, columns: usize, numbers: &[Object]) -> Outcome {
    effort::spend(numbers.len());
    if numbers.is_empty() {
        return vm.memory.purge(DATA);
    }
    let matrix = Array::of(Shape::matrix(numbers.len() / columns, columns), numbers)?;
    vm.memory.store(&DATA.into(), matrix)
}

/// Σ+. A row may come as a vector, or as one number for each column, the last of them in `last`. A
/// matrix adds all its rows.
fn add_row(vm: &mut Vm, last: &Object) -> Outcome {
    let old_columns = if vm.global(DATA).is_some() { Some(data(vm)?.shape.columns) } else { None };
    let array = last.array().ok();
    let given_columns = array.map(|array| array.shape.columns);
    let columns = old_columns.or(given_columns).unwrap_or(1);
    let extra_levels = if array.is_some() { 0 } else { columns - 1 };

    let mut new = vm.top(extra_levels)?.to_vec();
    match array {
        Some(array) => new.extend(array.numbers()),
        None => new.push(last.clone()),
    }
    if new.iter().any(|number| number.real().is_err()) {
        return Err(BAD_TYPE);
    }
    if given_columns.is_some_and(|given| given != columns) {
        return Err(INVALID_DATA);
    }

    if new.len() == columns
        && let Some(data) = vm.variable_mut(&Object::Global(DATA.into()), last)
    {
        let row: Vec<Complex> = new.iter().map(Object::scalar).collect::<Outcome<_>>()?;
        data.add_row(&row)?;
    } else {
        let mut numbers = match data(vm) {
            Ok(old) => old.numbers(),
            // These are the first rows.
            Err(_) => Vec::new(),
        };
        numbers.extend(new);
        store_data(vm, columns, &numbers)?;
    }
    vm.stack.truncate(vm.stack.len() - extra_levels);
    Ok(())
}

/// Pushes a row as a vector, or as a number if it has only one.
fn push_row(vm: &mut Vm, row: &[Object]) -> Outcome {
    if row.len() == 1 {
        vm.push_all(row)
    } else {
        vm.push(Array::of(Shape::vector(row.len()), row)?)
    }
}

fn remove_row(vm: &mut Vm) -> Outcome {
    let data = data(vm)?;
    let mut numbers = data.numbers();
    let row = numbers.split_off(numbers.len() - data.shape.columns);
    store_data(vm, row.len(), &numbers)?;
    push_row(vm, &row)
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

/// Pushes a row with a statistic of each column.
fn each_column(vm: &mut Vm, statistic: fn(&[Wide]) -> Outcome<Wide>) -> Outcome {
    let data = data(vm)?;
    let mut row: Vec<Object> = Vec::new();
    for index in 0..data.shape.columns {
        row.push(rounded(&statistic(&column(&data, index)?)?));
    }
    push_row(vm, &row)
}

/// Pushes a statistic of the first two columns.
fn of_pairs(vm: &mut Vm, statistic: impl FnOnce(&[Wide], &[Wide]) -> Outcome<Wide>) -> Outcome {
    let data = data(vm)?;
    vm.push(rounded(&statistic(&column(&data, 0)?, &column(&data, 1)?)?))
}

/// Pushes the sum over the rows of the product of some columns.
fn moment(vm: &mut Vm, columns: &[usize]) -> Outcome {
    let data = data(vm)?;
    let mut products: Vec<Wide> = Vec::new();
    for row in data.rows() {
        let mut product = Wide::from(1);
        for &index in columns {
            product = product * row.get(index).ok_or(INVALID_DATA)?.re.into();
        }
        products.push(product);
    }
    vm.push(rounded(&sum(products.into_iter())))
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

fn covariance(x: &[Wide], y: &[Wide], extent: Extent) -> Outcome<Wide> {
    let count = x.len() as i64;
    let degrees_of_freedom = match extent {
        Sample => count - 1,
        Population => count,
    };
    let products = sum(x.iter().zip(y).map(|(x, y)| x.clone() * y.clone()));
    let spread = products * count.into() - sum(x.iter().cloned()) * sum(y.iter().cloned());
    spread.checked_div(&(count * degrees_of_freedom).into()).ok_or(TOO_LITTLE_DATA)
}

fn deviation(x: &[Wide], extent: Extent) -> Outcome<Wide> {
    covariance(x, x, extent)?.abs().sqrt().ok_or(INVALID_DATA)
}

fn correlation(x: &[Wide], y: &[Wide]) -> Outcome<Wide> {
    ratio(covariance(x, y, Sample)?, deviation(x, Sample)? * deviation(y, Sample)?)
}

fn extreme(x: &[Wide], beats: fn(&Wide, &Wide) -> bool) -> Outcome<Wide> {
    x.iter()
        .reduce(|best, value| if beats(value, best) { value } else { best })
        .cloned()
        .ok_or(NO_DATA)
}

/// The straight line that fits some points best.
struct LinearFit {
    intercept: Wide,
    slope: Wide,
}

fn linear_fit(x: &[Wide], y: &[Wide]) -> Outcome<LinearFit> {
    let slope = ratio(covariance(x, y, Sample)?, covariance(x, x, Sample)?)?;
    let intercept = ratio(
        mean(y)? * covariance(x, x, Sample)? - mean(x)? * covariance(x, y, Sample)?,
        covariance(x, x, Sample)?,
    )?;
    Ok(LinearFit { intercept, slope })
}

fn regression(vm: &mut Vm) -> Outcome {
    let data = data(vm)?;
    let fit = linear_fit(&column(&data, 0)?, &column(&data, 1)?)?;
    vm.push_all(&[
        Object::tagged("Intercept".into(), rounded(&fit.intercept))?,
        Object::tagged("Slope".into(), rounded(&fit.slope))?,
    ])
}

fn predict_y(vm: &mut Vm, at: &Object) -> Outcome {
    let at = Wide::from(at.real()?);
    of_pairs(vm, |x, y| {
        let fit = linear_fit(x, y)?;
        Ok(fit.intercept + fit.slope * at)
    })
}

fn predict_x(vm: &mut Vm, at: &Object) -> Outcome {
    of_pairs(vm, |x, y| {
        let fit = linear_fit(x, y)?;
        ratio(Wide::from(at.real()?) - fit.intercept, fit.slope)
    })
}
