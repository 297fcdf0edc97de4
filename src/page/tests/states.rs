//! Boards with more than two states.

use super::browser::Browser;
use crate::page::{Action, Form, Mode, Tool};
use crate::tree::Turn;

const WIRE: &str = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = WireWorld\nBAC!";

#[test]
fn the_palette_and_the_eyedropper_choose_what_is_drawn_and_undo_brings_back_what_was_there() {
    let mut browser = Browser::with(WIRE);
    browser.act(Action::DrawWith(3));
    browser.drag(Tool::Draw, (0, 0), (4, 0));
    browser.settle();
    assert_eq!(browser.runs(), "5C!");
    browser.act(Action::Undo);
    browser.press("i");
    browser.click((0, 0));
    browser.settle();
    assert_eq!((browser.page().chosen_state(), browser.page().mode()), (2, Mode::Drawing));
    browser.click((3, 0));
    // Before the worker has heard of it.
    browser.reload();
    assert_eq!(browser.runs(), "BACB!");
}

#[test]
fn a_state_that_the_new_rule_lacks_is_no_longer_drawn() {
    let mut browser = Browser::with(WIRE);
    browser.act(Action::DrawWith(3));
    browser.submit(Form::SetRule("Life".into()));
    browser.settle();
    assert_eq!((browser.page().chosen_state(), browser.runs().as_str()), (1, "3o!"));
    browser.act(Action::Undo);
    browser.settle();
    assert_eq!(browser.runs(), "BAC!");
}

#[test]
fn a_selection_keeps_states_and_marks_through_turns_and_the_clipboard() {
    for (file, mirrored) in
        [(WIRE, "CAB!"), ("#CXRLE Pos=0,0\nx = 3, y = 1, rule = LifeHistory\nDAF!", "FAD!")]
    {
        let mut browser = Browser::with(file);
        for action in [Action::SelectAll, Action::Turn(Turn::LeftRight), Action::Cut] {
            browser.act(action);
            browser.settle();
        }
        assert!(browser.page().status().is_empty);
        browser.paste(str::from_utf8(&browser.tab().clipboard.clone().unwrap()).unwrap());
        browser.settle();
        assert_eq!(browser.notice(), "");
        browser.act(Action::Confirm);
        browser.settle();
        assert_eq!(browser.runs(), mirrored);
        assert_eq!(Browser::at(&browser.copy_link()).runs(), mirrored);
    }
}

#[test]
fn an_export_says_what_it_drops_and_what_golly_will_do() {
    let far = "#CXRLE Pos=5000000000,0\nx = 1, y = 1\no!";
    for (file, format, words) in [
        (WIRE, "cells", "cannot hold the states above 1"),
        ("x = 2, y = 1, rule = LifeHistory\nAD!", "lif", "cannot hold the marks"),
        ("x = 1, y = 1, rule = B03/S23\no!", "mc", "Golly will refuse"),
        (far, "rle", "Golly will wrap"),
    ] {
        let mut browser = Browser::with(file);
        browser.submit(Form::Export { format, extension: format });
        browser.settle();
        assert!(browser.notice().contains(words), "{}", browser.notice());
        assert_eq!(browser.tab().downloads.len(), 1);
    }
    let mut browser = Browser::with(far);
    browser.act(Action::Save);
    browser.settle();
    assert!(browser.notice().contains("Golly will wrap"));
}
