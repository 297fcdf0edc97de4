//! A board on someone else's page.

use super::browser::Browser;
use super::user::{BLINKER, BLOCK};
use crate::page::{Action, Event, Form};

const PULSAR: &str = "?pattern=pulsar&embed=1";

#[test]
fn an_embed_neither_reads_nor_writes_storage() {
    let mut browser = Browser::with(BLOCK);
    browser.click((5, 5));
    browser.act(Action::ToggleGrid);
    browser.settle();
    let before = (browser.disk.boards.clone(), browser.disk.settings.clone());
    let grid_lines = browser.page().settings().grid_lines;

    browser.add_tab("?embed=1");
    browser.settle();
    assert_eq!(browser.page().status().population, 36);
    assert_ne!(browser.page().settings().grid_lines, grid_lines);
    browser.act(Action::Step);
    browser.act(Action::ZoomIn);
    browser.settle();
    browser.send(Event::Hidden);
    browser.settle();
    assert_eq!((browser.disk.boards.clone(), browser.disk.settings.clone()), before);
    assert!(browser.tab().address.is_embedded());
}

#[test]
fn an_embed_cannot_be_edited() {
    let mut browser = Browser::at(PULSAR);
    browser.look_at_origin(20.0);
    browser.run_worker();
    let before = browser.cells();
    browser.click((0, 0));
    for key in ["Enter", "Enter", "d", "l"] {
        browser.press(key);
    }
    browser.settle();
    assert_eq!((browser.cells(), browser.page().panel()), (before, None));
    browser.press("n");
    browser.settle();
    assert_eq!(browser.page().status().generation, 1);
}

#[test]
fn an_embed_rests_out_of_sight_and_goes_on_only_if_it_was_playing() {
    let mut browser = Browser::new();
    browser.add_tab(&format!("{PULSAR}&play=1"));
    for is_playing in [true, false] {
        browser.wait(500);
        browser.send(Event::InSight(false));
        browser.wait(200);
        let (generation, effects) = (browser.page().status().generation, browser.tab().effect_count);
        browser.wait(5000);
        assert_eq!((browser.page().status().generation, browser.tab().effect_count), (generation, effects));
        browser.send(Event::InSight(true));
        browser.wait(500);
        assert_eq!(browser.page().status().generation > generation, is_playing);
        browser.act(Action::Stop);
    }
}

#[test]
fn a_head_start_waits_until_the_embed_is_in_sight() {
    let link = Browser::with(&format!("#C [[ STARTFROM 5000 ]]\n{BLINKER}")).copy_link();
    let mut browser = Browser::new();
    browser.add_tab(&format!("?embed=1{link}"));
    browser.send(Event::PrefersStillness(false));
    for (is_in_sight, generation) in [(false, 0), (true, 5000)] {
        browser.send(Event::InSight(is_in_sight));
        browser.wait(3000);
        assert_eq!(browser.page().status().generation, generation);
    }
}

#[test]
fn an_embed_links_to_the_same_board_on_the_whole_page() {
    for (address, rest) in [
        ("?embed=1", ""),
        (PULSAR, "?pattern=pulsar"),
        ("?embed&rule=B36%2FS23&embed=1&zoom=4#x", "?rule=B36%2FS23&zoom=4#x"),
    ] {
        assert_eq!(
            Browser::at(address).page().site_link().unwrap(),
            format!("https://example.org/life/{rest}")
        );
    }
    assert_eq!(Browser::at("?embed=0").page().site_link(), None);
}

#[test]
fn the_embed_code_opens_the_board_and_keeps_its_title_as_text() {
    let mut browser = Browser::with(&format!("#N \"><b>Tom & Jerry's\n{BLINKER}"));
    browser.submit(Form::CopyEmbedCode);
    browser.settle();
    let code = String::from_utf8(browser.tab().clipboard.clone().unwrap()).unwrap();
    let values: Vec<&str> = code.split('"').skip(1).step_by(2).collect();
    assert_eq!(values[1], "&#34;&#62;&#60;b&#62;Tom &#38; Jerry&#39;s");
    let mut embed = Browser::at(values[0].strip_prefix("https://example.org/life/").unwrap());
    assert!(embed.page().is_embedded());
    assert_eq!(embed.cells(), browser.cells());
}

#[test]
fn the_embed_code_does_not_publish_a_file_s_name() {
    let mut browser = Browser::at("");
    browser.drop_files(&[("private.rle", BLINKER)]);
    browser.settle();
    assert_eq!(browser.page().title(), "private");
    browser.submit(Form::CopyEmbedCode);
    browser.settle();
    let code = String::from_utf8(browser.tab().clipboard.clone().unwrap()).unwrap();
    assert!(code.contains(r#"title="Game of Life""#), "{code}");
}
