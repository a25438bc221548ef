//! What reading a line teaches about each of its cells.

use super::judge::Verdict;
use super::print::Guess;
use super::wrapping::PrintedLine;

pub struct Lesson {
    /// The cell's id.
    pub id: usize,
    /// How it was read.
    pub guess: Guess,
    pub is_in_number: bool,
}

pub fn lessons(line: &PrintedLine<'_>, verdict: &Verdict) -> Vec<Lesson> {
    let mut lessons: Vec<Lesson> = Vec::new();
    let number = &line.head.number;
    for (cell, digit) in line.row.cells_from(number.start).iter().zip(&number.digits) {
        let guess = digit.map_or(Guess::nothing(0.0), |digit| Guess::new(digit, 0.0));
        lessons.extend(cell.id.map(|id| Lesson { id, guess, is_in_number: true }));
    }
    for &(index, guess) in &verdict.best.guesses {
        let id = line.cells.get(index).and_then(|cell| cell.id);
        lessons.extend(id.map(|id| Lesson { id, guess, is_in_number: false }));
    }
    lessons
}
