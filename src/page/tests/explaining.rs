//! What the page says of the board is current, or marked as old.

use super::browser::Browser;
use super::user::{BLINKER, BLOCK};
use crate::model::cells_of;
use crate::page::{Action, BoardsRequest, Form, Panel, Shown};
use crate::stored::link;
use crate::view::gesture::Device;

#[test]
fn a_census_is_marked_old_at_once_and_redone_when_the_board_rests() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::Show(Panel::Census));
    browser.settle();
    browser.submit(Form::VisitCensusRow(0));
    browser.wait(50);
    assert_eq!(browser.tab().drawn.as_ref().unwrap().1.marks.len(), 1);

    browser.open(BLINKER);
    browser.wait(50);
    assert!(matches!(browser.page().census(), Shown::Outdated { generation: 0, .. }));
    assert!(browser.tab().drawn.as_ref().unwrap().1.marks.is_empty());
    browser.settle();
    browser.submit(Form::ExportCensus);
    assert_eq!(browser.tab().downloads[0].1, b"apgcode,name,count\nxp2_7,blinker,1\n");
}

#[test]
fn a_link_is_old_while_the_board_plays_but_the_copied_one_is_not() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::Show(Panel::Share));
    browser.settle();
    browser.act(Action::ZoomOut);
    assert!(matches!(browser.page().link(), Shown::Outdated { .. }));
    browser.act(Action::PlayOrPause);
    browser.wait(1000);
    assert!(matches!(browser.page().link(), Shown::Outdated { generation: 0, .. }));

    browser.act(Action::Stop);
    browser.submit(Form::CopyLink);
    browser.run_worker();
    let copied = String::from_utf8(browser.tab().clipboard.clone().unwrap()).unwrap();
    let (pattern, _) = link::read(copied.strip_prefix("https://example.org/life/#").unwrap()).unwrap();
    assert_eq!(
        (pattern.generation(), cells_of(&pattern)),
        (browser.page().status().generation, browser.cells())
    );
}

#[test]
fn the_lens_and_the_name_follow_the_board_under_a_resting_pointer() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::ToggleLens);
    browser.move_to(Device::Mouse, (1, 0));
    browser.settle();
    let before = browser.page().why().unwrap().sentence.clone();
    assert_eq!(browser.page().finding().unwrap().name, "blinker");

    browser.act(Action::Step);
    browser.run_worker();
    assert_eq!(browser.page().finding(), None);
    browser.settle();
    assert_ne!(browser.page().why().unwrap().sentence, before);
    assert_eq!(browser.page().finding().unwrap().name, "blinker");
}

#[test]
fn my_boards_follows_another_tab() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::Show(Panel::Boards));
    browser.add_tab("");
    browser.settle();
    browser.boards(BoardsRequest::Save { name: "Theirs".into() });
    browser.settle();
    browser.front = 0;
    let (boards, is_current) = browser.page().boards().unwrap();
    assert!(is_current && boards.iter().any(|entry| entry.name() == Some("Theirs")));
}

#[test]
fn only_the_change_of_rule_that_hides_the_beginning_says_how_to_get_back() {
    let mut browser = Browser::with(BLINKER);
    let mut notices = Vec::new();
    for rule in ["B36/S23", "B37/S23", "B38/S23"] {
        browser.submit(Form::SetRule(rule.into()));
        browser.run_worker();
        notices.push(browser.notice().contains("To start at generation 0"));
        browser.act(Action::Step);
        browser.settle();
    }
    assert_eq!(notices, [false, true, false]);
}

#[test]
fn an_export_names_what_has_no_apgcode_and_ends_at_the_present_generation() {
    let mut browser = Browser::with("x = 2, y = 2, rule = /2/3\n2A$2B!");
    browser.act(Action::GoTo(1001));
    browser.settle();
    for (panel, export, ending) in [
        (Panel::Census, Form::ExportCensus, ",spaceship of period 1,1"),
        (Panel::Graph, Form::ExportGraph, "1000,4\n1001,4"),
    ] {
        browser.act(Action::Show(panel));
        browser.settle();
        browser.submit(export);
        let file = String::from_utf8(browser.tab().downloads.last().unwrap().1.clone()).unwrap();
        assert!(file.trim_end().ends_with(ending), "{file}");
    }
}

#[test]
fn nothing_is_named_outside_a_torus() {
    let mut browser = Browser::with("#CXRLE Pos=-4,0\nx = 2, y = 2, rule = B3/S23:T10,10\n2o$2o!");
    let is_named = [-4, 6].map(|x| {
        browser.move_to(Device::Mouse, (x, 0));
        browser.settle();
        browser.page().finding().is_some()
    });
    assert_eq!(is_named, [true, false]);
}
