//! A sheet to print on, as ink from 0 to 1.

use crate::dice::Dice;
use crate::plane::Plane;

pub type Point = (f32, f32);

#[derive(Clone)]
pub struct Paper {
    pub width: usize,
    pub height: usize,
    pub ink: Vec<f32>,
}

impl Paper {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, ink: vec![0.0; width * height] }
    }

    /// Smooth noise from -1 to 1, in blotches about `grain` pixels across.
    pub fn noise(width: usize, height: usize, grain: f32, dice: &mut Dice) -> Self {
        let across = (width as f32 / grain) as usize + 2;
        let down = (height as f32 / grain) as usize + 2;
        let knots = (0..across * down).map(|_| dice.between(0.0, 255.0) as u8).collect();
        let knots = Plane::new(across, knots);
        let mut noise = Self::blank(width, height);
        noise.change(|(x, y), _| knots.sample(x / grain + 0.5, y / grain + 0.5) / 127.5 - 1.0);
        noise
    }

    /// Gives each pixel a new value, from its centre and its ink.
    pub fn change(&mut self, mut change: impl FnMut(Point, f32) -> f32) {
        for (y, row) in self.ink.chunks_mut(self.width).enumerate() {
            for (x, ink) in row.iter_mut().enumerate() {
                *ink = change((x as f32 + 0.5, y as f32 + 0.5), *ink);
            }
        }
    }

    /// Gives each pixel a new value, from its ink and that of another sheet.
    pub fn mix(&mut self, other: &Self, mix: impl Fn(f32, f32) -> f32) {
        for (ink, &other) in self.ink.iter_mut().zip(&other.ink) {
            *ink = mix(*ink, other);
        }
    }

    /// Prints a shape that lies between two corners.
    pub fn stamp(&mut self, from: Point, to: Point, shape: impl Fn(Point) -> f32) {
        for y in from.1 as usize..(to.1 as usize + 1).min(self.height) {
            for x in from.0 as usize..(to.0 as usize + 1).min(self.width) {
                let ink = &mut self.ink[y * self.width + x];
                *ink = ink.max(shape((x as f32 + 0.5, y as f32 + 0.5)));
            }
        }
    }

    /// Prints a straight stroke with round ends.
    pub fn stroke(&mut self, from: Point, to: Point, radius: f32, strength: f32) {
        let along = (to.0 - from.0, to.1 - from.1);
        let square = (along.0 * along.0 + along.1 * along.1).max(1e-6);
        let margin = radius + 1.0;
        let first = (from.0.min(to.0) - margin, from.1.min(to.1) - margin);
        let last = (from.0.max(to.0) + margin, from.1.max(to.1) + margin);
        self.stamp(first, last, |(x, y)| {
            let part = (((x - from.0) * along.0 + (y - from.1) * along.1) / square).clamp(0.0, 1.0);
            let away = (x - from.0 - part * along.0, y - from.1 - part * along.1);
            let distance = (away.0 * away.0 + away.1 * away.1).sqrt();
            (radius + 0.5 - distance).clamp(0.0, 1.0) * strength
        });
    }

    pub fn dot(&mut self, centre: Point, radius: f32, strength: f32) {
        self.stroke(centre, centre, radius, strength);
    }

    pub fn to_plane(&self) -> Plane {
        Plane::new(self.width, self.ink.iter().map(|ink| (ink * 255.0) as u8).collect())
    }

    pub fn blur(&mut self, passes: usize) {
        let blurred = self.to_plane().blurred(passes);
        self.ink = blurred.pixels().iter().map(|&ink| f32::from(ink) / 255.0).collect();
    }

    /// The sheet as a scanner sees it, with `scale` of its pixels for each of ours.
    pub fn scaled(&self, scale: f32) -> Self {
        let plane = self.to_plane();
        let mut scaled = Self::blank(
            (self.width as f32 * scale) as usize,
            (self.height as f32 * scale) as usize,
        );
        let quarters = [(-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)];
        scaled.change(|(x, y), _| {
            let points = quarters.map(|(dx, dy)| plane.sample((x + dx) / scale, (y + dy) / scale));
            points.iter().sum::<f32>() / 4.0 / 255.0
        });
        scaled
    }
}
