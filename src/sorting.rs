//! Sorting by a cost, a place or any other number that may have a fraction.
//!
//! Each call of the library's `sort_by` compiles to a whole sort of its own, which the web page's
//! visitors must download. These calls share one.

pub trait SortByNumber<T> {
    /// Sorts from the least key to the greatest. Items with the same key keep their order.
    fn sort_by_number(&mut self, key: impl Fn(&T) -> f32);
}

impl<T> SortByNumber<T> for Vec<T> {
    fn sort_by_number(&mut self, key: impl Fn(&T) -> f32) {
        let order = in_order(self.iter().map(key).zip(0..).collect());
        let mut items: Vec<Option<T>> = self.drain(..).map(Some).collect();
        self.extend(order.into_iter().filter_map(|(_, index)| items.get_mut(index)?.take()));
    }
}

#[inline(never)]
fn in_order(mut keys: Vec<(f32, usize)>) -> Vec<(f32, usize)> {
    keys.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    keys
}
