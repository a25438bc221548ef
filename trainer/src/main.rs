//! Trains the network that reads glyphs. `docs/scanning.md` says how to run it.

mod dice;
mod examples;
mod fonts;
mod learning;
mod paper;
mod press;
mod wear;

// The reader's own source, so that both see a glyph alike without making any of it public.
#[path = "../../src/scan/alphabet.rs"]
mod alphabet;
#[allow(dead_code)]
#[path = "../../src/scan/network.rs"]
mod network;
#[allow(dead_code)]
#[path = "../../src/scan/plane.rs"]
mod plane;
#[path = "../../src/scan/window.rs"]
mod window;

use std::path::PathBuf;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Parser;

use dice::Dice;
use examples::{Examples, Printer};
use learning::{Adam, Gradients, gradients, random_network, to_bytes};
use network::Network;
use plane::Plane;
use window::{WINDOW_HEIGHT, WINDOW_WIDTH};

/// Each step learns from two batches, on two threads. The result does not depend on the computer's
/// number of cores.
const BATCH: usize = 120;
const HIGHEST_RATE: f32 = 0.002;
const WARMING_STEPS: f32 = 300.0;
const STEPS_IN_A_REPORT: usize = 500;

/// Each step takes and frees megabytes. The system's allocator would spend a third of the time on
/// that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    /// The file of weights to write
    weights: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 50_000)]
    steps: usize,
    #[arg(long, default_value = "/usr/share/fonts")]
    fonts: PathBuf,
    /// Also write some of the examples to look at, as a PGM picture
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let fonts = fonts::load_all(&arguments.fonts)?;
    let printer = Printer::new(&fonts);
    let unseen = printer.examples(6000, &mut Dice::new(!arguments.seed));
    if let Some(path) = &arguments.examples {
        fs::write(path, contact_sheet(&unseen))?;
    }

    let bytes = to_bytes(&train(&printer, arguments.seed, arguments.steps));
    let network = Network::from_bytes(&bytes).context("the weights do not read back")?;
    println!("{:.1}% of new examples are read rightly", 100.0 * accuracy(&network, &unseen));
    Ok(fs::write(&arguments.weights, bytes)?)
}

fn train(printer: &Printer<'_>, seed: u64, steps: usize) -> Network {
    let mut network = random_network(&mut Dice::new(seed));
    let mut adam = Adam::new(&network);
    let mut total_loss: f32 = 0.0;
    for step in 1..=steps {
        let learn = |batch: usize| -> (Gradients, f32) {
            let mut dice = Dice::new(seed << 32 | (2 * step + batch) as u64);
            gradients(&network, &printer.examples(BATCH, &mut dice))
        };
        let ((mut sum, loss), (other, _)) = thread::scope(|scope| {
            let other = scope.spawn(|| learn(1));
            (learn(0), other.join().expect("learning does not panic"))
        });
        for (sum, other) in sum.iter_mut().zip(&other) {
            sum.0 += &other.0;
            sum.1 += &other.1;
        }
        let warmth = (step as f32 / WARMING_STEPS).min(1.0);
        adam.step(&mut network, &sum, HIGHEST_RATE * warmth * (1.0 - step as f32 / steps as f32));

        total_loss += loss;
        if step % STEPS_IN_A_REPORT == 0 {
            println!("step {step} of {steps}: loss {:.3}", total_loss / STEPS_IN_A_REPORT as f32);
            total_loss = 0.0;
        }
    }
    network
}

fn accuracy(network: &Network, examples: &Examples) -> f32 {
    let chances = network.look(&examples.windows).chances;
    let rows = chances.rows().into_iter().zip(&examples.labels);
    let right = rows.filter(|(row, label)| row.iter().all(|&chance| chance <= row[**label]));
    right.count() as f32 / examples.labels.len() as f32
}

fn contact_sheet(examples: &Examples) -> Vec<u8> {
    const ACROSS: usize = 90;
    const DOWN: usize = 40;
    let sheet = Plane::from_fn(ACROSS * WINDOW_WIDTH, DOWN * WINDOW_HEIGHT, |x, y| {
        let example = y / WINDOW_HEIGHT * ACROSS + x / WINDOW_WIDTH;
        let at = (example * WINDOW_HEIGHT + y % WINDOW_HEIGHT) * WINDOW_WIDTH + x % WINDOW_WIDTH;
        255 - (examples.windows[at] * 255.0) as u8
    });
    let header = format!("P5 {} {} 255\n", sheet.width(), sheet.height());
    [header.as_bytes(), sheet.pixels()].concat()
}
