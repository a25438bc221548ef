//! The convolutional network that names the character in a window. `trainer/` makes its weights.

use ndarray::{Array1, Array2, ArrayView2};

use super::alphabet::alphabet;
use super::window::{WINDOW_HEIGHT, WINDOW_WIDTH};

/// The kernel, stride and channels of each convolution.
const CONVOLUTIONS: [(usize, usize, usize); 3] = [(5, 2, 24), (3, 1, 32), (3, 2, 56)];
/// How many numbers describe a glyph, in the last layer but one.
const FEATURES: usize = 192;

/// How a layer's input is cut into the patches that its weights multiply.
#[derive(Clone, Copy)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub kernel: usize,
    pub stride: usize,
    pub outputs: usize,
}

impl Shape {
    /// A fully connected layer sees its input as one pixel.
    fn dense(inputs: usize, outputs: usize) -> Self {
        Self { width: 1, height: 1, channels: inputs, kernel: 1, stride: 1, outputs }
    }

    pub fn input_length(self) -> usize {
        self.width * self.height * self.channels
    }

    pub fn patch_length(self) -> usize {
        self.kernel * self.kernel * self.channels
    }

    pub fn patch_count(self) -> usize {
        (self.width / self.stride) * (self.height / self.stride)
    }

    /// How one window's input is copied into its patches, as runs of a start in the input, a start
    /// in the patches, and a length. What lies beyond the window's edge stays zero.
    pub fn runs(self) -> Vec<(usize, usize, usize)> {
        let reach = self.kernel / 2;
        let mut runs: Vec<(usize, usize, usize)> = Vec::new();
        let mut patch: usize = 0;
        for y in (0..self.height).step_by(self.stride) {
            for x in (0..self.width).step_by(self.stride) {
                let left = x.saturating_sub(reach);
                let right = (x + reach + 1).min(self.width);
                for row in y.saturating_sub(reach)..(y + reach + 1).min(self.height) {
                    let in_patch = (row + reach - y) * self.kernel + left + reach - x;
                    runs.push((
                        (row * self.width + left) * self.channels,
                        patch * self.patch_length() + in_patch * self.channels,
                        (right - left) * self.channels,
                    ));
                }
                patch += 1;
            }
        }
        runs
    }

    /// The patches of any number of windows, one in each row.
    pub fn patches(self, inputs: &[f32]) -> Array2<f32> {
        let windows = inputs.chunks_exact(self.input_length());
        let mut patches = Array2::zeros((windows.len() * self.patch_count(), self.patch_length()));
        let all = patches.as_slice_mut().unwrap_or_default();
        let runs = self.runs();
        for (input, out) in windows.zip(all.chunks_mut(self.patch_count() * self.patch_length())) {
            for &(from, to, length) in &runs {
                if let Some(from) = input.get(from..from + length)
                    && let Some(to) = out.get_mut(to..to + length)
                {
                    to.copy_from_slice(from);
                }
            }
        }
        patches
    }
}

/// The shape of each layer, from the window on.
pub fn shapes() -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    let mut width = WINDOW_WIDTH;
    let mut height = WINDOW_HEIGHT;
    let mut channels: usize = 1;
    for (kernel, stride, outputs) in CONVOLUTIONS {
        shapes.push(Shape { width, height, channels, kernel, stride, outputs });
        width /= stride;
        height /= stride;
        channels = outputs;
    }
    shapes.push(Shape::dense(width * height * channels, FEATURES));
    shapes.push(Shape::dense(FEATURES, alphabet().len()));
    shapes
}

pub struct Layer {
    pub shape: Shape,
    /// A row for each value of a patch, and a column for each output.
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

impl Layer {
    /// The outputs for each patch, before they are rectified.
    pub fn apply(&self, patches: ArrayView2<'_, f32>) -> Array2<f32> {
        patches.dot(&self.weights) + &self.biases
    }
}

pub struct Network {
    pub layers: Vec<Layer>,
}

/// What the network makes of some windows, with a row for each.
#[derive(Default)]
pub struct Outputs {
    /// Alike for glyphs that look alike.
    pub features: Array2<f32>,
    /// The chance of each character of the alphabet.
    pub chances: Array2<f32>,
}

impl Network {
    /// Reads a file of weights. For each output of each layer, it has a bias and a scale as
    /// little-endian floats, and then each weight as a signed byte. `None` if its length is wrong.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut layers: Vec<Layer> = Vec::new();
        for shape in shapes() {
            let mut weights = Array2::zeros((shape.patch_length(), shape.outputs));
            let mut biases: Vec<f32> = Vec::new();
            for mut column in weights.columns_mut() {
                let (bias, rest) = bytes.split_first_chunk()?;
                let (scale, rest) = rest.split_first_chunk()?;
                let (steps, rest) = rest.split_at_checked(shape.patch_length())?;
                biases.push(f32::from_le_bytes(*bias));
                for (weight, step) in column.iter_mut().zip(steps) {
                    *weight = f32::from(step.cast_signed()) * f32::from_le_bytes(*scale);
                }
                bytes = rest;
            }
            layers.push(Layer { shape, weights, biases: biases.into() });
        }
        if bytes.is_empty() { Some(Self { layers }) } else { None }
    }

    /// Looks at windows that lie one after another.
    pub fn look(&self, windows: &[f32]) -> Outputs {
        let Some((last, hidden)) = self.layers.split_last() else { return Outputs::default() };
        let mut values = Array1::from(windows.to_vec()).insert_axis(ndarray::Axis(0));
        for layer in hidden {
            let patches = layer.shape.patches(values.as_slice().unwrap_or_default());
            values = rectified(layer.apply(patches.view()));
        }
        Outputs { chances: softmax(last.apply(values.view())), features: values }
    }
}

pub fn rectified(values: Array2<f32>) -> Array2<f32> {
    values.mapv_into(|value| value.max(0.0))
}

/// Turns the scores in each row into chances.
pub fn softmax(mut scores: Array2<f32>) -> Array2<f32> {
    for mut row in scores.rows_mut() {
        let highest = row.fold(f32::MIN, |highest, &score| highest.max(score));
        row.mapv_inplace(|score| (score - highest).exp());
        row /= row.sum();
    }
    scores
}
