//! What the VM keeps and forgets when one program goes on with another.

use super::on_error::ErrorTrap;
use super::{State, Vm};
use crate::basic::compile::{Image, Symbols};
use crate::basic::program::Point;
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;

impl Vm {
    /// The point before the DEF of each function that has been defined.
    pub fn definitions(&self, image: &Image) -> Vec<Point> {
        let in_force = self.state.functions.definitions.iter().flatten();
        in_force
            .filter_map(|&index| image.point_before(image.definitions[index].body - 1))
            .collect()
    }

    /// Forgets the run, and all the variables and arrays but those that `is_kept` chooses. That is
    /// given a key, and whether it is an array's.
    pub fn keep_only(&mut self, symbols: &mut Symbols, is_kept: impl Fn(&str, bool) -> bool) {
        self.abandon_run();
        let State { strings, arrays, functions, trap, next_data_item, .. } = &mut self.state;
        functions.definitions.fill(None);
        *trap = ErrorTrap::default();
        *next_data_item = 0;
        arrays.forget_option();

        let mut kept_keys: Vec<String> = Vec::new();
        for kind in [Type::Number, Type::Double, Type::Text] {
            for (variable, key) in symbols.named_variables(kind) {
                if is_kept(key, false) {
                    kept_keys.push(key.to_owned());
                } else if kind == Type::Text {
                    strings.restore(variable.reg, Vec::new());
                } else {
                    self.numbers.set(variable, Real::default());
                }
            }
            for (array, key) in symbols.arrays.of(kind).iter() {
                if !is_kept(key, true)
                    && let Ok(erased) = arrays.erase(kind, array, symbols)
                {
                    strings.release(erased.chars);
                }
            }
        }
        // The next program may need to know that these have been set.
        for key in kept_keys {
            if let Some(mark) = symbols.mark_of(&key) {
                self.numbers.put(mark, 1.0);
            }
        }
    }
}
