//! Blends a picture with those before it, as a slow phosphor does.

use std::collections::VecDeque;

use super::Picture;

/// The latest frames, as many as [`Picture::afterglow`] asks for.
#[derive(Default)]
pub struct Afterglow {
    /// The newest first.
    frames: VecDeque<Picture>,
}

impl Afterglow {
    /// Takes the next frame, and gives it with each pixel of colour 0 as it was when last lit.
    pub fn blend(&mut self, frame: &Picture) -> Picture {
        self.frames.retain(|earlier| earlier.size() == frame.size());
        let mut pixels = frame.pixels().to_vec();
        for earlier in self.frames.iter().filter(|&earlier| earlier != frame) {
            for (pixel, &glow) in pixels.iter_mut().zip(earlier.pixels()) {
                if *pixel == 0 {
                    *pixel = glow;
                }
            }
        }
        self.frames.push_front(frame.clone());
        self.frames.truncate(frame.afterglow());
        frame.with_pixels(frame.size(), pixels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::Video;

    #[test]
    fn a_moving_dot_leaves_a_trail_only_where_the_machine_asks_for_one() {
        for (afterglow, expected) in [(0, "...#\n"), (2, ".###\n")] {
            let mut blender = Afterglow::default();
            let blended = [0, 1, 2, 3].map(|at| {
                let video = Video { afterglow, ..Video::PC };
                blender.blend(&Picture::from_fn((4, 1), video, |x, _| u8::from(x == at)))
            });
            assert_eq!(blended[3].plain(), expected);
        }
    }
}
