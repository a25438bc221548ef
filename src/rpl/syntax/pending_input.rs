//! An object that is typed over several lines. Each line is scanned once, so that a long paste is
//! quick.

use super::balance::{Balance, open_quote};
use super::{NormalisedText, lexer};
use crate::listing::MAX_FILE_BYTES;

/// The lines that have been typed since an object was opened.
#[derive(Default)]
pub struct PendingInput {
    pub text: String,
    balance: Balance,
    /// How many bytes of the text `balance` has been fed. The rest leave a quote open.
    scanned: usize,
    awaited_quote: Option<char>,
}

impl PendingInput {
    /// Adds a line. Gives the whole text once that is finished, plainly wrong, or longer than a
    /// file can be.
    pub fn add(&mut self, line: &str) -> Option<String> {
        self.text += line;
        if self.text.len() > MAX_FILE_BYTES || !self.is_open_after(line) {
            return Some(std::mem::take(self).text);
        }
        self.text.push('\n');
        None
    }

    /// Scans the line that was just added, and says whether the text needs another.
    fn is_open_after(&mut self, line: &str) -> bool {
        // A quote may also be written as a code or as a curly one, so only a line of plain ASCII
        // is sure not to hold it.
        if self.awaited_quote.is_some_and(|quote| line.is_ascii() && !line.contains([quote, '\\']))
        {
            return true;
        }
        let normalised = NormalisedText::new(self.text.get(self.scanned..).unwrap_or_default());
        let tokens = lexer::tokens(&normalised.text);
        self.awaited_quote = open_quote(&tokens).map(|quote| quote.closer);
        if self.awaited_quote.is_some() {
            return self.balance.clone().feed(&tokens, &normalised.text).is_ok();
        }
        self.scanned = self.text.len();
        self.balance.feed(&tokens, &normalised.text).is_ok() && self.balance.is_open()
    }
}
