//! Carries the VM's state over to a new compilation of the program, so that a run can go on after
//! an edit, a direct line, or a change to tracing.

use std::collections::{BTreeSet, HashMap};

use super::{State, Vm};
use crate::basic::compile::{Address, DataPosition, Image, Reg, SymbolId, Symbols, TableIndex};
use crate::basic::dialect::Dialect;
use crate::basic::program::LineId;

impl Vm {
    /// The lines that hold a waiting GOSUB or the DEF of a function.
    pub fn lines_in_use(&self, image: &Image) -> BTreeSet<LineId> {
        let mut lines: BTreeSet<LineId> = BTreeSet::new();
        for &address in &self.state.returns {
            if let Some(point) = image.point_after(address) {
                lines.insert(point.line.id);
            }
        }
        for &definition in self.state.functions.definitions.iter().flatten() {
            lines.insert(image.definitions[definition].line);
        }
        lines
    }

    /// A numbered line whose open loop or waiting GOSUB has no place in the new image.
    pub fn line_lost(&self, old: &Image, new: &Image) -> Option<u32> {
        let addresses = self.state.loops.bodies().chain(self.state.returns.iter().copied());
        addresses
            .filter_map(|address| old.point_after(address))
            .filter(|point| new.address_of(point).is_none())
            .find_map(|point| point.line.id.number())
    }

    /// Whether the run is within a function of several lines, and cannot return from it in a new
    /// image.
    pub fn loses_call(&self, old: &Image, new: &Image) -> bool {
        !self.state.functions.can_relocate(old, new)
    }

    /// Moves from one image to another, and forgets what has no place in the new one.
    pub fn relocate(&mut self, old: &Image, new: &Image, symbols: &Symbols, dialect: &Dialect) {
        // This comes first, since what it puts back may lie where the new image has a constant.
        if self.loses_call(old, new) {
            self.state.functions.unwind_all(&mut self.numbers, &mut self.state.strings);
        }
        self.state.functions.relocate(new);
        self.make_room(new, symbols, dialect);
        self.state.loops.relocate(|address| new_address(address, old, new));
        self.state.relocate_returns(old, new);
        self.state.relocate_definitions(old, new);
        self.state.relocate_data_pointer(old, new);
        if dialect.rules.declares_before_run {
            for (index, definition) in new.definitions.iter() {
                self.state.functions.define(definition.function, index);
            }
        }
    }

    /// Loads an image's constants, and makes room for its registers, arrays, loops and functions.
    fn make_room(&mut self, image: &Image, symbols: &Symbols, dialect: &Dialect) {
        for &(reg, value) in &image.constants {
            self.numbers.put(reg, value);
        }
        let strings = symbols.variables.texts.len().max(image.text_scratch);
        self.state.strings.make_room(Reg::needed_for(strings));
        for (reg, text) in &image.text_constants {
            self.state.strings.set_constant(*reg, text);
        }
        let doubles = symbols.variables.doubles.len().max(image.double_scratch);
        self.numbers.make_room_for_doubles(Reg::needed_for(doubles));
        self.state.arrays.make_room(symbols, image, &dialect.rules);
        self.state.loops.make_room(symbols.loops.len());
        self.state.functions.definitions.resize(symbols.functions.len(), None);
    }
}

impl State {
    /// If one return address is lost, all are forgotten.
    fn relocate_returns(&mut self, old: &Image, new: &Image) {
        let moved: Option<Vec<Address>> =
            self.returns.iter().map(|&address| new_address(address, old, new)).collect();
        match moved {
            Some(returns) => self.returns = returns,
            None => self.returns.clear(),
        }
    }

    fn relocate_definitions(&mut self, old: &Image, new: &Image) {
        let old_keys = definition_keys(old);
        let new_indices: HashMap<DefinitionKey, TableIndex> =
            definition_keys(new).into_iter().zip(0..).collect();
        for definition in &mut self.functions.definitions {
            let key = definition.and_then(|index| old_keys.get(index as usize));
            *definition = key.and_then(|key| new_indices.get(key)).copied();
        }
    }

    /// READ goes on after the item that it took last.
    fn relocate_data_pointer(&mut self, old: &Image, new: &Image) {
        let last_read = self.next_data_item.checked_sub(1).and_then(|index| old.data.get(index));
        self.next_data_item = match last_read {
            Some(item) => {
                let DataPosition { line, index } = item.position;
                new.first_data_from(DataPosition { line, index: index + 1 })
            }
            None => 0,
        };
    }
}

/// Where the end of a statement in the old image is in the new one.
fn new_address(address: Address, old: &Image, new: &Image) -> Option<Address> {
    new.address_of(&old.point_after(address)?)
}

/// What tells a DEF from the others, in any image.
#[derive(PartialEq, Eq, Hash)]
struct DefinitionKey {
    function: SymbolId,
    line: LineId,
    /// How many DEFs of the function come before this one in the line.
    nth: usize,
}

/// The key of each DEF, in the order of the image's table.
fn definition_keys(image: &Image) -> Vec<DefinitionKey> {
    let mut seen: HashMap<(SymbolId, LineId), usize> = HashMap::new();
    let mut keys: Vec<DefinitionKey> = Vec::new();
    for (_, definition) in image.definitions.iter() {
        let function = definition.function;
        let line = definition.line;
        let count = seen.entry((function, line)).or_insert(0);
        keys.push(DefinitionKey { function, line, nth: *count });
        *count += 1;
    }
    keys
}
