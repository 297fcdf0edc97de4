//! Rule files, zips, and several files at once.

use super::browser::Browser;
use super::user::{BLINKER, BLOCK, cells};
use crate::page::{Action, BoardsRequest, Form, Offer, Panel, Writing};

/// A lone cell goes right, or left, in state 1.
const RIGHT: &str =
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000\n";
const LEFT: &str =
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0011\n1000\n";
const DRIFTER: &str = "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Drift\nA!\n";

impl Browser {
    fn bring(&mut self, file: impl AsRef<[u8]>) {
        self.open(file);
        self.settle();
    }

    /// Where the one cell is a generation later.
    fn drift(&mut self) -> i64 {
        self.act(Action::Step);
        self.settle();
        self.cells().into_iter().next().unwrap().0
    }
}

#[test]
fn a_pattern_waits_for_its_rule_however_the_two_arrive() {
    let ways: [fn(&mut Browser, &str); 2] = [|browser, text| browser.open(text), Browser::paste];
    for (bring_pattern, bring_rule) in ways.into_iter().flat_map(|one| ways.map(|other| (one, other))) {
        let mut browser = Browser::with(BLOCK);
        bring_pattern(&mut browser, DRIFTER);
        browser.settle();
        assert!(browser.notice().contains("needs the rule \"Drift\""), "{}", browser.notice());
        assert_eq!(browser.page().offers(), [Offer::Supply("Drift".into())]);
        assert_eq!(browser.runs(), "2o$2o!");

        // Neither another rule nor a faulty copy ends the wait.
        for other in [RIGHT.replace("Drift", "Other"), RIGHT.replace("0101", "0109")] {
            bring_rule(&mut browser, &other);
            browser.settle();
            assert_eq!(browser.rule(), "B3/S23");
        }
        bring_rule(&mut browser, RIGHT);
        browser.settle();
        assert_eq!((browser.notice(), browser.rule()), ("", "Drift"));
        assert_eq!(browser.drift(), 1);
    }
}

#[test]
fn the_wrong_rule_leaves_the_request_for_the_right_one() {
    let mut browser = Browser::with(BLOCK);
    browser.bring(DRIFTER);
    browser.bring(RIGHT.replace("Drift", "Other"));
    assert_eq!(browser.notice(), "Added the rule Other; the pattern still needs the rule \"Drift\"");
    assert_eq!(browser.page().offers(), [Offer::Supply("Drift".into())]);
}

#[test]
fn a_rule_does_not_take_the_user_from_a_board_opened_since() {
    let mut browser = Browser::with(BLOCK);
    [DRIFTER, BLINKER, RIGHT].into_iter().for_each(|file| browser.bring(file));
    assert_eq!((browser.notice(), browser.rule()), ("Added the rule Drift", "B3/S23"));
    assert_eq!(browser.page().offers(), [Offer::Use("Drift".into())]);
}

#[test]
fn a_rule_that_is_not_built_keeps_its_right_name() {
    let mut browser = Browser::with(BLOCK);
    browser.bring("x = 1, y = 1, rule = Critters\no!");
    assert!(browser.notice().contains("Margolus"), "{}", browser.notice());
}

#[test]
fn a_rule_is_remembered_over_a_reload_a_dead_worker_and_in_other_tabs() {
    let mut browser = Browser::with(BLOCK);
    browser.add_tab("");
    browser.settle();
    browser.bring(RIGHT);
    browser.front = 0;
    let mishaps: [fn(&mut Browser); 3] = [|_| (), Browser::reload, Browser::kill_worker];
    for mishap in mishaps {
        browser.bring(BLOCK);
        mishap(&mut browser);
        browser.settle();
        browser.bring(DRIFTER);
        assert_eq!(browser.drift(), 1);
    }
    browser.add_tab("?random=4x4&rule=drift:T10");
    browser.settle();
    assert_eq!(browser.rule(), "Drift:T10,10");
}

#[test]
fn a_save_and_a_link_carry_their_rule() {
    let mut browser = Browser::with(&format!("{DRIFTER}{RIGHT}"));
    assert_eq!(**browser.page().rule_files(), ["Drift"]);
    let link = browser.copy_link();
    browser.submit(Form::ForgetRuleFile("Drift".into()));
    browser.settle();
    browser.reload();
    assert!(browser.page().rule_files().is_empty());
    browser.submit(Form::SetRule("Drift:T9".into()));
    assert_eq!((browser.drift(), browser.rule()), (1, "Drift:T9,9"));

    // The receiver's own rule of that name neither wins nor is lost.
    let mut receiver = Browser::with(LEFT);
    receiver.add_tab(&link);
    receiver.settle();
    assert_eq!(receiver.drift(), 1);
    receiver.bring(DRIFTER);
    assert_eq!(receiver.drift(), -1);
}

#[test]
fn a_new_version_of_a_rule_replaces_the_old_and_the_board_takes_it_when_asked() {
    let mut browser = Browser::with(&format!("{}{RIGHT}", DRIFTER.replace("Drift", "Drift:T9")));
    browser.bring(LEFT);
    assert!(browser.notice().contains("replaces an earlier rule"));
    assert_eq!(browser.drift(), 1);
    browser.submit(Form::UseRuleFile("Drift".into()));
    assert_eq!((browser.drift(), browser.rule()), (0, "Drift:T9,9"));
    browser.submit(Form::DownloadRuleFile("Drift".into()));
    assert_eq!(browser.tab().downloads, [("Drift.rule".into(), LEFT.into())]);
}

#[test]
fn a_backup_has_the_rules_that_no_board_uses_and_replaces_none() {
    let mut first = Browser::with(RIGHT);
    first.boards(BoardsRequest::ExportAll);
    first.settle();
    let (_, backup) = &first.tab().downloads[0];
    for (own, words, drift) in [(BLOCK, "1 rule added", 1), (LEFT, "Left out Drift", -1)] {
        let mut second = Browser::with(own);
        second.bring(backup);
        assert!(second.notice().contains(words), "{}", second.notice());
        assert!(second.disk.rule_files.contains_key("Drift"));
        second.bring(DRIFTER);
        assert_eq!(second.drift(), drift);
    }
}

#[test]
fn a_forgotten_rule_can_be_brought_back() {
    let mut browser = Browser::with(RIGHT);
    browser.submit(Form::ForgetRuleFile("Drift".into()));
    browser.submit(Form::RestoreRuleFiles(vec!["Drift".into()]));
    browser.bring(DRIFTER);
    assert!(browser.rule() == "Drift" && browser.disk.rule_files.contains_key("Drift"));
}

#[test]
fn so_can_one_that_was_replaced_whatever_came_with_the_new_one() {
    let names = vec!["Drift".to_owned()];
    for pattern in [None, Some(DRIFTER), Some("x = 1, y = 1, rule = B9\no!")] {
        let mut browser = Browser::with(RIGHT);
        browser.bring(RIGHT);
        assert!(browser.page().former_rule_files().is_empty());
        let files: Vec<_> =
            pattern.map(|text| ("a.rle", text)).into_iter().chain([("Drift.rule", LEFT)]).collect();
        browser.drop_files(&files);
        browser.settle();
        assert!(browser.notice().contains("earlier"), "{}", browser.notice());
        assert_eq!(browser.page().offers().last(), Some(&Offer::Revert(names.clone())));
        for drift in [1, -1] {
            browser.submit(Form::RestoreRuleFiles(names.clone()));
            browser.bring(DRIFTER);
            assert_eq!(browser.drift(), drift);
            assert_eq!(
                browser.disk.rule_files["Drift"].to_vec(),
                if drift == 1 { RIGHT } else { LEFT }.as_bytes()
            );
        }
    }
}

#[test]
fn a_pasted_rule_may_have_words_above_it_but_after_a_pattern_it_is_that_patterns() {
    let mut browser = Browser::with(BLOCK);
    browser.paste(&format!("Here is my rule!\nCode: Select all\n{RIGHT}"));
    browser.settle();
    assert_eq!(browser.notice(), "Added the rule Drift");
    browser.paste(&format!("{DRIFTER}{RIGHT}"));
    browser.settle();
    assert!(browser.page().status().editing.ghost.is_some());
}

#[test]
fn a_pattern_below_a_pasted_rule_opens_but_one_in_its_description_does_not() {
    for between in ["", "\r\nCode: Select all\r\n"] {
        let mut browser = Browser::with(BLOCK);
        browser.paste(&format!("{RIGHT}{between}{DRIFTER}Enjoy!"));
        browser.settle();
        assert_eq!((browser.drift(), browser.rule()), (1, "Drift"));
        browser.submit(Form::DownloadRuleFile("Drift".into()));
        assert_eq!(browser.tab().downloads, [("Drift.rule".into(), RIGHT.into())]);
    }
    let mut browser = Browser::with(BLOCK);
    browser.paste(&RIGHT.replace("@TABLE", &format!("{DRIFTER}@TABLE")));
    browser.settle();
    assert_eq!((browser.notice(), browser.rule()), ("Added the rule Drift", "B3/S23"));
}

#[test]
fn a_rule_that_cannot_be_stored_says_so_and_still_works() {
    let mut browser = Browser::with(BLOCK);
    browser.disk.is_full = true;
    browser.bring(RIGHT);
    assert!(browser.notice().contains("only for this visit"));
    browser.bring(DRIFTER);
    assert_eq!(browser.drift(), 1);
}

#[test]
fn a_rule_alone_leaves_later_strokes_safe_from_a_reload() {
    let mut browser = Browser::at("");
    browser.bring(RIGHT);
    browser.look_at_origin(20.0);
    browser.click((-9, -9));
    browser.reload();
    assert!(browser.cells().is_superset(&cells([(-9, -9)])));
}

#[test]
fn several_patterns_are_listed_and_each_can_be_picked() {
    let mut browser = Browser::with(BLOCK);
    browser.drop_files(&[
        ("a.rle", BLINKER),
        ("Drift.rule", RIGHT),
        ("notes.txt", "Enjoy"),
        ("b.rle", DRIFTER),
    ]);
    browser.settle();
    assert_eq!(**browser.page().listed_patterns(), ["a.rle", "b.rle"]);
    assert_eq!((browser.page().panel(), browser.runs().as_str()), (Some(Panel::Files), "2o$2o!"));
    for (index, runs) in [(1, "A!"), (0, "3o!")] {
        browser.submit(Form::OpenListed(index));
        browser.settle();
        assert_eq!((browser.page().panel(), browser.runs().as_str()), (None, runs));
        // One more file does not end the list.
        browser.bring(BLOCK);
    }
}

#[test]
fn a_zip_opens_its_one_pattern_or_lists_its_several() {
    let mut browser = Browser::with(BLOCK);
    browser.bring(include_bytes!("../../../tests/rule-cases/rule-inside.zip"));
    assert_eq!(browser.rule(), "Carried");
    assert!(browser.disk.rule_files.contains_key("Carried"));
    browser.bring(include_bytes!("../../../tests/rule-cases/several.zip"));
    assert_eq!(browser.page().listed_patterns().len(), 3);
}

#[test]
fn a_lone_file_is_tried_whatever_its_name() {
    let mut browser = Browser::with(BLOCK);
    browser.drop_files(&[(".hidden.html", BLINKER)]);
    browser.settle();
    assert_eq!(browser.runs(), "3o!");
}

#[test]
fn a_faulty_rule_among_other_files_is_named() {
    let mut browser = Browser::with(BLOCK);
    browser.drop_files(&[("a.rle", BLINKER), ("Bad.rule", "@RULE Bad\n@TABLE\nn_states:999")]);
    browser.settle();
    assert!(browser.notice().contains("Bad.rule"), "{}", browser.notice());
    assert_eq!(browser.runs(), "3o!");

    browser.drop_files(&[("Bad.rule", "@RULE Bad")]);
    browser.settle();
    assert_eq!(browser.notice().matches("Bad.rule").count(), 1, "{}", browser.notice());

    let mut many = vec![("Bad.rule", "@RULE Bad"); 50];
    many.push(("a.rle", BLOCK));
    browser.drop_files(&many);
    browser.settle();
    assert!(browser.notice().ends_with("48 more rules are faulty or replace others"));
}

#[test]
fn what_is_amiss_with_a_file_or_a_paste_is_said() {
    let cut_off = "x = 3, y = 3\nbo$2b";
    let mut browser = Browser::with(BLOCK);
    browser.bring(cut_off);
    assert!(browser.notice().contains("cut off"));
    for (paste, words) in [
        (cut_off, "cut off"),
        ("x = 1, y = 1, rule = HighLife\no!", "is for B36/S23, but the board runs B3/S23"),
        ("x = 1, y = 1, rule = B3/S23:T9\no!", "is for B3/S23:T9,9"),
        ("x = 2, y = 1, rule = WireWorld\nAC!", "plainly alive or dead"),
        ("x = 2, y = 1, rule = LifeHistory\nAD!", "“Open instead” keeps the marks"),
    ] {
        browser.paste(paste);
        browser.settle();
        assert!(browser.notice().contains(words), "{}", browser.notice());
    }
}

#[test]
fn a_board_with_history_takes_plain_life_in_silence_and_says_when_its_marks_go() {
    let mut browser = Browser::with("x = 3, y = 1, rule = LifeHistory\nABC!");
    browser.paste(BLINKER);
    browser.settle();
    assert_eq!((browser.notice(), browser.page().status().editing.ghost.is_some()), ("", true));
    for (rule, runs) in [("B3/S23", "obo!"), ("23/3/4", "A.A!")] {
        browser.submit(Form::SetRule(rule.into()));
        browser.settle();
        assert_eq!(browser.notice(), "Only the live cells are kept, and Undo brings back the marks");
        assert_eq!(browser.runs(), runs);
        browser.act(Action::Undo);
        browser.settle();
        assert_eq!(browser.runs(), "ABC!");
    }
}

#[test]
fn a_pattern_without_a_name_goes_by_that_of_its_file_everywhere() {
    let mut browser = Browser::with(BLOCK);
    browser.drop_files(&[("my acorn.lif.gz", format!("#C A scrap\n{BLINKER}"))]);
    browser.settle();
    for _ in 0..2 {
        let page = browser.page();
        assert_eq!(
            (page.title(), page.headline(), page.is_handmade()),
            ("my acorn", Some("my acorn"), false)
        );
        assert_eq!(page.boards().unwrap().0[0].title(), "my acorn");
        browser.act(Action::Step);
        browser.act(Action::Save);
        browser.settle();
        assert_eq!(browser.tab().downloads[0].0, "my-acorn.rle");
        browser.reload();
    }

    let named = format!("#N Own\n{BLOCK}");
    let deliveries: [(&[(&str, &str)], &str); 4] = [
        (&[("waiting.rle", DRIFTER)], "my acorn"),
        (&[("Drift.rule", RIGHT)], "waiting"),
        (&[("Drift.rule", RIGHT), ("with.rle", DRIFTER)], "with"),
        (&[("named.rle", &named)], "Own"),
    ];
    for (files, title) in deliveries {
        browser.drop_files(files);
        browser.settle();
        assert_eq!(browser.page().title(), title);
    }
    browser.submit(Form::Write(Writing::Title(String::new())));
    browser.settle();
    assert_eq!(browser.page().title(), "");

    browser.drop_files(&[("folder/a.rle", BLINKER), ("b.rle", BLOCK)]);
    browser.settle();
    browser.submit(Form::OpenListed(0));
    browser.settle();
    assert_eq!(browser.page().title(), "a");
}

#[test]
fn a_pasted_link_is_a_pattern_like_any_other() {
    let link = format!(" https://elsewhere.example/life/{}\n", Browser::with(BLINKER).copy_link());
    let mut first_visit = Browser::at("");
    first_visit.paste(&link);
    first_visit.settle();
    assert_eq!(first_visit.runs(), "3o!");

    let mut browser = Browser::with(BLOCK);
    browser.paste(&link);
    assert!(browser.tab().fetches.is_empty());
    browser.settle();
    assert_eq!((browser.notice(), browser.page().measure().unwrap().area.width()), ("", 3));
    browser.drop_files(&[("", &link)]);
    browser.settle();
    assert_eq!(browser.runs(), "3o!");

    for (paste, words) in
        [(&link[..link.len() - 9], "cut off"), ("https://example.org/life/?pattern=max", "address bar")]
    {
        browser.paste(paste);
        browser.settle();
        assert!(browser.notice().contains(words), "{}", browser.notice());
    }
}
