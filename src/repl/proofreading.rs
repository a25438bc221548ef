//! CHECK and CODES, and the code of each line as it is typed.

use super::{Outcome, Repl};
use crate::codes::Code;
use crate::diagnostic::{Finding, Severity, abridged, counted};
use crate::machine::{Scheme, check_summary, verify_line, verify_listing};

impl Repl<'_> {
    /// The mistakes in the listing, and until it is changed those that were in its file.
    pub(super) fn findings(&self) -> Vec<Finding> {
        let (revision, from_loading) = &self.desk.from_loading;
        let from_loading =
            from_loading.iter().filter(|_| *revision == self.desk.document.revision());
        let mut found = self.desk.model.language.check(self.desk.document.listing());
        found.retain(|finding| {
            finding.severity > Severity::Note || !self.desk.idle_machine().has_heeded(finding)
        });
        from_loading.cloned().chain(found).collect()
    }

    pub(super) fn check(&mut self) -> Outcome {
        self.require_listing()?;
        let mut findings = self.findings();
        // What was skipped in the file has been said, and is no part of the listing.
        findings.retain(|finding| {
            finding.severity > Severity::Note || !self.desk.from_loading.1.contains(finding)
        });
        self.report_all(&findings);
        self.say(&check_summary(self.desk.model.language, self.desk.document.listing(), &findings))
    }

    /// After LOAD: all that is certain, and a count of what is only doubtful.
    pub(super) fn report_loading(&mut self) {
        let from_loading = self.desk.from_loading.1.len();
        let mut doubts: usize = 0;
        for (at, finding) in self.findings().iter().enumerate() {
            if at < from_loading || finding.severity != Severity::Warning {
                self.console.report(finding);
            } else {
                doubts += 1;
            }
        }
        if doubts > 0 {
            self.console.remark(&format!("CHECK shows {}", counted(doubts, "warning")));
        }
    }

    pub(super) fn show_code(&mut self, number: u32, text: &str) {
        if let Some(scheme) = self.scheme {
            self.console.annotate(
                &scheme.code(self.desk.model.language, number, text),
                &self.numbering().name(number),
            );
        }
    }

    /// Holds a line that has been stored to the code that was pasted with it.
    pub(super) fn verify(&mut self, digits: &str, printed: Code) {
        let line = self
            .numbering()
            .parse(digits)
            .and_then(|number| Some((number, self.desk.document.listing().get(number)?)));
        if let Some(warning) = line
            .and_then(|(number, text)| verify_line(self.desk.model.language, number, text, printed))
        {
            self.console.report(&warning);
        }
    }

    pub(super) fn verify_whole(&mut self, printed: Code) -> Outcome {
        match verify_listing(self.desk.model.language, self.desk.document.listing(), printed) {
            Some(warning) => Err(warning.into()),
            None => self.say("the whole listing's check code is right"),
        }
    }

    pub(super) fn codes(&mut self, choice: Option<&str>) -> Outcome {
        let Some(choice) = choice else {
            self.require_listing()?;
            let lines = self
                .scheme
                .unwrap_or(Scheme::Own)
                .lines(self.desk.model.language, self.desk.document.listing());
            return self.say(&lines.join("\n"));
        };
        let unknown = || {
            let names = Scheme::names().collect::<Vec<_>>().join(", ");
            Finding::error(format!("there is no scheme {}", abridged(choice)))
                .hint(format!("the choices are OFF, ON, {names}"))
        };
        self.scheme = match choice.to_lowercase().as_str() {
            "off" => None,
            "on" => Some(Scheme::Own),
            name => Some(Scheme::named(name).ok_or_else(unknown)?),
        };
        self.say(if self.scheme.is_some() {
            "each line typed now shows its check code"
        } else {
            "lines now show no check code"
        })
    }
}
