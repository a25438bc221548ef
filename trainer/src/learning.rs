//! Back-propagation, and the Adam rule for following its gradients.

use ndarray::{Array1, Array2, Axis, Dimension, Zip};

use crate::dice::Dice;
use crate::examples::Examples;
use crate::network::{Layer, Network, Shape, rectified, shapes, softmax};

/// How much of Adam's two running means is kept at each step.
const KEPT_GRADIENT: f32 = 0.9;
const KEPT_SQUARE: f32 = 0.99;
const WEIGHT_DECAY: f32 = 0.03;

/// A number for each weight and bias, layer by layer.
pub type Gradients = Vec<(Array2<f32>, Array1<f32>)>;

pub fn random_network(dice: &mut Dice) -> Network {
    let mut layers: Vec<Layer> = Vec::new();
    for shape in shapes() {
        let reach = (6.0 / shape.patch_length() as f32).sqrt();
        let size = (shape.patch_length(), shape.outputs);
        let weights = Array2::from_shape_simple_fn(size, || dice.between(-reach, reach));
        layers.push(Layer { shape, weights, biases: Array1::zeros(shape.outputs) });
    }
    Network { layers }
}

/// The gradient of the mean cross-entropy over some examples, and that mean.
pub fn gradients(network: &Network, examples: &Examples) -> (Gradients, f32) {
    let mut all_patches: Vec<Array2<f32>> = Vec::new();
    let mut outputs: Vec<Array2<f32>> = Vec::new();
    for (depth, layer) in network.layers.iter().enumerate() {
        let input = outputs.last().map_or(examples.windows.as_slice(), flat);
        let patches = layer.shape.patches(input);
        let output = layer.apply(patches.view());
        let is_last = depth + 1 == network.layers.len();
        outputs.push(if is_last { softmax(output) } else { rectified(output) });
        all_patches.push(patches);
    }

    let count = examples.labels.len() as f32;
    let mut error = outputs.pop().expect("a network has layers");
    let mut loss: f32 = 0.0;
    for (mut chances, &label) in error.rows_mut().into_iter().zip(&examples.labels) {
        loss -= chances[label].max(1e-9).ln() / count;
        chances[label] -= 1.0;
        // Numbers near zero are slow to multiply, and teach nothing.
        chances.mapv_inplace(|error| if error.abs() < 1e-6 { 0.0 } else { error / count });
    }

    let mut gradients: Gradients = Vec::new();
    for (layer, patches) in network.layers.iter().zip(all_patches).rev() {
        gradients.push((patches.t().dot(&error), error.sum_axis(Axis(0))));
        if let Some(input) = outputs.pop() {
            error = error_of_input(layer.shape, &error.dot(&layer.weights.t()), &input);
        }
    }
    gradients.reverse();
    (gradients, loss)
}

/// Adds up the errors of the patches where they came from, unless that input was cut off at zero.
fn error_of_input(shape: Shape, of_patches: &Array2<f32>, input: &Array2<f32>) -> Array2<f32> {
    let mut error: Vec<f32> = vec![0.0; input.len()];
    let runs = shape.runs();
    let windows = flat(of_patches).chunks(shape.patch_count() * shape.patch_length());
    for (error, of_patches) in error.chunks_mut(shape.input_length()).zip(windows) {
        for &(from, to, length) in &runs {
            for (sum, part) in error[from..from + length].iter_mut().zip(&of_patches[to..]) {
                *sum += part;
            }
        }
    }
    for (error, &input) in error.iter_mut().zip(flat(input)) {
        *error = if input > 0.0 { *error } else { 0.0 };
    }
    Array2::from_shape_vec(input.dim(), error).expect("it has the input's length")
}

fn flat(values: &Array2<f32>) -> &[f32] {
    values.as_slice().expect("the rows lie one after another")
}

pub struct Adam {
    means: Gradients,
    squares: Gradients,
}

impl Adam {
    pub fn new(network: &Network) -> Self {
        let zeros = |layer: &Layer| (&layer.weights * 0.0, &layer.biases * 0.0);
        let zeros: Gradients = network.layers.iter().map(zeros).collect();
        Self { means: zeros.clone(), squares: zeros }
    }

    pub fn step(&mut self, network: &mut Network, gradients: &Gradients, rate: f32) {
        for (depth, layer) in network.layers.iter_mut().enumerate() {
            let gradient = &gradients[depth];
            let mean = &mut self.means[depth];
            let square = &mut self.squares[depth];
            follow(&mut layer.weights, &gradient.0, &mut mean.0, &mut square.0, rate);
            follow(&mut layer.biases, &gradient.1, &mut mean.1, &mut square.1, rate);
        }
    }
}

fn follow<D: Dimension>(
    values: &mut ndarray::Array<f32, D>,
    gradients: &ndarray::Array<f32, D>,
    means: &mut ndarray::Array<f32, D>,
    squares: &mut ndarray::Array<f32, D>,
    rate: f32,
) {
    Zip::from(values).and(gradients).and(means).and(squares).for_each(
        |value, &gradient, mean, square| {
            // The tiny terms keep the means away from the slow numbers near zero.
            *mean = KEPT_GRADIENT * *mean + (1.0 - KEPT_GRADIENT) * gradient + 1e-20;
            *square = KEPT_SQUARE * *square + (1.0 - KEPT_SQUARE) * gradient * gradient + 1e-20;
            *value -= rate * (*mean / (square.sqrt() + 1e-7) + WEIGHT_DECAY * *value);
        },
    );
}

/// The network as [`Network::from_bytes`] reads it.
pub fn to_bytes(network: &Network) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for layer in &network.layers {
        for (weights, bias) in layer.weights.columns().into_iter().zip(&layer.biases) {
            let scale = weights.fold(1e-9_f32, |most, weight| most.max(weight.abs())) / 127.0;
            bytes.extend(bias.to_le_bytes());
            bytes.extend(scale.to_le_bytes());
            bytes.extend(weights.iter().map(|weight| ((weight / scale).round() as i8) as u8));
        }
    }
    bytes
}
