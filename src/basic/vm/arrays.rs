//! Arrays: making them, and finding an element.

use super::execute::whole;
use super::numbers::{Numbers, QUICK_LENGTH};
use crate::basic::compile::{Id, Names, Subscript, Symbols};
use crate::basic::dialect::Dialect;
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::{DUPLICATE, FUNCTION_CALL, error};
use crate::basic::limits::MAX_ARRAY_ELEMENTS;
use crate::basic::number::describe;
use crate::basic::syntax::ast::Type;
use crate::diagnostic::counted;

/// An array used without DIM has subscripts up to 10: in Vintage BASIC one, in GW-BASIC as many as
/// it is given.
const DEFAULT_LENGTH: usize = 11;
/// VARS shows this many elements of an array.
const ELEMENTS_SHOWN: usize = 11;

#[derive(Default)]
pub struct Arrays {
    numbers: Vec<Array<f32>>,
    texts: Vec<Array<Box<[char]>>>,
    doubles: Vec<Array<f64>>,
    rules: Rules,
}

/// What holds for all arrays.
#[derive(Default)]
struct Rules {
    dialect: Dialect,
    /// The lowest subscript. The elements below it are there all the same.
    base: usize,
    /// How many elements they all have.
    elements: usize,
}

#[derive(Default)]
pub struct Array<T> {
    /// Row after row. Empty until the array is made.
    elements: Vec<T>,
    /// How many values each subscript can take.
    lengths: Vec<usize>,
    /// For the dispatch loop: the length if there is just one subscript, else 0.
    list_length: usize,
    /// Likewise: the columns if there are just two subscripts, else 0.
    grid_columns: usize,
    is_dimensioned: bool,
}

impl Arrays {
    pub fn make_room(&mut self, symbols: &Symbols, dialect: Dialect) {
        self.rules.dialect = dialect;
        self.doubles.resize_with(symbols.arrays.doubles.len(), Array::default);
        self.numbers.resize_with(symbols.arrays.numbers.len(), Array::default);
        self.texts.resize_with(symbols.arrays.texts.len(), Array::default);
    }

    /// An element of an array of numbers with one subscript, if all is in order.
    #[inline]
    pub fn in_list(&mut self, array: Id, i: Subscript, n: &Numbers) -> Option<&mut f32> {
        let array = self.numbers.get_mut(usize::from(array))?;
        array.elements.get_mut(n.position(i).filter(|&i| i < array.list_length)?)
    }

    /// An element of an array of numbers with two subscripts, if all is in order.
    #[inline]
    pub fn in_grid(
        &mut self,
        array: Id,
        i: Subscript,
        j: Subscript,
        n: &Numbers,
    ) -> Option<&mut f32> {
        self.grid(array)?.cell(n.position(i)?, n.position(j)?)
    }

    /// An array of numbers, for finding several elements by [`Array::cell`].
    #[inline]
    pub fn grid(&mut self, array: Id) -> Option<&mut Array<f32>> {
        self.numbers.get_mut(usize::from(array))
    }

    pub fn number(
        &mut self,
        array: Id,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut f32, Fault> {
        slot(&mut self.numbers, array)?.element(
            symbols.arrays.numbers.name(array),
            subscripts,
            &mut self.rules,
        )
    }

    pub fn text(
        &mut self,
        array: Id,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut Box<[char]>, Fault> {
        slot(&mut self.texts, array)?.element(
            symbols.arrays.texts.name(array),
            subscripts,
            &mut self.rules,
        )
    }

    pub fn double(
        &mut self,
        array: Id,
        subscripts: &[f32],
        symbols: &Symbols,
    ) -> Result<&mut f64, Fault> {
        slot(&mut self.doubles, array)?.element(
            symbols.arrays.doubles.name(array),
            subscripts,
            &mut self.rules,
        )
    }

    pub fn dimension(
        &mut self,
        kind: Type,
        array: Id,
        bounds: &[f32],
        symbols: &Symbols,
    ) -> Result<(), Fault> {
        let (name, rules) = (symbols.arrays.of(kind).name(array), &mut self.rules);
        match kind {
            Type::Number | Type::Integer => {
                slot(&mut self.numbers, array)?.dimension(name, bounds, rules)
            }
            Type::Double | Type::SingleOrDouble => {
                slot(&mut self.doubles, array)?.dimension(name, bounds, rules)
            }
            Type::Text => slot(&mut self.texts, array)?.dimension(name, bounds, rules),
        }
    }

    /// Forgets an array, and returns how many characters it held.
    pub fn erase(&mut self, kind: Type, array: Id, symbols: &Symbols) -> Result<usize, Fault> {
        let (elements, characters) = match kind {
            Type::Number | Type::Integer => {
                (std::mem::take(slot(&mut self.numbers, array)?).elements.len(), 0)
            }
            Type::Double | Type::SingleOrDouble => {
                (std::mem::take(slot(&mut self.doubles, array)?).elements.len(), 0)
            }
            Type::Text => {
                let texts = std::mem::take(slot(&mut self.texts, array)?).elements;
                (texts.len(), texts.iter().map(|text| text.len()).sum())
            }
        };
        self.rules.elements -= elements;
        let absent = || {
            error(
                FUNCTION_CALL,
                format!("there is no array {}", symbols.arrays.of(kind).name(array)),
            )
        };
        (elements > 0).then_some(characters).ok_or_else(absent)
    }

    /// How many elements all arrays have.
    pub fn elements(&self) -> usize {
        self.rules.elements
    }

    /// An element, if there is one. Unlike a program's look at it, this makes no array.
    pub fn peek_number(&self, kind: Type, array: Id, subscripts: &[usize]) -> Option<f64> {
        if kind.is_wide() {
            self.doubles.get(usize::from(array))?.peek(subscripts).copied()
        } else {
            self.numbers.get(usize::from(array))?.peek(subscripts).map(|&x| x.into())
        }
    }

    pub fn peek_text(&self, array: Id, subscripts: &[usize]) -> Option<&[char]> {
        self.texts.get(usize::from(array))?.peek(subscripts).map(Box::as_ref)
    }

    pub fn set_base(&mut self, base: u8) -> Result<(), Fault> {
        if self.rules.elements > 0 && self.rules.base != usize::from(base) {
            return Err(error(DUPLICATE, "OPTION BASE must come before any array is made"));
        }
        self.rules.base = base.into();
        Ok(())
    }

    /// Each array's name and bounds, with its first elements.
    pub fn describe(
        &self,
        symbols: &Symbols,
        number: &dyn Fn(f64, Type) -> String,
        text: &dyn Fn(&[char]) -> String,
    ) -> Vec<(String, String)> {
        let mut all =
            summaries(&self.numbers, &symbols.arrays.numbers, |&x| number(x.into(), Type::Number));
        all.extend(summaries(&self.doubles, &symbols.arrays.doubles, |&x| number(x, Type::Double)));
        all.extend(summaries(&self.texts, &symbols.arrays.texts, |it| text(it)));
        all
    }
}

fn slot<T>(arrays: &mut [Array<T>], array: Id) -> Result<&mut Array<T>, Fault> {
    arrays
        .get_mut(usize::from(array))
        .ok_or_else(|| Message::OutOfMemory.because("there is no room for this array"))
}

fn summaries<T>(
    arrays: &[Array<T>],
    names: &Names,
    show: impl Fn(&T) -> String,
) -> Vec<(String, String)> {
    let made = arrays.iter().zip(names.iter()).filter(|(array, _)| !array.elements.is_empty());
    made.map(|(array, (_, name))| {
        let mut shown: Vec<String> =
            array.elements.iter().take(ELEMENTS_SHOWN).map(&show).collect();
        shown.extend((array.elements.len() > ELEMENTS_SHOWN).then(|| "...".to_owned()));
        (array.declaration(name), shown.join(", "))
    })
    .collect()
}

impl<T> Array<T> {
    /// The element at two positions, if the array has two subscripts and both are in range.
    #[inline]
    pub fn cell(&mut self, row: usize, column: usize) -> Option<&mut T> {
        if column >= self.grid_columns {
            return None;
        }
        // A row that is out of range lies outside the elements, so it needs no check of its own.
        let index = (row as u64).wrapping_mul(self.grid_columns as u64).wrapping_add(column as u64);
        self.elements.get_mut(usize::try_from(index).ok()?)
    }

    fn peek(&self, subscripts: &[usize]) -> Option<&T> {
        let mut axes = subscripts.iter().zip(&self.lengths);
        let index =
            axes.try_fold(0, |index, (&at, &length)| (at < length).then(|| index * length + at))?;
        if subscripts.len() == self.lengths.len() { self.elements.get(index) } else { None }
    }

    /// `A(8,8)`.
    fn declaration(&self, name: &str) -> String {
        let bounds: Vec<String> =
            self.lengths.iter().map(|length| (length - 1).to_string()).collect();
        format!("{name}({})", bounds.join(","))
    }

    /// What a message says of the array's shape.
    fn shape(&self, name: &str) -> String {
        let how = if self.is_dimensioned { "the array is" } else { "with no DIM the array is" };
        format!("{how} {}", self.declaration(name))
    }
}

impl<T: Clone + Default> Array<T> {
    fn make(&mut self, lengths: Vec<usize>, rules: &mut Rules) -> Result<(), Fault> {
        let size = lengths.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        // Vintage BASIC's arrays without DIM are too small to count.
        let is_counted = self.is_dimensioned || rules.dialect == Dialect::Gw;
        let Some(size) =
            size.filter(|&size| !is_counted || size <= MAX_ARRAY_ELEMENTS - rules.elements)
        else {
            self.is_dimensioned = false;
            let cause =
                format!("all arrays together can have {MAX_ARRAY_ELEMENTS} elements at most");
            return Err(Message::OutOfMemory.because(cause));
        };
        rules.elements += if is_counted { size } else { 0 };
        (self.list_length, self.grid_columns) = match *lengths.as_slice() {
            // The dispatch loop knows nothing of OPTION BASE.
            _ if rules.base > 0 => (0, 0),
            [length] => (length.min(QUICK_LENGTH), 0),
            [_, columns] if size <= QUICK_LENGTH => (0, columns),
            _ => (0, 0),
        };
        self.elements = vec![T::default(); size];
        self.lengths = lengths;
        Ok(())
    }

    fn dimension(&mut self, name: &str, bounds: &[f32], rules: &mut Rules) -> Result<(), Fault> {
        let lengths: Vec<usize> = bounds
            .iter()
            .map(|&x| Ok(position(x)?.saturating_add(1)))
            .collect::<Result<_, Fault>>()?;
        if !self.elements.is_empty() {
            let how = if self.is_dimensioned {
                "has had its DIM already"
            } else {
                "was used before its DIM"
            };
            return Err(Message::Redimensioned.because(format!("{name} {how}")));
        }
        self.is_dimensioned = true;
        self.make(lengths, rules)
    }

    fn element(
        &mut self,
        name: &str,
        subscripts: &[f32],
        rules: &mut Rules,
    ) -> Result<&mut T, Fault> {
        subscripts.iter().try_for_each(|&x| position(x).map(drop))?;
        if self.elements.is_empty() {
            self.make(
                vec![
                    DEFAULT_LENGTH;
                    if rules.dialect == Dialect::Gw { subscripts.len() } else { 1 }
                ],
                rules,
            )?;
        }
        if subscripts.len() != self.lengths.len() {
            let cause = format!(
                "{name} is given {}, but {}",
                counted(subscripts.len(), "subscript"),
                self.shape(name)
            );
            return Err(Message::SubscriptCount.because(cause));
        }
        let mut axes = subscripts.iter().zip(&self.lengths);
        let index = axes.try_fold(0, |index, (&x, &length)| {
            Some(index * length + whole(x).filter(|at| (rules.base..length).contains(at))?)
        });
        let Some(index) = index else {
            let wanted: Vec<String> =
                subscripts.iter().map(|&subscript| describe(subscript)).collect();
            return Err(Message::OutOfBounds.because(format!(
                "{name}({}) is wanted, but {}",
                wanted.join(","),
                self.shape(name)
            )));
        };
        self.elements.get_mut(index).ok_or_else(|| Message::OutOfBounds.because(name))
    }
}

fn position(x: f32) -> Result<usize, Fault> {
    whole(x).ok_or_else(|| {
        Message::NegativeSubscript
            .because(format!("a subscript is {}, but they start at 0", describe(x)))
    })
}
