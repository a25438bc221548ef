//! Reading a listing from pictures, or from OCR text.

use std::fmt;

use super::{Draft, Model};
use crate::catalog::{self, Choice, Settings};
use crate::diagnostic::Finding;
use crate::repair::{Clues, mend};
use crate::scan::{self, GLYPH_WEIGHTS, MAX_PICTURE_PIXELS, Pages, Plane, ProofLine, Refusal};

/// Reads the pages of one listing from pictures of them.
pub struct Scanner(Pages);

/// A listing that has been read from pictures or from OCR text, with all that is doubtful in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The listing, as it most likely reads.
    pub draft: Draft,
    /// Each of its rows.
    pub lines: Vec<ProofLine>,
    /// What concerns no one line, such as a page on which nothing was found.
    pub notes: Vec<Finding>,
}

impl Scanner {
    /// The 300 KB from which a scanner knows glyphs. A program that must be small can leave this
    /// unused, and fetch the file `src/scan/glyphs.weights` of the same version when it needs it.
    pub fn weights() -> &'static [u8] {
        GLYPH_WEIGHTS
    }

    /// A scanner that has no pages yet.
    ///
    /// # Errors
    /// `weights` are not those of [`Scanner::weights`].
    pub fn new(weights: &[u8]) -> Result<Self, Finding> {
        Ok(Self(Pages::new(weights)?))
    }

    /// Says whether a picture of this size may be added, before it is decoded.
    ///
    /// # Errors
    /// It has too many pixels.
    pub fn check_size(name: &str, width: usize, height: usize) -> Result<(), Finding> {
        if width.saturating_mul(height) > MAX_PICTURE_PIXELS {
            return Err(Refusal::TooManyPixels(width, height).about(name));
        }
        Ok(())
    }

    /// Looks at the next page. `rgba` has four bytes for each pixel, row by row.
    ///
    /// # Errors
    /// A limit that the picture is over.
    pub fn add(&mut self, name: &str, width: usize, rgba: &[u8]) -> Result<(), Finding> {
        Self::check_size(name, width, rgba.len() / 4 / width.max(1))?;
        self.0.add(name, Plane::of_colours::<4>(width, rgba))
    }

    /// Reads the listing, for a machine or else for the one that it looks like.
    ///
    /// # Errors
    /// Why the pictures give no listing.
    pub fn read(self, model: Option<Model>) -> Result<Proof, Finding> {
        self.0.read(clues(model)).map(Proof::of)
    }
}

impl fmt::Debug for Scanner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Scanner").finish_non_exhaustive()
    }
}

impl Proof {
    /// Mends the listing in a file of OCR text, for a machine or else for the one that it looks
    /// like.
    ///
    /// # Errors
    /// Why the file gives no listing.
    pub fn mend(name: &str, bytes: &[u8], model: Option<Model>) -> Result<Self, Finding> {
        let clues = clues(model);
        Ok(Self::of(scan::Proof::new(mend(name, bytes, clues)?, &[], clues.choice)))
    }

    fn of(proof: scan::Proof) -> Self {
        let draft = Draft::of(proof.model, &proof.listing, Settings::default());
        Self { draft, lines: proof.lines, notes: proof.notes }
    }
}

/// A machine's usual dialect leaves the choice of dialect to the listing.
fn clues(model: Option<Model>) -> Clues {
    let machine = model.map(|model| model.0);
    let is_usual = |model: &&catalog::Model| catalog::Model::all().any(|usual| usual == *model);
    Clues {
        choice: Choice { machine, dialect: machine.filter(|model| !is_usual(model)) },
        scheme: None,
    }
}
