//! Check codes for the lines of any language.

use std::collections::BTreeMap;

use super::Language;
use crate::codes::{Code, CodedText, LISTING_LABEL, MAGAZINES, Magazine, with_code};
use crate::diagnostic::Finding;
use crate::listing::Listing;

/// A kind of check code: our own, or a magazine's.
#[derive(Clone, Copy)]
pub enum Scheme {
    Own,
    Magazine(&'static Magazine),
}

impl Scheme {
    const OWN: &str = "typein";

    /// The name of every scheme.
    pub fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once(Self::OWN).chain(MAGAZINES.iter().map(|magazine| magazine.name))
    }

    /// The scheme of this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(Self::OWN) {
            Some(Self::Own)
        } else {
            Magazine::named(name).map(Self::Magazine)
        }
    }

    /// One line's code.
    pub fn code(self, language: &dyn Language, number: u32, text: &str) -> String {
        match self {
            Self::Own => line_code(language, number, text).to_string(),
            Self::Magazine(magazine) => magazine.code(number, text),
        }
    }

    /// The lines of a listing, each after its code. Only our own codes are followed by a bar, which
    /// lets the text be loaded again, and only they end with a code for the whole listing.
    pub fn lines(self, language: &dyn Language, listing: &Listing) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (number, text) in listing.iter() {
            let code = self.code(language, number, text);
            let line = language.numbering().show(number, text);
            lines.push(match self {
                Self::Own => with_code(code, &line),
                Self::Magazine(_) => format!("{code:>3}  {line}"),
            });
        }
        if let Self::Own = self {
            lines.push(with_code(listing_code(language, listing), LISTING_LABEL));
        }
        lines
    }
}

/// Our own code for one line.
pub fn line_code(language: &dyn Language, number: u32, text: &str) -> Code {
    Code::of_line(&language.numbering().label(number), &language.code_chars(text))
}

/// Our own code for a whole listing.
pub fn listing_code(language: &dyn Language, listing: &Listing) -> Code {
    Code::of_listing(listing.iter().map(|(number, text)| line_code(language, number, text)))
}

/// A warning, if a line does not give the code that was printed with it.
pub fn verify_line(
    language: &dyn Language,
    number: u32,
    text: &str,
    printed: Code,
) -> Option<Finding> {
    let actual = line_code(language, number, text);
    if actual == printed {
        return None;
    }
    let message = format!("its check code is {actual}, and should be {printed}");
    let place = language.numbering().place(number, text, 0..text.len());
    Some(Finding::warning(message).at(place).hint("compare it with the original"))
}

/// A warning, if a whole listing does not give the code that was printed with it.
pub fn verify_listing(
    language: &dyn Language,
    listing: &Listing,
    printed: Code,
) -> Option<Finding> {
    let actual = listing_code(language, listing);
    if actual == printed {
        return None;
    }
    let message = format!("the whole listing's check code is {actual}, and should be {printed}");
    let noun = language.numbering().noun;
    let hint = format!("if the code of each {noun} is right, one is missing or extra");
    Some(Finding::warning(message).hint(hint))
}

/// Compares the codes that a file carries with the listing that was read from it. Returns the
/// warnings, or else a note that all is right.
pub fn verify_codes(language: &dyn Language, coded: &CodedText, listing: &Listing) -> Vec<Finding> {
    let numbering = language.numbering();
    // As with the lines themselves, a later code for a number replaces an earlier one.
    let mut codes: BTreeMap<u32, Code> = BTreeMap::new();
    for (word, code) in &coded.line_codes {
        if let Some((digits, _)) = numbering.split(word)
            && let Some(number) = numbering.parse(digits)
        {
            codes.insert(number, *code);
        }
    }

    let mut warnings: Vec<Finding> = Vec::new();
    for (number, printed) in codes {
        if let Some(text) = listing.get(number) {
            warnings.extend(verify_line(language, number, text, printed));
        } else {
            let line = numbering.name(number);
            let message = format!("there is a check code for {line}, which did not load");
            warnings.push(Finding::warning(message));
        }
    }
    if !warnings.is_empty() {
        return warnings;
    }
    if let Some(printed) = coded.listing_code
        && let Some(warning) = verify_listing(language, listing, printed)
    {
        return vec![warning];
    }
    vec![Finding::note("its check codes are right")]
}
