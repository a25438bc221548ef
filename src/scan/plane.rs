//! A grey picture, and the few filters that reading it takes.

/// A picture with one byte for each pixel.
#[derive(Clone, Default)]
pub struct Plane {
    width: usize,
    pixels: Vec<u8>,
}

impl Plane {
    /// `pixels` holds the rows one after another. An unfinished last row is dropped.
    pub fn new(width: usize, mut pixels: Vec<u8>) -> Self {
        let width = width.max(1);
        pixels.truncate(pixels.len() / width * width);
        Self { width, pixels }
    }

    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Self {
        let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self::new(width, pixels)
    }

    /// Takes red, green and blue for each pixel, and perhaps how far it covers white paper.
    pub fn of_colours<const CHANNELS: usize>(width: usize, colours: &[u8]) -> Self {
        let grey = |pixel: &[u8; CHANNELS]| {
            let channel = |index: usize| u32::from(pixel.get(index).copied().unwrap_or(u8::MAX));
            let light = (77 * channel(0) + 150 * channel(1) + 29 * channel(2)) >> 8;
            (255 - (255 - light) * channel(3) / 255) as u8
        };
        Self::new(width, colours.as_chunks().0.iter().map(grey).collect())
    }

    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len().checked_div(self.width).unwrap_or(0)
    }

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width.max(1))
    }

    /// A pixel. The picture's edges repeat for ever.
    pub fn at(&self, x: usize, y: usize) -> u8 {
        let x = x.min(self.width.saturating_sub(1));
        let last_row = self.pixels.len().saturating_sub(self.width);
        let row = y.saturating_mul(self.width).min(last_row);
        self.pixels.get(row + x).copied().unwrap_or(0)
    }

    /// The value at any point, between the four nearest pixels. The centre of the first pixel is
    /// at a half, a half.
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        let x = (x - 0.5).clamp(0.0, self.width as f32);
        let y = (y - 0.5).clamp(0.0, self.pixels.len() as f32);
        let left = x as usize;
        let top = y as usize;
        let across = x - left as f32;
        let between = |y: usize| {
            let first = f32::from(self.at(left, y));
            first + (f32::from(self.at(left + 1, y)) - first) * across
        };
        let upper = between(top);
        upper + (between(top + 1) - upper) * (y - top as f32)
    }

    pub fn map(&self, change: impl Fn(u8) -> u8) -> Self {
        Self::new(self.width, self.pixels.iter().map(|&pixel| change(pixel)).collect())
    }

    /// Combines two pictures of one size, pixel by pixel.
    pub fn zip(&self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let pairs = self.pixels.iter().zip(&other.pixels);
        Self::new(self.width, pairs.map(|(&own, &other)| combine(own, other)).collect())
    }

    /// Gives each pixel the greatest value within a reach of it.
    pub fn dilated(&self, across: usize, down: usize) -> Self {
        self.spread(across, down, |a, b, c| a.max(b).max(c))
    }

    /// Gives each pixel the least value within a reach of it.
    pub fn eroded(&self, across: usize, down: usize) -> Self {
        self.spread(across, down, |a, b, c| a.min(b).min(c))
    }

    /// Blurs it, by a little more with each pass.
    pub fn blurred(&self, passes: usize) -> Self {
        let mean = |before: u8, own: u8, after: u8| {
            ((u16::from(before) + 2 * u16::from(own) + u16::from(after) + 2) / 4) as u8
        };
        let mut plane = self.clone();
        for _ in 0..passes {
            plane = plane.with_neighbours_across(1, mean).with_neighbours_down(1, mean);
        }
        plane
    }

    /// Makes it smaller by a whole factor, with the mean of each square of pixels.
    pub fn reduced(&self, factor: usize) -> Self {
        let factor = factor.max(1);
        let width = self.width / factor;
        let mut pixels: Vec<u8> = Vec::new();
        for band in self.pixels.chunks_exact(self.width.max(1) * factor) {
            let mut sums: Vec<usize> = vec![0; width];
            for row in band.chunks_exact(self.width.max(1)) {
                for (sum, part) in sums.iter_mut().zip(row.chunks_exact(factor)) {
                    *sum += part.iter().map(|&pixel| usize::from(pixel)).sum::<usize>();
                }
            }
            pixels.extend(sums.iter().map(|sum| (sum / (factor * factor)) as u8));
        }
        Self::new(width, pixels)
    }

    /// Each step triples the reach, so that a wide filter costs little more than a narrow one.
    fn spread(&self, across: usize, down: usize, pick: impl Fn(u8, u8, u8) -> u8 + Copy) -> Self {
        let mut plane = self.clone();
        for step in steps_to(across) {
            plane = plane.with_neighbours_across(step, pick);
        }
        for step in steps_to(down) {
            plane = plane.with_neighbours_down(step, pick);
        }
        plane
    }

    fn with_neighbours_across(&self, step: usize, mix: impl Fn(u8, u8, u8) -> u8 + Copy) -> Self {
        let mut pixels: Vec<u8> = Vec::with_capacity(self.pixels.len());
        for row in self.rows() {
            mix_neighbours(row, step, mix, &mut pixels);
        }
        Self::new(self.width, pixels)
    }

    fn with_neighbours_down(&self, step: usize, mix: impl Fn(u8, u8, u8) -> u8 + Copy) -> Self {
        let mut pixels: Vec<u8> = Vec::with_capacity(self.pixels.len());
        mix_neighbours(&self.pixels, step * self.width, mix, &mut pixels);
        Self::new(self.width, pixels)
    }
}

fn steps_to(reach: usize) -> Vec<usize> {
    let mut steps: Vec<usize> = Vec::new();
    let mut reached: usize = 0;
    while reached < reach {
        let step = (2 * reached + 1).min(reach - reached);
        steps.push(step);
        reached += step;
    }
    steps
}

/// Mixes each value with those `step` before and after it. At the ends, it stands in for the one
/// that is missing.
fn mix_neighbours(values: &[u8], step: usize, mix: impl Fn(u8, u8, u8) -> u8, out: &mut Vec<u8>) {
    let step = step.min(values.len() / 2);
    let from = |start: usize| values.get(start..).unwrap_or_default().iter();
    out.extend(from(0).zip(from(step)).take(step).map(|(&own, &after)| mix(own, own, after)));
    let middle = from(0).zip(from(step)).zip(from(2 * step));
    out.extend(middle.map(|((&before, &own), &after)| mix(before, own, after)));
    let last = from(values.len() - 2 * step).zip(from(values.len() - step));
    out.extend(last.map(|(&before, &own)| mix(before, own, own)));
}
