//! One run of a program: its frames, and the pictures and sound that the host gets of them.

use super::core::{Bitmap, Cpu};
use crate::machine::{Activity, FRAME, Frame, Host, Panel, Picture, Stop, Tone};

/// A run, in progress or suspended.
pub struct Run {
    /// The address that it started at.
    pub start: u16,
    /// How many frames have ended.
    pub frame: u64,
    /// The frame at which a run without a live screen stops.
    pub last_frame: Option<u64>,
    /// How many instructions the frame may still run. `None` until the frame has begun.
    pub budget: Option<u32>,
    pub is_watched: bool,
    /// In a watched run, whether [`Stop::Step`] has been returned for the next instruction.
    pub is_step_announced: bool,
    /// For how many more frames the tones that the host has been given last.
    tone_frames: u8,
    /// The last picture that the host was shown to keep, and not only as a frame of animation.
    shown: Bitmap,
    /// The last frame of animation, with its picture. Most frames are the same as the one before.
    animated: Option<(Bitmap, Picture)>,
}

impl Run {
    /// A run of a processor that has just been reset.
    pub fn new(cpu: &Cpu) -> Self {
        Self {
            start: cpu.pc,
            frame: 0,
            last_frame: None,
            budget: None,
            is_watched: false,
            is_step_announced: false,
            tone_frames: 0,
            shown: cpu.screen.bitmap.clone(),
            animated: None,
        }
    }

    /// Whether it has a live screen and keypad, and does not run unseen for a number of frames.
    pub fn is_live(&self) -> bool {
        self.last_frame.is_none()
    }

    /// Plays and shows what a frame has done. `was_waiting` if it began in a wait for a key.
    pub fn end_frame(&mut self, cpu: &mut Cpu, was_waiting: bool, host: &mut dyn Host) -> Stop {
        self.play_sound(cpu, host);
        cpu.tick_timers();
        self.frame += 1;
        self.budget = None;
        self.tone_frames = self.tone_frames.saturating_sub(1);
        if !self.is_live() {
            // A person is not kept waiting for an unseen run. Other hosts may be recording sound.
            return if host.is_attended() { Stop::Yield } else { Stop::Wait(FRAME) };
        }

        let bitmap = &cpu.screen.bitmap;
        let is_waiting = cpu.key_wait.is_some();
        if is_waiting && !was_waiting && !self.has_shown(bitmap) {
            self.shown = bitmap.clone();
            host.show(&Panel::Picture { picture: Box::new(bitmap.picture()), is_last: false });
        }
        self.animated.take_if(|(animated, _)| animated != bitmap);
        let (_, picture) = self.animated.get_or_insert_with(|| (bitmap.clone(), bitmap.picture()));
        host.animate(Frame::Pixels(picture));
        host.note_activity(Activity::AwaitsKey(is_waiting));
        Stop::Wait(FRAME)
    }

    /// A program may set the sound timer again in each frame, so only the time that this adds is
    /// sounded.
    pub fn play_sound(&mut self, cpu: &Cpu, host: &mut dyn Host) {
        let added_frames = cpu.sound.saturating_sub(self.tone_frames);
        self.tone_frames += added_frames;
        let hertz = cpu.hertz();
        if added_frames > 0 && hertz > 0.0 && (self.is_live() || !host.is_attended()) {
            host.sound(Tone { hertz, length: FRAME.saturating_mul(added_frames.into()) });
        }
    }

    pub fn has_shown(&self, bitmap: &Bitmap) -> bool {
        self.shown == *bitmap
    }

    /// Shows the picture that the run stops with. Without a live screen it is printed as text.
    pub fn show_last(&mut self, bitmap: &Bitmap, host: &mut dyn Host) {
        self.shown = bitmap.clone();
        let picture = bitmap.picture();
        if self.is_live() {
            host.show(&Panel::Picture { picture: Box::new(picture), is_last: true });
        } else {
            host.print(&picture.plain());
        }
    }
}
