//! GW-BASIC's display and sound, between runs of the VM. Vintage BASIC leaves both idle.

use std::time::Duration;

use super::Basic;
use crate::basic::gw::Display;
use crate::basic::gw::Note;
use crate::machine::{Host, Start, Stop};

impl Basic {
    /// Drops any answer and notes left from the last run, and chooses the display. CONT gets that
    /// of the last run back. Any other start gets a fresh one, and saves the last run's.
    pub(super) fn prepare_devices(&mut self, start: Start<'_>) {
        let computer = self.vm.computer();
        computer.answer = None;
        computer.notes.clear();
        let last_run = match self.saved_display.take() {
            Some(saved) => saved,
            None => std::mem::take(&mut computer.display),
        };
        if start == Start::Continue {
            computer.display = last_run;
        } else {
            computer.display = Display::default();
            self.saved_display = Some(last_run);
        }
        computer.display.note_enter();
    }

    /// Shows the host the display as it stands at a stop.
    pub(super) fn update_display(&mut self, stop: &Stop, host: &mut dyn Host) {
        if matches!(stop, Stop::Finished | Stop::Failed(_)) {
            self.leave_display(host);
        } else {
            let is_asking = matches!(stop, Stop::WantsLine | Stop::WantsKey(None));
            self.vm.computer().display.refresh(is_asking, host);
        }
    }

    pub(super) fn leave_display(&mut self, host: &mut dyn Host) {
        self.vm.computer().display.leave(host);
    }

    /// Sounds the next note or rest, if one is queued, and returns how long it lasts.
    pub(super) fn play_next_note(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let Note { tone, duration } = self.vm.computer().notes.pop_front()?;
        if let Some(tone) = tone {
            host.sound(tone);
        }
        Some(duration)
    }

    /// Counts a statement, and queues a rest if the program is ahead of its set speed.
    pub(super) fn keep_pace(&mut self) {
        if let Some(duration) = self.pace.step() {
            self.vm.computer().notes.push_back(Note::rest(duration));
        }
    }
}
