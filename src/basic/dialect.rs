//! The dialects of BASIC. They share one lexer, tree, compiler and VM, each of which asks which it
//! has where the two differ.

use super::builtins::BUILTINS;
use super::gw;
use super::keywords::KEYWORDS;
use crate::machine::Topic;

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
            Self::Vintage => KEYWORDS
                .iter()
                .map(|&(_, topic)| topic)
                .chain(BUILTINS.iter().map(|it| it.topic))
                .collect(),
            Self::Gw => gw::topics(),
        }
    }
}
