//! The syntax tree of a statement. The compiler and the checker both work from it.

use std::ops::{Range, RangeInclusive};

use super::SyntaxError;
use crate::basic::builtins::Builtin;
use crate::basic::gw::{Feature, Native};
use crate::basic::limits::MAX_EXPRESSION_DEPTH;
use crate::basic::number;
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
    Print(Vec<PrintItem>),
    Input {
        prompt: String,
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
        targets: Vec<Target>,
    },
    Return,
    For {
        counter: Name,
        start: Box<Expr>,
        limit: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    Next(Vec<Name>),
    Randomize,
    Stop,
    End,
    Invalid(SyntaxError),

    // GW-BASIC's own.
    /// The statements after it, up to the next ELSE or the end of the line, belong to the nearest
    /// IF that has no ELSE yet.
    Else,
    While(Expr),
    Wend,
    /// INPUT or LINE INPUT. The prompt includes any question mark.
    GwInput {
        prompt: String,
        ends_row: bool,
        is_whole_line: bool,
        variables: Vec<Variable>,
    },
    /// MID$ as a statement.
    MidAssign {
        variable: Variable,
        from: Box<Expr>,
        count: Option<Box<Expr>>,
        value: Box<Expr>,
    },
    Swap([Variable; 2]),
    Erase(Vec<Name>),
    OptionBase(u8),
    /// DEFINT and the like, with the initials that get the type.
    DefType(Type, Vec<RangeInclusive<u8>>),
    /// ON ERROR GOTO. Without a target it switches the trap off.
    OnError(Option<Target>),
    /// ON KEY, ON TIMER or ON PLAY. It does nothing, since enabling such a trap is unsupported.
    OnEvent(Target),
    Resume(Resume),
    ReturnTo(Target),
    Run(Option<Target>),
    /// A statement from the table of commands. An operand that is left out is `None`.
    Command {
        command: &'static Native,
        operands: Vec<Option<Expr>>,
        reads_clock: bool,
    },
    /// A statement that needs a feature we lack. `word` is the part of it that shows this.
    Unsupported {
        feature: Feature,
        word: Span,
        is_if: bool,
    },
}

/// Where RESUME goes on: at the statement that failed, after it, or at a line.
#[derive(Debug)]
pub enum Resume {
    Again,
    Next,
    At(Target),
}

impl StatementKind {
    /// The lines that the statement names.
    pub fn targets(&self) -> &[Target] {
        match self {
            Self::Restore(Some(target))
            | Self::OnError(Some(target))
            | Self::Run(Some(target))
            | Self::Resume(Resume::At(target))
            | Self::ReturnTo(target)
            | Self::OnEvent(target)
            | Self::Go { target, .. }
            | Self::If { then: Then::Line(target) | Then::Goto(target), .. } => {
                std::slice::from_ref(target)
            }
            Self::On { targets, .. } => targets,
            _ => &[],
        }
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
    /// `THEN 30`. If the condition is false the rest of the line runs: a quirk of Vintage BASIC.
    Line(Target),
    /// `THEN GOTO 30`. If the condition is false the rest of the line is skipped.
    Goto(Target),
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
        match digits.parse() {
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
    // GW-BASIC's own. In Vintage BASIC, TAB and SPC are functions.
    Tab(Expr),
    Spaces(Expr),
    Using(Expr),
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A number of single precision, the only kind that Vintage BASIC has.
    Number,
    Text,
    /// Kept as a single, which holds it exactly.
    Integer,
    Double,
    /// What GW-BASIC's VAL gives, and what is worked out from that. It is kept as a double.
    SingleOrDouble,
}

impl Type {
    /// Whether a value of this type is kept in the bank of doubles.
    #[inline]
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Double | Self::SingleOrDouble)
    }

    /// The type as a message names it.
    pub fn described(self) -> &'static str {
        match self {
            Self::Text => "a string",
            Self::Number | Self::Integer | Self::Double | Self::SingleOrDouble => "a number",
        }
    }
}

/// The name of a variable, an array or a user-defined function.
#[derive(Debug)]
pub struct Name {
    /// The part that counts, in capitals: in Vintage BASIC two letters, one digit, and `$` or `%`.
    pub key: String,
    pub span: Span,
}

impl Name {
    /// A name of Vintage BASIC.
    pub fn vintage(text: &str, span: Span) -> Self {
        let letters =
            text.chars().take_while(|c| c.is_alphabetic()).take(2).flat_map(char::to_uppercase);
        let digit = text.chars().find(char::is_ascii_digit);
        let suffix = text.chars().next_back().filter(|c| matches!(c, '$' | '%'));
        Self { key: letters.chain(digit).chain(suffix).collect(), span }
    }

    /// A name of GW-BASIC, of which the first 40 characters and the suffix count.
    pub fn gw(text: &str, span: Span) -> Self {
        const COUNTED_CHARS: usize = 40;
        let (stem, suffix) = text.split_at(text.trim_end_matches(['$', '%', '!', '#']).len());
        let counted = stem.chars().take(COUNTED_CHARS).chain(suffix.chars());
        Self { key: counted.map(|c| c.to_ascii_uppercase()).collect(), span }
    }

    /// The type of the variable in Vintage BASIC.
    pub fn vintage_type(&self) -> Type {
        if self.key.ends_with('$') { Type::Text } else { Type::Number }
    }

    /// Whether numbers stored in the variable are rounded down.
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
    /// A number in Vintage BASIC.
    Number(f32),
    /// A number in GW-BASIC.
    TypedNumber(f64, Type),
    /// A call of one of GW-BASIC's functions.
    Native(&'static Native, Vec<Expr>),
    Text(String),
    Variable(Variable),
    /// A call of one of Vintage BASIC's functions.
    Builtin(&'static Builtin, Vec<Expr>),
    /// A call of a function made with DEF.
    Call(Name, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

impl ExprKind {
    /// The value of a number token of Vintage BASIC. Every such token parses.
    pub fn number(literal: &str) -> Self {
        Self::Number(number::parse_prefix(literal).unwrap_or(0.0))
    }

    /// The name of the built-in function that this calls, in either dialect.
    pub fn function_name(&self) -> Option<&'static str> {
        match self {
            Self::Builtin(builtin, _) => Some(builtin.topic.name),
            Self::Native(native, _) => Some(native.topic.name),
            _ => None,
        }
    }

    /// The expressions directly within this one.
    pub fn operands(&self) -> &[Expr] {
        match self {
            Self::Number(_) | Self::TypedNumber(..) | Self::Text(_) => &[],
            Self::Variable(variable) => variable.subscripts.as_deref().unwrap_or_default(),
            Self::Builtin(_, arguments) | Self::Native(_, arguments) | Self::Call(_, arguments) => {
                arguments
            }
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

    pub fn binary(left: Self, operator: Operator, right: Self) -> Result<Self, SyntaxError> {
        let span = left.span.start..right.span.end;
        Self::new(ExprKind::Binary(operator, Box::new([left, right])), span)
    }

    /// Whether TIMER or TIME$ occurs in the expression.
    pub fn reads_clock(&self) -> bool {
        matches!(self.kind.function_name(), Some("TIMER" | "TIME$"))
            || self.kind.operands().iter().any(Self::reads_clock)
    }

    /// The same expression with another span, as one that includes its brackets.
    pub fn with_span(self, span: Span) -> Self {
        Self { span, ..self }
    }
}

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Compare(Relation),
    And,
    Or,
    // GW-BASIC's own.
    Xor,
    Eqv,
    Imp,
    Modulo,
    IntegerDivide,
}

/// A comparison. In Vintage BASIC `<=` means "not greater", and so is true of NaN. That gives each
/// relation an exact opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    NotLess,
    Greater,
    NotGreater,
}

impl Relation {
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::NotLess,
            Self::NotLess => Self::Less,
            Self::Greater => Self::NotGreater,
            Self::NotGreater => Self::Greater,
        }
    }

    #[inline]
    pub fn holds<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a.lt(b),
            Self::NotLess => !a.lt(b),
            Self::Greater => a.gt(b),
            Self::NotGreater => !a.gt(b),
        }
    }
}
