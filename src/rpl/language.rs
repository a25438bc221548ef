//! RPL's text as a [`Language`].

use super::bytes::Sum;
use super::charset;
use super::commands::{Command, topics};
use super::layout::{extract, opens_object};
use super::menus::MenuKey;
use super::object::Keyword;
use super::source::Source;
use super::syntax::lexer::{Token, tokens};
use super::syntax::{NormalisedText, Span, check_word};
use crate::codes::CodeChar;
use crate::diagnostic::Finding;
use crate::listing::{Listing, Numbering, Syntax, SyntaxMatch, Unreadable, decode};
use crate::machine::{Language, Loaded, Mention, Style, Topic, WholeProgram};
use crate::sorting::SharedSort;

/// How the lines of an RPL listing are numbered.
pub static NUMBERING: Numbering = Numbering::decimal("line", 2, 1);

/// What is known about the text of RPL programs.
pub struct RplLanguage;

impl Syntax for RplLanguage {
    /// Any word is a name, so a row of words reads as RPL only if one of them does something.
    fn classify_row(&self, row: &str) -> SyntaxMatch {
        if row.trim_start().starts_with("%%HP")
            || opens_object(NUMBERING.split(row).map_or(row, |(_, text)| text))
        {
            return SyntaxMatch::Typical;
        }
        let normalised = NormalisedText::new(row);
        let mut does_something = false;
        let mut has_names = false;
        for (token, _) in tokens(&normalised.text) {
            match style(token) {
                Some(Style::Mistake) => return SyntaxMatch::Foreign,
                Some(Style::Keyword | Style::Function) => does_something = true,
                None if matches!(token, Token::Word(_)) => has_names = true,
                _ => {}
            }
        }
        if has_names && !does_something { SyntaxMatch::Foreign } else { SyntaxMatch::Plausible }
    }
}

impl Language for RplLanguage {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        if bytes.starts_with(b"HPHP4") {
            return Err(Unreadable::Document("a calculator's binary object"));
        }
        decode(bytes, charset::decode)
    }

    fn extract(&self, text: &str) -> Result<Loaded, Unreadable> {
        let loaded = extract(text);
        if loaded.listing.is_empty() {
            return Err(Unreadable::NoListing("no line is RPL"));
        }
        Ok(loaded)
    }

    /// Nearly any words are RPL names, and a web page's links have `<<` too. So it takes a header,
    /// or brackets around a good part of a text with few wrong words.
    fn is_recognisable(&self, listing: &Listing) -> bool {
        let lines: Vec<&str> = listing.iter().map(|(_, text)| text).collect();
        if lines.iter().any(|text| text.starts_with("%%HP")) {
            return true;
        }
        if !lines.iter().any(|text| opens_object(text)) {
            return false;
        }
        let text = NormalisedText::new(&lines.join("\n")).text;
        let bracketed_bytes = match (text.find('«'), text.rfind('»')) {
            (Some(open), Some(close)) => close.saturating_sub(open),
            _ => 0,
        };
        if bracketed_bytes * 3 <= text.trim().len() {
            return false;
        }
        let wrong_lines = listing.iter().filter_map(|(number, text)| self.check_line(number, text));
        wrong_lines.count() * 4 <= listing.len()
    }

    fn is_calculator(&self) -> bool {
        true
    }

    fn opens_program(&self, line: &str) -> bool {
        matches!(NUMBERING.split(line), Some(("01" | "001", text)) if opens_object(text))
    }

    fn whole_program(&self, lines: &Listing) -> Option<WholeProgram> {
        let source = Source::new(lines, 0);
        let normalised = NormalisedText::new(&source.text);
        let ends_object = matches!(
            tokens(&normalised.text).last(),
            Some((Token::CloseProgram | Token::Keyword(Keyword::End), _))
        );
        if opens_object(&source.text) && ends_object { Some(WholeProgram::OrObject) } else { None }
    }

    fn is_answer(&self, line: &str) -> bool {
        line.split_whitespace()
            .next_back()
            .is_some_and(|last| last == "CONT" || MenuKey::named(last).is_some())
    }

    /// Every spelling is understood when the text is read, so the line stays as it was typed.
    fn normalise(&self, text: &str) -> String {
        text.to_owned()
    }

    /// Brackets and quotes may close in another line, so only words can be judged.
    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        let normalised = NormalisedText::new(text);
        let has_open_quote =
            ['"', '\''].iter().any(|&quote| normalised.text.matches(quote).count() % 2 == 1);
        if has_open_quote {
            return None;
        }
        for (token, span) in tokens(&normalised.text) {
            if let Token::Word(word) = token
                && let Err(message) = check_word(word)
            {
                let place = NUMBERING.place(number, text, normalised.original_span(&span));
                return Some(Finding::error(message).at(place));
            }
        }
        None
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        Source::new(listing, 0).check()
    }

    fn size(&self, listing: &Listing) -> Option<String> {
        Some(Sum::of(&Source::new(listing, 0).object()?).to_string())
    }

    fn sizes_of_parts(&self, listing: &Listing) -> Vec<String> {
        Source::new(listing, 0).sums_of_variables()
    }

    fn references(&self, _text: &str) -> Vec<(Span, u32)> {
        Vec::new()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        Source::new(listing, 0).mentions()
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        Source::new(listing, 0).runnable()
    }

    fn highlight(&self, text: &str) -> Vec<(Span, Style)> {
        let normalised = NormalisedText::new(text);
        let mut styles: Vec<(Span, Style)> = Vec::new();
        for (token, span) in tokens(&normalised.text) {
            if let Some(style) = style(token) {
                styles.push((normalised.original_span(&span), style));
            }
        }
        for comment in &normalised.comments {
            styles.push((comment.clone(), Style::Remark));
        }
        styles.order_by(|(span, _)| span.start);
        // A comment may lie within an algebraic.
        styles.dedup_by(|(span, _), (before, _)| span.start < before.end);
        styles
    }

    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        super::code_chars::code_chars(text)
    }

    fn phrases(&self) -> &'static str {
        include_str!("phrases.txt")
    }

    fn topics(&self) -> Vec<Topic> {
        topics()
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        Command::named(self.standard_name(word)?)?.why_missing().map(Finding::note)
    }

    fn standard_name(&self, word: &str) -> Option<&'static str> {
        let word = NormalisedText::new(word).text;
        let command = Command::named(&word).or_else(|| Command::named(&word.to_uppercase()));
        if let Some(command) = command {
            return Some(command.name);
        }
        if word == "GROB" {
            Some("GROB")
        } else if word == "→" {
            Some("→")
        } else {
            Keyword::named(&word).map(Keyword::name)
        }
    }
}

/// How a token is highlighted. Names and most brackets have no style.
fn style(token: Token<'_>) -> Option<Style> {
    Some(match token {
        Token::Keyword(_) | Token::Arrow | Token::OpenProgram | Token::CloseProgram => {
            Style::Keyword
        }
        Token::Text(_) => Style::Text,
        Token::Binary(_) | Token::Complex(_) | Token::Grob(_) => Style::Number,
        Token::Word(word) if Command::named(word).is_some() => Style::Function,
        Token::Word(word) if check_word(word).is_err() => Style::Mistake,
        Token::Word(word)
            if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) =>
        {
            Style::Number
        }
        _ => return None,
    })
}
