//! The Explore panel, over a network that is slow or down.

use super::browser::{Browser, PHONE};
use crate::page::explore::{CLASSICS, Wish, search};
use crate::page::{Action, Event, Form, Handout, Mode, Panel, Shown, Tool};
use crate::view::area::{Area, Layout};
use crate::{Cell, Rect};

const ROBIN: &str = "sir-robin.rle";

fn exploring(is_offline: bool) -> Browser {
    let mut browser = Browser::new();
    browser.add_tab("?pattern=pulsar");
    browser.settle();
    browser.is_offline = is_offline;
    browser.act(Action::Show(Panel::Explore));
    assert_eq!(browser.tab().fetches, ["gallery/index.txt"]);
    browser.settle();
    browser
}

fn choose(browser: &mut Browser, file: &str) {
    browser.send(Event::Form(Form::OpenShowpiece(file.into())));
}

#[test]
fn a_double_click_opens_a_showpiece_once_and_undo_takes_it_back() {
    let mut browser = exploring(false);
    choose(&mut browser, ROBIN);
    choose(&mut browser, ROBIN);
    assert_eq!(browser.tab().fetches, ["gallery/sir-robin.rle"]);
    browser.wait(100);
    assert_eq!((browser.page().title(), browser.page().panel()), ("Sir Robin", None));
    browser.act(Action::Undo);
    browser.wait(100);
    assert_eq!(browser.page().title(), "Pulsar");
}

#[test]
fn a_showpiece_that_comes_after_the_user_has_moved_on_is_dropped() {
    let moves = [Event::Act(Action::ClosePanel), Event::Form(Form::StampClassic("glider".into()))];
    for event in moves {
        let mut browser = exploring(false);
        choose(&mut browser, ROBIN);
        browser.send(event);
        browser.act(Action::Show(Panel::Explore));
        browser.settle();
        assert_eq!((browser.page().title(), browser.page().panel()), ("Pulsar", Some(Panel::Explore)));
    }
}

#[test]
fn what_could_not_be_loaded_is_marked_and_can_be_tried_again() {
    let failed = |file: &str| Some(Wish { file: file.into(), has_failed: true });
    let mut browser = exploring(true);
    assert_eq!(browser.page().gallery().index, failed("index.txt"));
    assert!(!browser.page().classics().is_empty());
    browser.is_offline = false;
    browser.send(Event::Form(Form::FetchGallery));
    browser.settle();
    assert_eq!(browser.page().gallery().index, None);

    browser.is_offline = true;
    choose(&mut browser, ROBIN);
    browser.settle();
    assert_eq!((&browser.page().gallery().chosen, browser.page().title()), (&failed(ROBIN), "Pulsar"));
    browser.is_offline = false;
    choose(&mut browser, ROBIN);
    browser.wait(100);
    assert_eq!(browser.page().title(), "Sir Robin");
}

#[test]
fn one_search_finds_showpieces_and_classics() {
    let browser = exploring(false);
    let page = browser.page();
    let find = |wanted| search(&page.gallery().showpieces, page.classics(), wanted);
    let best = |wanted| match find(wanted).best() {
        Some(Form::OpenShowpiece(name) | Form::OpenClassic(name)) => name,
        _ => String::new(),
    };
    assert_eq!(
        ["ROBIN", "knight chess", "glider", "kok’s", "no such thing"].map(best),
        [ROBIN, ROBIN, "glider", "koks-galaxy", ""]
    );
    let weights = ["light", "middle", "heavy"].map(|weight| format!("{weight}weight-spaceship"));
    assert_eq!(["LWSS", "mwss", "HWSS"].map(best), weights);
    let ships = find("spaceship");
    assert!(!ships.showpieces.is_empty() && !ships.classics.is_empty());
    assert!(find("glider").classics_lead && !find("").classics_lead);
    assert_eq!(find("spaceship").showpieces[0].name, "Spaceship factory");
    assert_eq!(best("ant"), "langtons-ant.rle");
    let classics = find(CLASSICS);
    assert_eq!((classics.showpieces.len(), classics.classics.len()), (0, page.classics().len()));
}

#[test]
fn only_the_last_of_two_choices_opens() {
    let mut browser = exploring(false);
    choose(&mut browser, "lobster.rle");
    choose(&mut browser, ROBIN);
    browser.step_network(0);
    browser.run_worker();
    assert_eq!((browser.page().title(), browser.page().panel()), ("Pulsar", Some(Panel::Explore)));
    browser.wait(100);
    assert_eq!(browser.page().title(), "Sir Robin");
}

#[test]
fn an_address_opens_a_showpiece_or_says_that_it_cannot() {
    for (is_offline, title) in [(false, "Sir Robin"), (true, "Gosper glider gun")] {
        let mut browser = Browser::new();
        (browser.is_offline, browser.prefers_stillness) = (is_offline, false);
        browser.add_tab("?pattern=Sir-Robin");
        browser.wait(1000);
        let page = browser.page();
        assert_eq!((page.title(), page.is_playing()), (title, !is_offline));
        assert_eq!(page.notice().is_some_and(|notice| notice.text.contains("connection")), is_offline);
    }
}

#[test]
fn a_showpiece_opens_in_the_room_that_the_controls_leave_and_cannot_be_scribbled_on() {
    let mut browser = exploring(false);
    browser.send(Event::LaidOut(Layout { stage: Area { top: 50.0, bottom: 330.0, ..PHONE.stage }, ..PHONE }));
    browser.act(Action::Use(Tool::Draw));
    choose(&mut browser, "brians-brain.rle");
    browser.wait(100);
    let camera = browser.page().camera();
    let middle_of_the_soup = camera.area_of(Rect::square(Cell::new(0, 0), 1)).middle();
    assert!(middle_of_the_soup.distance_to(camera.free.middle()) < 10.0, "{middle_of_the_soup:?}");
    assert_eq!(browser.page().mode(), Mode::Idle);
}

#[test]
fn a_showpiece_too_big_for_a_link_is_shared_by_name_until_it_is_edited() {
    let link = |browser: &mut Browser| {
        browser.act(Action::Show(Panel::Share));
        browser.settle();
        let Shown::Current(link) = browser.page().link() else { panic!("no answer") };
        browser.act(Action::ClosePanel);
        (*link).clone().ok().map(|link| link.text)
    };
    let mut chosen = exploring(false);
    choose(&mut chosen, "turing-machine.rle.gz");
    chosen.settle();
    for mut browser in [chosen, Browser::at("?pattern=Turing+machine")] {
        let address = link(&mut browser).unwrap();
        assert_eq!(address, "https://example.org/life/?pattern=turing-machine");
        assert!(Handout::EmbedCode.text(&address, "").contains("?pattern=turing-machine&#38;embed=1"));
        browser.look_at_origin(20.0);
        browser.click((0, 0));
        assert_eq!(link(&mut browser), None);
    }
}
