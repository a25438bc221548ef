//! Check codes for the lines of any language.

use std::collections::BTreeMap;

use super::{Language, Loaded};
use crate::codes::{Carried, Code, LISTING_LABEL, MAGAZINES, Magazine, with_code};
use crate::diagnostic::Finding;
use crate::listing::Listing;

/// Whose codes.
#[derive(Clone, Copy)]
pub enum Scheme {
    Own,
    Magazine(&'static Magazine),
}

impl Scheme {
    const OWN: &str = "typein";

    pub fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once(Self::OWN).chain(MAGAZINES.iter().map(|magazine| magazine.name))
    }

    pub fn named(name: &str) -> Option<Self> {
        Magazine::named(name)
            .map(Self::Magazine)
            .or(name.eq_ignore_ascii_case(Self::OWN).then_some(Self::Own))
    }

    pub fn code(self, language: &dyn Language, number: u32, text: &str) -> String {
        match self {
            Self::Own => line_code(language, number, text).to_string(),
            Self::Magazine(magazine) => magazine.code(number, text),
        }
    }

    /// The lines of a listing with their codes. Only our own have the bar, and so load again.
    pub fn lines(self, language: &dyn Language, listing: &Listing) -> Vec<String> {
        let line = |(number, text): (u32, &str)| {
            let (code, line) =
                (self.code(language, number, text), language.numbering().show(number, text));
            if matches!(self, Self::Own) {
                with_code(code, &line)
            } else {
                format!("{code:>3}  {line}")
            }
        };
        let whole = matches!(self, Self::Own)
            .then(|| with_code(listing_code(language, listing), LISTING_LABEL));
        listing.iter().map(line).chain(whole).collect()
    }
}

pub fn line_code(language: &dyn Language, number: u32, text: &str) -> Code {
    Code::of_line(&language.numbering().label(number), &language.code_chars(text))
}

pub fn listing_code(language: &dyn Language, listing: &Listing) -> Code {
    Code::of_listing(listing.iter().map(|(number, text)| line_code(language, number, text)))
}

/// The warning for a line that does not give the code that came with it.
pub fn verify_line(
    language: &dyn Language,
    number: u32,
    text: &str,
    printed: Code,
) -> Option<Finding> {
    let actual = Some(line_code(language, number, text)).filter(|&actual| actual != printed)?;
    let warning = Finding::warning(format!("its check code is {actual}, and should be {printed}"));
    Some(
        warning
            .at(language.numbering().place(number, text, 0..text.len()))
            .hint("compare it with the original"),
    )
}

pub fn verify_listing(
    language: &dyn Language,
    listing: &Listing,
    printed: Code,
) -> Option<Finding> {
    let actual = Some(listing_code(language, listing)).filter(|&actual| actual != printed)?;
    let hint = format!(
        "if the code of each {} is right, one is missing or extra",
        language.numbering().noun
    );
    Some(
        Finding::warning(format!(
            "the whole listing's check code is {actual}, and should be {printed}"
        ))
        .hint(hint),
    )
}

/// Adds what the codes of a file say about its lines.
pub fn verify(language: &dyn Language, carried: &Carried, loaded: &mut Loaded) {
    let numbering = language.numbering();
    let number = |word: &str| numbering.parse(numbering.split(word)?.0);
    // As with the lines themselves, the last of a number counts.
    let codes: BTreeMap<u32, Code> =
        carried.lines.iter().filter_map(|(word, code)| Some((number(word)?, *code))).collect();
    let wrong_line = |(number, printed): (u32, Code)| match loaded.listing.get(number) {
        Some(text) => verify_line(language, number, text, printed),
        None => Some(Finding::warning(format!(
            "there is a check code for {}, which did not load",
            numbering.name(number)
        ))),
    };
    let mut findings: Vec<Finding> = codes.into_iter().filter_map(wrong_line).collect();
    if findings.is_empty() {
        let whole =
            carried.whole.and_then(|printed| verify_listing(language, &loaded.listing, printed));
        findings.push(whole.unwrap_or_else(|| Finding::note("its check codes are right")));
    }
    loaded.findings.extend(findings);
    loaded.holds_more = true;
}
