//! Titles, notes and labels.

use super::browser::Browser;
use super::user::{BLINKER, EMPTY};
use crate::page::{Action, Form, Mode, Writing};

impl Browser {
    /// A character at a time.
    fn type_in(&mut self, field: fn(String) -> Writing, text: &str) {
        self.submit(Form::Write(Writing::EnterField));
        for (start, character) in text.char_indices() {
            self.submit(Form::Write(field(text[..start + character.len_utf8()].into())));
        }
    }

    fn label(&mut self, cell: (i64, i64), text: &str) {
        self.press("t");
        self.click(cell);
        self.submit(Form::Write(Writing::LabelText(String::new())));
        self.type_in(Writing::LabelText, text);
        self.submit(Form::Write(Writing::FinishLabel));
        self.settle();
    }

    /// Each with the cell under its middle.
    fn labels(&self) -> Vec<(String, (i64, i64))> {
        let cell = |point| self.page().camera().cell_at(point).map(|cell| (cell.x, cell.y)).unwrap();
        self.page().pins().into_iter().map(|pin| (pin.text, cell(pin.centre))).collect()
    }
}

#[test]
fn words_travel_in_saves_links_and_files_and_stay_text() {
    const HOSTILE: &str = "\"> ]] <b>#N \\n [[ PASTE";
    let mut browser = Browser::with(BLINKER);
    browser.type_in(Writing::Title, "My \r\nblinker");
    browser.type_in(Writing::Prose, "x = 1, y = 1\ro!\n\n  #N Zoë");
    browser.label((-7, 3), HOSTILE);
    browser.act(Action::Step);
    browser.settle();

    let (linked, opened) = (Browser::at(&browser.copy_link()), Browser::with(&browser.rle()));
    browser.reload();
    for mut other in [browser, linked, opened] {
        let notes = other.page().notes().clone();
        assert_eq!(notes.name, "My blinker");
        assert!(notes.comments.starts_with("x = 1, y = 1\no!\n\n  #N Zoë\n[[ LABEL"), "{}", notes.comments);
        assert_eq!(other.labels(), [(HOSTILE.into(), (-7, 3))]);
        assert_eq!((other.cells().len(), other.notice()), (3, ""));
    }
}

#[test]
fn a_label_is_changed_or_removed_by_tapping_it() {
    let mut browser = Browser::with(EMPTY);
    browser.label((0, 0), "first");
    browser.label((0, 8), "second");
    browser.label((1, 0), "changed");
    assert_eq!(browser.labels(), [("changed".into(), (0, 0)), ("second".into(), (0, 8))]);
    browser.label((0, 8), "");
    assert_eq!(browser.labels(), [("changed".into(), (0, 0))]);
    assert!(browser.cells().is_empty() && browser.page().mode() == Mode::Idle);
}

#[test]
fn writing_is_one_step_to_undo_and_leaves_the_timeline() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::GoTo(9));
    browser.settle();
    browser.type_in(Writing::Title, "Mine");
    browser.settle();
    assert!(browser.page().is_handmade());
    let state = |browser: &mut Browser, action| {
        browser.act(action);
        browser.settle();
        (browser.page().title().to_owned(), browser.page().status().generation)
    };
    assert_eq!(state(&mut browser, Action::Reset), ("Mine".into(), 0));
    assert_eq!(state(&mut browser, Action::Undo), ("Mine".into(), 9));
    assert_eq!(state(&mut browser, Action::Undo), ("file".into(), 9));
    assert_eq!(state(&mut browser, Action::Redo), ("Mine".into(), 9));
}

#[test]
fn the_user_s_words_outlast_the_cells() {
    let mut browser = Browser::with(EMPTY);
    browser.type_in(Writing::Title, "Homework");
    browser.click((0, 0));
    browser.settle();
    browser.reload();
    browser.click((0, 0));
    browser.settle();
    assert_eq!((browser.cells().len(), browser.page().title()), (0, "Homework"));
}

#[test]
fn another_s_words_go_with_their_cells() {
    let mut browser = Browser::with("#N Dot\n#C [[ LABEL 0 9 8 \"A cell\" ]]\nx = 1, y = 1\no!");
    browser.act(Action::SelectAll);
    browser.settle();
    browser.act(Action::Erase);
    browser.settle();
    assert_eq!(**browser.page().notes(), Default::default());
}

#[test]
fn notes_that_are_shown_only_in_part_cannot_be_cut_short() {
    let mut browser = Browser::with(&format!("#C {}end\n{BLINKER}", "word ".repeat(70_000)));
    browser.type_in(Writing::Title, "A");
    browser.settle();
    assert!(browser.notice().contains("too long") && browser.rle().contains("word end"));
}

#[test]
fn what_is_typed_in_the_other_field_s_kind_is_kept_once() {
    let mut browser = Browser::with(&format!("#C Words\n{BLINKER}"));
    browser.type_in(Writing::Script, "[[ ZOOM 4 ]]\nAside");
    assert_eq!(browser.page().notes().comments, "Words\n[[ ZOOM 4 ]]\nAside\n");
    browser.type_in(Writing::Prose, "New\n[[ GRID ]]");
    assert_eq!(browser.page().notes().comments, "New\n[[ GRID ]]\n[[ ZOOM 4 ]]\n");
    // The field now shows only its own kind.
    browser.type_in(Writing::Prose, "Newer");
    assert_eq!(browser.page().notes().comments, "Newer\n[[ GRID ]]\n[[ ZOOM 4 ]]\n");
}

#[test]
fn a_label_cannot_end_its_line_of_a_file() {
    let mut browser = Browser::with(BLINKER);
    browser.label((0, 5), "a\rx = 1, y = 1\ro!");
    let mut opened = Browser::with(&browser.rle());
    assert_eq!((opened.cells().len(), opened.labels()), (3, browser.labels()));
}
