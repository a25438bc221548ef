//! The variables as work to be kept: written out as a directory, and stored again from one.

use super::Rpl;
use crate::listing::{Line, Listing};
use crate::machine::Restored;
use crate::rpl::layout::opens_object;
use crate::rpl::modes::Modes;
use crate::rpl::object::{Directory, Object, Op};
use crate::rpl::source::Source;

fn written(value: &Object) -> String {
    value.within_list(&Modes { is_for_file: true, ..Modes::new() })
}

/// A program that was read from the listing knows its places there, and is not lost with the
/// variables.
fn typed_programs(directory: &Directory, found: &mut Vec<(String, String)>) {
    for (name, value) in directory {
        match value {
            Object::Program(program) if program.sites.is_empty() => {
                found.push((name.to_string(), written(value)))
            }
            Object::Directory(inner) => typed_programs(inner, found),
            _ => {}
        }
    }
}

impl Rpl {
    pub(super) fn typed_programs(&self) -> Vec<(String, String)> {
        let mut found: Vec<(String, String)> = Vec::new();
        typed_programs(self.vm.memory.home(), &mut found);
        found
    }

    pub(super) fn home_as_listing(&self) -> Listing {
        let variables =
            self.vm.memory.home().iter().map(|(name, value)| format!("{name} {}", written(value)));
        let rows = std::iter::once("DIR".to_owned()).chain(variables).chain(["END".to_owned()]);
        (1..).zip(rows).map(|(number, text)| Line { number, text }).collect()
    }

    /// If the directory is the machine's own listing, errors in its programs point into that.
    pub(super) fn store_directory(&mut self, listing: &Listing) -> Option<Restored> {
        listing
            .iter()
            .find(|(_, text)| opens_object(text))
            .filter(|(_, text)| text.contains("DIR"))?;
        let source = Source::new(listing, 0);
        let program = if *listing == self.listing {
            source.parse(&self.vm.modes)
        } else {
            source.parse_apart()
        };
        let program = program.program.ok()?;
        let [Op::Push(Object::Directory(variables))] = program.ops.as_slice() else { return None };
        let mut restored = Restored::default();
        // A new variable goes before the others.
        for (name, value) in variables.iter().rev() {
            let old = self.vm.memory.find_mut(name).map(|old| written(old));
            let is_stored = match old {
                Some(old) => old == written(value),
                None => self.vm.memory.store(name, value.clone()).is_ok(),
            };
            if is_stored { &mut restored.stored } else { &mut restored.taken }
                .insert(0, name.to_string());
        }
        Some(restored)
    }
}
