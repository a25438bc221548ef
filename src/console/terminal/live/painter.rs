//! Writes pages to the terminal, on a thread of its own.
//!
//! Only the latest page waits to be painted. So a slow terminal loses frames and does not slow the
//! program, and while nothing changes the thread sleeps.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};

use super::alt_screen::{self, AltScreen};
use super::canvas::Canvas;
use super::page::{Page, Scene};
use crate::console::terminal::graphics::{Abilities, Graphics, ImageWriter, Window};

/// No page follows another sooner. A program may change its screen a thousand times a second.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// Has the terminal's alternate screen until it is dropped.
pub struct Painter {
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
    _alt_screen: AltScreen,
}

#[derive(Default)]
struct Mailbox {
    orders: Mutex<Orders>,
    changed: Condvar,
}

/// What the thread is to do.
#[derive(Clone, Default)]
struct Orders {
    page: Option<Arc<Page>>,
    graphics: Graphics,
    abilities: Abilities,
    is_due: bool,
    /// Whether the window may show anything, so that all of it must be painted.
    is_spoilt: bool,
    is_finished: bool,
}

impl Painter {
    /// `wants_releases` asks the terminal to report key releases.
    pub fn start(wants_releases: bool) -> Self {
        let alt_screen = AltScreen::enter(wants_releases);
        let mailbox = Arc::new(Mailbox::default());
        let thread_mailbox = Arc::clone(&mailbox);
        let thread = thread::spawn(move || paint_until_finished(&thread_mailbox));
        Self { mailbox, thread: Some(thread), _alt_screen: alt_screen }
    }

    pub fn use_graphics(&self, graphics: Graphics, abilities: Abilities) {
        let mut orders = self.mailbox.lock();
        orders.graphics = graphics;
        orders.abilities = abilities;
    }

    /// Has a page painted, unless it is the same as the last.
    pub fn show(&self, page: Page) {
        let mut orders = self.mailbox.lock();
        if orders.page.as_deref() != Some(&page) {
            orders.page = Some(Arc::new(page));
            orders.is_due = true;
            self.mailbox.changed.notify_one();
        }
    }

    /// Has the last page painted afresh, as it must be after a change of size.
    pub fn repaint(&self) {
        let mut orders = self.mailbox.lock();
        orders.is_spoilt = true;
        orders.is_due = true;
        self.mailbox.changed.notify_one();
    }
}

/// The thread ends its page first, so that the screen is not left in the middle of an image.
impl Drop for Painter {
    fn drop(&mut self) {
        self.mailbox.lock().is_finished = true;
        self.mailbox.changed.notify_one();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for something to paint. `None` when there is to be no more.
    fn next_orders(&self) -> Option<Orders> {
        let is_idle = |orders: &mut Orders| !orders.is_due && !orders.is_finished;
        let mut orders = self.changed.wait_while(self.lock(), is_idle).ok()?;
        let taken = orders.clone();
        orders.is_due = false;
        orders.is_spoilt = false;
        if taken.is_finished { None } else { Some(taken) }
    }
}

fn paint_until_finished(mailbox: &Mailbox) {
    let mut painted = Painted::default();
    while let Some(orders) = mailbox.next_orders() {
        let Some(page) = orders.page else { continue };
        let began = Instant::now();
        let scene = page.lay_out(Window::current(orders.graphics, orders.abilities));
        if let Some((image, _)) = &scene.image {
            alt_screen::note_images(image.protocol);
        }
        alt_screen::write(&painted.changes_to(scene, orders.is_spoilt));
        thread::sleep(SHORTEST_INTERVAL.saturating_sub(began.elapsed()));
    }
}

/// What the terminal shows.
#[derive(Default)]
pub struct Painted {
    canvas: Canvas,
    image: Option<ImageWriter>,
    cursor: Option<(usize, usize)>,
}

impl Painted {
    /// What to send to make the terminal show `scene`. If `is_spoilt`, nothing is taken as shown.
    pub fn changes_to(&mut self, scene: Scene, is_spoilt: bool) -> String {
        let mut changes = String::new();
        let has_moved = self.image.as_ref().map(|writer| writer.image)
            != scene.image.as_ref().map(|&(image, _)| image);
        if is_spoilt || has_moved || self.canvas.size() != scene.canvas.size() {
            if let Some(writer) = self.image.take() {
                changes += &writer.image.protocol.eraser();
            }
            self.canvas = Canvas::default();
        }
        changes += &scene.canvas.changes_from(&self.canvas);
        self.canvas = scene.canvas;
        if let Some((image, picture)) = scene.image {
            changes +=
                &self.image.get_or_insert_with(|| ImageWriter::new(image)).changes_to(picture);
        }
        if !changes.is_empty() || scene.cursor != self.cursor {
            match scene.cursor {
                Some((column, row)) => {
                    changes += &format!("{}{Show}", MoveTo(column as u16, row as u16))
                }
                None if self.cursor.is_some() => changes += &Hide.to_string(),
                None => {}
            }
        }
        self.cursor = scene.cursor;
        changes
    }
}
