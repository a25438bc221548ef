//! RPL's text as a [`Language`].

use super::commands::{Command, topics};
use super::layout::{extract, opens_object};
use super::source::Source;
use super::syntax::lexer::{Token, tokens};
use super::syntax::{Span, Spelt, check_word};
use super::{charset, object};
use crate::codes::CodeChar;
use crate::diagnostic::Finding;
use crate::listing::{Fit, Listing, Numbering, Syntax, Unreadable, decode};
use crate::machine::{Language, Loaded, Mention, Style, Topic, WholeProgram};

pub static NUMBERING: Numbering = Numbering::decimal("line", 2, 1);

/// What is known about the text of RPL programs.
pub struct RplLanguage;

impl Syntax for RplLanguage {
    /// Any word is a name, so a row of words reads as RPL only if one of them does something.
    fn fit(&self, row: &str) -> Fit {
        if row.trim_start().starts_with("%%HP")
            || opens_object(NUMBERING.split(row).map_or(row, |(_, text)| text))
        {
            return Fit::Typical;
        }
        let spelt = Spelt::new(row);
        let styles: Vec<Option<Style>> =
            tokens(&spelt.text).into_iter().map(|(token, _)| style(token)).collect();
        let acts =
            styles.iter().any(|style| matches!(style, Some(Style::Keyword | Style::Function)));
        let has_names = tokens(&spelt.text)
            .iter()
            .any(|&(token, _)| matches!(token, Token::Word(_)) && style(token).is_none());
        if styles.contains(&Some(Style::Mistake)) || has_names && !acts {
            Fit::Foreign
        } else {
            Fit::Plausible
        }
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
        Some(extract(text))
            .filter(|loaded| !loaded.listing.is_empty())
            .ok_or(Unreadable::NoListing("no line is RPL"))
    }

    /// Nearly any words are RPL names, and a web page's links have `<<` too. So it takes a header,
    /// or brackets around a good part of a text with few wrong words.
    fn is_recognisable(&self, listing: &Listing) -> bool {
        let lines = || listing.iter().map(|(_, text)| text);
        let text = Spelt::new(&lines().collect::<Vec<_>>().join("\n")).text;
        let bracketed = text
            .find('«')
            .zip(text.rfind('»'))
            .map_or(0, |(open, close)| close.saturating_sub(open));
        let wrong =
            || listing.iter().filter_map(|(number, text)| self.check_line(number, text)).count();
        lines().any(|text| text.starts_with("%%HP"))
            || lines().any(opens_object)
                && bracketed * 3 > text.trim().len()
                && wrong() * 4 <= listing.len()
    }

    fn is_calculator(&self) -> bool {
        true
    }

    fn opens_program(&self, line: &str) -> bool {
        matches!(NUMBERING.split(line), Some(("01" | "001", text)) if opens_object(text))
    }

    fn whole_program(&self, lines: &Listing) -> Option<WholeProgram> {
        let source = Source::new(lines, 0);
        let last = tokens(&Spelt::new(&source.text).text).last().map(|&(token, _)| {
            matches!(token, Token::CloseProgram | Token::Structure(object::Word::End))
        });
        (opens_object(&source.text) && last?).then_some(WholeProgram::OrObject)
    }

    fn is_answer(&self, line: &str) -> bool {
        line.split_whitespace().next_back() == Some("CONT")
    }

    /// Every spelling is understood when the text is read, so the line stays as it was typed.
    fn normalise(&self, text: &str) -> String {
        text.to_owned()
    }

    /// Brackets and quotes may close in another line, so only words can be judged.
    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        let spelt = Spelt::new(text);
        let is_whole =
            ['"', '\''].iter().all(|&quote| spelt.text.matches(quote).count().is_multiple_of(2));
        tokens(&spelt.text).into_iter().filter(|_| is_whole).find_map(|(token, span)| {
            let Token::Word(word) = token else { return None };
            Some(Finding::error(check_word(word).err()?).at(NUMBERING.place(
                number,
                text,
                spelt.original(&span),
            )))
        })
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        Source::new(listing, 0).check()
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
        let spelt = Spelt::new(text);
        let styled = tokens(&spelt.text)
            .into_iter()
            .filter_map(|(token, span)| Some((spelt.original(&span), style(token)?)));
        let mut styles: Vec<(Span, Style)> =
            styled.chain(spelt.comments.iter().map(|span| (span.clone(), Style::Remark))).collect();
        styles.sort_by_key(|(span, _)| span.start);
        // A comment may lie within an algebraic.
        styles.dedup_by(|(span, _), (before, _)| span.start < before.end);
        styles
    }

    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        super::code_chars::code_chars(text)
    }

    fn topics(&self) -> Vec<Topic> {
        topics()
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        Command::named(self.standard_name(word)?)?.why_missing().map(Finding::note)
    }

    fn standard_name(&self, word: &str) -> Option<&'static str> {
        let spelt = Spelt::new(word).text;
        let command = Command::named(&spelt).or_else(|| Command::named(&spelt.to_uppercase()));
        command
            .map(|command| command.name)
            .or(object::Word::named(&spelt).map(object::Word::name))
            .or((spelt == "→").then_some("→"))
    }
}

fn style(token: Token<'_>) -> Option<Style> {
    Some(match token {
        Token::Structure(_) | Token::Arrow | Token::OpenProgram | Token::CloseProgram => {
            Style::Keyword
        }
        Token::Text(_) => Style::Text,
        Token::Binary(_) | Token::Complex(_) => Style::Number,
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
