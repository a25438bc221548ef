//! Changes to one item of a list or an array. An object that nothing shares is changed where it is,
//! so that filling a table takes time in proportion to its size. A shared one is copied first.

use std::ops::Deref;
use std::rc::Rc;

use super::{Complex, Footprint, Object, PART_BYTES, Shape, WithFootprint};
use crate::decimal::effort;
use crate::rpl::error::{BAD_TYPE, BAD_VALUE, Outcome};

/// The items of a list, with room to grow at the front as well as at the end.
#[derive(Clone, Debug)]
pub struct Items {
    buffer: Vec<Object>,
    /// How many places at the front of `buffer` are spare.
    start: usize,
}

impl From<Vec<Object>> for Items {
    fn from(buffer: Vec<Object>) -> Self {
        Self { buffer, start: 0 }
    }
}

impl Deref for Items {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        self.buffer.get(self.start..).unwrap_or_default()
    }
}

impl PartialEq for Items {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Items {
    fn prepend(&mut self, items: &[Object]) {
        if self.start < items.len() {
            let room = items.len() + self.len();
            self.buffer.splice(..0, std::iter::repeat_n(Object::count(0), room));
            self.start += room;
        }
        self.start -= items.len();
        for (place, item) in self.buffer.iter_mut().skip(self.start).zip(items) {
            *place = item.clone();
        }
    }
}

/// Where items are added to a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListEnd {
    Front,
    Back,
}

/// Gives an object's content for changing, and copies it first if it is shared. `length` is the
/// number of items in it, by which the effort of a copy is counted.
fn unshared<T: Clone>(shared: &mut Rc<T>, length: usize) -> &mut T {
    if Rc::strong_count(shared) > 1 {
        effort::spend(length / 4);
    }
    Rc::make_mut(shared)
}

/// The footprint that a list would have with `item` in place of the item at `at`.
fn footprint_after_exchange(
    list: &WithFootprint<Items>,
    at: usize,
    item: &Object,
) -> Outcome<Footprint> {
    let old = list.get(at).ok_or(BAD_VALUE)?.footprint();
    let new = item.footprint();
    if new.depth < old.depth {
        // The old item may have been the only one so deep, so all must be looked at.
        let items = list.iter().enumerate();
        let parts = items.map(|(nth, other)| if nth == at { new } else { other.footprint() });
        return Ok(Footprint::of_container(parts));
    }
    Ok(Footprint {
        depth: list.footprint.depth.max(new.depth + 1),
        bytes: (list.footprint.bytes - old.bytes).saturating_add(new.bytes),
    })
}

impl Object {
    /// Replaces an item, counted from 0, and returns the old one. After an error nothing has
    /// changed.
    pub fn exchange_item(&mut self, at: usize, item: &Self) -> Outcome<Self> {
        match self {
            Self::Array(array) => {
                let new: Complex =
                    if array.is_complex { item.scalar()? } else { item.real()?.into() };
                let length = array.elements.len();
                let element = unshared(array, length).elements.get_mut(at).ok_or(BAD_VALUE)?;
                let old = std::mem::replace(element, new);
                Ok(array.number(old))
            }
            Self::List(list) => {
                let footprint = footprint_after_exchange(list, at, item)?.within_limits()?;
                let length = list.len();
                let list = unshared(list, length);
                list.footprint = footprint;
                let Items { buffer, start } = &mut list.content;
                Ok(std::mem::replace(buffer.get_mut(*start + at).ok_or(BAD_VALUE)?, item.clone()))
            }
            _ => Err(BAD_TYPE),
        }
    }

    /// Adds items to a list.
    pub fn add_items(&mut self, items: &[Self], end: ListEnd) -> Outcome {
        let Self::List(list) = self else { return Err(BAD_TYPE) };
        let old_items =
            Footprint { depth: list.footprint.depth - 1, bytes: list.footprint.bytes - PART_BYTES };
        let parts = items.iter().map(Self::footprint).chain([old_items]);
        let footprint = Footprint::of_container(parts).within_limits()?;
        let length = list.len();
        let list = unshared(list, length);
        list.footprint = footprint;
        effort::spend(items.len() / 4);
        match end {
            ListEnd::Front => list.content.prepend(items),
            ListEnd::Back => list.content.buffer.extend_from_slice(items),
        }
        Ok(())
    }

    /// Adds a row to a matrix.
    pub fn add_row(&mut self, row: &[Complex]) -> Outcome {
        let Self::Array(array) = self else { return Err(BAD_TYPE) };
        let shape = Shape::matrix(array.shape.rows.unwrap_or(1) + 1, array.shape.columns);
        let length = shape.count()?;
        let array = unshared(array, length);
        array.shape = shape;
        array.elements.extend_from_slice(row);
        Ok(())
    }
}
