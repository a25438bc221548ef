//! A fix: a span of a line, and what to put in its place. A hint may offer some.

use std::ops::Range;

use super::abridged;

/// A change to the line of a [`Finding`](super::Finding) that may put it right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    span: Range<usize>,
    replacement: String,
    is_sure: bool,
}

impl Fix {
    /// A fix that is only a guess. An empty span inserts, and an empty replacement deletes.
    pub(crate) fn new(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into(), is_sure: false }
    }

    pub(crate) fn make_sure(&mut self) {
        self.is_sure = true;
    }

    /// The bytes to replace, in the line's text: that is all after its number and one space.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What to put in their place.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }

    /// Whether the listing leaves no other reading, so that it can be applied without asking.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }

    /// The line's text with the fix made. `None` if the span does not fit the text, which is then
    /// not the one that was checked.
    pub fn apply(&self, text: &str) -> Option<String> {
        let before = text.get(..self.span.start)?;
        let after = text.get(self.span.end..)?;
        Some(format!("{before}{}{after}", self.replacement))
    }
}

/// What to do about a finding: in words, and as any fixes that the words offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// The likeliest is first.
    pub fixes: Vec<Fix>,
}

impl Hint {
    /// `did you mean PRINT?`
    pub fn guess(fix: Fix) -> Self {
        Self { text: did_you_mean(&fix.replacement), fixes: vec![fix] }
    }

    /// `did you mean ROLL or ROLLD?`, for words that could each stand in one span. `None` if there
    /// are no words.
    pub fn guess_among(span: &Range<usize>, words: &[impl AsRef<str>]) -> Option<Self> {
        if words.is_empty() {
            return None;
        }
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let fixes = words.iter().map(|&word| Fix::new(span.clone(), word)).collect();
        Some(Self { text: did_you_mean(&words.join(" or ")), fixes })
    }

    /// A guess that says more than its replacement: `did you mean 20, which nothing reaches?`
    pub fn guess_described(fix: Fix, description: &str) -> Self {
        Self { text: question(description), fixes: vec![fix] }
    }

    /// A hint in words of its own, which name the cause and not the fix.
    pub fn explained(text: &str, fix: Fix) -> Self {
        Self { text: text.to_owned(), fixes: vec![fix] }
    }

    /// Adds a sentence: `did you mean 130? Or that line was left out`.
    pub fn followed_by(self, sentence: &str) -> Self {
        Self { text: format!("{} {sentence}", self.text), ..self }
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self { text, fixes: Vec::new() }
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// The words of a guess. Where the mistake is in a line, [`Hint::guess`] gives its fix too.
pub fn did_you_mean(word: &str) -> String {
    question(&abridged(word))
}

fn question(meant: &str) -> String {
    format!("did you mean {meant}?")
}
