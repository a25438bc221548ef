//! One array: making it, and finding an element.

use super::numbers::{Numbers, to_index};
use crate::basic::compile::Subscript;
use crate::basic::compile::quick::{Element1, Element2};
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_ARRAY_ELEMENTS;
use crate::basic::number::describe;
use crate::basic::rules::{UNDECLARED_BOUND, UndeclaredArrays};
use crate::diagnostic::counted;

/// What all arrays have in common.
#[derive(Default)]
pub struct Shared {
    pub undeclared: UndeclaredArrays,
    /// The lowest subscript. The elements below it are there all the same.
    pub base: usize,
    /// Whether an OPTION BASE of this program has set that.
    pub has_option: bool,
    /// How many elements count towards [`MAX_ARRAY_ELEMENTS`].
    pub total_elements: usize,
}

#[derive(Default)]
pub struct Array<T> {
    /// Row after row. Empty until the array is made.
    pub elements: Vec<T>,
    /// How many values each subscript can take.
    pub lengths: Box<[usize]>,
    /// For the dispatch loop: the lowest subscript, and whether there is just one.
    fast_base: usize,
    is_list: bool,
    /// For the dispatch loop: the columns if there are just two subscripts, else 0.
    fast_columns: usize,
    is_dimensioned: bool,
    declared: Option<Box<Declared>>,
}

/// The shape that the text gives an array, where DIM holds without being run.
pub struct Declared {
    pub bounds: Vec<f32>,
    pub has_dim: bool,
}

impl<T> Array<T> {
    pub fn declared(&mut self) -> &mut Option<Box<Declared>> {
        &mut self.declared
    }

    /// The element, if the array has one subscript and that is whole and in range.
    #[inline(always)]
    pub fn item(&mut self, element: &Element1, n: &Numbers) -> Option<&mut T> {
        let index = n.fast_index(element.i);
        if !self.is_list || index < self.fast_base {
            return None;
        }
        self.elements.get_mut(index)
    }

    /// The same for two subscripts.
    #[inline(always)]
    pub fn cell(&mut self, element: &Element2, n: &Numbers) -> Option<&mut T> {
        let row = n.fast_index(element.i);
        let column = n.fast_index(element.j);
        if column >= self.fast_columns || row < self.fast_base || column < self.fast_base {
            return None;
        }
        // A row that is too high lies outside the elements, so it needs no check of its own.
        let index = (row as u64).wrapping_mul(self.fast_columns as u64).wrapping_add(column as u64);
        self.elements.get_mut(usize::try_from(index).ok()?)
    }

    /// The same for any number of subscripts.
    #[inline(never)]
    pub fn any(&mut self, subscripts: &[Subscript], n: &Numbers) -> Option<&mut T> {
        if subscripts.len() != self.lengths.len() {
            return None;
        }
        let mut index = 0;
        for (place, &subscript) in subscripts.iter().enumerate() {
            let length = *self.lengths.get(place)?;
            let subscript = n.fast_index(subscript);
            if !(self.fast_base..length).contains(&subscript) {
                return None;
            }
            index = index * length + subscript;
        }
        self.elements.get_mut(index)
    }

    pub fn peek(&self, subscripts: &[usize]) -> Option<&T> {
        if subscripts.len() != self.lengths.len() {
            return None;
        }
        let mut index = 0;
        for (&subscript, &length) in subscripts.iter().zip(&self.lengths) {
            if subscript >= length {
                return None;
            }
            index = index * length + subscript;
        }
        self.elements.get(index)
    }

    /// Where an element lies in `elements`, if each subscript is in range.
    fn flat_index(&self, subscripts: &[f32], base: usize) -> Option<usize> {
        let mut index = 0;
        for (&subscript, &length) in subscripts.iter().zip(&self.lengths) {
            let subscript = to_index(subscript)?;
            if !(base..length).contains(&subscript) {
                return None;
            }
            index = index * length + subscript;
        }
        Some(index)
    }

    /// The array as DIM would declare it, such as `A(8,8)`.
    pub fn declaration(&self, name: &str) -> String {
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
    fn allocate(&mut self, lengths: Vec<usize>, shared: &mut Shared) -> Result<(), Fault> {
        // An array without DIM is too small to count if it has only one subscript.
        let is_counted = self.is_dimensioned || shared.undeclared == UndeclaredArrays::AsFirstUsed;
        let room = if is_counted { MAX_ARRAY_ELEMENTS - shared.total_elements } else { usize::MAX };
        let size = lengths.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        let Some(size) = size.filter(|&size| size <= room) else {
            self.is_dimensioned = false;
            let cause =
                format!("all arrays together can have {MAX_ARRAY_ELEMENTS} elements at most");
            return Err(Message::OutOfMemory.because(cause));
        };
        if is_counted {
            shared.total_elements += size;
        }
        self.fast_base = shared.base;
        self.is_list = lengths.len() == 1;
        self.fast_columns = if let [_, columns] = *lengths { columns } else { 0 };
        self.elements = vec![T::default(); size];
        self.lengths = lengths.into();
        Ok(())
    }

    /// Leaves the array as if it had never been made, and returns its elements.
    pub fn erase(&mut self) -> Vec<T> {
        std::mem::take(self).elements
    }

    pub fn dimension(
        &mut self,
        name: &str,
        bounds: &[f32],
        shared: &mut Shared,
    ) -> Result<(), Fault> {
        let lengths = lengths_of(bounds)?;
        if !self.elements.is_empty() {
            let how = if self.is_dimensioned {
                "has had its DIM already"
            } else {
                "was used before its DIM"
            };
            return Err(Message::Redimensioned.because(format!("{name} {how}")));
        }
        self.is_dimensioned = true;
        self.allocate(lengths, shared)
    }

    /// Makes the array, unless it has been made. `rank` is how many subscripts it is used with.
    #[inline]
    pub fn make(&mut self, rank: usize, shared: &mut Shared) -> Result<(), Fault> {
        if !self.elements.is_empty() {
            return Ok(());
        }
        let lengths = match (self.declared.as_deref(), shared.undeclared) {
            (Some(Declared { bounds, has_dim }), _) => {
                self.is_dimensioned = *has_dim;
                lengths_of(bounds)
            }
            (None, UndeclaredArrays::OneDimension) => lengths_of(&[UNDECLARED_BOUND]),
            (None, UndeclaredArrays::AsFirstUsed) => lengths_of(&vec![UNDECLARED_BOUND; rank]),
        };
        self.allocate(lengths?, shared)
    }

    /// Returns the elements for which the new shape has no room.
    pub fn reshape(&mut self, bounds: &[f32], shared: &mut Shared) -> Result<Vec<T>, Fault> {
        let mut reshaped = Self { is_dimensioned: true, ..Self::default() };
        reshaped.allocate(lengths_of(bounds)?, shared)?;
        let mut old = std::mem::replace(self, reshaped).elements.into_iter();
        shared.total_elements -= old.len();
        for (element, kept) in self.elements.iter_mut().zip(&mut old) {
            *element = kept;
        }
        Ok(old.collect())
    }

    pub fn element(
        &mut self,
        name: &str,
        subscripts: &[f32],
        shared: &mut Shared,
    ) -> Result<&mut T, Fault> {
        for &subscript in subscripts {
            non_negative(subscript)?;
        }
        self.make(subscripts.len(), shared)?;
        if subscripts.len() != self.lengths.len() {
            let given = counted(subscripts.len(), "subscript");
            let cause = format!("{name} is given {given}, but {}", self.shape(name));
            return Err(Message::SubscriptCount.because(cause));
        }
        let Some(index) = self.flat_index(subscripts, shared.base) else {
            let wanted: Vec<String> =
                subscripts.iter().map(|&subscript| describe(subscript)).collect();
            let cause = format!("{name}({}) is wanted, but {}", wanted.join(","), self.shape(name));
            return Err(Message::OutOfBounds.because(cause));
        };
        self.elements.get_mut(index).ok_or_else(|| Message::OutOfBounds.because(name))
    }
}

/// How many values each subscript can take, given the highest.
fn lengths_of(bounds: &[f32]) -> Result<Vec<usize>, Fault> {
    bounds.iter().map(|&bound| Ok(non_negative(bound)?.saturating_add(1))).collect()
}

/// A subscript or a bound, rounded down.
fn non_negative(x: f32) -> Result<usize, Fault> {
    to_index(x).ok_or_else(|| {
        let cause = format!("a subscript is {}, but they start at 0", describe(x));
        Message::NegativeSubscript.because(cause)
    })
}
