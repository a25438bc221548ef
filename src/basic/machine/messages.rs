//! Prints errors and breaks, in each dialect's own words.

use super::Basic;
use crate::basic::dialect::Dialect;
use crate::basic::fault::Message;
use crate::basic::gw::errors::{number_of, text_of};
use crate::machine::Host;

impl Basic {
    pub(super) fn print_error(
        &mut self,
        message: &Message,
        line: Option<u32>,
        host: &mut dyn Host,
    ) {
        let place = self.in_line(message.reported_line(line));
        match self.dialect {
            Dialect::Vintage => self.vm.screen().print(&format!("!{message}{place}\n"), host),
            Dialect::Gw => {
                let text = text_of(number_of(message));
                self.vm.computer().display.print_apart(&format!("{text}{place}"), host);
            }
        }
    }

    pub(super) fn print_break(&mut self, line: Option<u32>, host: &mut dyn Host) {
        let place = self.in_line(line);
        match self.dialect {
            Dialect::Vintage => self.vm.screen().print_on_own_line(&format!("BREAK{place}"), host),
            Dialect::Gw => self.vm.computer().display.print_apart(&format!("Break{place}"), host),
        }
    }

    /// The end of a message, which names its line. A direct line is not named.
    fn in_line(&self, line: Option<u32>) -> String {
        let Some(number) = line else { return String::new() };
        match self.dialect {
            Dialect::Vintage => format!(" IN LINE {number}"),
            Dialect::Gw => format!(" in {number}"),
        }
    }
}
