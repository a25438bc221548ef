//! Starting a run: RUN, CONT and direct lines. Each compiles the whole program again.

use std::rc::Rc;

use super::Basic;
use crate::basic::check::{other_basic, remark_before_run, two_columns};
use crate::basic::compile::{DefaultTypes, Image, Options, compile};
use crate::basic::fault::Message;
use crate::basic::program::{LineId, ParsedLine, Point, foreign_basic};
use crate::basic::syntax::ast::{Jump, StatementKind};
use crate::basic::vm::Vm;
use crate::basic::words::Manner;
use crate::diagnostic::Finding;
use crate::machine::{Host, Machine};

impl Basic {
    /// RUN, typed at the prompt.
    pub(super) fn start_program(
        &mut self,
        from: Option<u32>,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        self.return_to_own_program();
        if self.dialect.rules.checks_syntax_before_run {
            self.refuse_syntax_errors(host)?;
        }
        if let Some(number) = from
            && self.line(number).is_none()
        {
            self.print_error(&Message::BadJump(Jump::Goto, number), None, host);
            return Err(vec![Finding::error(format!("there is no line {number}"))]);
        }
        if let Some(remark) = remark_before_run(&self.program) {
            host.remark(&remark);
        }
        self.clear_program_state();
        self.go_to_line(from);
        Ok(())
    }

    fn refuse_syntax_errors(&mut self, host: &mut dyn Host) -> Result<(), Vec<Finding>> {
        let foreign = foreign_basic(&self.program);
        let mut errors: Vec<Finding> =
            self.program.iter().filter_map(|line| line.syntax_error(foreign)).collect();
        let Some(first) = errors.first() else { return Ok(()) };
        self.print_error(&Message::Syntax, first.line(), host);
        errors.extend(other_basic(&self.program));
        // If a listing was copied across two columns, that is the cause to report.
        let columns = two_columns(&self.program);
        Err(if columns.is_empty() { errors } else { columns })
    }

    pub(super) fn start_direct_line(
        &mut self,
        text: &str,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>> {
        let line = self.direct_line(text);
        if let Some(error) = line.syntax_error(foreign_basic(std::slice::from_ref(&line))) {
            self.print_error(&Message::Syntax, None, host);
            return Err(vec![error]);
        }
        self.go_to_direct_line(line);
        Ok(())
    }

    pub(super) fn direct_line(&mut self, text: &str) -> Rc<ParsedLine> {
        self.direct_lines_typed += 1;
        ParsedLine::new(LineId::Direct(self.direct_lines_typed), text, self.dialect)
    }

    pub(super) fn go_to_direct_line(&mut self, line: Rc<ParsedLine>) {
        let id = line.id;
        let image = self.compile(Some(line));
        self.install(image, Some(id));
    }

    /// CONT. If it is refused nothing changes, so that the edit can still be undone.
    pub(super) fn continue_program(&mut self) -> Result<(), Finding> {
        let Some(point) = self.suspended.clone().or_else(|| self.after_end.clone()) else {
            let finding = Finding::error("there is no stopped program to continue");
            return Err(finding.hint("RUN starts it"));
        };
        let image = self.compile(None);
        let Some(address) = image.address_of(&point) else {
            // A run is only ever suspended in a numbered line.
            let line = point.line.id.number().unwrap_or(0);
            return Err(cannot_continue(&format!(
                "the program stopped within line {line}, and the start of that line has changed"
            )));
        };
        if let Some(line) = self.invalidating_line(&image) {
            return Err(cannot_continue(&format!(
                "line {line} held an open loop or a waiting GOSUB, and has changed"
            )));
        }
        if self.has_lost_call || self.vm.loses_call(&self.image, &image) {
            return Err(cannot_continue(
                "the run stopped within a function, and the line that called it is gone or the \
                 program has changed",
            ));
        }
        self.suspended = None;
        self.install(image, None);
        self.vm.jump(address);
        Ok(())
    }

    /// RUN as a statement.
    pub(super) fn restart(&mut self, from: Option<u32>) {
        self.clear_variables();
        self.symbols.default_types = DefaultTypes::default();
        self.go_to_line(from);
    }

    /// Compiles the program, and moves to a line of it or else to its start.
    pub(super) fn go_to_line(&mut self, from: Option<u32>) {
        let image = self.compile(None);
        self.install(image, from.map(LineId::Numbered));
    }

    /// CLEAR, which resets the default types too.
    pub(super) fn clear(&mut self) {
        if let Some(point) = self.vm.last_statement(&self.image) {
            self.clear_variables();
            self.recompile_and_go_on(point, DefaultTypes::default());
        }
    }

    fn clear_variables(&mut self) {
        self.vm = Vm::default();
        self.system.clear();
    }

    /// DEFINT, DEFSNG, DEFDBL and DEFSTR.
    pub(super) fn change_default_types(&mut self, types: DefaultTypes) {
        if let Some(point) = self.vm.last_statement(&self.image) {
            self.recompile_and_go_on(point, types);
        }
    }

    /// Compiles again with other default types, and goes on past the statement after `point`.
    fn recompile_and_go_on(&mut self, point: Point, types: DefaultTypes) {
        self.symbols.default_types = types;
        let direct_line = match point.line.id {
            LineId::Direct(_) => Some(Rc::clone(&point.line)),
            LineId::Numbered(_) => None,
        };
        let image = self.compile(direct_line);
        let address = image.address_of(&point.after_statement());
        self.install(image, None);
        if let Some(address) = address {
            self.vm.jump(address);
        }
    }

    /// Compiles the program, the earlier direct lines that are still in use, and `direct_line`.
    fn compile(&mut self, direct_line: Option<Rc<ParsedLine>>) -> Image {
        let mut lines = self.program.clone();
        let direct_id = direct_line.as_ref().map(|line| line.id);
        for id in self.vm.lines_in_use(&self.image) {
            if id.number().is_none()
                && Some(id) != direct_id
                && let Some(earlier) = self.image.line(id)
            {
                lines.push(Rc::clone(&earlier.source));
            }
        }
        if let Some(line) = direct_line {
            lines.push(line);
        }
        let statements: Vec<&StatementKind> = lines
            .iter()
            .flat_map(|line| &line.statements)
            .map(|statement| &statement.kind)
            .collect();
        let needs_watching = statements.iter().any(|kind| {
            matches!(kind, StatementKind::OnEvent { .. }) || kind.has_manner(Manner::Watches)
        });
        let options = Options {
            watches: self.is_watched
                || needs_watching
                || self.system.watches_statements(&statements),
            steps: self.is_watched,
            is_for_run: true,
            probes: self.at_prompt,
            quickens: self.quickens,
        };
        compile(&lines, self.dialect, &mut self.symbols, options)
    }

    /// Moves the VM over to a new image, and to a line of it or else its start.
    fn install(&mut self, image: Image, line: Option<LineId>) {
        self.invalidated_by = self.invalidating_line(&image);
        self.has_lost_call |= self.vm.loses_call(&self.image, &image);
        self.vm.relocate(&self.image, &image, &self.symbols, self.dialect);
        let start = line.and_then(|id| image.line(id)).map_or(0, |line| line.start);
        self.vm.jump(start);
        self.image = image;
    }

    /// A line whose edit has cost the run a loop or a GOSUB, or would do so in a new image.
    fn invalidating_line(&self, new: &Image) -> Option<u32> {
        self.invalidated_by.or_else(|| self.vm.line_lost(&self.image, new))
    }
}

fn cannot_continue(cause: &str) -> Finding {
    Finding::error(format!("cannot continue: {cause}"))
        .hint("RUN starts afresh; GOTO a line keeps the variables")
}
