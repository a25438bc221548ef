//! Walks through the doubts of a scan, each beside its strip of the picture.

mod screen;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::execute;
use crossterm::terminal::{DisableLineWrap, EnableLineWrap};
use screen::{Question, draw};

use super::editor::LineEditor;
use super::graphics::{Graphics, Window};
use super::keys::{self, Input};
use super::live::alt_screen::AltScreen;
use super::question::ask_for_line;
use crate::console::{Output, is_dumb_terminal};
use crate::diagnostic::{Finding, counted};
use crate::frontend::Reply;
use crate::listing::{Line, Listing};
use crate::machine::{Key, KeyCode};
use crate::scan::{Proof, ProofLine};

/// A doubt, by the place of its line and its own place in that.
type Place = (usize, usize);

pub struct Proofreader<'a> {
    proof: &'a Proof,
    graphics: Graphics,
    editor: LineEditor,
    /// For each doubt that is settled, whether its other reading was taken.
    settled: BTreeMap<Place, bool>,
    /// The lines that the user has typed over, by their places.
    retyped: BTreeMap<usize, String>,
}

enum Answer {
    Keep,
    TakeOther,
    Edit,
    Back,
    Quit,
}

impl<'a> Proofreader<'a> {
    /// `None` unless there are doubts, and a person at a terminal wants to go through them.
    pub fn offer(proof: &'a Proof, graphics: Graphics, output: &mut Output) -> Option<Self> {
        let doubts = proof.lines.iter().map(|line| line.doubts.len()).sum();
        let is_attended = stdin().is_terminal() && stdout().is_terminal() && stderr().is_terminal();
        if doubts == 0 || !is_attended || is_dumb_terminal() {
            return None;
        }
        let mut editor = LineEditor::new()?;
        let question = format!("{} may be misread. Look at each now?", counted(doubts, "place"));
        if ask_for_line(&question, &mut editor, output) != Reply::Yes {
            return None;
        }
        Some(Self { proof, graphics, editor, settled: BTreeMap::new(), retyped: BTreeMap::new() })
    }

    /// Returns the listing as the user leaves it, and the findings that still stand.
    pub fn walk(mut self) -> (Listing, Vec<Finding>) {
        let screen = AltScreen::enter(false);
        let abilities = self.graphics.ask_terminal();
        let places: Vec<Place> = self.places().collect();
        let mut at: usize = 0;
        while let Some(&(line, doubt)) = places.get(at)
            && let Some(read) = self.proof.lines.get(line)
        {
            let question = Question {
                line: read,
                doubt,
                row: self.row(line, read, None),
                other_row: self.other_row(read, (line, doubt)),
                progress: (at + 1, places.len()),
                noun: self.proof.model.language.numbering().noun,
            };
            let free_row = draw(&question, Window::current(self.graphics, abilities));
            match next_answer() {
                Some(Answer::Keep) => {
                    self.settled.entry((line, doubt)).or_insert(false);
                    at += 1;
                }
                Some(Answer::TakeOther) if question.other_row.is_some() => {
                    let is_taken = self.settled.entry((line, doubt)).or_insert(false);
                    *is_taken = !*is_taken;
                    at += 1;
                }
                Some(Answer::Edit) => {
                    if let Some(row) = self.edit(line, question.row, free_row) {
                        self.retyped.insert(line, row);
                        at = places.partition_point(|place| place.0 <= line);
                    }
                }
                Some(Answer::Back) => at = at.saturating_sub(1),
                Some(Answer::Quit) => break,
                Some(Answer::TakeOther) | None => {}
            }
        }
        drop(screen);
        (self.listing(), self.findings())
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let lines = self.proof.lines.iter().enumerate();
        lines.flat_map(|(line, read)| (0..read.doubts.len()).map(move |doubt| (line, doubt)))
    }

    /// A line as it stands, or as it would with one doubt `switched` to its other reading.
    fn row(&self, line: usize, read: &ProofLine, switched: Option<usize>) -> String {
        let is_taken = |doubt: &usize| {
            (self.settled.get(&(line, *doubt)) == Some(&true)) != (switched == Some(*doubt))
        };
        let taken: Vec<usize> = (0..read.doubts.len()).filter(is_taken).collect();
        self.retyped.get(&line).cloned().unwrap_or_else(|| read.row_with(&taken))
    }

    fn other_row(&self, read: &ProofLine, (line, doubt): Place) -> Option<String> {
        Some(self.row(line, read, Some(doubt))).filter(|other| *other != self.row(line, read, None))
    }

    /// Lets the user type over a row, until it is empty or has a number that no other line has.
    /// `None` after Ctrl-C.
    fn edit(&mut self, line: usize, mut row: String, free_row: usize) -> Option<String> {
        let others = self.proof.lines.iter().enumerate().filter(|&(other, _)| other != line);
        let taken: BTreeSet<u32> = others
            .filter_map(|(other, read)| Some(self.line_of(&self.row(other, read, None))?.number))
            .collect();
        let mut prompt = "edit: ";
        loop {
            _ = execute!(stdout(), MoveTo(0, free_row as u16), Show, EnableLineWrap);
            let typed = self.editor.read_prefilled(prompt, &row);
            _ = execute!(stdout(), Hide, DisableLineWrap);
            row = typed.ok()?;
            prompt = match self.line_of(&row) {
                Some(line) if taken.contains(&line.number) => "another line has that number: ",
                None if !row.trim().is_empty() => "it needs a number: ",
                _ => return Some(row),
            };
        }
    }

    fn line_of(&self, row: &str) -> Option<Line> {
        let numbering = self.proof.model.language.numbering();
        let (digits, text) = numbering.split(row)?;
        Some(Line { number: numbering.parse(digits)?, text: text.to_owned() })
    }

    fn listing(&self) -> Listing {
        let lines = self.proof.lines.iter().enumerate();
        lines.filter_map(|(line, read)| self.line_of(&self.row(line, read, None))).collect()
    }

    fn findings(&self) -> Vec<Finding> {
        let open = self.places().filter(|place| {
            !self.settled.contains_key(place) && !self.retyped.contains_key(&place.0)
        });
        let doubts = open.filter_map(|(line, doubt)| self.proof.lines.get(line)?.doubts.get(doubt));
        doubts.map(|doubt| &doubt.finding).chain(&self.proof.notes).cloned().collect()
    }
}

/// `None` if the window is to be drawn again.
fn next_answer() -> Option<Answer> {
    loop {
        let key: Key = match keys::next_input(Duration::from_millis(200)) {
            Ok(Some(Input::Key(key @ Key::Press(_)))) => key,
            Ok(Some(Input::Resize)) => return None,
            Ok(_) => continue,
            Err(_) => return Some(Answer::Quit),
        };
        return Some(match key.code() {
            KeyCode::Enter | KeyCode::Right | KeyCode::Character('k' | 'K') => Answer::Keep,
            KeyCode::Character('o' | 'O') => Answer::TakeOther,
            KeyCode::Character('e' | 'E') => Answer::Edit,
            KeyCode::Left | KeyCode::Character('b' | 'B') => Answer::Back,
            KeyCode::Escape | KeyCode::Character('q' | 'Q') => Answer::Quit,
            _ => continue,
        });
    }
}
