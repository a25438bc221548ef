//! Reads a listing from pictures of fixed-pitch print. It finds rows of cells, and leaves it to
//! `repair` to make a listing of them.
//!
//! A picture is made level (`levelling`), and its `ink` is gathered into `blots` and `chains`.
//! Those give the `pitch` and the `baselines`, along which a `grid` is laid (`layout`). The
//! `network` looks at each cell of the `sheet` through a `window`, and the page's glyphs vote on
//! one another (`likeness`, `guesses`). The result is a `proof`, with a `strip` of the picture for
//! each line.

mod alphabet;
mod baselines;
mod blots;
mod chains;
#[cfg(feature = "cli")]
mod file;
mod fit;
mod grid;
mod guesses;
mod ink;
mod layout;
mod levelling;
mod likeness;
mod network;
mod pitch;
mod plane;
mod proof;
mod refusal;
mod sheet;
mod strip;
mod view;
mod window;

#[cfg(feature = "cli")]
pub use file::{MAX_PICTURE_BYTES, decode, is_picture};
pub use plane::Plane;
pub use proof::{Doubt, Proof, ProofLine};
pub use refusal::Refusal;
pub use strip::{Region, Strip};

use guesses::Print;
use network::Network;
use sheet::Sheet;
use view::View;

use crate::diagnostic::Finding;
use crate::repair::{Clues, Recovered, recover};

/// The most pixels in a picture. An A4 page at 600 dots an inch has 35 million.
pub const MAX_PICTURE_PIXELS: usize = 64_000_000;
/// The most pictures in one listing.
pub const MAX_PICTURES: usize = 100;
/// A picture with more pixels than this is reduced before it is looked at.
const KEPT_PIXELS: usize = 16_000_000;
/// A picture that gives fewer lines than this is looked at in other ways too.
const FEW_LINES: usize = 3;

/// The weights of the network, as `trainer/` writes them.
pub static GLYPH_WEIGHTS: &[u8] = include_bytes!("glyphs.weights");

/// The pages of one listing.
pub struct Pages {
    network: Network,
    /// Each picture after its name.
    pictures: Vec<(String, Plane)>,
    sheets: Vec<Sheet>,
}

impl Pages {
    pub fn new(weights: &[u8]) -> Result<Self, Finding> {
        let network = Network::from_bytes(weights);
        let network =
            network.ok_or_else(|| Finding::error("these are not the weights of the glyphs"))?;
        Ok(Self { network, pictures: Vec::new(), sheets: Vec::new() })
    }

    /// Looks at the next page, which is most of the work.
    pub fn add(&mut self, name: &str, grey: Plane) -> Result<(), Finding> {
        if self.pictures.len() == MAX_PICTURES {
            return Err(Refusal::TooMany.about(name));
        }
        let grey = kept(grey);
        let sheet = Sheet::of(&View::likeliest(&grey).of(&grey), &self.network);
        self.sheets.push(sheet.map_err(|refusal| refusal.about(name))?);
        self.pictures.push((name.to_owned(), grey));
        Ok(())
    }

    pub fn read(mut self, clues: Clues) -> Result<Proof, Finding> {
        let mut recovered = recover(&mut Print::new(&self.sheets), clues);
        let mut is_changed = false;
        for (page, starts) in self.line_starts(recovered.as_ref()).iter().enumerate() {
            if starts.len() < FEW_LINES {
                is_changed |= self.look_again(page, clues);
            }
        }
        if is_changed {
            recovered = recover(&mut Print::new(&self.sheets), clues);
        }

        let mut refusals: Vec<Finding> = Vec::new();
        let pages = self.pictures.iter().zip(&self.sheets);
        for (((name, _), sheet), starts) in pages.zip(self.line_starts(recovered.as_ref())) {
            if sheet.is_typeset(&starts) {
                refusals.push(Refusal::Typeset.about(name));
            } else if starts.is_empty() {
                refusals.push(Refusal::NoListing.about(name));
            }
        }
        match recovered {
            Some(mut recovered) if refusals.len() < self.sheets.len() => {
                recovered.notes.extend(refusals.into_iter().map(Finding::at_most_warning));
                Ok(Proof::new(recovered, &self.sheets, clues.choice))
            }
            _ => Err(refusals.into_iter().next().unwrap_or(Finding::error("there is no picture"))),
        }
    }

    /// For each page, the spots at which lines were found, whether the listing kept them or not.
    fn line_starts(&self, recovered: Option<&Recovered>) -> Vec<Vec<usize>> {
        let ids = recovered.map_or(&[][..], |recovered| &recovered.line_starts);
        let mut first_id: usize = 0;
        let mut pages: Vec<Vec<usize>> = Vec::new();
        for sheet in &self.sheets {
            let spots = ids.iter().filter_map(|id| id.checked_sub(first_id));
            pages.push(spots.filter(|&spot| spot < sheet.spots.len()).collect());
            first_id += sheet.spots.len();
        }
        pages
    }

    /// Tries a picture on its sides, upside down and in negative. Returns whether one was better.
    fn look_again(&mut self, page: usize, clues: Clues) -> bool {
        let Some(((_, grey), sheet)) = self.pictures.get(page).zip(self.sheets.get_mut(page))
        else {
            return false;
        };
        for view in View::likeliest(grey).others() {
            let Ok(other) = Sheet::of(&view.of(grey), &self.network) else { continue };
            if other.rows.is_empty() {
                continue;
            }
            let recovered = recover(&mut Print::new(std::slice::from_ref(&other)), clues);
            if recovered.is_some_and(|recovered| recovered.lines.len() >= FEW_LINES) {
                *sheet = other;
                return true;
            }
        }
        false
    }
}

/// A picture, reduced if it has more pixels than any print needs.
fn kept(grey: Plane) -> Plane {
    let factor = (grey.pixels().len() as f32 / KEPT_PIXELS as f32).sqrt().ceil() as usize;
    if factor > 1 { grey.reduced(factor) } else { grey }
}
