//! The dialects of BASIC. They share one lexer, tree, compiler and VM, each of which tests the
//! dialect where the two differ.

use super::builtins::BUILTINS;
use super::gw;
use super::keywords::KEYWORDS;
use crate::machine::Topic;

/// Which BASIC a program is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Vintage,
    Gw,
}

impl Dialect {
    /// Every word that works, with its help.
    pub fn topics(self) -> Vec<Topic> {
        match self {
            Self::Vintage => {
                let keywords = KEYWORDS.iter().map(|&(_, topic)| topic);
                let functions = BUILTINS.iter().map(|builtin| builtin.topic);
                keywords.chain(functions).collect()
            }
            Self::Gw => gw::topics(),
        }
    }
}
