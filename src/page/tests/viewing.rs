//! What is opened, pasted or fitted lands in the part of the canvas that no control covers.

use super::browser::{Browser, PHONE};
use super::user::{BLOCK, EMPTY};
use crate::geometry::Rect;
use crate::model::{self, GUN};
use crate::page::{Action, Event, Form, Panel, Shown};
use crate::view::area::{Area, Layout};

fn phone(address: &str) -> Browser {
    let mut browser = Browser::new();
    browser.layout = PHONE;
    browser.add_tab(address);
    browser.settle();
    browser
}

fn is_in(area: Area, cells: Rect, browser: &Browser) -> bool {
    area.covers(browser.page().camera().area_of(cells))
}

fn envelope(browser: &mut Browser) -> Rect {
    model::envelope(&browser.cells()).unwrap()
}

#[test]
fn quick_changes_of_rule_build_on_each_other() {
    use crate::page::rule_editor::{Change, Design, Side};
    let mut browser = Browser::with(BLOCK);
    for count in [6, 7] {
        let rule = Design::read(browser.page().rule(), "B3/S23").with(Change::Toggle(Side::Birth, count));
        browser.submit(Form::SetRule(rule));
    }
    browser.submit(Form::SetRule("Nonesuch".into()));
    assert_eq!(browser.page().status().rule.spelling, "B3/S23");
    browser.settle();
    assert_eq!(browser.page().rule(), "B367/S23");
}

#[test]
fn fit_keeps_clear_of_the_bars_and_of_a_panel() {
    let mut browser = phone("?random=40x90");
    let cells = envelope(&mut browser);
    assert!(is_in(PHONE.stage, cells, &browser));

    let panel = Area { top: 280.0, bottom: 480.0, ..PHONE.stage };
    browser.act(Action::Show(Panel::Census));
    browser.send(Event::LaidOut(Layout { panel: Some(panel), ..PHONE }));
    browser.act(Action::Fit);
    browser.settle();
    assert!(is_in(Area { bottom: panel.top, ..PHONE.stage }, cells, &browser));
}

#[test]
fn the_board_comes_out_from_under_the_rule_editor_and_goes_back() {
    let mut browser = phone("?pattern=gosper-glider-gun");
    let (cells, view) = (envelope(&mut browser), browser.page().camera().view());
    browser.act(Action::Show(Panel::Rule));
    // The sheet is measured again whenever anything changes size.
    for _ in 0..2 {
        browser.send(Event::LaidOut(Layout {
            panel: Some(Area { top: 220.0, bottom: 600.0, ..PHONE.stage }),
            ..PHONE
        }));
        assert!(is_in(Area { bottom: 220.0, ..PHONE.stage }, cells, &browser));
    }
    browser.act(Action::ClosePanel);
    assert_eq!(browser.page().camera().view(), view);
}

#[test]
fn an_example_takes_the_room_that_the_rule_editor_leaves_unless_the_user_has_moved() {
    for has_moved in [false, true] {
        let mut browser = phone("");
        browser.act(Action::Show(Panel::Rule));
        browser.send(Event::LaidOut(Layout { panel: Some(Area { top: 280.0, ..PHONE.stage }), ..PHONE }));
        browser.submit(Form::OpenPreset(1));
        browser.act(Action::Stop);
        browser.settle();
        if has_moved {
            browser.act(Action::Pan(1, 0));
        }
        let squeezed = browser.page().camera().zoom;
        browser.act(Action::ClosePanel);
        assert_eq!(browser.page().camera().zoom > squeezed, !has_moved);
    }
}

#[test]
fn a_paste_that_is_too_big_for_the_screen_is_shown_whole() {
    let mut browser = phone("?pattern=block");
    browser.paste(GUN);
    browser.settle();
    let ghost = browser.tab().drawn.as_ref().unwrap().1.marks[0];
    assert!(ghost.width() == 36 && is_in(PHONE.stage, ghost, &browser));
}

#[test]
fn a_torus_is_brought_into_view() {
    let mut browser = Browser::with(BLOCK);
    browser.submit(Form::SetRule("B3/S23:T100,100".into()));
    browser.settle();
    assert!(is_in(browser.layout.stage, browser.page().status().rule.bounds.unwrap(), &browser));
}

#[test]
fn undo_and_redo_of_an_open_bring_back_the_view() {
    let mut browser = Browser::with(EMPTY);
    let first = browser.page().camera();
    browser.open(format!("#CXRLE Pos=5000,5000\nx = 36, y = 9\n{GUN}"));
    browser.settle();
    let second = browser.page().camera();
    assert_ne!(first, second);
    for (action, expected) in [(Action::Undo, first), (Action::Redo, second)] {
        browser.act(action);
        browser.settle();
        assert_eq!(browser.page().camera(), expected);
    }
}

#[test]
fn a_link_shows_the_same_region_on_any_screen() {
    let mut sender = Browser::with(GUN);
    sender.act(Action::Show(Panel::Share));
    sender.settle();
    let Shown::Current(link) = sender.page().link() else { panic!("no link") };
    let address = link.as_ref().clone().unwrap().text.replace("https://example.org/life/", "?");

    assert_eq!(Browser::at(&address).page().camera(), sender.page().camera());
    let mut receiver = phone(&address);
    let [theirs, ours] = [&sender, &receiver].map(|browser| browser.page().camera().visible(0.0));
    assert!(ours.covers(theirs) && ours.width() < theirs.width() * 5 / 4);
    assert_eq!(receiver.cells(), sender.cells());
}

#[test]
fn going_back_in_time_brings_a_following_view_in_again() {
    for (then, comes_in) in [(None, true), (Some(Action::Fit), true), (Some(Action::ZoomOut), false)] {
        let mut browser = Browser::at("");
        browser.open("b2o$2o$bo!");
        for action in [Action::GoTo(20_000)].into_iter().chain(then).chain([Action::GoTo(100)]) {
            browser.settle();
            browser.act(action);
        }
        browser.settle();
        let cells = envelope(&mut browser);
        assert_eq!(browser.page().camera().area_of(cells).size().x > 300.0, comes_in, "{then:?}");
        assert!(is_in(browser.layout.stage, cells, &browser));
    }
}

#[test]
fn undoing_a_grid_shows_the_cells_that_it_had_cut_off() {
    let mut browser = Browser::with("x = 1002, y = 2\n2o998b2o$2o998b2o!");
    let whole = envelope(&mut browser);
    browser.submit(Form::SetRule("B3/S23:T20,20".into()));
    browser.settle();
    assert!(!is_in(browser.layout.stage, whole, &browser));
    browser.act(Action::Undo);
    browser.settle();
    assert!(is_in(browser.layout.stage, whole, &browser));
}
