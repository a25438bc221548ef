//! A picture at another size, without blurring it.

use std::ops::Range;

use super::Picture;

impl Picture {
    /// The picture stretched or shrunk to a width and height. Where several pixels become one, that
    /// takes the colour which is rarest in the picture, so that thin lines and dots survive.
    pub(crate) fn resized(&self, (width, height): (usize, usize)) -> Self {
        let (old_width, old_height) = self.size();
        let counts = self.colour_counts();
        let rarity = |colour: &u8| counts.get(usize::from(*colour)).copied();
        let columns: Vec<Range<usize>> = (0..width).map(|x| sources(x, width, old_width)).collect();
        let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
        let mut row: Vec<u8> = Vec::new();
        for y in 0..height {
            let old_rows = sources(y, height, old_height);
            if y == 0 || old_rows != sources(y - 1, height, old_height) {
                row.clear();
                for old_columns in &columns {
                    let lines = self.rows().skip(old_rows.start).take(old_rows.len());
                    let block = lines.filter_map(|line| line.get(old_columns.clone())).flatten();
                    row.push(block.copied().min_by_key(rarity).unwrap_or(0));
                }
            }
            pixels.extend(&row);
        }
        self.with_pixels((width, height), pixels)
    }

    fn colour_counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for &colour in self.pixels() {
            if let Some(count) = counts.get_mut(usize::from(colour)) {
                *count += 1;
            }
        }
        counts
    }
}

/// Which of `old_count` rows or columns make up number `index` of `count`. There is at least one.
fn sources(index: usize, count: usize, old_count: usize) -> Range<usize> {
    let start = index * old_count / count;
    start..((index + 1) * old_count / count).max(start + 1)
}

#[cfg(test)]
mod tests {
    use crate::screen::{Picture, Video};

    #[test]
    fn stretching_repeats_pixels_and_shrinking_keeps_a_thin_line() {
        let checks = Picture::from_fn((2, 2), Video::PC, |x, y| (x + 2 * y) as u8);
        assert_eq!(checks.resized((4, 3)).plain(), "..##\n..##\n++@@\n");
        let line_on_blue = Picture::from_fn((9, 9), Video::PC, |x, _| u8::from(x != 4));
        assert_eq!(line_on_blue.resized((3, 2)).plain(), "#.#\n#.#\n");
    }
}
