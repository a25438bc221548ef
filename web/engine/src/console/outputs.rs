//! What is waiting to go on the paper.

use std::collections::VecDeque;

use super::update::Output;

/// A program waits while so many outputs, or so many bytes of text, have not reached the page.
const BACKLOG_OUTPUTS: usize = 200;
const BACKLOG_BYTES: usize = 16 << 10;
/// One command, such as LIST, may give any number. Of those the last so many are kept, which is as
/// many rows as the paper holds.
const KEPT_OUTPUTS: usize = 2_000;

#[derive(Default)]
pub struct Outputs {
    queue: VecDeque<Output>,
    text_bytes: usize,
}

impl Outputs {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn is_backlogged(&self) -> bool {
        self.queue.len() >= BACKLOG_OUTPUTS || self.text_bytes >= BACKLOG_BYTES
    }

    /// Text is joined to any of its kind before it, since the page pays for each output.
    pub fn push(&mut self, output: Output) {
        if let Output::Print { text } | Output::Shown { text } | Output::Remark { text } = &output {
            self.text_bytes += text.len();
        }
        match (self.queue.back_mut(), output) {
            (_, Output::Print { text }) if text.is_empty() => {}
            (Some(Output::Print { text }), Output::Print { text: more }) => text.push_str(&more),
            (Some(Output::Shown { text }), Output::Shown { text: more })
            | (Some(Output::Remark { text }), Output::Remark { text: more }) => {
                text.push('\n');
                text.push_str(&more);
            }
            (_, output) => {
                if self.queue.len() == KEPT_OUTPUTS {
                    self.queue.pop_front();
                }
                self.queue.push_back(output);
            }
        }
    }

    pub fn take_all(&mut self) -> Vec<Output> {
        std::mem::take(self).queue.into()
    }

    /// The outputs up to the next printed character, as a teletype gives them.
    pub fn take_one_character(&mut self) -> Vec<Output> {
        let mut taken: Vec<Output> = Vec::new();
        while let Some(output) = self.queue.pop_front() {
            let Output::Print { mut text } = output else {
                taken.push(output);
                continue;
            };
            let rest = text.split_off(text.chars().next().map_or(0, char::len_utf8));
            if !rest.is_empty() {
                self.queue.push_front(Output::Print { text: rest });
            }
            taken.push(Output::Print { text });
            break;
        }
        if self.queue.is_empty() {
            self.text_bytes = 0;
        }
        taken
    }
}
