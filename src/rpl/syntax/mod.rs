//! From text to objects. A whole command line is read before any of it runs.

pub mod algebraic;
mod balance;
mod build;
mod header;
pub mod lexer;
mod literals;
mod scope;
mod spelling;
pub mod tree;
mod unfinished;

use std::ops::Range;

pub use header::Header;
use lalrpop_util::{ParseError, lalrpop_mod};
pub use literals::{check_name, check_word};
pub use scope::Scope;
pub use spelling::{DIGRAPHS, Spelt};
pub use unfinished::Unfinished;

use super::modes::Modes;
use super::object::{Program, Site};

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/rpl.rs"
);

pub type Span = Range<usize>;

/// Why a text cannot be read.
#[derive(Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    /// The bracket or word that was opened and not rightly closed.
    pub opener: Option<Span>,
}

impl Mistake {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), opener: None }
    }
}

/// What reading depends on besides the text.
pub struct Context<'a> {
    pub modes: &'a Modes,
    pub header: Header,
    /// The local variables that exist already.
    pub locals: Scope,
    /// Where in the listing a span is, if the text is the listing.
    pub site: &'a dyn Fn(Span) -> Option<Site>,
}

pub struct Parsed {
    pub program: Result<Program, Mistake>,
    /// What the text left open at its end. Brackets and quotes have been closed for it.
    pub unfinished: Option<Mistake>,
}

pub fn parse(text: &str, context: Context<'_>) -> Parsed {
    let mut spelt = Spelt::new(text);
    if context.header.has_decimal_comma {
        spelt.read_decimal_commas();
    }
    let mut tokens = lexer::tokens(&spelt.text);
    let balanced = balance::close(&mut tokens, &spelt.text);
    let site = |span: Span| (context.site)(spelt.original(&span));
    let (program, unfinished) = match balanced {
        Ok(unfinished) => {
            let nodes = grammar::LineParser::new()
                .parse(tokens.iter().map(|(token, span)| Ok((span.start, *token, span.end))));
            let nodes = nodes.map_err(|error| match error {
                ParseError::UnrecognizedToken { token: (start, _, end), .. } => {
                    Mistake::new(start..end, "this cannot stand here")
                }
                _ => Mistake::new(spelt.text.len()..spelt.text.len(), "more is needed here"),
            });
            (
                nodes.and_then(|nodes| build::program(&nodes, Context { site: &site, ..context })),
                unfinished,
            )
        }
        Err(mistake) => (Err(mistake), None),
    };
    let placed = |mistake: Mistake| Mistake {
        span: spelt.original(&mistake.span),
        opener: mistake.opener.as_ref().map(|span| spelt.original(span)),
        ..mistake
    };
    Parsed { program: program.map_err(placed), unfinished: unfinished.map(placed) }
}
