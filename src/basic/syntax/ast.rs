//! The syntax tree of a statement. The compiler and the checker both work from it.

use std::ops::{Range, RangeInclusive};

pub use super::operators::{Operator, Relation};
use super::{BLANKS, SyntaxError};
use crate::basic::dialect::Dialect;
use crate::basic::fault::Feature;
use crate::basic::limits::MAX_EXPRESSION_DEPTH;
use crate::basic::real::Real;
use crate::basic::words::{Manner, Native, Parameter, Word};
use crate::listing::MAX_LINE_NUMBER;

/// A range of bytes within the text of a line.
pub type Span = Range<usize>;

/// One statement. A line is a flat list of them: what follows THEN is the rest of the list.
#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

/// What a statement does. At every step the parser moves as many bytes as the largest variant has,
/// so the large ones box their parts.
#[derive(Debug)]
pub enum StatementKind {
    Remark,
    Data(String),
    Let {
        variable: Variable,
        value: Expr,
    },
    /// `A,B=0`. The subscripts of all are evaluated before any is set.
    LetAll {
        variables: Vec<Variable>,
        value: Expr,
    },
    Print(Vec<PrintItem>),
    /// A format that PRINT USING finds by its line.
    Image(String),
    Input {
        question: Question,
        /// The file that it reads in place of the keyboard.
        channel: Option<Box<Channel>>,
        variables: Vec<Variable>,
    },
    Read(Vec<Variable>),
    Restore(Option<Target>),
    /// Each array, with its highest subscripts.
    Dim(Vec<(Name, Vec<Expr>)>),
    Def {
        name: Name,
        parameters: Vec<Name>,
        body: Expr,
    },
    /// A DEF whose body is the statements up to the next [`Self::FnEnd`].
    DefBlock {
        name: Name,
        parameters: Vec<Name>,
    },
    FnEnd,
    If {
        condition: Expr,
        then: Then,
    },
    /// GOTO or GOSUB.
    Go {
        jump: Jump,
        target: Target,
    },
    On {
        selector: Expr,
        jump: Jump,
        /// `None` stands for a gap in the list.
        targets: Vec<Option<Target>>,
    },
    Return,
    For {
        counter: Name,
        start: Box<Expr>,
        limit: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    /// A FOR that has a condition in place of a limit.
    ForWhile {
        counter: Name,
        start: Box<Expr>,
        step: Option<Box<Expr>>,
        condition: Box<Expr>,
    },
    Next(Vec<Name>),
    Stop,
    End,
    Invalid(SyntaxError),
    /// The statements after it, up to the next ELSE or the end of the line, belong to the nearest
    /// IF that has no ELSE yet.
    Else,
    While(Expr),
    Wend,
    Swap([Variable; 2]),
    OptionBase(u8),
    /// DEFINT and the like, with the initials that get the type.
    DefType(Type, Vec<RangeInclusive<u8>>),
    /// ON ERROR GOTO. Without a target it switches the trap off.
    OnError(Option<Target>),
    /// ON KEY, ON TIMER and the like. The native takes the line and then the operand.
    OnEvent {
        set_handler: Native,
        operand: Option<Box<Expr>>,
        /// Without one it switches the trap off.
        target: Option<Target>,
    },
    /// What CHAIN passes on to the next program.
    Common(Vec<CommonName>),
    Resume(Resume),
    ReturnTo(Target),
    Run(Option<Target>),
    /// A statement that is a word and its operands. One that is left out is `None`.
    Command {
        word: &'static Word,
        operands: Vec<Option<Expr>>,
        /// What runs before the operands are evaluated.
        prelude: Option<Native>,
    },
    /// A statement that needs a feature we lack. `word` is the part of it that shows this.
    Unsupported {
        feature: Feature,
        word: Span,
        is_if: bool,
    },
}

/// How an INPUT asks.
#[derive(Clone, Debug)]
pub struct Question {
    pub prompt: String,
    /// Whether the Enter that ends the answer ends the row of the screen too.
    pub ends_row: bool,
    pub takes: Taken,
}

/// What an INPUT takes of the line that is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// An item for each variable.
    Items,
    /// The whole line, commas and all.
    Line,
    /// The same, and the carriage return and line feed that end it.
    LineAndEnding,
    /// The code of its first character.
    FirstCode,
    /// One item, for the last variable. The first takes the seconds that went by.
    TimedItem,
}

impl Question {
    /// The usual way to ask.
    pub fn new(prompt: &str) -> Self {
        Self { prompt: prompt.to_owned(), ends_row: true, takes: Taken::Items }
    }

    /// Whether the whole line is one string.
    pub fn is_whole_line(&self) -> bool {
        matches!(self.takes, Taken::Line | Taken::LineAndEnding)
    }
}

/// The `#1` of a PRINT or an INPUT.
#[derive(Debug)]
pub struct Channel {
    pub number: Expr,
    /// Takes the number, and turns the system's PRINT or INPUT to that file.
    pub select: Native,
    /// Turns it back, at the end of the statement.
    pub release: Native,
}

/// A name in COMMON.
#[derive(Debug)]
pub struct CommonName {
    pub name: Name,
    pub is_array: bool,
}

/// Where RESUME goes on: at the statement that failed, at the start of its line, after it, or at
/// another line.
#[derive(Debug)]
pub enum Resume {
    Again,
    LineAgain,
    Next,
    At(Target),
}

impl StatementKind {
    /// A word with its operands.
    pub fn command(word: &'static Word, mut operands: Vec<Option<Expr>>) -> Self {
        // A grammar reads no operands as one that is left out.
        if let [None] = operands.as_slice() {
            operands.clear();
        }
        Self::Command { word, operands, prelude: None }
    }

    /// The lines that the statement names.
    pub fn targets(&self) -> Vec<&Target> {
        match self {
            Self::Restore(Some(target))
            | Self::OnError(Some(target))
            | Self::Run(Some(target))
            | Self::Resume(Resume::At(target))
            | Self::ReturnTo(target)
            | Self::OnEvent { target: Some(target), .. }
            | Self::Go { target, .. }
            | Self::If { then: Then::Line(target) | Then::Goto(target), .. } => vec![target],
            Self::On { targets, .. } => targets.iter().flatten().collect(),
            Self::Print(items) if let Some(PrintItem::Image(_, target)) = items.first() => {
                vec![target]
            }
            _ => Vec::new(),
        }
    }

    /// Its expressions, other than the subscripts of what it sets and the names of whole arrays.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Let { value, .. }
            | Self::LetAll { value, .. }
            | Self::If { condition: value, .. }
            | Self::On { selector: value, .. }
            | Self::While(value)
            | Self::Def { body: value, .. } => vec![value],
            Self::OnEvent { operand: Some(operand), .. } => vec![operand],
            Self::Input { channel: Some(channel), .. } => vec![&channel.number],
            Self::Print(items) => items.iter().filter_map(PrintItem::expression).collect(),
            Self::For { start, limit, step, .. } => {
                [start, limit].into_iter().chain(step).map(Box::as_ref).collect()
            }
            Self::ForWhile { start, step, condition, .. } => {
                [start, condition].into_iter().chain(step).map(Box::as_ref).collect()
            }
            Self::Command { word, operands, .. } => operands
                .iter()
                .enumerate()
                .filter(|&(position, _)| word.parameters.at(position) != Parameter::Array)
                .filter_map(|(_, operand)| operand.as_ref())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it is a word that has this manner.
    pub fn has_manner(&self, manner: Manner) -> bool {
        matches!(self, Self::Command { word, .. } if word.manner == manner)
    }

    /// Whether the statement's effects are unknown, because it was not parsed.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Unsupported { .. })
    }

    /// Whether the rest of the line depends on this statement's condition.
    pub fn guards_rest(&self) -> bool {
        matches!(self, Self::If { then: Then::Rest | Then::Goto(_), .. })
    }
}

/// What follows the condition of an IF.
#[derive(Debug)]
pub enum Then {
    /// The rest of the line.
    Rest,
    /// `THEN 30`. If the condition is false the rest of the line runs.
    Line(Target),
    /// `THEN GOTO 30`. If the condition is false the rest of the line is skipped.
    Goto(Target),
    /// So many statements and no more. In the text they stand before the IF, which modifies them.
    Statements(usize),
}

/// Whether a jump can return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Goto,
    Gosub,
}

impl Jump {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Goto => "GOTO",
            Self::Gosub => "GOSUB",
        }
    }
}

/// A line number within a statement.
#[derive(Clone, Debug)]
pub struct Target {
    pub line: u32,
    pub span: Span,
}

impl Target {
    pub fn new(digits: &str, span: Span) -> Result<Self, SyntaxError> {
        match digits.replace(BLANKS, "").parse() {
            Ok(line) if line <= MAX_LINE_NUMBER => Ok(Self { line, span }),
            _ => Err(SyntaxError::new(
                span,
                format!("expected a whole line number, up to {MAX_LINE_NUMBER}"),
            )),
        }
    }
}

/// A value or a separator in the list of PRINT.
#[derive(Debug)]
pub enum PrintItem {
    Value(Expr),
    Comma,
    Semicolon,
    /// A word such as TAB that acts on the output, with its operand.
    Control(Native, Expr),
    /// USING and its format. The native takes that, and then the values that follow.
    Using(Native, Expr),
    /// USING and the line of an IMAGE. The native takes its format.
    Image(Native, Target),
    /// The file that the other items go to.
    Channel(Box<Channel>),
}

impl PrintItem {
    pub fn expression(&self) -> Option<&Expr> {
        match self {
            Self::Value(value) | Self::Control(_, value) | Self::Using(_, value) => Some(value),
            Self::Channel(channel) => Some(&channel.number),
            Self::Comma | Self::Semicolon | Self::Image(..) => None,
        }
    }
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A number of single precision.
    Number,
    Text,
    /// Kept as a single, which holds it exactly.
    Integer,
    Double,
    /// A number whose type only the run can tell, as that of VAL. It is kept as a double, with its
    /// type beside it. No variable has this type.
    Varying,
}

impl Type {
    /// Whether a value of this type is kept in the bank of doubles.
    #[inline]
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Double | Self::Varying)
    }

    /// The type as a message names it.
    pub fn described(self) -> &'static str {
        match self {
            Self::Text => "a string",
            Self::Number | Self::Integer | Self::Double | Self::Varying => "a number",
        }
    }
}

/// The name of a variable, an array or a user-defined function.
#[derive(Clone, Debug)]
pub struct Name {
    /// The part that counts, in capitals.
    pub key: String,
    pub span: Span,
}

impl Name {
    pub fn new(text: &str, span: Span, dialect: &Dialect) -> Self {
        Self { key: (dialect.names.key)(text), span }
    }

    /// The variable in which a function of this name, and of several lines, leaves its result.
    pub fn of_result(&self) -> Self {
        Self { key: format!("FN{}", self.key), span: self.span.clone() }
    }

    /// Whether it has the suffix of an integer.
    pub fn is_integer(&self) -> bool {
        self.key.ends_with('%')
    }
}

/// A simple variable, or with subscripts an element of an array.
#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub subscripts: Option<Vec<Expr>>,
}

/// An expression.
#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Compiling and dropping a tree recurse, so its depth is limited while it is built.
    depth: u16,
}

/// What an expression computes.
#[derive(Debug)]
pub enum ExprKind {
    Number(Real, Type),
    Text(String),
    Variable(Variable),
    /// A call of a built-in function.
    Function(&'static Word, Vec<Expr>),
    /// A call of a function made with DEF.
    Call(Name, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

impl ExprKind {
    /// The name of the built-in function that this calls.
    pub fn function_name(&self) -> Option<&'static str> {
        if let Self::Function(function, _) = self { Some(function.topic.name) } else { None }
    }

    /// The expressions directly within this one.
    pub fn operands(&self) -> &[Expr] {
        match self {
            Self::Number(..) | Self::Text(_) => &[],
            Self::Variable(variable) => variable.subscripts.as_deref().unwrap_or_default(),
            Self::Function(_, arguments) | Self::Call(_, arguments) => arguments,
            Self::Negate(operand) | Self::Not(operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => operands.as_slice(),
        }
    }
}

impl Expr {
    /// Fails if the tree would be too deep.
    pub fn new(kind: ExprKind, span: Span) -> Result<Self, SyntaxError> {
        let depth = kind.operands().iter().map(|operand| operand.depth + 1).max().unwrap_or(0);
        if depth > MAX_EXPRESSION_DEPTH {
            let message =
                format!("this expression is more than {MAX_EXPRESSION_DEPTH} operations deep");
            return Err(SyntaxError::new(span, message).hint("work it out in several statements"));
        }
        Ok(Self { kind, span, depth })
    }

    pub fn constant(value: f64, kind: Type, span: Span) -> Self {
        Self::leaf(ExprKind::Number(value.into(), kind), span)
    }

    /// An expression that has no operands.
    pub fn leaf(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, depth: 0 }
    }

    pub fn binary(left: Self, operator: Operator, right: Self) -> Result<Self, SyntaxError> {
        let span = left.span.start..right.span.end;
        Self::new(ExprKind::Binary(operator, Box::new([left, right])), span)
    }

    /// The same expression with another span, as one that includes its brackets.
    pub fn with_span(self, span: Span) -> Self {
        Self { span, ..self }
    }
}
