//! Fits numbers to measurements of which many are wrong.

use crate::sorting::SharedSort;

/// The value with half of the weight on each side of it. Each is given before its weight.
pub fn median(values: impl IntoIterator<Item = (f32, f32)>) -> Option<f32> {
    let mut values: Vec<(f32, f32)> = values.into_iter().collect();
    values.sort_by_number(|item| item.0);
    let mut left = values.iter().map(|&(_, weight)| weight).sum::<f32>() / 2.0;
    for (value, weight) in values {
        left -= weight;
        if left <= 0.0 {
            return Some(value);
        }
    }
    None
}

/// The slope, up to `steepest`, along which points fall into the fewest bands of a `width`.
pub fn sharpest_slope(points: &[(f32, f32)], width: f32, steepest: f32) -> f32 {
    const STEP: f32 = 0.0015;
    let reach = points.iter().map(|&(x, y)| x.abs() * steepest + y.abs()).fold(0.0, f32::max);
    let sharpness = |slope: f32| {
        let mut bands: Vec<f32> = vec![0.0; (2.0 * reach / width) as usize + 3];
        for &(x, y) in points {
            let place = (y - slope * x + reach) / width;
            if let Some([own, next]) = bands.get_mut(place as usize..place as usize + 2) {
                *own += 1.0 - place.fract();
                *next += place.fract();
            }
        }
        let pairs = bands.array_windows().map(|[first, second]| (first + second).powi(2));
        // Of slopes that are as good as each other, the gentlest wins.
        pairs.sum::<f32>() * (1.0 - 0.3 * slope.abs())
    };
    let steps = (steepest / STEP) as i32;
    let slopes = (-steps..=steps).map(|step| step as f32 * STEP);
    slopes
        .map(|slope| (slope, sharpness(slope)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0.0, |best| best.0)
}

/// A measurement at a place on a page.
#[derive(Clone, Copy)]
pub struct Sample {
    pub x: f32,
    pub y: f32,
    pub value: f32,
    pub weight: f32,
}

/// A quantity that changes evenly over a page, as a camera's perspective makes it.
#[derive(Clone, Copy, Default)]
pub struct Gradient {
    x: f32,
    y: f32,
    value: f32,
    across: f32,
    down: f32,
}

impl Gradient {
    pub fn level(value: f32) -> Self {
        Self { value, ..Self::default() }
    }

    /// A better fit. A sample counts for less the further it is off this one, measured in
    /// `tolerance`. The samples must spread over more than `span` pixels to show a change.
    pub fn refined(self, samples: &[Sample], tolerance: f32, span: f32) -> Self {
        let weighted = samples.iter().map(|sample| {
            let off = (sample.value - self.at(sample.x, sample.y)) / tolerance;
            Sample { weight: sample.weight / (1.0 + off * off).powi(2), ..*sample }
        });
        Self::least_squares(&weighted.collect::<Vec<Sample>>(), span).unwrap_or(self)
    }

    fn least_squares(samples: &[Sample], span: f32) -> Option<Self> {
        let total: f32 = samples.iter().map(|sample| sample.weight).sum();
        if total <= 0.0 {
            return None;
        }
        let mean = |of: &dyn Fn(&Sample) -> f32| {
            samples.iter().map(|sample| of(sample) * sample.weight).sum::<f32>() / total
        };
        let x = mean(&|sample| sample.x);
        let y = mean(&|sample| sample.y);
        let value = mean(&|sample| sample.value);
        let xx = mean(&|sample| (sample.x - x).powi(2)) + span * span;
        let yy = mean(&|sample| (sample.y - y).powi(2)) + span * span;
        let xy = mean(&|sample| (sample.x - x) * (sample.y - y));
        let with_x = mean(&|sample| (sample.x - x) * (sample.value - value));
        let with_y = mean(&|sample| (sample.y - y) * (sample.value - value));
        let determinant = xx * yy - xy * xy;
        let across = (with_x * yy - with_y * xy) / determinant;
        let down = (with_y * xx - with_x * xy) / determinant;
        Some(Self { x, y, value, across, down })
    }

    pub fn at(self, x: f32, y: f32) -> f32 {
        self.value + self.across * (x - self.x) + self.down * (y - self.y)
    }
}
