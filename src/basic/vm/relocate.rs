//! Carries the VM's state over to a new compilation of the program, so that a run can go on after
//! an edit, a direct line, or a change to tracing.

use std::collections::{BTreeSet, HashMap};

use super::Vm;
use crate::basic::compile::{Address, Id, Image, Reg, Symbols};
use crate::basic::program::LineId;

impl Vm {
    /// The lines that hold a waiting GOSUB or the DEF of a function.
    pub fn lines_in_use(&self, image: &Image) -> BTreeSet<LineId> {
        let callers = self.state.returns.iter().filter_map(|&address| image.point_after(address));
        let definitions = self.state.functions.definitions.iter().flatten();
        callers
            .map(|point| point.line.id)
            .chain(definitions.map(|&entry| image.definitions[entry].line))
            .collect()
    }

    /// A numbered line that holds an open loop or a waiting GOSUB in one image, and not in another.
    pub fn line_lost(&self, old: &Image, new: &Image) -> Option<u32> {
        let addresses = self.state.loops.bodies().chain(self.state.returns.iter().copied());
        addresses
            .filter_map(|address| old.point_after(address))
            .filter(|point| new.address_of(point).is_none())
            .find_map(|point| point.line.id.number())
    }

    /// Moves from one image to another, and forgets what has no place in the new one.
    pub fn relocate(&mut self, old: &Image, new: &Image, symbols: &Symbols) {
        self.make_room(new, symbols);
        let state = &mut self.state;
        let moved = |address: Address| new.address_of(&old.point_after(address)?);
        state.loops.relocate(moved);
        state.returns = state
            .returns
            .iter()
            .map(|&address| moved(address))
            .collect::<Option<_>>()
            .unwrap_or_default();

        let now_at: HashMap<_, u32> = identities(new).into_iter().zip(0..).collect();
        let was = identities(old);
        for slot in &mut state.functions.definitions {
            *slot = slot.and_then(|entry| now_at.get(was.get(entry as usize)?).copied());
        }

        let last_read = state.next_item.checked_sub(1).and_then(|index| old.data.get(index));
        state.next_item =
            last_read.map_or(0, |item| new.data_from((item.place.0, item.place.1 + 1)));
    }

    fn make_room(&mut self, image: &Image, symbols: &Symbols) {
        for &(reg, value) in &image.constants {
            self.numbers[reg] = value;
        }
        let strings = symbols.variables.texts.len().max(image.text_scratch);
        self.state.strings.make_room(Reg::needed_for(strings));
        self.numbers.make_room_for_doubles(Reg::needed_for(
            symbols.variables.doubles.len().max(image.double_scratch),
        ));
        self.state.arrays.make_room(symbols, image.dialect);
        self.state.loops.make_room(symbols.counters.len());
        self.state.functions.definitions.resize(symbols.functions.len(), None);
    }
}

/// What tells each DEF from the others in any image: its function, its line, and how many such
/// precede it.
fn identities(image: &Image) -> Vec<(Id, LineId, usize)> {
    let mut seen: HashMap<(Id, LineId), usize> = HashMap::new();
    let places =
        image.definitions.iter().map(|(_, definition)| (definition.function, definition.line));
    places
        .map(|place| {
            (place.0, place.1, *seen.entry(place).and_modify(|count| *count += 1).or_default())
        })
        .collect()
}
