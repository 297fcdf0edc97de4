//! Animations and pictures are made from a copy, beside whatever else goes on.

use super::browser::Browser;
use super::user::BLINKER;
use crate::page::{Action, FilmSubject, FilmWish, Form, Panel, Tool};
use crate::protocol::Medium;

/// A glider above a blinker.
const TWO_OBJECTS: &str = "#N Two\n#CXRLE Pos=0,0\nx = 3, y = 11\nbo$2bo$3o8$3o!";

fn small(subject: FilmSubject) -> FilmWish {
    FilmWish { subject, zoom: Some(2.0), ..FilmWish::default() }
}

/// The width, the height and the number of frames.
fn shape_of(file: &[u8]) -> (u16, u16, usize) {
    let decoder = gif::Decoder::new(file).unwrap();
    (decoder.width(), decoder.height(), decoder.into_iter().map(Result::unwrap).count())
}

#[test]
fn a_selected_spaceship_is_followed_by_itself() {
    let mut browser = Browser::with(TWO_OBJECTS);
    let before = browser.rle();
    browser.drag(Tool::Select, (0, 0), (2, 2));
    browser.act(Action::Show(Panel::Animate));
    browser.submit(Form::Film(small(FilmSubject::Selection)));
    browser.settle();
    let [(name, file)] = &browser.tab().downloads[..] else { panic!("{}", browser.notice()) };
    assert_eq!((&**name, shape_of(file)), ("Two.gif", (24, 24, 4)));
    assert!(browser.notice().contains("follows the spaceship"));
    assert_eq!((browser.page().panel(), browser.page().film_headway()), (None, None));
    assert_eq!(browser.rle(), before);
}

#[test]
fn a_second_press_and_a_change_of_board_make_no_difference() {
    let film = |interfere: fn(&mut Browser)| {
        let mut browser = Browser::with(BLINKER);
        browser.submit(Form::Film(small(FilmSubject::Whole)));
        interfere(&mut browser);
        browser.settle();
        browser.tab().downloads.clone()
    };
    let calm = film(|_| {});
    assert_eq!(shape_of(&calm[0].1), (14, 14, 2));
    assert_eq!(film(|browser| browser.submit(Form::Film(small(FilmSubject::View)))), calm);
    assert_eq!(film(|browser| browser.act(Action::Clear)), calm);
}

#[test]
fn cancelling_saves_nothing_even_if_the_file_was_ready() {
    for cancel in [
        |browser: &mut Browser| browser.submit(Form::CancelFilm),
        |browser: &mut Browser| browser.press("Escape"),
    ] {
        let mut browser = Browser::with(BLINKER);
        browser.submit(Form::Film(small(FilmSubject::Whole)));
        assert!(browser.page().film_headway().is_some());
        cancel(&mut browser);
        assert!(browser.page().film_headway().is_none());

        browser.submit(Form::Film(FilmWish { medium: Medium::Svg, ..small(FilmSubject::Whole) }));
        browser.settle();
        let names: Vec<&str> = browser.tab().downloads.iter().map(|(name, _)| &**name).collect();
        assert_eq!(names, ["file.svg"]);
    }
}

#[test]
fn a_refusal_leaves_the_panel_open_for_another_try() {
    let mut browser = Browser::with(BLINKER);
    browser.act(Action::Show(Panel::Animate));
    for (wish, cause) in [
        (FilmWish { generations: Some(1 << 40), ..FilmWish::default() }, "the limit is 10,000"),
        (FilmWish { zoom: Some(100.0), ..FilmWish::default() }, "use fewer pixels a cell"),
        (FilmWish { fps: Some(0.0), ..FilmWish::default() }, "frames a second"),
        (FilmWish { medium: Medium::Video, ..small(FilmSubject::Whole) }, "no video encoder"),
    ] {
        browser.submit(Form::Film(wish));
        browser.settle();
        assert!(browser.notice().contains(cause), "{}", browser.notice());
        assert_eq!((browser.page().panel(), browser.page().film_headway()), (Some(Panel::Animate), None));
    }
    assert!(browser.tab().downloads.is_empty());
}

#[test]
fn the_workers_death_ends_the_wait() {
    let mut browser = Browser::with(BLINKER);
    browser.submit(Form::Film(small(FilmSubject::Whole)));
    browser.kill_worker();
    browser.settle();
    assert!(browser.page().film_headway().is_none() && browser.tab().downloads.is_empty());
}

#[test]
fn a_still_is_of_the_present_generation_with_its_trails() {
    let mut browser = Browser::with("#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!");
    browser.act(Action::GoTo(60));
    browser.settle();
    browser.submit(Form::Film(FilmWish { medium: Medium::Svg, ..small(FilmSubject::Whole) }));
    browser.settle();

    let order = crate::protocol::Order {
        medium: Medium::Svg,
        generations: Some(60),
        zoom: Some(2.0),
        ..Default::default()
    };
    let start = crate::Pattern::parse("#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!").unwrap();
    let expected = crate::render::Film::new(start, order, 1 << 30).resume(crate::Budget::unlimited());
    assert_eq!(browser.tab().downloads[0].1, expected.unwrap().unwrap().bytes);
}
