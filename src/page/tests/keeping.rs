//! No work is lost.

use super::browser::Browser;
use super::user::{BLINKER, BLOCK, EMPTY, cells};
use crate::page::{Action, BoardsRequest, Event, Form, Offer, Panel, Tool, Topic};
use crate::view::gesture::Device;

fn names(browser: &Browser) -> Vec<String> {
    browser.disk.labels().filter_map(|(_, label)| label.name).collect()
}

fn sorted_names(browser: &Browser) -> Vec<String> {
    let mut names = names(browser);
    names.sort();
    names
}

fn save_as(browser: &mut Browser, name: &str) -> String {
    browser.boards(BoardsRequest::Save { name: name.into() });
    browser.settle();
    browser.disk.labels().find(|(_, label)| label.name.as_deref() == Some(name)).unwrap().0.clone()
}

#[test]
fn a_stroke_outlives_a_reload_at_any_moment_and_is_drawn_once() {
    for storage_steps in 0..6 {
        let mut browser = Browser::with(EMPTY);
        browser.click((3, 4));
        if storage_steps > 0 {
            browser.run_worker();
        }
        for _ in 1..storage_steps {
            browser.step_storage(0);
        }
        assert!(!browser.would_lose_work());
        browser.reload();
        assert_eq!(browser.cells(), cells([(3, 4)]), "after {storage_steps} steps");
    }
}

#[test]
fn so_does_one_on_a_board_that_was_never_stored() {
    for address in ["", "?pattern=glider"] {
        let mut browser = Browser::at(address);
        browser.look_at_origin(10.0);
        browser.act(Action::Step);
        browser.run_worker();
        let mut expected = browser.cells();
        browser.put_down(Device::Mouse, (0, 20));
        browser.lift();
        expected.insert((0, 20));
        browser.reload();
        assert_eq!((browser.cells(), browser.page().status().generation), (expected, 1));
    }
}

#[test]
fn hiding_the_page_keeps_half_a_stroke() {
    let mut browser = Browser::with(EMPTY);
    browser.act(Action::Use(Tool::Draw));
    browser.put_down(Device::Mouse, (0, 0));
    browser.move_to(Device::Mouse, (2, 0));
    browser.send(Event::Hidden);
    browser.reload();
    assert_eq!(browser.cells(), cells([(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn the_page_asks_before_leaving_only_while_an_edit_is_nowhere() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::SelectAll);
    browser.run_worker();
    assert!(!browser.would_lose_work());
    browser.act(Action::Nudge(1, 0));
    assert!(browser.would_lose_work());
    browser.wait(50);
    assert!(!browser.would_lose_work());
}

#[test]
fn a_second_tab_keeps_its_board_whatever_the_first_does() {
    let mut browser = Browser::with(EMPTY);
    browser.click((1, 1));
    browser.settle();
    browser.add_tab("");
    browser.settle();
    browser.front = 0;
    browser.click((1, 1));
    browser.act(Action::Clear);
    browser.settle();
    browser.front = 1;
    browser.reload();
    assert_eq!(browser.cells(), cells([(1, 1)]));
}

#[test]
fn a_reopened_drawing_is_never_pruned_but_what_was_only_looked_at_is() {
    let mut browser = Browser::with(EMPTY);
    browser.click((1, 1));
    browser.open(BLOCK);
    browser.settle();
    let drawing = cells([(1, 1)]);
    browser.boards(BoardsRequest::Open(browser.disk.key_of(&drawing).unwrap()));
    browser.settle();
    browser.act(Action::ZoomOut);
    for _ in 0..15 {
        browser.settle();
        browser.open(BLINKER);
    }
    browser.settle();
    assert!(browser.disk.key_of(&drawing).is_some());
    assert_eq!(browser.disk.boards.len(), 11);
}

#[test]
fn an_open_autosave_cannot_be_deleted_and_comes_back_if_it_vanishes() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::Show(Panel::Boards));
    browser.settle();
    browser.boards(BoardsRequest::Delete(browser.page().autosave_key().unwrap().into()));
    assert!(browser.notice().contains("cannot be deleted"));

    browser.disk.boards.clear();
    browser.send(Event::OtherTabWrote(Topic::Boards));
    browser.settle();
    browser.reload();
    assert_eq!(browser.cells().len(), 4);
}

#[test]
fn a_named_board_shows_its_name_and_is_saved_again_under_it_once() {
    let mut browser = Browser::with(BLOCK);
    assert!(!browser.tab().has_asked_to_persist);
    browser.boards(BoardsRequest::Save { name: "Mine".into() });
    let key = save_as(&mut browser, "Mine");
    assert!(browser.tab().has_asked_to_persist);
    assert_eq!((browser.page().title(), browser.page().is_handmade()), ("Mine", false));

    browser.click((5, 5));
    browser.settle();
    browser.reload();
    assert_eq!((browser.page().title(), browser.page().is_handmade()), ("Mine", true));
    assert_eq!(browser.disk.cells(&key)[0].len(), 4);
    assert_eq!(browser.page().boards().unwrap().0[0].title(), "Mine (edited)");
    save_as(&mut browser, "Mine");
    assert_eq!((names(&browser), browser.disk.cells(&key)[0].len()), (vec!["Mine".into()], 5));
    assert!(browser.page().boards().unwrap().0.iter().any(|board| board.title() == "Autosave of Mine"));

    save_as(&mut browser, "Another");
    browser.boards(BoardsRequest::Open(key));
    browser.settle();
    assert_eq!((names(&browser).len(), browser.page().title()), (2, "Mine"));
}

#[test]
fn a_board_that_another_tab_has_deleted_is_not_renamed() {
    let mut browser = Browser::with(BLOCK);
    let key = save_as(&mut browser, "Mine");
    browser.disk.boards.remove(&key);
    browser.boards(BoardsRequest::Rename { key, name: "Back".into() });
    browser.settle();
    assert!(names(&browser).is_empty() && browser.notice().contains("another tab"));
}

#[test]
fn a_failed_write_is_tried_again_and_the_warning_goes_with_its_cause() {
    let mut browser = Browser::with(EMPTY);
    browser.disk.is_full = true;
    browser.click((1, 1));
    browser.open(BLOCK);
    browser.settle();
    assert!(browser.page().has_storage_warning() && browser.would_lose_work());
    browser.submit(Form::DismissStorageWarning);
    browser.settle();
    assert!(!browser.page().has_storage_warning());

    browser.disk.is_full = false;
    browser.settle();
    assert!(browser.disk.key_of(&cells([(1, 1)])).is_some() && !browser.would_lose_work());
    browser.disk.is_full = true;
    browser.act(Action::Step);
    browser.settle();
    assert!(browser.page().has_storage_warning());
}

/// With as many unedited autosaves as are kept.
fn with_a_full_list(title: &str) -> Browser {
    let mut browser = Browser::at("");
    for length in 1..=10 {
        browser.open(format!("#N {title}\nx = {length}, y = 1\n{length}o!"));
        browser.settle();
    }
    browser
}

fn exported(browser: &mut Browser) -> Vec<u8> {
    browser.boards(BoardsRequest::ExportAll);
    browser.settle();
    browser.tab().downloads.last().unwrap().1.clone()
}

#[test]
fn imports_between_full_lists_neither_lose_an_autosave_nor_double_one() {
    let [mut first, mut second] = ["First", "Second"].map(with_a_full_list);
    for expected in ["10 boards imported", "here already"] {
        second.open(exported(&mut first));
        second.settle();
        assert!(second.notice().contains(expected), "{}", second.notice());
        assert_eq!(second.disk.boards.len(), 20);
    }
    first.open(exported(&mut second));
    first.settle();
    assert_eq!(first.disk.boards.len(), 20);
}

#[test]
fn files_imported_together_share_the_room_and_the_names() {
    let [first, second] = ["First", "Second"].map(|title| {
        let mut browser = with_a_full_list(title);
        save_as(&mut browser, "Mine");
        exported(&mut browser)
    });
    let mut browser = Browser::at("");
    browser.drop_files(&[("first", &first), ("again", &first), ("second", &second)]);
    browser.settle();
    assert_eq!(browser.notice(), "22 boards imported into My boards.");
    assert_eq!(browser.disk.boards.len(), 22);
    assert_eq!(sorted_names(&browser), ["Mine", "Mine 2"]);
}

#[test]
fn all_boards_go_to_another_browser_and_importing_twice_adds_nothing() {
    let mut first = Browser::with(BLOCK);
    save_as(&mut first, "Mine");
    first.boards(BoardsRequest::ExportAll);
    first.settle();
    let (_, file) = &first.tab().downloads[0];

    let mut second = Browser::at("");
    for expected in ["2 boards imported", "here already"] {
        second.open(file);
        second.settle();
        assert!(second.notice().contains(expected), "{}", second.notice());
        assert_eq!(second.disk.boards, first.disk.boards);
    }
    second.open(&file[..file.len() - 3]);
    second.settle();
    assert!(second.notice().starts_with("Could not import"));
}

#[test]
fn a_worker_that_dies_loses_neither_a_stroke_nor_an_unstored_snapshot() {
    let mut browser = Browser::with(BLOCK);
    browser.disk.is_full = true;
    browser.act(Action::SelectAll);
    browser.run_worker();
    browser.act(Action::Erase);
    browser.act(Action::Use(Tool::Move));
    browser.settle();
    browser.click((7, 7));
    browser.kill_worker();
    browser.settle();
    assert_eq!(browser.cells(), cells([(7, 7)]));
    assert!(browser.notice().contains("restarted"));
}

#[test]
fn saving_never_replaces_what_another_tab_has_saved_under_the_name() {
    let mut browser = Browser::with(EMPTY);
    let key = save_as(&mut browser, "Ours");
    browser.add_tab("");
    browser.settle();
    for (tab, cell) in [(1, (1, 1)), (0, (2, 2))] {
        browser.front = tab;
        browser.click(cell);
        save_as(&mut browser, "Ours");
    }
    assert!(browser.notice().contains("both are kept"));
    assert_eq!((browser.page().title(), &browser.disk.cells(&key)[0]), ("Ours 2", &cells([(1, 1)])));
}

#[test]
fn what_undo_brings_back_after_a_named_save_is_kept_too() {
    let mut browser = Browser::with(EMPTY);
    browser.click((1, 1));
    browser.settle();
    browser.reload();
    browser.click((1, 1));
    save_as(&mut browser, "Empty");
    browser.act(Action::Undo);
    browser.settle();
    let key = browser.disk.key_of(&cells([(1, 1)])).unwrap();
    assert!(browser.disk.labels().any(|(other, label)| *other == key && label.is_handmade));
}

#[test]
fn no_two_boards_get_one_name() {
    let mut browser = Browser::with(BLOCK);
    let first = save_as(&mut browser, "Mine");
    let second = save_as(&mut browser, "Other");
    let autosave = browser.page().autosave_key().unwrap().into();
    for key in [first, second, autosave] {
        browser.boards(BoardsRequest::Rename { key, name: "Mine".into() });
        browser.settle();
    }
    assert_eq!(sorted_names(&browser), ["Mine", "Mine 2", "Mine 3"]);
    assert!(browser.notice().contains("“Mine 3”"));

    browser.boards(BoardsRequest::ExportAll);
    browser.settle();
    let mut other = Browser::with(BLINKER);
    save_as(&mut other, "Mine");
    // The two browsers would otherwise make up the same keys.
    other.skip(1);
    for _ in 0..2 {
        other.open(&browser.tab().downloads[0].1);
        other.settle();
        assert_eq!(sorted_names(&other), ["Mine", "Mine 2", "Mine 3", "Mine 4"]);
    }
}

#[test]
fn a_download_says_so_and_that_it_has_not_saved_a_named_board() {
    let mut browser = Browser::with(BLOCK);
    save_as(&mut browser, "Mine");
    browser.act(Action::Save);
    browser.settle();
    assert_eq!((browser.notice(), browser.page().offers()), ("Downloaded Mine.rle.", &[][..]));
    browser.click((5, 5));
    browser.act(Action::Save);
    browser.settle();
    assert!(browser.notice().ends_with("“Mine” in My boards does not have your changes yet."));
    assert_eq!(browser.page().offers(), [Offer::SaveAs("Mine".into())]);
}
