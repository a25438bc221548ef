//! One run of a program: its frames, and the pictures and sound that the host gets of them.

use super::core::{BUZZER_HERTZ, Bitmap, Computer};
use super::inspection::Inspector;
use crate::machine::{Activity, Frame, Host, Panel, Picture, Stop, Tone};

/// A run, in progress or suspended.
pub struct Run {
    /// The address that it started at.
    pub start: u16,
    /// How many frames have ended.
    pub frame: u64,
    /// The frame at which a run without a live screen stops.
    pub last_frame: Option<u64>,
    /// Whether a frame has begun and not yet ended.
    pub is_in_frame: bool,
    /// Whether the frame began in a wait for a key.
    pub was_waiting: bool,
    pub is_watched: bool,
    /// In a watched run, whether [`Stop::Step`] has been returned for the next instruction.
    pub is_step_announced: bool,
    /// For how many more frames the tones that the host has been given last.
    tone_frames: u8,
    /// The last picture that the host was shown to keep, and not only as a frame of animation.
    shown: Bitmap,
    /// The last frame of animation, with its picture. Most frames are the same as the one before.
    animated: Option<(Bitmap, Picture)>,
    inspector: Inspector,
}

impl Run {
    /// A run of a computer that has just been reset.
    pub fn new(computer: &Computer) -> Self {
        Self {
            start: computer.next_address(),
            frame: 0,
            last_frame: None,
            is_in_frame: false,
            was_waiting: false,
            is_watched: false,
            is_step_announced: false,
            tone_frames: 0,
            shown: computer.bitmap(),
            animated: None,
            inspector: Inspector::default(),
        }
    }

    /// Whether it has a live screen and keypad, and does not run unseen for a number of frames.
    pub fn is_live(&self) -> bool {
        self.last_frame.is_none()
    }

    /// Plays and shows what a frame has done.
    pub fn end_frame(&mut self, computer: &mut Computer, host: &mut dyn Host) -> Stop {
        // A waveform may be another in the next frame, so it is handed over a frame at a time.
        let frames_foreseen = if computer.waveform().is_some() { 1 } else { u8::MAX };
        self.play_sound(computer, frames_foreseen, host);
        computer.end_frame();
        self.frame += 1;
        self.is_in_frame = false;
        self.tone_frames = self.tone_frames.saturating_sub(1);
        let wait = Stop::Wait(computer.platform().frame());
        if !self.is_live() {
            // A person is not kept waiting for an unseen run. Other hosts may be recording sound.
            return if host.is_attended() { Stop::Yield } else { wait };
        }

        let bitmap = computer.bitmap();
        let is_waiting = computer.interpreter.key_wait.is_some();
        if is_waiting && !self.was_waiting && !self.has_shown(&bitmap) {
            self.shown = bitmap.clone();
            host.show(&Panel::Picture { picture: Box::new(bitmap.picture()), is_last: false });
        }
        let bitmap = if computer.is_display_on() { bitmap } else { bitmap.blanked() };
        self.animated.take_if(|(animated, _)| *animated != bitmap);
        let (_, picture) = self.animated.get_or_insert_with(|| (bitmap.clone(), bitmap.picture()));
        host.animate(Frame::Pixels(picture));
        host.note_activity(Activity::AwaitsKey(is_waiting));
        self.inspector.note_frame(computer.interpreter.keys.take_asked());
        self.inspect(computer, host);
        wait
    }

    pub fn inspect(&self, computer: &Computer, host: &mut dyn Host) {
        host.inspect(&self.inspector.inspect(computer));
    }

    /// Sounds up to so many frames. A program may set the sound timer again in each frame, so only
    /// the time that this adds is sounded.
    pub fn play_sound(&mut self, computer: &Computer, most_frames: u8, host: &mut dyn Host) {
        let frames = computer.frames_of_sound().min(most_frames);
        let added_frames = frames.saturating_sub(self.tone_frames);
        self.tone_frames += added_frames;
        let length = computer.platform().frame().saturating_mul(added_frames.into());
        let tone = match computer.waveform() {
            Some(waveform) => Tone::of(waveform, length),
            None => Tone::new(BUZZER_HERTZ, length),
        };
        if tone.is_audible() && (self.is_live() || !host.is_attended()) {
            host.sound(tone);
        }
    }

    pub fn has_shown(&self, bitmap: &Bitmap) -> bool {
        self.shown == *bitmap
    }

    /// Shows the picture that the run stops with. Without a live screen it is printed as text.
    pub fn show_last(&mut self, computer: &Computer, host: &mut dyn Host) {
        self.shown = computer.bitmap();
        let picture = self.shown.picture();
        self.inspect(computer, host);
        if self.is_live() {
            host.show(&Panel::Picture { picture: Box::new(picture), is_last: true });
        } else {
            host.print(&picture.plain());
        }
        if !computer.is_display_on() {
            host.remark("the program has the display off, so a television would not show this");
        }
    }
}
