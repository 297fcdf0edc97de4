//! What the components may read. Whatever describes the board is given only while it is true, or
//! with word that it is not.

use std::rc::Rc;

use super::Page;
use super::action::{Action, Panel};
use super::derived::Shown;
use super::event::Now;
use super::identifier::Subject;
use super::keys::Keystroke;
use super::mode::Mode;
use super::names::Names;
use super::notice::{Notice, Offer};
use super::purpose::Purpose;
use super::saving::Record;
use super::sharing::Attempt;
use super::shelf::Entry;
use crate::geometry::{Cell, Rect};
use crate::pattern::Notes;
use crate::protocol::{Appearance, Classic, Finding, Graph, Picture, Settings, Status, Why};
use crate::rule::State;
use crate::view::camera::Camera;

/// The board.
impl Page {
    pub fn status(&self) -> &Status {
        self.board.status()
    }

    pub fn is_playing(&self) -> bool {
        self.board.is_playing(&self.outbox)
    }

    pub fn rule(&self) -> &str {
        self.board.rule(&self.outbox)
    }

    pub fn notes(&self) -> &Rc<Notes> {
        self.board.notes()
    }

    pub fn appearance(&self) -> &Rc<Appearance> {
        self.board.appearance()
    }

    /// The name that it was saved under.
    pub fn name(&self) -> Option<&str> {
        self.shelf.name_of(self.record()?.copy_of()?)
    }

    /// Its name, or else the pattern's, or else that of its file. It may be empty.
    pub fn title(&self) -> &str {
        match (self.name(), self.record()) {
            (Some(name), _) => name,
            (None, Some(record)) => record.title_for(&self.notes().name),
            (None, None) => &self.notes().name,
        }
    }

    /// Its title or, without one, the first words of its notes.
    pub fn headline(&self) -> Option<&str> {
        let notes = self.notes();
        let lines = [self.title(), &notes.comments, &notes.author].into_iter().flat_map(str::lines);
        lines.map(str::trim).find(|line| !line.is_empty() && !line.contains("[[ "))
    }

    /// Whether it has edits that are in no named board, and so is no longer what its title says.
    pub fn is_handmade(&self) -> bool {
        self.record().is_some_and(Record::is_handmade)
    }
}

/// The view, and what is being done in it.
impl Page {
    pub fn camera(&self) -> Camera {
        self.screen.camera
    }

    /// The side of what one dot on the screen stands for, in cells.
    pub fn bin_scale(&self) -> u64 {
        self.screen.region().scale
    }

    /// About how many cells the screen shows across and down, in round numbers.
    pub fn cells_in_view(&self) -> [u32; 2] {
        let Camera { size, zoom, .. } = self.camera();
        [size.x, size.y].map(|pixels| 10 * ((pixels / zoom / 10.0).ceil() as u32).clamp(2, 200_000_000))
    }

    pub fn mode(&self) -> Mode {
        self.tools.mode()
    }

    /// What taps and strokes draw.
    pub fn chosen_state(&self) -> State {
        self.tools.state()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.tools.selection(&self.outbox)
    }

    /// The cell that the user points at.
    pub fn cursor(&self) -> Option<Cell> {
        self.tools.key_cursor().or_else(|| self.pointing.cell(&self.screen.camera))
    }

    /// What is at the keyboard cursor, for a screen reader.
    pub fn announcement(&self) -> Option<String> {
        let cell = self.tools.key_cursor()?;
        Some(format!("{}, {}: {}", cell.x, cell.y, self.screen.state_name(cell)?))
    }

    pub fn action_for(&self, keystroke: Keystroke) -> Option<Action> {
        keystroke
            .action(self.tools.key_context(self.has_search_field(), &self.outbox))
            .filter(|&action| self.has_key_for(action))
    }

    /// Whether the open panel has a search field, which is where typing goes.
    pub fn has_search_field(&self) -> bool {
        matches!(self.panel, Some(Panel::Explore | Panel::Files))
    }

    /// Only if there is none on the screen.
    pub fn nearest_life(&self) -> Option<Cell> {
        self.screen.info()?.nearest_life
    }

    /// The extent and its picture, for the minimap.
    pub fn overview(&self) -> Option<&(Rect, Picture)> {
        self.screen.info()?.overview.as_ref().filter(|_| self.settings().minimap)
    }
}

/// Explanations.
impl Page {
    pub fn why(&self) -> Option<&Why> {
        self.screen.info()?.why.as_ref().filter(|_| self.mode() == Mode::Inspecting)
    }

    /// What is pointed at or selected.
    pub fn finding(&self) -> Option<&Rc<Finding>> {
        self.identifier.finding(self.status().revision)
    }

    /// The fate of a selection can take seconds to find.
    pub fn is_identifying(&self) -> bool {
        let is_awaited = |area| self.outbox.is_awaiting(&Purpose::Identify(Subject::Selection(area)));
        self.selection().is_some_and(is_awaited)
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn census(&self) -> Shown<Vec<Finding>> {
        self.census.shown(self.status().revision)
    }

    pub fn visited_census_row(&self) -> Option<usize> {
        self.census.visited_row(self.status().revision)
    }

    pub fn graph(&self) -> Option<&Rc<Graph>> {
        self.board.graph()
    }
}

/// Panels and messages.
impl Page {
    pub fn panel(&self) -> Option<Panel> {
        self.panel
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.outbox.notices.shown()
    }

    /// They go with the notice.
    pub fn offers(&self) -> &[Offer] {
        self.outbox.notices.offers()
    }

    /// The names of the rules whose files are remembered.
    pub fn rule_files(&self) -> &Rc<Vec<String>> {
        self.rule_files.names()
    }

    /// The names of those whose files were forgotten or replaced in this visit, and can be brought back.
    pub fn former_rule_files(&self) -> Vec<String> {
        self.rule_files.former_names()
    }

    /// The names of the patterns in the last files that had several.
    pub fn listed_patterns(&self) -> &Rc<Vec<String>> {
        &self.listed_patterns
    }

    pub fn settings(&self) -> Settings {
        self.preferences.settings()
    }

    pub fn classics(&self) -> &Rc<Vec<Classic>> {
        &self.classics
    }

    pub fn preset_pictures(&self) -> &Rc<Vec<Picture>> {
        &self.preset_pictures
    }

    pub fn link(&self) -> Shown<Attempt> {
        self.sharing.shown(self.status().revision, self.link_wish())
    }

    /// The stored boards, and whether the list is current. If not, it soon will be.
    pub fn boards(&self) -> Option<(Rc<Vec<Entry>>, bool)> {
        self.shelf.listing().map(|listing| listing.map(Rc::clone).split())
    }

    /// Where the board on the screen is autosaved.
    pub fn autosave_key(&self) -> Option<&str> {
        self.record().map(Record::key)
    }

    pub fn has_storage_warning(&self) -> bool {
        self.is_storage_failing() && !self.is_storage_warning_dismissed
    }

    /// Whether to ask before the page is left.
    pub fn would_lose_work(&self, now: Now) -> bool {
        self.saving.would_lose_work(self.status().board, now.steady)
    }
}
