//! Reads what stands between single quotes: a name, a number or an algebraic.

use lalrpop_util::{ParseError, lalrpop_mod};
use logos::Logos;

use super::Scope;
use super::literals::{check_name, real};
use crate::rpl::commands::Command;
use crate::rpl::error::Error;
use crate::rpl::object::{Complex, Object};

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/algebraic.rs"
);

#[derive(Clone, Copy, Debug, Logos, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
pub enum Symbol<'a> {
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)(E[+-]?[0-9]+)?")]
    Number(&'a str),
    #[regex(r"[^ \t\r\n0-9.+\-*/^=<>≤≥≠√!(),;][^ \t\r\n+\-*/^=<>≤≥≠√!(),;]*", priority = 1)]
    Name(&'a str),
    #[token("=")]
    Equals(&'a str),
    #[regex("X?OR")]
    Or(&'a str),
    #[token("AND")]
    And(&'a str),
    #[token("NOT")]
    Not,
    #[regex("==|[<>≤≥≠]")]
    Comparison(&'a str),
    #[token("+")]
    Plus(&'a str),
    #[token("-")]
    Minus(&'a str),
    #[regex("[*/]|MOD")]
    Times(&'a str),
    #[token("^")]
    Caret,
    #[token("√")]
    Root,
    #[token("!")]
    Bang,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex("[,;]")]
    Comma,
}

/// The names of variables and functions in the text of an algebraic.
pub fn names(text: &str) -> impl Iterator<Item = (&str, super::Span)> {
    Symbol::lexer(text).spanned().filter_map(|(symbol, span)| {
        if let Ok(Symbol::Name(name)) = symbol { Some((name, span)) } else { None }
    })
}

type Built = Result<Object, String>;

pub struct Builder<'a> {
    pub locals: &'a Scope,
}

pub fn too_large(error: Error) -> String {
    error.detail.as_deref().unwrap_or(error.message()).to_owned()
}

impl Builder<'_> {
    pub fn parse(&self, text: &str) -> Built {
        let symbols = Symbol::lexer(text).spanned().map(|(symbol, span)| {
            Ok((span.start, symbol.map_err(|()| "this is no algebraic".to_owned())?, span.end))
        });
        grammar::ExpressionParser::new().parse(self, symbols).map_err(|error| match error {
            ParseError::User { error } => error,
            ParseError::UnrecognizedToken { token: (start, _, end), .. } => {
                format!(
                    "`{}` cannot stand there in an algebraic",
                    crate::diagnostic::abridged(text.get(start..end).unwrap_or_default())
                )
            }
            _ => "this algebraic is not finished".to_owned(),
        })
    }

    /// A local variable if one of that name is in scope, or if the name says that it always is.
    pub fn local(&self, name: &str) -> Option<Object> {
        let known = self.locals.find(name);
        known.or_else(|| name.starts_with('←').then(|| name.into())).map(Object::Local)
    }

    pub fn number(&self, word: &str) -> Built {
        real(word).map(Object::Real)
    }

    pub fn name(&self, name: &str) -> Built {
        match (self.local(name), Command::named(name)) {
            (Some(local), _) => Ok(local),
            (None, Some(command)) if command.is_function && command.arity() == 0 => {
                self.apply(name, Vec::new())
            }
            _ => check_name(name).map(|()| Object::Global(name.into())),
        }
    }

    pub fn apply(&self, name: &str, arguments: Vec<Object>) -> Built {
        let command =
            Command::named(name).filter(|command| command.is_function || !command.is_supported());
        let command = command.ok_or_else(|| format!("{name} cannot be used in an algebraic"))?;
        if command.is_supported() && command.arity() != arguments.len() {
            return Err(format!(
                "{name} takes {}",
                crate::diagnostic::counted(command.arity(), "argument")
            ));
        }
        Object::algebraic(Object::Command(command), arguments).map_err(too_large)
    }

    pub fn negate(&self, operand: Object) -> Built {
        if let Object::Real(x) = operand {
            Ok(Object::Real(-x))
        } else {
            self.apply("NEG", vec![operand])
        }
    }

    /// XROOT takes its arguments in the other order than on the stack, and Σ its first two as
    /// `k=1`.
    pub fn call(&self, name: &str, mut arguments: Vec<Object>) -> Built {
        if Command::named(name).is_none() {
            return Object::algebraic(self.name(name)?, arguments).map_err(too_large);
        }
        if name == "XROOT" {
            arguments.reverse();
        } else if let Some(sides) =
            arguments.first().and_then(|first| first.applying("=")).filter(|_| name == "Σ")
        {
            arguments.splice(..1, sides.to_vec());
        }
        self.apply(name, arguments)
    }

    /// Brackets around one expression, or around the two parts of a complex number.
    pub fn group(&self, parts: Vec<Object>) -> Built {
        match parts.as_slice() {
            [only] => Ok(only.clone()),
            &[Object::Real(re), Object::Real(im)] => Ok(Complex { re, im }.into()),
            [re, im] => self.apply(
                "+",
                vec![re.clone(), self.apply("*", vec![im.clone(), self.apply("i", Vec::new())?])?],
            ),
            _ => Err("a complex number has two parts".to_owned()),
        }
    }
}
