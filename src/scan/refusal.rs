//! Why a picture gives no listing, and what to do about it.

use super::sheet::MAX_PICTURE_CHARACTERS;
use super::{MAX_PICTURE_PIXELS, MAX_PICTURES};
use crate::diagnostic::Finding;

pub enum Refusal {
    Pdf,
    NoPicture,
    /// With the decoder's reason.
    Damaged(String),
    /// With the most megabytes that a file may have.
    TooManyBytes(usize),
    /// With its width and height.
    TooManyPixels(usize, usize),
    TooManyCharacters,
    TooMany,
    NoListing,
    Typeset,
}

impl Refusal {
    /// What to tell the user about the picture of this name.
    pub fn about(&self, name: &str) -> Finding {
        let smaller = "save it smaller: 300 dots an inch are plenty";
        let (cause, hint): (String, &str) = match self {
            Self::Pdf => (
                "it is a PDF document".into(),
                "make pictures of its pages first, as with: pdftoppm -r 300 -png FILE page",
            ),
            Self::NoPicture => (
                "it is not a PNG or JPEG picture".into(),
                "save a picture as one of those; for OCR text, use mend",
            ),
            Self::Damaged(reason) => (format!("the picture is damaged: {reason}"), "save it again"),
            Self::TooManyBytes(megabytes) => (format!("it is larger than {megabytes} MB"), smaller),
            Self::TooManyPixels(width, height) => {
                let millions = MAX_PICTURE_PIXELS / 1_000_000;
                (format!("at {width} by {height}, it has over {millions} million pixels"), smaller)
            }
            Self::TooManyCharacters => (
                format!("it seems to hold more than {MAX_PICTURE_CHARACTERS} characters"),
                "cut it into pages, and leave out what is not the listing",
            ),
            Self::TooMany => (
                format!("a listing has {MAX_PICTURES} pictures at most"),
                "scan it in parts, and MERGE them",
            ),
            Self::NoListing => (
                "no listing was found in the picture".into(),
                "crop it to the listing; that must be sharp, with capitals at least 8 pixels high",
            ),
            Self::Typeset => (
                "its print is proportional, and only fixed-pitch print can be scanned".into(),
                "if that is a listing, make text of it with OCR, as with \
                 tesseract PAGE page --psm 6, and then mend that text",
            ),
        };
        Finding::error(format!("cannot read {name}: {cause}")).hint(hint)
    }
}
