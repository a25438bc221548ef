//! The stack and the status line, as the host is shown them.

use super::Rpl;
use crate::machine::{Host, Panel};
use crate::rpl::limits::MAX_PRINTED_BYTES;
use crate::rpl::modes::flag;

impl Rpl {
    pub(super) fn show_stack(&mut self, host: &mut dyn Host) {
        self.show_still(true, host);
        host.show(&self.stack_panel());
        self.show_menu(host);
    }

    pub(super) fn stack_panel(&self) -> Panel {
        let mut levels: Vec<String> = Vec::new();
        let mut bytes = 0;
        for object in self.vm.stack.iter().rev() {
            bytes += object.footprint().bytes;
            if bytes > MAX_PRINTED_BYTES {
                break;
            }
            levels.push(object.to_stack_level(&self.vm.modes));
        }
        Panel::Stack { levels, depth: self.vm.stack.len(), status: self.status_line() }
    }

    /// The path of the current directory, and the annunciators that are lit.
    pub(super) fn status_line(&self) -> String {
        let path = self.path();
        let mut words = vec![path.as_str()];
        words.extend(self.annunciators());
        words.join(" ")
    }

    pub(super) fn path(&self) -> String {
        let mut words = vec!["{", "HOME"];
        words.extend(self.vm.memory.path.iter().map(|name| &**name));
        words.push("}");
        words.join(" ")
    }

    pub(super) fn annunciators(&self) -> Vec<&'static str> {
        let mut words: Vec<&str> = Vec::new();
        if self.vm.modes.get(flag::RAD) {
            words.push("RAD");
        }
        if self.vm.modes.get(flag::GRAD) {
            words.push("GRAD");
        }
        if self.vm.is_halted() {
            words.push("HALT");
        }
        words
    }
}
