//! From a command to the method that carries it out.

use super::command::Command;
use super::{CommandResult, Turn};

impl Turn<'_> {
    pub(super) fn execute_command(&mut self, command: Command<'_>) -> CommandResult {
        if !command.is_paged() {
            return self.dispatch(command);
        }
        self.front.set_paging(true);
        let result = self.dispatch(command);
        self.front.set_paging(false);
        result
    }

    fn dispatch(&mut self, command: Command<'_>) -> CommandResult {
        match command {
            Command::List(range) => self.list(range)?,
            Command::Explain(range) => self.explain(range)?,
            Command::Delete(range) => self.delete(range)?,
            Command::Edit(number) => self.edit(number)?,
            Command::Auto { start, step } => self.begin_auto(start, step)?,
            Command::Insert(number, text) => self.insert(number, text)?,
            Command::Renum { start, step, range } => self.renumber(start, step, range)?,
            Command::Find(text) => self.find(text)?,
            Command::Replace(replacement) => self.replace(&replacement)?,
            Command::Xref(name) => self.cross_reference(name)?,
            Command::New => self.erase(),
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Prgm => self.toggle_program_mode()?,
            Command::Run(from) => self.run(from)?,
            Command::RunFile(file) => {
                self.load(file)?;
                self.run(None)?;
            }
            Command::Cont => self.continue_run()?,
            Command::Step => self.step()?,
            Command::Trace(is_on) => self.trace(is_on),
            Command::Break(number) => self.set_breakpoint(number)?,
            Command::BreakOff(number) => self.clear_breakpoints(number),
            Command::Watch(name) => self.watch(name)?,
            Command::WatchOff(name) => self.stop_watching(name),
            Command::Unreached => self.show_unreached()?,
            Command::Vars => self.show_variables(),
            Command::Check => self.check()?,
            Command::Fix => self.fix()?,
            Command::Codes(None) => self.list_codes()?,
            Command::Codes(Some(scheme)) => self.choose_code_scheme(scheme)?,
            Command::Load(file) => self.load(file)?,
            Command::Save(file) => self.save(file)?,
            Command::SaveVariables(file) => self.save_variables(Some(file))?,
            Command::Merge(file) => self.merge(file)?,
            Command::Machine(name) => self.choose_machine(name)?,
            Command::Dialect(name) => self.choose_dialect(name)?,
            Command::Set(assignment) => self.set(assignment)?,
            Command::Help(word) => self.help(word)?,
            Command::Bye => self.leave(),
        }
        Ok(())
    }
}
