//! What is on the board when the page opens.

use super::browser::Browser;
use super::user::{BLOCK, cells};
use crate::Engine;
use crate::page::{Action, Address, Event, Form, Panel, StorageRequest, Tone, Tool};
use crate::protocol::{Settings, Soup};

#[test]
fn a_first_visit_is_welcomed_and_stores_nothing() {
    let mut browser = Browser::at("");
    assert!(browser.page().is_greeting());
    assert_eq!(browser.cells().len(), 36);
    assert!(browser.disk.boards.is_empty());
    let effects = browser.tab().effect_count;
    browser.settle();
    assert_eq!(browser.tab().effect_count, effects, "an idle page does nothing");
}

#[test]
fn the_address_names_a_board_a_rule_and_a_zoom_until_there_is_an_autosave() {
    let mut browser = Browser::at("?random=6x5&density=1&rule=b36%2Fs23&zoom=3");
    assert_eq!(browser.cells().len(), 30);
    assert_eq!(
        (browser.page().status().rule.spelling.as_str(), browser.page().camera().zoom),
        ("B36/S23", 3.0)
    );
    assert_ne!(browser.tab().address, Address::default());
    browser.act(Action::Step);
    browser.settle();
    assert_eq!(browser.tab().address, Address::default());
    assert!(Browser::at("?play=1").page().is_playing() && !Browser::at("?play=0").page().is_playing());
}

#[test]
fn a_bad_address_says_why_and_falls_back() {
    for (address, why) in [
        ("?random=6x5&density=thick", "is not a number"),
        ("?random=6x5&seed=-1", "Seed"),
        ("?pattern=nothing", "nothing"),
        ("?zoom=0", "above 0"),
        ("?#v2.AAAA", "cut off"),
    ] {
        let mut browser = Browser::at(address);
        assert!(browser.notice().contains(why), "{address}: {}", browser.notice());
        assert_eq!(browser.cells().len(), 36);
    }
}

#[test]
fn parameters_leave_the_autosave_as_it_was() {
    let mut browser = Browser::with(BLOCK);
    let before = browser.disk.boards.clone();
    browser.tabs.clear();
    browser.add_tab("?rule=B2/S&play=1");
    browser.wait(2000);
    assert_eq!(browser.disk.boards.len(), 2);
    assert!(before.iter().all(|(key, stored)| browser.disk.boards[key] == *stored));
}

#[test]
fn what_cannot_be_read_is_kept() {
    let mut browser = Browser::with(BLOCK);
    browser.disk.boards.values_mut().for_each(|(_, board)| *board = vec![99]);
    let before = browser.disk.boards.clone();
    browser.reload();
    assert!(browser.notice().contains("It has been kept"));
    assert_eq!(browser.disk.boards, before);

    browser.disk.boards.clear();
    browser.disk.settings.insert("settings".into(), vec![99]);
    browser.reload();
    assert!(browser.notice().contains("put aside"));
    assert!(browser.disk.settings.values().any(|bytes| bytes == &[99]));
}

#[test]
fn what_is_done_before_the_board_arrives_is_done_to_that_board() {
    let mut browser = Browser::with("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!");
    browser.reload_abruptly();
    browser.act(Action::Step);
    browser.act(Action::ToggleGrid);
    browser.settle();
    assert_eq!(browser.cells(), cells([(1, -1), (1, 0), (1, 1)]));
    assert!(!browser.page().settings().grid_lines);
}

#[test]
fn a_chosen_engine_changes_nothing_about_the_start() {
    let mut browser = Browser::at("?pattern=glider");
    browser.submit(Form::Configure(Settings { engine: Some(Engine::HashLife), ..Settings::default() }));
    browser.settle();
    browser.reload();
    assert_eq!(browser.notice(), "");
}

#[test]
fn a_bad_rule_is_an_error_and_nothing_plays() {
    let browser = Browser::at("?pattern=glider&rule=nonsense&play");
    assert_eq!(browser.page().notice().unwrap().tone, Tone::Error);
    assert_eq!((browser.page().is_playing(), browser.page().status().population), (false, 5));
}

#[test]
fn a_dead_worker_is_not_asked_again_for_what_may_have_killed_it() {
    let mut browser = Browser::with(BLOCK);
    browser.act(Action::SelectAll);
    browser.act(Action::Show(Panel::Census));
    browser.settle();
    browser.kill_worker();
    assert_eq!(browser.page().panel(), None);

    browser.settle();
    browser.act(Action::SelectAll);
    browser.settle();
    browser.send(Event::WorkerBroken);
    let effects = browser.tab().effect_count;
    browser.act(Action::Use(Tool::Move));
    assert_eq!(browser.tab().effect_count, effects, "a request would be refused and made again for ever");
}

#[test]
fn a_read_that_fails_is_reported_and_nothing_is_written_over() {
    let reads: [fn(&StorageRequest) -> bool; 4] = [
        |request| matches!(request, StorageRequest::Read(_)),
        |request| matches!(request, StorageRequest::List),
        |request| matches!(request, StorageRequest::ReadSettings(_)),
        |request| matches!(request, StorageRequest::ReadRuleFiles),
    ];
    for (index, read) in reads.into_iter().enumerate() {
        let mut browser = Browser::with(BLOCK);
        browser.act(Action::ToggleGrid);
        browser.settle();
        let boards = browser.disk.boards.clone();
        browser.tabs.clear();
        browser.disk.fails_once = Some(read);
        browser.add_tab("");
        browser.settle();
        assert!(browser.notice().contains("could not be read"), "{index}: {}", browser.notice());
        assert_eq!(browser.disk.boards, boards);
        browser.act(Action::Faster);
        browser.settle();
        browser.reload();
        assert!(!browser.page().settings().grid_lines, "{index}");
    }
}

#[test]
fn a_plus_in_a_rule_is_a_plus_unless_it_parts_the_words_of_a_name() {
    let map = format!("MAPA+{}A", "A".repeat(83));
    for (asked, meant) in [
        ("B3/S23:T30+5,20", "B3/S23:T30+5,20"),
        ("B3/S23:T30%2B5,20", "B3/S23:T30+5,20"),
        ("B3/S23:T30,+20", "B3/S23:T30,20"),
        ("Day+%26+Night:K30*+1,20", "B3678/S34678:K30*+1,20"),
        (&map, &map),
    ] {
        let browser = Browser::at(&format!("?pattern=block&rule={asked}"));
        let meant = meant.parse::<crate::Rule>().unwrap().to_string();
        assert_eq!((browser.notice(), browser.rule()), ("", meant.as_str()));
    }
    assert_ne!(Browser::at("?pattern=block&rule=B3/S23:T30+5,20+5").notice(), "");
}

#[test]
fn what_does_not_fit_in_memory_names_the_limit_and_where_it_is_set() {
    let mut browser = Browser::with(BLOCK);
    browser.submit(Form::Configure(Settings { memory_mib: 16, ..Settings::default() }));
    browser.submit(Form::OpenSoup(Soup { width: 20_000, height: 20_000, density: 0.5, seed: 1, wrap: None }));
    browser.settle();
    assert!(browser.notice().ends_with("is 16 MiB, and Settings can change it."), "{}", browser.notice());
}

#[test]
fn playing_that_runs_out_of_memory_names_the_limit_too() {
    let mut browser = Browser::with("x = 2, y = 2, rule = B2/S\n2o$o!");
    let engine = Some(Engine::Tiles);
    let flat_out = Settings { framerate: None, generations_per_frame: 1000, ..Settings::default() };
    browser.submit(Form::Configure(Settings { memory_mib: 1, engine, ..flat_out }));
    browser.act(Action::PlayOrPause);
    browser.wait(2000);
    let notice = browser.notice();
    assert!(notice.starts_with("Stopped at generation") && notice.contains("The limit is 1 MiB"), "{notice}");
}

#[test]
fn a_step_back_that_runs_out_of_memory_names_where_it_was_going() {
    // It is eight cells at each power of two, and millions a generation before.
    let mut browser = Browser::with("x = 1, y = 1, rule = B1357/S1357\no!");
    browser.act(Action::GoTo(4096));
    browser.settle();
    browser.submit(Form::Configure(Settings {
        memory_mib: 2,
        engine: Some(Engine::Tiles),
        ..Settings::default()
    }));
    browser.act(Action::StepBack);
    browser.settle();
    assert!(browser.notice().starts_with("Could not get to generation 4,095"), "{}", browser.notice());
    assert_eq!(browser.page().status().generation, 4096);
}
