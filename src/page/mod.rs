//! Sets a listing as the pages of a magazine, in SVG.

mod columns;
mod svg;

use columns::Columns;

use crate::diagnostic::{Finding, counted};
use crate::listing::Listing;
use crate::machine::{Language, listing_code, size_summary};

pub struct Heading<'a> {
    pub title: &'a str,
    /// The machine that the listing is for.
    pub machine: &'a str,
}

/// One drawing, with all the pages one below another, or with only the page of this number.
pub fn set(
    language: &dyn Language,
    listing: &Listing,
    heading: &Heading<'_>,
    only: Option<usize>,
) -> Result<String, Finding> {
    let columns = Columns::of(language, listing);
    let pages = columns.pages();
    let byline = format!(
        "{}  ·  {}  ·  whole listing {}",
        heading.machine,
        size_summary(language, listing),
        listing_code(language, listing)
    );
    let chosen = (1..).zip(&pages).filter(|&(number, _)| only.is_none_or(|only| only == number));
    let drawn: Vec<String> = chosen
        .map(|(number, page)| {
            svg::page(heading.title, &byline, (number, pages.len()), columns.count, page)
        })
        .collect();
    if drawn.is_empty() {
        return Err(Finding::error(format!("the listing fills {}", counted(pages.len(), "page")))
            .hint("--page counts them from 1"));
    }
    Ok(svg::document(heading.title, &drawn))
}
