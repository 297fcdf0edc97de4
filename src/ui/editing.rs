//! The tools: what taps, drags and the keyboard cursor do to cells, the selection and a ghost.

use std::cell::Cell as Slot;

use js_sys::Uint8Array;

use super::state::{Page, Tone};
use crate::geometry::{Cell, Rect};
use crate::protocol::{Command, Edit, Source};
use crate::tree::Turn;
use crate::view::camera::Point;
use crate::view::gesture::{Device, Intent, Role};
use crate::view::keys::{Panel, Tool};
use crate::web::{clipboard, no_bytes};

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Drawing,
    Selecting { anchor: Cell },
    Moving { from: Cell, area: Rect },
    Ghost,
}

#[derive(Default)]
pub struct Hand {
    drag: Slot<Option<Drag>>,
    /// The selection as it will be when the drag ends.
    pub marquee: Slot<Option<Rect>>,
    pub ghost_at: Slot<Cell>,
}

impl Page {
    pub fn role_of_press(self, device: Device) -> Role {
        // A finger cannot hover, so it moves a ghost by dragging.
        let drags = if self.editing.get().ghost.is_some() {
            device == Device::Finger
        } else {
            self.tool.get() != Tool::Move
        };
        if drags { Role::TapOrDrag } else { Role::TapOrPan }
    }

    pub fn obey(self, intent: Intent) {
        let camera = self.camera.get();
        match intent {
            Intent::Tap(_) if self.panel.get() == Some(Panel::Menu) => self.close_panel(),
            Intent::Tap(at) => camera.cell_at(at).into_iter().for_each(|cell| self.tap(cell)),
            Intent::Pan(by) => self.move_camera(|camera| camera.pan(by)),
            Intent::Pinch { pan, factor, about } => self.move_camera(|camera| {
                camera.pan(pan);
                camera.zoom_about(factor, about);
            }),
            Intent::BeginDrag { from, to } => {
                camera.cell_at(from).inspect(|&cell| self.begin_drag(cell));
                self.obey(Intent::Drag(to));
            }
            Intent::Drag(to) => camera.cell_at(to).into_iter().for_each(|cell| self.drag_to(cell)),
            Intent::EndDrag => self.end_drag(),
            Intent::CancelDrag => _ = self.cancel_drag(),
        }
    }

    pub fn hover(self, at: Option<Point>) {
        let cell = at.and_then(|at| self.camera.get().cell_at(at));
        self.point_at(cell);
        cell.inspect(|&cell| self.move_ghost(cell));
    }

    fn point_at(self, cell: Option<Cell>) {
        if cell != self.cursor.get() {
            self.cursor.set(cell);
            self.pointer_entered(cell);
        }
    }

    fn tap(self, cell: Cell) {
        let editing = self.editing.get();
        match editing.selection {
            _ if editing.ghost.is_some() => self.command(Command::PlaceGhost(cell)),
            Some(_) if self.tool.get() == Tool::Select => self.command(Command::Select(None)),
            // With the lens on, a tap asks about a cell, which is all that a finger can do to point at one.
            _ if self.explanations.lens_is_on.get() && self.tool.get() == Tool::Move => {}
            _ if self.can_aim() => self.command(Command::Toggle(cell)),
            _ => {}
        }
    }

    fn can_aim(self) -> bool {
        let can_aim = self.camera.get().can_aim();
        if !can_aim {
            self.say(Tone::Hint, "Zoom in to edit cells");
        }
        can_aim
    }

    fn begin_drag(self, cell: Cell) {
        let editing = self.editing.get();
        self.hand.drag.set(match (self.tool.get(), editing.selection) {
            _ if editing.ghost.is_some() => Some(Drag::Ghost),
            (Tool::Select, Some(area)) if area.contains(cell) => Some(Drag::Moving { from: cell, area }),
            (Tool::Select, _) => Some(Drag::Selecting { anchor: cell }),
            _ => self.can_aim().then(|| {
                self.command(Command::BeginStroke(cell));
                Drag::Drawing
            }),
        });
    }

    fn drag_to(self, cell: Cell) {
        let marquee = match self.hand.drag.get() {
            Some(Drag::Selecting { anchor }) => Some(Rect::spanning(anchor, cell)),
            Some(Drag::Moving { from, area }) => area.moved_to(Cell::new(
                area.left.saturating_add(cell.x - from.x),
                area.top.saturating_add(cell.y - from.y),
            )),
            Some(Drag::Drawing) => return self.command(Command::ExtendStroke(cell)),
            Some(Drag::Ghost) => return self.move_ghost(cell),
            None => return,
        };
        self.hand.marquee.set(marquee);
        self.repaint();
    }

    fn end_drag(self) {
        match (self.hand.drag.take(), self.hand.marquee.take()) {
            (Some(Drag::Drawing), _) => self.command(Command::EndStroke),
            (Some(Drag::Selecting { .. }), area) => self.command(Command::Select(area)),
            (Some(Drag::Moving { area, .. }), Some(to)) if to != area => {
                self.command(Command::Edit(Edit::Move { dx: to.left - area.left, dy: to.top - area.top }));
            }
            _ => {}
        }
        self.repaint();
    }

    /// Returns whether there was one.
    pub fn cancel_drag(self) -> bool {
        let drag = self.hand.drag.take();
        if drag == Some(Drag::Drawing) {
            self.command(Command::CancelStroke);
        }
        self.hand.marquee.set(None);
        self.repaint();
        drag.is_some()
    }

    /// The worker ends a stroke at any other command, so the page must too.
    pub fn note_command(self, command: &Command) {
        if self.hand.drag.get() == Some(Drag::Drawing) && !matches!(command, Command::ExtendStroke(_)) {
            self.hand.drag.set(None);
        }
    }

    fn move_ghost(self, cell: Cell) {
        if self.hand.ghost_at.replace(cell) != cell && self.editing.get().ghost.is_some() {
            self.board_changed();
        }
    }

    fn middle_cell(self) -> Cell {
        let camera = self.camera.get();
        camera.cell_at(camera.middle()).unwrap_or_default()
    }

    /// Moves whichever of the ghost, the keyboard cursor and the selection is in use.
    pub fn nudge(self, dx: i64, dy: i64) {
        let moved =
            |cell: Cell| Some(cell.offset(dx, dy)).filter(|&to| Rect::BOARD.contains(to)).unwrap_or(cell);
        if self.editing.get().ghost.is_some() {
            self.move_ghost(moved(self.hand.ghost_at.get()));
        } else if let Some(cell) = self.key_cursor.get().map(moved) {
            self.key_cursor.set(Some(cell));
            self.point_at(Some(cell));
            self.drag_to(cell);
            self.move_camera(|camera| camera.reveal(cell));
        } else {
            self.command(Command::Edit(Edit::Move { dx, dy }));
        }
    }

    /// Enter: places a ghost, brings up the keyboard cursor, or uses the tool at it.
    pub fn confirm(self) {
        match self.key_cursor.get() {
            _ if self.editing.get().ghost.is_some() => {
                self.command(Command::PlaceGhost(self.hand.ghost_at.get()))
            }
            None => {
                self.key_cursor.set(Some(self.middle_cell()));
                self.point_at(Some(self.middle_cell()));
                self.move_camera(|camera| camera.set_zoom(camera.zoom.max(8.0)));
                self.say(
                    Tone::Hint,
                    "Arrows move the cursor, Enter uses the tool there, and Escape puts it away",
                );
            }
            Some(cell) if self.tool.get() == Tool::Move => self.tap(cell),
            Some(cell) if self.hand.drag.get().is_none() => {
                self.begin_drag(cell);
                self.drag_to(cell);
            }
            Some(_) => {
                self.end_drag();
                // The arrows now nudge what was selected.
                self.key_cursor.set(self.key_cursor.get().filter(|_| self.tool.get() == Tool::Draw));
            }
        }
    }

    pub fn turn(self, turn: Turn) {
        self.command(if self.editing.get().ghost.is_some() {
            Command::TurnGhost(turn)
        } else {
            Command::Edit(Edit::Turn(turn))
        });
    }

    pub fn copy(self, then_erase: bool) {
        let reply = self.client().ask(Command::Copy { then_erase });
        let written = clipboard::write(async { Ok(reply.await?.bytes) });
        self.attempt(async move { written.await.map(|()| self.say(Tone::Hint, "Copied")) });
    }

    /// Without `text`, what was last copied in this tab is pasted.
    pub fn paste(self, text: Option<Uint8Array>) {
        let status = self.status.get();
        match text {
            // With nothing of the user's to add it to, it is opened, with its own rule.
            Some(text) if status.is_welcome => self.attempt(self.open(Source::File, &text)),
            Some(text) => self.raise_ghost(Source::File, &text),
            None => self.raise_ghost(Source::Clipboard, &no_bytes()),
        }
    }

    pub fn raise_ghost(self, source: Source, bytes: &Uint8Array) {
        self.notice.set(None);
        self.hand.ghost_at.set(self.cursor.get().unwrap_or(self.middle_cell()));
        self.send(Command::RaiseGhost(source), bytes);
    }
}
