//! Saves and restores the variables: they are written out as a directory, and stored from one.

use super::Rpl;
use crate::listing::{Line, Listing};
use crate::machine::Restored;
use crate::rpl::layout::opens_object;
use crate::rpl::modes::Modes;
use crate::rpl::object::{Directory, Object, Op};
use crate::rpl::source::Source;

fn file_text(value: &Object) -> String {
    value.to_source_unquoted(&Modes { is_for_file: true, ..Modes::new() })
}

fn collect_typed_programs(directory: &Directory, found: &mut Vec<(String, String)>) {
    for (name, value) in directory {
        match value {
            Object::Program(program) if program.locations.is_empty() => {
                found.push((name.to_string(), file_text(value)));
            }
            Object::Directory(inner) => collect_typed_programs(inner, found),
            _ => {}
        }
    }
}

impl Rpl {
    /// The name and text of each program that was typed at the command line. One that was read from
    /// the listing has locations there, and would not be lost with the variables.
    pub(super) fn typed_programs(&self) -> Vec<(String, String)> {
        let mut found: Vec<(String, String)> = Vec::new();
        collect_typed_programs(self.vm.memory.home(), &mut found);
        found
    }

    pub(super) fn home_as_listing(&self) -> Listing {
        let mut rows = vec!["DIR".to_owned()];
        for (name, value) in self.vm.memory.home() {
            rows.push(format!("{name} {}", file_text(value)));
        }
        rows.push("END".to_owned());
        (1..).zip(rows).map(|(number, text)| Line { number, text }).collect()
    }

    /// If the listing is one directory, stores each of its variables whose name is free. If it is
    /// also the machine's own listing, errors in its programs point into that.
    pub(super) fn store_directory(&mut self, listing: &Listing) -> Option<Restored> {
        let (_, opening_line) = listing.iter().find(|(_, text)| opens_object(text))?;
        if !opening_line.contains("DIR") {
            return None;
        }
        let source = Source::new(listing, 0);
        let parsed = if *listing == self.listing {
            source.parse(&self.vm.modes)
        } else {
            source.parse_without_locations()
        };
        let program = parsed.program.ok()?;
        let [Op::Push(Object::Directory(variables))] = program.ops.as_slice() else { return None };
        let mut restored = Restored::default();
        // A new variable goes before the others, so storing the last first keeps their order.
        for (name, value) in variables.iter().rev() {
            let is_stored = match self.vm.memory.find_mut(name) {
                Some(old) => file_text(old) == file_text(value),
                None => self.vm.memory.store(name, value.clone()).is_ok(),
            };
            let names = if is_stored { &mut restored.stored } else { &mut restored.taken };
            names.insert(0, name.to_string());
        }
        Some(restored)
    }
}
