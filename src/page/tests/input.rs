//! A tap or a key does one thing, which the mode decides.

use super::browser::Browser;
use super::user::{BLINKER, BLOCK, EMPTY, cells};
use crate::model::GLIDER;
use crate::page::{Action, Event, Form, Mode, Panel, PointerEvent, Tool};
use crate::view::gesture::Device;

#[test]
fn a_tap_beside_a_panel_only_closes_it_even_if_doubled() {
    let mut browser = Browser::with(EMPTY);
    browser.act(Action::Show(Panel::Settings));
    browser.click((9, 0));
    browser.click((9, 0));
    browser.settle();
    assert_eq!((browser.page().panel(), browser.cells()), (None, cells([])));
}

#[test]
fn typing_in_the_library_is_no_shortcut() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::Show(Panel::Explore));
    "snark ".split_inclusive(|_| true).for_each(|key| browser.press(key));
    browser.settle();
    assert_eq!(browser.page().status().generation, 0);
    assert_eq!((browser.page().panel(), browser.page().mode()), (Some(Panel::Explore), Mode::Idle));
}

#[test]
fn from_the_moment_of_a_paste_keys_act_on_it_and_not_on_the_selection() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::SelectAll);
    browser.settle();
    let before = browser.cells();
    browser.paste(GLIDER);
    for key in ["Delete", "ArrowRight", ">", "Escape"] {
        browser.press(key);
    }
    browser.settle();
    assert_eq!((browser.cells(), browser.page().mode()), (before, Mode::Selecting));
    assert_eq!(browser.page().status().editing.ghost, None);
}

#[test]
fn place_puts_a_ghost_where_it_rests_and_a_double_click_places_it_once() {
    let mut browser = Browser::with(EMPTY);
    browser.submit(Form::StampClassic("block".into()));
    browser.settle();
    let resting = browser.tab().drawn.as_ref().unwrap().1.marks[0];
    browser.move_to(Device::Mouse, (0, 12));
    browser.send(Event::Pointer(PointerEvent::Left));
    browser.act(Action::Confirm);
    browser.settle();
    assert_eq!(crate::model::envelope(&browser.cells()), Some(resting));

    browser.paste("o!");
    browser.settle();
    browser.click((9, 9));
    browser.run_worker();
    browser.click((9, 9));
    browser.settle();
    assert!(browser.cells().contains(&(9, 9)));
}

#[test]
fn a_paste_that_is_no_pattern_leaves_the_mode_and_the_board() {
    let mut browser = Browser::with(BLOCK);
    browser.paste("!!! buy milk");
    browser.settle();
    assert!(browser.notice().contains("not a pattern"));
    assert_eq!((browser.page().mode(), browser.cells().len()), (Mode::Idle, 4));
}

#[test]
fn a_selection_goes_with_its_tool_and_comes_back_with_undo() {
    let mut browser = Browser::with(BLOCK);
    browser.drag(Tool::Select, (0, 0), (1, 1));
    browser.press("ArrowRight");
    browser.act(Action::Copy);
    browser.act(Action::Use(Tool::Move));
    browser.settle();
    assert_eq!(browser.page().status().editing.selection, None);
    assert!(browser.cells().contains(&(2, 0)) && browser.tab().clipboard.is_some());
    browser.act(Action::Undo);
    browser.settle();
    assert_eq!(browser.page().selection().map(|area| area.left), Some(0));
}

#[test]
fn a_resting_finger_still_draws_and_with_the_move_tool_asks_instead() {
    let mut browser = Browser::with(BLOCK);
    browser.put_down(Device::Finger, (0, 0));
    browser.wait(700);
    browser.lift();
    browser.wait(100);
    assert_eq!(browser.page().finding().unwrap().name, "block");

    browser.act(Action::Use(Tool::Draw));
    browser.put_down(Device::Finger, (5, 5));
    browser.wait(700);
    browser.move_to(Device::Finger, (7, 5));
    browser.lift();
    browser.settle();
    assert_eq!(browser.cells().len(), 7);
}

#[test]
fn zoomed_out_a_drag_draws_a_line_and_a_tap_only_hints() {
    let mut browser = Browser::with(EMPTY);
    browser.look_at_origin(0.25);
    browser.drag(Tool::Draw, (0, 0), (399, 0));
    browser.click((0, 80));
    browser.wait(100);
    assert_eq!((browser.cells().len(), browser.notice()), (400, "Zoom in to edit cells"));
    browser.wait(5000);
    assert_eq!(browser.notice(), "");
}

#[test]
fn two_quick_presses_of_play_are_play_and_pause() {
    let mut browser = Browser::with(BLINKER);
    browser.press(" ");
    assert!(browser.page().is_playing());
    browser.press(" ");
    browser.settle();
    assert!(!browser.page().is_playing());
}

#[test]
fn the_keyboard_alone_can_draw() {
    let mut browser = Browser::with(EMPTY);
    for key in ["d", "Enter", "Enter", "ArrowRight", "ArrowRight", "Enter"] {
        browser.press(key);
    }
    browser.settle();
    assert_eq!(browser.cells().len(), 3);
    assert!(browser.page().announcement().unwrap().ends_with("alive"));
}

#[test]
fn a_double_click_on_a_cell_is_no_edit_and_on_clear_is_one_step() {
    let mut browser = Browser::with(BLOCK);
    browser.click((5, 5));
    browser.click((5, 5));
    browser.settle();
    assert!(!browser.page().is_handmade());

    for action in [Action::Clear, Action::Clear, Action::Undo] {
        browser.act(action);
    }
    browser.settle();
    assert_eq!(browser.cells().len(), 4);
}

#[test]
fn of_a_drag_along_the_timeline_only_the_newest_place_waits() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::GoTo(100));
    browser.settle();
    (10..50).for_each(|generation| browser.act(Action::GoTo(generation)));
    assert_eq!(browser.backlog(), 1);
    browser.settle();
    assert_eq!(browser.page().status().generation, 49);

    // What comes next is done where the drag ended.
    for action in [Action::GoTo(20), Action::GoTo(30), Action::Step] {
        browser.act(action);
    }
    browser.settle();
    assert_eq!(browser.page().status().generation, 31);
}

#[test]
fn a_finger_aims_a_ghost_with_a_tap_unless_it_is_stamping_repeatedly() {
    let mut browser = Browser::with(EMPTY);
    let tap = |browser: &mut Browser, cell| {
        browser.put_down(Device::Finger, cell);
        browser.lift();
        browser.settle();
    };
    browser.paste("o!");
    browser.settle();
    tap(&mut browser, (5, 5));
    assert_eq!(browser.cells(), cells([]));
    browser.press("k");
    browser.act(Action::Confirm);
    browser.settle();
    tap(&mut browser, (9, 9));
    assert_eq!(browser.cells(), cells([(5, 5), (9, 9)]));
}

#[test]
fn a_held_key_waits_for_the_worker_and_no_press_is_lost() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::SelectAll);
    browser.settle();
    let nudge = Action::Nudge(1, 0);
    for (presses, left) in [(3, 3), (0, 4)] {
        (0..presses).for_each(|_| browser.act(nudge));
        (0..20).for_each(|_| browser.send(Event::Repeat(nudge)));
        browser.settle();
        assert_eq!(browser.page().selection().unwrap().left, left);
    }

    // What the page does by itself waits for nothing.
    browser.act(Action::Step);
    browser.act(Action::ZoomOut);
    browser.send(Event::Repeat(Action::ZoomOut));
    assert_eq!(browser.page().camera().zoom, 5.0);
}
