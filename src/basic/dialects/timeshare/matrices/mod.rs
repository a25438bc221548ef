//! MAT: the statements that take whole arrays. They leave row 0 and column 0 alone.

mod algebra;

use algebra::Matrix;

use super::messages::{MATRIX_DIMENSION, SINGULAR_MATRIX, error};
use super::native;
use super::terminal::Terminal;
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::Type;
use crate::basic::system::Printed;
use crate::basic::vm::{ArrayRef, Call, VariableRef};
use crate::basic::words::{NativeResult, On, Pure, Value, Word, form, mismatch};

/// The most elements of an array that MAT takes. A statement cannot be interrupted, and this keeps
/// the longest one short.
const MAX_MATRIX_ELEMENTS: usize = 100_000;
/// Reading or setting an element takes as long as this many jumps.
const ELEMENT_COST: i64 = 8;

pub static READ: Word = form("MAT READ array", "m|nn").native(native(&Pure(read)));
pub static INPUT: Word = form("MAT INPUT array", "m|nn").native(native(&On(input)));
pub static PRINT: Word = form("MAT PRINT array", "m|nn")
    .native(native(&On(|terminal, call| print(Spacing::Unmarked, terminal, call))));
pub static PRINT_IN_ZONES: Word = form("MAT PRINT array,", "m|nn")
    .native(native(&On(|terminal, call| print(Spacing::Zones, terminal, call))));
pub static PRINT_PACKED: Word = form("MAT PRINT array;", "m|nn")
    .native(native(&On(|terminal, call| print(Spacing::Packed, terminal, call))));
pub static ZEROS: Word =
    form("MAT a=ZER", "m|nn").native(native(&Pure(|call| fill(|_| 0.0.into(), call))));
pub static ONES: Word =
    form("MAT a=CON", "m|nn").native(native(&Pure(|call| fill(|_| 1.0.into(), call))));
pub static IDENTITY: Word = form("MAT a=IDN", "m|nn")
    .native(native(&Pure(|call| fill(|[row, column]| usize::from(row == column).into(), call))));
pub static EMPTY_STRINGS: Word =
    form("MAT a$=NUL$", "m|nn").native(native(&Pure(|call| fill(|_| String::new().into(), call))));
pub static COPY: Word = form("MAT a=b", "mm").native(native(&Pure(copy)));
pub static TRANSPOSE: Word = form("MAT a=TRN(b)", "mm")
    .native(native(&Pure(|call| store(&load(1, call)?.transposed(), call))));
pub static INVERSE: Word = form("MAT a=INV(b)", "mm").native(native(&On(invert)));
pub static SUM: Word = form("MAT a=b+c", "mmm").native(native(&Pure(|call| add(1.0, call))));
pub static DIFFERENCE: Word =
    form("MAT a=b-c", "mmm").native(native(&Pure(|call| add(-1.0, call))));
pub static PRODUCT: Word = form("MAT a=b*c", "mmm").native(native(&Pure(multiply)));
pub static MULTIPLE: Word = form("MAT a=(x)*b", "mnm")
    .native(native(&Pure(|call| store(&load(2, call)?.times(call.number(1)?), call))));

/// What MAT statements leave behind.
#[derive(Default)]
pub struct MatrixState {
    /// For DET.
    pub determinant: f64,
    /// For NUM: how many items the last MAT INPUT took.
    pub items_taken: usize,
    /// How many the one that is waiting for a line has taken so far.
    items_so_far: usize,
}

impl MatrixState {
    pub fn forget_input(&mut self) {
        self.items_so_far = 0;
    }
}

/// The size of an array, without row 0 and column 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    /// `None` for a list, which has one subscript.
    pub columns: Option<usize>,
}

impl Shape {
    /// The shape that has these highest subscripts.
    fn new(bounds: &[usize]) -> Result<Self, Fault> {
        let shape = match *bounds {
            [rows] => Self { rows, columns: None },
            [rows, columns] => Self { rows, columns: Some(columns) },
            _ => return Err(error(MATRIX_DIMENSION, "MAT takes one or two subscripts")),
        };
        if shape.rows.max(1).saturating_mul(shape.width().max(1)) > MAX_MATRIX_ELEMENTS {
            let cause = format!(
                "MAT takes an array of {MAX_MATRIX_ELEMENTS} elements at most, and this is {}",
                shape.describe()
            );
            return Err(Message::OutOfMemory.because(cause));
        }
        Ok(shape)
    }

    /// A list stands as one column.
    pub fn width(self) -> usize {
        self.columns.unwrap_or(1)
    }

    fn describe(self) -> String {
        format!("{} by {}", self.rows, self.width())
    }

    /// The row and the column of each element, row by row.
    fn places(self) -> impl Iterator<Item = [usize; 2]> {
        (1..=self.rows).flat_map(move |row| (1..=self.width()).map(move |column| [row, column]))
    }

    fn subscripts(self, [row, column]: [usize; 2]) -> Vec<f32> {
        if self.columns.is_some() { vec![row as f32, column as f32] } else { vec![row as f32] }
    }

    /// The elements of an array of this shape. They are counted against the slice.
    fn elements(self, array: ArrayRef, call: &mut Call<'_>) -> Vec<VariableRef> {
        call.meter().spend((self.rows * self.width()) as i64 * ELEMENT_COST);
        self.places().map(|place| array.element(self.subscripts(place))).collect()
    }
}

/// What follows an array in MAT PRINT.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Unmarked,
    Zones,
    Packed,
}

/// An array to be printed.
pub struct Printout<'a> {
    pub shape: Shape,
    pub spacing: Spacing,
    /// Row after row.
    pub elements: Vec<Printed<'a>>,
}

fn shape_of(array: ArrayRef, call: &mut Call<'_>) -> Result<Shape, Fault> {
    call.make(array)?;
    let bounds: Vec<usize> = call.bounds(array).iter().map(|range| range.end - 1).collect();
    Shape::new(&bounds)
}

/// The size that is written after the array of operand 0, or else the shape that it has.
fn written_shape(call: &mut Call<'_>) -> Result<Shape, Fault> {
    let mut bounds: Vec<usize> = Vec::new();
    for position in 1..call.operand_count() {
        let bound = call.number(position)?;
        if bound < 0.0 {
            return Err(Message::OutOfBounds.because("the size of an array cannot be negative"));
        }
        bounds.push(bound as usize);
    }
    if bounds.is_empty() { shape_of(call.array(0)?, call) } else { Shape::new(&bounds) }
}

/// Gives the array of operand 0 a shape, and returns its elements.
fn reshaped(shape: Shape, call: &mut Call<'_>) -> Result<Vec<VariableRef>, Fault> {
    let array = call.array(0)?;
    call.reshape(array, &shape.subscripts([shape.rows, shape.width()]))?;
    Ok(shape.elements(array, call))
}

fn values_of(array: ArrayRef, shape: Shape, call: &mut Call<'_>) -> Result<Vec<Value>, Fault> {
    shape.elements(array, call).iter().map(|element| call.get(element)).collect()
}

fn set_all(shape: Shape, values: impl Iterator<Item = Value>, call: &mut Call<'_>) -> NativeResult {
    for (element, value) in reshaped(shape, call)?.iter().zip(values) {
        call.set(element, value)?;
    }
    Ok(Value::Nothing)
}

fn fill(value_at: fn([usize; 2]) -> Value, call: &mut Call<'_>) -> NativeResult {
    let shape = written_shape(call)?;
    set_all(shape, shape.places().map(value_at), call)
}

fn copy(call: &mut Call<'_>) -> NativeResult {
    let source = call.array(1)?;
    let shape = shape_of(source, call)?;
    set_all(shape, values_of(source, shape, call)?.into_iter(), call)
}

fn read(call: &mut Call<'_>) -> NativeResult {
    for element in reshaped(written_shape(call)?, call)? {
        let value = call.read_data(element.kind())?;
        call.set(&element, value)?;
    }
    Ok(Value::Nothing)
}

/// This is called again after each line that it waits for.
fn input(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let elements = reshaped(written_shape(call)?, call)?;
    while let Some(element) = elements.get(terminal.matrices.items_so_far) {
        let is_first = terminal.matrices.items_so_far == 0;
        if !is_first && !terminal.keyboard.has_items() && !terminal.service.fills_whole_matrix {
            break;
        }
        let value = terminal.take_item(element.kind(), is_first, &mut call.io())?;
        call.set(element, value)?;
        terminal.matrices.items_so_far += 1;
    }
    terminal.matrices.items_taken = std::mem::take(&mut terminal.matrices.items_so_far);
    terminal.keyboard.forget();
    Ok(Value::Nothing)
}

/// A size after the array prints only so much of it.
fn print(spacing: Spacing, terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let shape = written_shape(call)?;
    let values = values_of(call.array(0)?, shape, call)?;
    let texts: Vec<String> = values.iter().map(text_in).collect();
    let mut elements: Vec<Printed<'_>> = Vec::with_capacity(values.len());
    for (value, text) in values.iter().zip(&texts) {
        elements.push(match *value {
            Value::Number(x, kind) => Printed::Number(x, kind),
            Value::Text(_) | Value::Nothing => Printed::Text(text),
        });
    }
    (terminal.service.print_matrix)(&mut terminal.paper, &Printout { shape, spacing, elements });
    terminal.send(&mut call.io());
    Ok(Value::Nothing)
}

fn text_in(value: &Value) -> String {
    if let Value::Text(text) = value { text.iter().collect() } else { String::new() }
}

/// The numbers in the array that an operand names.
fn load(position: usize, call: &mut Call<'_>) -> Result<Matrix, Fault> {
    let array = call.array(position)?;
    let shape = shape_of(array, call)?;
    let mut numbers: Vec<f64> = Vec::new();
    for value in values_of(array, shape, call)? {
        let Value::Number(x, _) = value else { return Err(mismatch(Type::Number)) };
        numbers.push(x.nearest);
    }
    Ok(Matrix { shape, numbers })
}

fn store(matrix: &Matrix, call: &mut Call<'_>) -> NativeResult {
    set_all(matrix.shape, matrix.numbers.iter().map(|&x| x.into()), call)
}

/// Adds a multiple of the second matrix to the first.
fn add(factor: f64, call: &mut Call<'_>) -> NativeResult {
    let first = load(1, call)?;
    let second = load(2, call)?;
    if first.shape != second.shape {
        return Err(misfit(first.shape, second.shape, "must be the same size").into());
    }
    store(&first.plus(&second.times(factor)), call)
}

fn multiply(call: &mut Call<'_>) -> NativeResult {
    let mut first = load(1, call)?;
    let second = load(2, call)?;
    // Before a matrix of several rows, a list stands as a row, and the product is a list too.
    let is_row = first.shape.columns.is_none() && second.shape.rows > 1;
    if is_row {
        first = first.transposed();
    }
    if first.shape.width() != second.shape.rows {
        let rule = "must have as many columns in the first as rows in the second";
        return Err(misfit(first.shape, second.shape, rule).into());
    }
    let shape = if is_row {
        Shape::new(&[second.shape.width()])?
    } else {
        Shape::new(&[[first.shape.rows].as_slice(), second.shape.columns.as_slice()].concat())?
    };
    call.meter().spend((first.numbers.len() * second.shape.width()) as i64);
    store(&Matrix { shape, numbers: first.product(&second) }, call)
}

fn misfit(first: Shape, second: Shape, rule: &str) -> Fault {
    let sizes = format!("{} and {}", first.describe(), second.describe());
    error(MATRIX_DIMENSION, format!("the arrays {rule}, but are {sizes}"))
}

fn invert(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let matrix = load(1, call)?;
    if matrix.shape.columns != Some(matrix.shape.rows) {
        let cause = format!("INV needs a square matrix, and this is {}", matrix.shape.describe());
        return Err(error(MATRIX_DIMENSION, cause).into());
    }
    call.meter().spend((matrix.numbers.len() * matrix.shape.rows) as i64);
    let Some((inverse, determinant)) = matrix.inverse() else {
        terminal.matrices.determinant = 0.0;
        return Err(error(SINGULAR_MATRIX, "this matrix has no inverse").into());
    };
    terminal.matrices.determinant = determinant;
    store(&inverse, call)
}
