//! Where the output of a replay goes.

use super::session::Session;
use crate::diagnostic::Finding;
use crate::subcommand::Printer;

/// Stands in for standard output and standard error.
pub struct Capture {
    pub session: Session,
    pub shows_remarks: bool,
}

impl Printer for Capture {
    fn print(&mut self, text: &str) {
        self.session.print(text);
    }

    fn list(&mut self, line: &str) {
        self.session.print(&format!("{line}\n"));
    }

    fn print_finding(&mut self, finding: &Finding) {
        self.session.print(&format!("{finding}\n"));
    }

    fn remark(&mut self, text: &str) {
        if self.shows_remarks {
            self.session.print_apart(text);
        }
    }

    fn report(&mut self, finding: &Finding) {
        self.remark(&finding.to_string());
    }
}
