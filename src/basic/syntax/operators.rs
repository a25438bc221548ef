//! The operators of an expression.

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
    // Only checked arithmetic has these.
    Xor,
    Eqv,
    Imp,
    Modulo,
    IntegerDivide,
}

/// A comparison. `<=` means "not greater", and so is true of NaN. That gives each relation an
/// exact opposite. The value has a bit for each outcome of which it holds: unordered, greater,
/// less and equal, from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal = 0b1000,
    NotEqual = 0b0111,
    Less = 0b0100,
    NotLess = 0b1011,
    Greater = 0b0010,
    NotGreater = 0b1101,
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

    /// The relation that holds with the operands the other way round.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::NotLess => Self::NotGreater,
            Self::NotGreater => Self::NotLess,
        }
    }

    /// This takes no branch, which matters to the dispatch loop.
    #[inline]
    pub fn holds<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> bool {
        let outcome = u32::from(a >= b) + 2 * u32::from(a <= b);
        self as u32 >> outcome & 1 == 1
    }
}
