//! The first visit, and the lesson.

use super::browser::Browser;
use super::user::{BLINKER, cells};
use crate::page::{Action, Form, Goal, LessonAction, Mode, Tool};
use crate::view::gesture::Device;

fn first_visit() -> Browser {
    let mut browser = Browser::new();
    browser.prefers_stillness = false;
    browser.add_tab("");
    browser.settle();
    browser
}

impl Browser {
    fn steer(&mut self, action: LessonAction) {
        self.act(Action::Lesson(action));
        self.wait(100);
    }

    /// Does what the chapter asks, by touch or with the keyboard.
    fn do_chapter(&mut self, uses_keys: bool) {
        while let Some(goal) = self.page().lesson_card().unwrap().goal {
            match goal {
                Goal::Ask(_) | Goal::Build(_) if uses_keys => self.press("Enter"),
                Goal::Ask(cell) => {
                    self.move_to(Device::Mouse, (cell.x, cell.y));
                }
                Goal::Build(wanted) => {
                    let alive = self.cells();
                    let cell = wanted.iter().find(|cell| !alive.contains(&(cell.x, cell.y))).unwrap();
                    self.click((cell.x, cell.y));
                }
                Goal::Scribble(_) if uses_keys => self.steer(LessonAction::ThrowSoup),
                Goal::Scribble(_) => self.drag(Tool::Draw, (-20, 0), (20, 1)),
                Goal::Step => self.press("n"),
                Goal::Play(_) if self.page().is_playing() => {}
                Goal::Play(_) => self.press(" "),
            }
            self.wait(600);
            assert!(self.now().steady < 120_000.0, "stuck at {goal:?}");
        }
    }
}

#[test]
fn a_first_visit_is_alive_and_is_nobody_s_board_until_it_is_touched() {
    let mut browser = first_visit();
    assert!(browser.page().is_greeting() && browser.page().status().generation > 50);
    browser.reload();
    assert!(browser.page().is_greeting() && browser.page().is_playing() && browser.disk.boards.is_empty());

    browser.act(Action::StartDrawing);
    browser.drag(Tool::Draw, (0, 0), (2, 0));
    browser.settle();
    browser.reload();
    assert!(!browser.page().is_greeting() && !browser.page().is_playing());
    assert_eq!(browser.cells(), cells([(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn a_welcome_that_was_only_watched_is_not_among_the_autosaves() {
    let mut browser = first_visit();
    browser.wait(3000);
    browser.open(BLINKER);
    browser.settle();
    assert_eq!(browser.disk.boards.len(), 1);
}

#[test]
fn the_lesson_can_be_done_by_touch_or_by_keyboard_and_disturbs_nothing() {
    for uses_keys in [false, true] {
        let mut browser = Browser::with(BLINKER);
        browser.click((9, 9));
        browser.settle();
        let (mine, camera, stored) = (browser.cells(), browser.page().camera(), browser.disk.boards.len());
        browser.steer(LessonAction::Begin);
        let mut chapters = 0;
        while browser.page().lesson_card().is_some() {
            browser.do_chapter(uses_keys);
            browser.steer(LessonAction::Next);
            chapters += 1;
        }
        browser.settle();
        assert_eq!((chapters, browser.page().mode(), browser.disk.boards.len()), (6, Mode::Idle, stored));
        assert_eq!((browser.cells(), browser.page().camera()), (mine, camera));
        assert!(browser.page().is_handmade());
        browser.act(Action::Undo);
        browser.settle();
        assert_eq!(browser.cells().len(), 3);
    }
}

#[test]
fn every_way_out_of_the_lesson_finds_the_user_s_board() {
    let ways: [fn(&mut Browser); 5] = [
        |browser| browser.press("Escape"),
        Browser::reload_abruptly,
        Browser::kill_worker,
        |browser| {
            browser.submit(Form::OpenClassic("glider".into()));
            browser.act(Action::Undo);
        },
        |browser| {
            browser.steer(LessonAction::Keep);
            assert_eq!(browser.cells(), cells([(5, 5)]));
            browser.act(Action::Undo);
        },
    ];
    for leave in ways {
        let mut browser = Browser::with(BLINKER);
        browser.click((9, 9));
        browser.steer(LessonAction::Begin);
        for action in [Action::Undo, Action::Undo, Action::Clear, Action::Use(Tool::Move)] {
            browser.act(action);
            browser.wait(100);
        }
        browser.click((5, 5));
        browser.settle();
        assert!(!browser.would_lose_work());
        leave(&mut browser);
        browser.settle();
        assert_eq!(browser.cells(), cells([(-1, 0), (0, 0), (1, 0), (9, 9)]));
        assert!(browser.page().lesson_card().is_none());
    }
}

#[test]
fn a_learner_who_strays_is_put_right() {
    let mut browser = Browser::at("");
    browser.steer(LessonAction::Begin);
    browser.steer(LessonAction::Next);
    browser.steer(LessonAction::Next);
    browser.click((0, 0));
    browser.press(" ");
    browser.wait(1000);
    assert!(!browser.page().is_playing() && browser.notice().contains("what the card asks"));
    [(-1, 0), (0, 0), (1, 0), (3, 3)].into_iter().rev().for_each(|cell| browser.click(cell));
    browser.wait(1000);
    assert!(browser.page().lesson_card().unwrap().has_stray_cells);
}

#[test]
fn a_chapter_whose_cells_are_cleared_starts_again() {
    let mut browser = Browser::at("");
    browser.steer(LessonAction::Begin);
    (0..4).for_each(|_| browser.steer(LessonAction::Next));
    browser.act(Action::Clear);
    browser.wait(500);
    assert_eq!((browser.page().lesson_card().unwrap().title, browser.cells().len()), ("A gun", 36));
}

#[test]
fn finishing_keeps_the_soup_of_a_learner_who_has_no_board_yet() {
    let mut browser = first_visit();
    browser.steer(LessonAction::Begin);
    (0..5).for_each(|_| browser.steer(LessonAction::Next));
    browser.steer(LessonAction::ThrowSoup);
    let soup = browser.cells();
    assert!(!soup.is_empty() && !browser.page().lesson_card().unwrap().offers_keeping);
    browser.act(Action::Step);
    browser.settle();
    browser.steer(LessonAction::Next);
    assert!(browser.notice().contains("Explore"));
    browser.settle();
    browser.reload();
    assert!(browser.page().is_handmade() && browser.page().status().generation == 1);
    browser.act(Action::Reset);
    browser.settle();
    assert_eq!(browser.cells(), soup);
}

#[test]
fn the_lesson_is_life_whatever_the_user_s_rule() {
    let mut browser = Browser::with("x = 1, y = 1, rule = B2/S/3:T9,9\nA!");
    browser.steer(LessonAction::Begin);
    assert_eq!(browser.rule(), "B3/S23");
}

#[test]
fn a_lesson_that_a_dying_worker_never_began_leaves_a_board_that_is_saved() {
    let mut browser = Browser::with(BLINKER);
    browser.kill_worker();
    browser.act(Action::Lesson(LessonAction::Begin));
    browser.kill_worker();
    browser.settle();
    assert!(browser.page().lesson_card().is_none() && browser.page().mode() == Mode::Idle);
    browser.click((5, 5));
    browser.settle();
    browser.reload();
    assert!(browser.cells().contains(&(5, 5)));
}

#[test]
fn a_first_tap_under_the_greeting_outlasts_a_reload() {
    let mut browser = first_visit();
    browser.click((0, -3));
    browser.reload();
    assert!(!browser.page().is_greeting() && browser.page().is_handmade());
}
