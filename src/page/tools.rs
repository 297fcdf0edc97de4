//! What taps, drags and the keyboard cursor do to cells, the selection and a ghost.

use super::action::Tool;
use super::bytes::Bytes;
use super::effect::Effect;
use super::keys;
use super::mode::{Mode, Placement};
use super::notice::Tone;
use super::outbox::Outbox;
use super::purpose::Purpose;
use crate::geometry::{Cell, Rect};
use crate::protocol::{Appearance, Command, Edit, Editing, Ink, Pencil, Source};
use crate::rule::State;
use crate::tree::{CENTRE, Turn};
use crate::view::camera::Camera;
use crate::view::gesture::{Device, Role};

/// Further out, in pixels a cell, a short drag would draw millions of cells.
const SMALLEST_ZOOM_FOR_DRAWING: f64 = 1.0 / 256.0;
const SMALLEST_ZOOM_FOR_KEY_CURSOR: f64 = 8.0;
const MILLISECONDS_OF_A_REST: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Drag {
    Stroke,
    Marquee {
        from: Cell,
        to: Cell,
    },
    /// The selection, which was at `area`.
    Carry {
        from: Cell,
        area: Rect,
        moved: Rect,
    },
    Ghost,
}

#[derive(Default)]
pub(super) struct Tools {
    mode: Mode,
    drag: Option<Drag>,
    key_cursor: Option<Cell>,
    hovered_since: f64,
    /// From the palette.
    chosen_state: Option<State>,
    pub pencil: Pencil,
    /// What the worker last said.
    reported: Editing,
}

/// What there is.
impl Tools {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn key_cursor(&self) -> Option<Cell> {
        self.key_cursor
    }

    /// What taps and strokes draw.
    pub fn state(&self) -> State {
        self.chosen_state.unwrap_or(1)
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_placing(&self) -> bool {
        matches!(self.mode, Mode::Placing(_))
    }

    /// As it will be once the worker has answered.
    pub fn selection(&self, outbox: &Outbox) -> Option<Rect> {
        let last_wish = outbox.awaited().rev().find_map(|purpose| match purpose {
            Purpose::Select(area) => Some(*area),
            _ => None,
        });
        last_wish.unwrap_or(self.reported.selection).filter(|_| self.mode == Mode::Selecting)
    }

    fn ghost(&self) -> Option<Rect> {
        self.reported.ghost?.shifted(CENTRE, self.mode.ghost_centre()?)
    }

    pub fn is_marking_out(&self) -> bool {
        matches!(self.drag, Some(Drag::Marquee { .. }))
    }

    /// The ghost or the selection, where a drag has got it to.
    pub fn piece(&self, outbox: &Outbox) -> Option<Rect> {
        match self.drag {
            Some(Drag::Marquee { from, to }) => Some(Rect::spanning(from, to)),
            Some(Drag::Carry { moved, .. }) => Some(moved),
            _ => self.selection(outbox).or_else(|| self.ghost()),
        }
    }

    pub fn marks(&self, outbox: &Outbox) -> impl Iterator<Item = Rect> + use<> {
        [self.piece(outbox), self.key_cursor.map(|cell| Rect::square(cell, 1))].into_iter().flatten()
    }

    pub fn key_context(&self, has_search_field: bool, outbox: &Outbox) -> keys::Context {
        keys::Context {
            is_placing: self.is_placing(),
            has_selection: self.selection(outbox).is_some(),
            is_drawing: self.mode == Mode::Drawing,
            has_key_cursor: self.key_cursor.is_some(),
            has_search_field,
        }
    }
}

/// Changes of mode.
impl Tools {
    pub fn enter(&mut self, mode: Mode, outbox: &mut Outbox) {
        self.finish_drag(outbox);
        self.mode = mode;
    }

    pub fn toggle_lens(&mut self, outbox: &mut Outbox) {
        self.enter(if self.mode == Mode::Inspecting { Mode::Idle } else { Mode::Inspecting }, outbox);
    }

    pub fn select_all(&mut self, outbox: &mut Outbox) {
        self.enter(Mode::Selecting, outbox);
        outbox.ask_for_user(Command::SelectAll, Purpose::AdoptSelection);
    }

    /// Undo and Redo bring back the selection that a change was made to.
    pub fn adopt_selection(&mut self) {
        if self.reported.selection.is_some() && !self.is_placing() && self.drag.is_none() {
            self.mode = Mode::Selecting;
        }
    }

    pub fn raise_ghost(
        &mut self,
        source: Source,
        bytes: Bytes,
        anchor: Cell,
        hover: Option<Cell>,
        outbox: &mut Outbox,
    ) {
        self.enter(Mode::Placing(Placement { anchor, hover, tool: self.mode.tool() }), outbox);
        self.key_cursor = None;
        outbox.notices.dismiss();
        outbox.ask_with(Command::RaiseGhost(source), bytes, Purpose::RaiseGhost);
    }

    /// Puts away a ghost or the selection.
    pub fn release(&mut self, outbox: &mut Outbox) {
        if self.is_placing() {
            self.enter(Mode::of(self.mode.tool()), outbox);
        } else if self.selection(outbox).is_some() {
            outbox.ask_for_user(Command::Select(None), Purpose::Select(None));
        }
    }

    pub fn put_key_cursor_at(&mut self, cell: Cell) {
        self.key_cursor = Some(cell);
    }

    pub fn put_key_cursor_away(&mut self) {
        self.key_cursor = None;
    }

    pub fn note_report(&mut self, editing: Editing) {
        self.reported = editing;
    }

    /// Brings the mode and the worker into agreement.
    pub fn reconcile(&mut self, outbox: &mut Outbox) {
        if self.drag == Some(Drag::Stroke) && !outbox.is_stroke_open() {
            self.drag = None;
        }
        let has_ghost = self.reported.ghost.is_some();
        if self.is_placing() && !has_ghost && !outbox.is_awaiting(&Purpose::RaiseGhost) {
            self.enter(Mode::of(self.mode.tool()), outbox);
        }
        if !self.is_placing() && has_ghost && !outbox.is_awaiting(&Purpose::DropGhost) {
            outbox.ask(Command::DropGhost, Purpose::DropGhost);
        }
        let is_selection_changing =
            outbox.awaited().any(|purpose| matches!(purpose, Purpose::Select(_) | Purpose::AdoptSelection));
        if self.mode != Mode::Selecting && self.reported.selection.is_some() && !is_selection_changing {
            outbox.ask(Command::Select(None), Purpose::Select(None));
        }
    }
}

/// The palette.
impl Tools {
    pub fn choose_state(&mut self, state: State) {
        self.chosen_state = Some(state);
    }

    pub fn draw_with(&mut self, state: State, outbox: &mut Outbox) {
        self.enter(Mode::Drawing, outbox);
        self.choose_state(state);
    }

    pub fn toggle_eyedropper(&mut self, outbox: &mut Outbox) {
        self.enter(if self.mode == Mode::Picking { Mode::Drawing } else { Mode::Picking }, outbox);
    }

    /// Gives up a choice that the rule no longer offers.
    pub fn keep_to_palette(&mut self, appearance: &Appearance) {
        self.chosen_state
            .take_if(|state| !appearance.has_palette() || usize::from(*state) >= appearance.states.len());
        if self.mode == Mode::Picking && !appearance.has_palette() {
            self.mode = Mode::Drawing;
        }
    }
}

/// Pointers.
impl Tools {
    pub fn role_of_press(&self, device: Device) -> Role {
        match self.mode {
            Mode::Drawing | Mode::Selecting => Role::TapOrDrag,
            // A finger cannot hover, so it moves a ghost by dragging.
            Mode::Placing(_) if device == Device::Finger => Role::TapOrDrag,
            Mode::Placing(_) | Mode::Idle | Mode::Picking | Mode::Inspecting | Mode::Labelling => {
                Role::TapOrPan
            }
        }
    }

    /// When the mouse leaves for a button, a ghost goes back to where it last rested.
    pub fn hover(&mut self, cell: Option<Cell>, now: f64) {
        if let Mode::Placing(placement) = &mut self.mode
            && placement.hover != cell
        {
            let has_rested = now - std::mem::replace(&mut self.hovered_since, now) > MILLISECONDS_OF_A_REST;
            placement.anchor = placement.hover.filter(|_| has_rested).unwrap_or(placement.anchor);
            placement.hover = cell;
        }
    }

    pub fn tap(&mut self, cell: Cell, camera: &Camera, outbox: &mut Outbox) {
        match self.mode {
            Mode::Placing(_) => outbox.ask_for_user(Command::PlaceGhost(cell), Purpose::Plain),
            Mode::Selecting if self.selection(outbox).is_some() => self.release(outbox),
            Mode::Selecting => outbox.say(Tone::Hint, "Drag to select"),
            Mode::Inspecting | Mode::Labelling => {}
            Mode::Picking if camera.can_aim() => {
                self.mode = Mode::Drawing;
                outbox.ask(Command::StateAt(cell), Purpose::PickState);
            }
            Mode::Picking => outbox.say(Tone::Hint, "Zoom in to pick a cell's state"),
            Mode::Drawing if camera.can_aim() && self.pencil.mirror.is_on() => {
                self.begin_drag(cell, camera, outbox);
                self.end_drag(outbox);
            }
            Mode::Idle | Mode::Drawing if camera.can_aim() => {
                outbox.ask_for_user(Command::Toggle(cell, self.state()), Purpose::Plain)
            }
            Mode::Idle | Mode::Drawing => outbox.say(Tone::Hint, "Zoom in to edit cells"),
        }
    }

    pub fn begin_drag(&mut self, cell: Cell, camera: &Camera, outbox: &mut Outbox) {
        self.drag = match self.mode {
            Mode::Placing(_) => Some(Drag::Ghost),
            Mode::Selecting => Some(match self.selection(outbox) {
                Some(area) if area.contains(cell) => Drag::Carry { from: cell, area, moved: area },
                _ => Drag::Marquee { from: cell, to: cell },
            }),
            Mode::Drawing if camera.zoom >= SMALLEST_ZOOM_FOR_DRAWING => {
                // Where cells cannot be told apart, nobody means to start on a live one.
                let ink = Ink { state: self.state(), may_erase: camera.can_aim() };
                let begin = match self.pencil {
                    pencil if pencil.is_plain() => Command::BeginStroke { at: cell, ink },
                    pencil => Command::BeginFigure { at: cell, ink, pencil },
                };
                outbox.ask_for_user(begin, Purpose::Plain);
                Some(Drag::Stroke)
            }
            Mode::Drawing => {
                outbox.say(Tone::Hint, "Zoom in to edit cells");
                None
            }
            Mode::Idle | Mode::Picking | Mode::Inspecting | Mode::Labelling => None,
        };
    }

    pub fn drag_to(&mut self, cell: Cell, outbox: &mut Outbox) {
        match &mut self.drag {
            Some(Drag::Stroke) => outbox.ask(Command::ExtendStroke(cell), Purpose::Plain),
            Some(Drag::Marquee { to, .. }) => *to = cell,
            Some(Drag::Carry { from, area, moved }) => *moved = area.shifted(*from, cell).unwrap_or(*moved),
            Some(Drag::Ghost) => self.rest_ghost_at(cell),
            None => {}
        }
    }

    pub fn end_drag(&mut self, outbox: &mut Outbox) {
        match self.drag.take() {
            Some(Drag::Stroke) => outbox.end_stroke(),
            Some(Drag::Marquee { from, to }) => {
                let area = Some(Rect::spanning(from, to));
                outbox.ask_for_user(Command::Select(area), Purpose::Select(area));
            }
            Some(Drag::Carry { area, moved, .. }) if moved != area => {
                self.move_selection(moved.left - area.left, moved.top - area.top, outbox);
            }
            Some(Drag::Carry { .. } | Drag::Ghost) | None => {}
        }
    }

    pub fn cancel_drag(&mut self, outbox: &mut Outbox) {
        if self.drag.take() == Some(Drag::Stroke) {
            outbox.ask_for_user(Command::CancelStroke, Purpose::Plain);
        }
    }

    /// When something else interrupts it: what was drawn stays, and the rest is given up.
    pub fn finish_drag(&mut self, outbox: &mut Outbox) {
        self.drag = None;
        outbox.end_stroke();
    }
}

/// Buttons and keys.
impl Tools {
    pub fn nudge(&mut self, dx: i64, dy: i64, camera: &mut Camera, outbox: &mut Outbox) {
        let moved =
            |cell: Cell| Some(cell.offset(dx, dy)).filter(|&to| Rect::BOARD.contains(to)).unwrap_or(cell);
        if let Some(centre) = self.mode.ghost_centre() {
            self.rest_ghost_at(moved(centre));
        } else if let Some(cell) = self.key_cursor.map(moved) {
            self.key_cursor = Some(cell);
            self.drag_to(cell, outbox);
            camera.reveal(cell);
        } else {
            self.move_selection(dx, dy, outbox);
        }
    }

    /// Places a ghost, brings up the keyboard cursor, or uses the tool at it.
    pub fn confirm(&mut self, camera: &mut Camera, outbox: &mut Outbox) {
        if let Some(centre) = self.mode.ghost_centre() {
            return outbox.ask_for_user(Command::PlaceGhost(centre), Purpose::Plain);
        }
        let Some(cell) = self.key_cursor else {
            self.key_cursor = Some(camera.central_cell());
            camera.zoom_to(camera.zoom.max(SMALLEST_ZOOM_FOR_KEY_CURSOR));
            return outbox.say(
                Tone::Hint,
                "Arrows move the cursor, Enter uses the tool there, and Escape puts it away",
            );
        };
        if self.mode.tool() == Tool::Move || self.mode == Mode::Picking {
            self.tap(cell, camera, outbox);
        } else if self.drag.is_none() {
            self.begin_drag(cell, camera, outbox);
        } else {
            self.end_drag(outbox);
            if self.mode == Mode::Selecting {
                // The arrows now nudge what was selected.
                self.key_cursor = None;
            }
        }
    }

    pub fn turn(&mut self, turn: Turn, outbox: &mut Outbox) {
        if self.is_placing() {
            outbox.ask_for_user(Command::TurnGhost(turn), Purpose::Plain);
        } else {
            self.edit_selection(Edit::Turn(turn), outbox);
        }
    }

    pub fn edit_selection(&mut self, edit: Edit, outbox: &mut Outbox) {
        if self.selection(outbox).is_some() {
            self.finish_drag(outbox);
            outbox.ask_for_user(Command::Edit(edit), Purpose::Plain);
        }
    }

    pub fn copy(&mut self, then_erase: bool, outbox: &mut Outbox) {
        if self.selection(outbox).is_some() {
            self.finish_drag(outbox);
            outbox.push(Effect::BeginCopy { hint_when_done: "Copied" });
            outbox.ask_for_user(Command::Copy { then_erase }, Purpose::Copy);
        }
    }

    /// Zooms out if the ghost is too big for the free area.
    pub fn bring_ghost_into_view(&mut self, camera: &mut Camera) {
        let (Some(ghost), Some(centre)) = (self.ghost(), self.mode.ghost_centre()) else { return };
        let size = camera.area_of(ghost).size();
        let room = camera.free.size();
        if size.x > room.x || size.y > room.y {
            camera.show(ghost, camera.zoom_to_fit(ghost));
            self.rest_ghost_at(centre);
        }
    }

    pub fn rest_ghost_at(&mut self, cell: Cell) {
        if let Mode::Placing(placement) = &mut self.mode {
            placement.anchor = cell;
            placement.hover = None;
        }
    }

    fn move_selection(&mut self, dx: i64, dy: i64, outbox: &mut Outbox) {
        if let Some(moved) =
            self.selection(outbox).and_then(|area| area.shifted(Cell::default(), Cell::new(dx, dy)))
        {
            self.finish_drag(outbox);
            outbox.ask_for_user(Command::Edit(Edit::Move { dx, dy }), Purpose::Select(Some(moved)));
        }
    }
}
