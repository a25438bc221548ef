//! An object that is typed over several lines. Each is looked at once, so that a long paste is
//! quick.

use super::balance::{Balance, open_quote};
use super::{Spelt, lexer};
use crate::listing::MAX_FILE_BYTES;

#[derive(Default)]
pub struct Unfinished {
    pub text: String,
    balance: Balance,
    /// How much of the text the balance has seen. The rest leaves a quote open.
    settled: usize,
    awaited_quote: Option<char>,
}

impl Unfinished {
    /// Adds a line. Gives the whole text once that is finished, plainly wrong, or longer than a
    /// file can be.
    pub fn add(&mut self, line: &str) -> Option<String> {
        self.text += line;
        if self.text.len() > MAX_FILE_BYTES || !self.goes_on(line) {
            return Some(std::mem::take(self).text);
        }
        self.text.push('\n');
        None
    }

    fn goes_on(&mut self, line: &str) -> bool {
        // A quote may also be written as a code, or in a web page's way.
        if self.awaited_quote.is_some_and(|quote| line.is_ascii() && !line.contains([quote, '\\']))
        {
            return true;
        }
        let spelt = Spelt::new(self.text.get(self.settled..).unwrap_or_default());
        let tokens = lexer::tokens(&spelt.text);
        self.awaited_quote = open_quote(&tokens).map(|(closer, _)| closer);
        if self.awaited_quote.is_some() {
            return self.balance.clone().follow(&tokens, &spelt.text).is_ok();
        }
        self.settled = self.text.len();
        self.balance.follow(&tokens, &spelt.text).is_ok() && self.balance.is_open()
    }
}
