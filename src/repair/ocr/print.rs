//! What was seen on a page: rows of cells, each with the characters that it may hold.

use crate::repair::Cost;

/// The cost of a clear character's being no part of the listing. A character of code costs less,
/// and one of prose costs more if it is taken for code.
pub const STRAY_CHARACTER: Cost = 4.5;
/// A cell that costs less than this to ignore is a speck or an ornament.
const FAINT: Cost = 2.5;

/// A space that a page shows with a mark. It is read as any other, but is not blank.
pub const MARKED_SPACE: char = '␣';

/// One way to read a cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Guess {
    /// None, one or two characters.
    pub text: [Option<char>; 2],
    /// Whether it reads the next cell too.
    pub takes_next: bool,
    pub cost: Cost,
}

impl Guess {
    pub fn new(character: char, cost: Cost) -> Self {
        Self { text: [Some(character), None], takes_next: false, cost }
    }

    pub fn nothing(cost: Cost) -> Self {
        Self { text: [None, None], takes_next: false, cost }
    }

    pub fn characters(self) -> impl Iterator<Item = char> {
        self.text.into_iter().flatten().map(|c| if c == MARKED_SPACE { ' ' } else { c })
    }

    /// Its character, if it reads one cell as one.
    pub fn single(self) -> Option<char> {
        match self.text {
            [first, None] if !self.takes_next => first,
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Cell {
    /// The source's own number for what it saw here.
    pub id: Option<usize>,
    /// Where it is on its page, in characters across and rows down.
    pub x: f32,
    pub y: f32,
    /// The likeliest is first.
    pub guesses: Vec<Guess>,
    /// The cost of its being a letter that is not among the guesses.
    pub unlisted: Cost,
    /// The cost of its being no part of the listing.
    pub stray: Cost,
}

impl Cell {
    /// A cell that no source saw, such as the space at which a line was wrapped.
    pub fn unseen(guesses: Vec<Guess>) -> Self {
        Self { id: None, x: 0.0, y: 0.0, guesses, unlisted: Cost::INFINITY, stray: 0.0 }
    }

    /// What it looks most like.
    pub fn likeliest(&self) -> char {
        self.guesses.first().and_then(|guess| guess.text[0]).unwrap_or(' ')
    }

    pub fn least_cost(&self) -> Cost {
        self.guesses.first().map_or(0.0, |guess| guess.cost)
    }

    /// How much more it costs to read it as this character than as its likeliest.
    pub fn cost_as(&self, character: char) -> Cost {
        let guess = self.guesses.iter().find(|guess| guess.single() == Some(character));
        guess.map_or(self.unlisted, |guess| guess.cost) - self.least_cost()
    }

    pub fn is_blank(&self) -> bool {
        self.likeliest() == ' '
    }

    pub fn looks_like_digit(&self, radix: u32) -> bool {
        let mut close = self.guesses.iter().filter(|guess| guess.cost < self.least_cost() + 5.2);
        close.any(|guess| guess.single().is_some_and(|digit| digit.is_digit(radix)))
    }

    /// Whether it surely holds print.
    pub fn is_solid(&self) -> bool {
        !self.is_blank() && self.stray >= FAINT
    }
}

/// A row of print. It has a cell for every place from its first mark to its last.
#[derive(Clone, Default)]
pub struct Row {
    pub page: usize,
    pub cells: Vec<Cell>,
    /// Whether it starts with the arrow by which our own pages carry a line on.
    pub has_wrap_mark: bool,
    /// Whether it is known to be a whole line, as it stands.
    pub is_certain: bool,
    /// Why its number may not be its own.
    pub doubt: Option<&'static str>,
}

impl Row {
    /// A row like this one, with other cells. Blanks at their ends are left out.
    pub fn with_cells(&self, cells: &[Cell]) -> Self {
        let start = cells.iter().position(|cell| !cell.is_blank()).unwrap_or(0);
        let end = cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
        Self { cells: cells.get(start..end).unwrap_or_default().to_vec(), ..*self }
    }

    pub fn cells_from(&self, start: usize) -> &[Cell] {
        self.cells.get(start..).unwrap_or_default()
    }

    pub fn x_of(&self, index: usize) -> f32 {
        self.cells.get(index).or(self.cells.last()).map_or(0.0, |cell| cell.x)
    }

    pub fn y(&self) -> f32 {
        self.cells.first().map_or(0.0, |cell| cell.y)
    }

    /// Where each word starts, with the width of the gap before it. The row's edge is a wide gap.
    pub fn word_starts(&self) -> Vec<(usize, usize)> {
        let mut starts: Vec<(usize, usize)> = Vec::new();
        let mut gap = usize::from(u8::MAX);
        for (index, cell) in self.cells.iter().enumerate() {
            if cell.is_solid() && gap > 0 {
                starts.push((index, gap));
            }
            gap = if cell.is_solid() { 0 } else { gap + 1 };
        }
        starts
    }

    /// The index of its first cell that is not blank, at or beyond `x`.
    pub fn first_mark(&self, x: f32) -> usize {
        self.cells.iter().position(|cell| cell.x >= x && !cell.is_blank()).unwrap_or(0)
    }

    /// The index after its last solid cell.
    pub fn solid_end(&self) -> usize {
        self.cells.iter().rposition(Cell::is_solid).map_or(0, |last| last + 1)
    }
}

/// What some cells look most like.
pub fn likeliest_text(cells: &[Cell]) -> String {
    cells.iter().map(Cell::likeliest).collect()
}
