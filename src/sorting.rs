//! Sorting by a key, in little code.
//!
//! Each call of the library's `sort_by` compiles to a whole sort of its own, which the web page's
//! visitors must download. These calls share one.

use std::cmp::Ordering;

/// Sorts from the least key to the greatest. Items with the same key keep their order.
pub trait SharedSort<T> {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    /// For a cost, a place or any other number that may have a fraction.
    fn sort_by_number(&mut self, key: impl Fn(&T) -> f32);
}

impl<T> SharedSort<T> for Vec<T> {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let key_at = |index: usize| self.get(index).map(&key);
        let order = sorted_indices(self.len(), &|a, b| key_at(a).cmp(&key_at(b)));
        rearrange(self, order);
    }

    fn sort_by_number(&mut self, key: impl Fn(&T) -> f32) {
        let order = in_order(self.iter().map(key).zip(0..).collect());
        rearrange(self, order);
    }
}

fn rearrange<T>(list: &mut Vec<T>, order: Vec<usize>) {
    let mut items: Vec<Option<T>> = list.drain(..).map(Some).collect();
    list.extend(order.into_iter().filter_map(|index| items.get_mut(index)?.take()));
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Scanning sorts a great many numbers, so they are compared directly.
#[inline(never)]
fn in_order(mut keys: Vec<(f32, usize)>) -> Vec<usize> {
    keys.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    keys.into_iter().map(|(_, index)| index).collect()
}
