//! The soup search, with workers that take turns in any order.

use std::rc::Rc;

use super::browser::Browser;
use super::user::BLINKER;
use crate::Budget;
use crate::page::{Event, Find, Form, Listing, SearchRequest, Sort};
use crate::search::{BatchRunner, Report, Searcher, Terms};
use crate::stored;

impl Browser {
    fn ask_search(&mut self, request: SearchRequest) {
        self.submit(Form::Search(request));
        self.wait(50);
    }

    fn begin_search(&mut self, rule: &str, seed: &str) {
        self.ask_search(SearchRequest::Begin(Terms {
            rule: rule.into(),
            symmetry: "C1".into(),
            seed: seed.into(),
        }));
    }

    /// One of the workers comes back with no more than so many soups.
    fn tally(&mut self, which: usize, soups: u64) {
        let (worker, mut batch) = self.tabs[self.front].batches.remove(which).unwrap();
        batch.soups.end = batch.soups.end.min(batch.soups.start + soups);
        self.skip(400);
        self.send(Event::Searched { worker, tally: BatchRunner::default().run(&batch, Budget::unlimited()) });
        self.wait(50);
    }

    fn listing(&self) -> Rc<Listing> {
        self.page().search().unwrap().clone()
    }

    fn stored_search(&self) -> Report {
        stored::search::read(&self.disk.settings["search"]).unwrap().remove(0)
    }
}

fn with_search_loaded() -> Browser {
    let mut browser = Browser::with(BLINKER);
    browser.ask_search(SearchRequest::Load);
    browser
}

#[test]
fn no_soup_is_counted_twice_whatever_the_order_and_across_reloads() {
    let mut browser = with_search_loaded();
    let mut random = fastrand::Rng::with_seed(5);
    browser.ask_search(SearchRequest::Start);
    for round in 1..=14 {
        assert_eq!(browser.tab().batches.len(), 3, "all cores but one");
        browser.tally(random.usize(..3), random.u64(1..6));
        if round % 6 == 0 {
            browser.reload();
            browser.ask_search(SearchRequest::Load);
        }
    }
    browser.ask_search(SearchRequest::Stop);
    let report = browser.stored_search();
    assert!(report.soups() > 20 && report.soups() == browser.listing().soups && report.ranges().len() > 1);
    let mut alone = Searcher::new(&report.plan);
    report.ranges().iter().cloned().flatten().for_each(|soup| alone.search(soup));
    assert_eq!(report.findings, alone.take_findings());

    browser.reload();
    browser.ask_search(SearchRequest::Load);
    assert!(!browser.listing().is_running && browser.listing().soups == report.soups());
}

#[test]
fn a_find_opens_as_the_soup_that_makes_it_under_its_label() {
    let mut browser = with_search_loaded();
    browser.begin_search("Life", "k_board");
    browser.tally(0, 60);
    let finds = &browser.listing().finds(&Default::default());
    assert_eq!(finds.last().unwrap().title(), "Block");
    let rarest = finds.iter().find(|find| find.apgcode.starts_with("xs")).unwrap();
    assert!(rarest.words().contains("Only one in 60 soups") && rarest.picture.width > 0);

    browser.ask_search(rarest.request_to_watch());
    assert_eq!(browser.page().title(), format!("Soup {} of k_board", rarest.soup));
    browser.act(crate::page::Action::GoTo(20_000));
    browser.settle();
    let board = crate::Pattern::parse(browser.rle()).unwrap();
    let rows = crate::Census::new(&board).unwrap().resume(Budget::unlimited()).unwrap();
    let place =
        rows.iter().find(|row| row.identity.apgcode.as_ref() == Some(&rarest.apgcode)).unwrap().places[0];
    let label = browser.page().camera().cell_at(browser.page().pins()[0].centre).unwrap();
    assert!(place.contains(label.offset(0, 6)), "{label:?} is not over {place:?}");

    browser.ask_search(SearchRequest::Show(Sort::Moving));
    assert!(browser.listing().finds(&Default::default()).iter().all(|find| !find.apgcode.starts_with("xs")));
}

#[test]
fn a_new_search_or_a_refused_one_does_not_lose_the_last() {
    let mut browser = with_search_loaded();
    browser.begin_search("Life", "first");
    browser.tally(0, 7);
    for (rule, seed, cause) in [("Life", "[[ a ]]", "letters"), ("/2/3", "", "two states")] {
        browser.begin_search(rule, seed);
        assert!(browser.notice().contains(cause) && browser.listing().is_running, "{}", browser.notice());
    }
    browser.begin_search("B2/S", "");
    browser.tally(0, 1);
    assert!(browser.notice().contains("explode"));
    assert_eq!((browser.listing().soups, browser.listing().is_running), (7, false));

    browser.begin_search("HighLife", "");
    browser.tally(0, 2);
    browser.begin_search("B2/S", "");
    browser.tally(0, 1);
    browser.ask_search(SearchRequest::GoBack);
    assert_eq!((browser.stored_search().soups(), browser.listing().can_go_back), (7, true));
}

#[test]
fn the_search_goes_to_the_tab_that_last_started_it() {
    let mut browser = with_search_loaded();
    browser.ask_search(SearchRequest::Start);
    (0..5).for_each(|_| browser.tally(0, 2));
    browser.add_tab("");
    browser.settle();
    browser.ask_search(SearchRequest::Load);
    assert_eq!((browser.listing().soups, browser.listing().is_running), (10, false));
    browser.ask_search(SearchRequest::Start);
    assert!(browser.tabs[0].batches.is_empty() && browser.tabs[1].batches.len() == 3);
}

#[test]
fn a_stored_search_that_cannot_be_read_is_put_aside() {
    let mut browser = Browser::with(BLINKER);
    browser.disk.settings.insert("search".into(), vec![99, 1, 2]);
    browser.ask_search(SearchRequest::Load);
    assert!(browser.notice().contains("put aside") && browser.listing().terms.is_none());
    assert!(browser.disk.settings.values().any(|bytes| bytes == &[99, 1, 2]));
}

#[test]
fn a_search_that_storage_fails_to_give_is_not_written_over() {
    let mut browser = with_search_loaded();
    browser.begin_search("Life", "first");
    browser.tally(0, 7);
    assert!(!browser.page().is_search_unsaved());
    browser.reload();
    browser.disk.fails_once = Some(|request| matches!(request, crate::page::StorageRequest::ReadSettings(_)));
    browser.ask_search(SearchRequest::Load);
    browser.begin_search("Life", "second");
    browser.tally(0, 2);
    assert!(browser.page().is_search_unsaved());
    assert_eq!((browser.listing().soups, browser.stored_search().soups()), (2, 7));
}

#[test]
fn a_soup_that_grows_is_listed_first_and_named_when_it_is_opened() {
    let mut browser = with_search_loaded();
    browser.begin_search("Life", "k_8e4972b400x614");
    browser.tally(0, 20);
    let finds = browser.listing().finds(&Default::default());
    assert_eq!((&*finds[0].title(), finds[0].soup), ("A soup that grows, or will not settle", 0));
    browser.ask_search(finds[0].request_to_watch());
    let caption = browser.page().caption().unwrap().text;
    assert!(caption.contains("switch engine: puffer"), "{caption}");
}

#[test]
fn a_search_under_another_rule_than_the_board_s_says_so() {
    let mut browser = Browser::with(BLINKER);
    browser.ask_search(SearchRequest::Load);
    browser.begin_search("HighLife", "a");
    let caveats = ["B36/S23", "B36/S23History", "B3/S23", "345/2/4"].map(|rule| {
        browser.submit(Form::SetRule(rule.into()));
        browser.wait(50);
        browser.page().search_caveat()
    });
    let expected = [
        None,
        None,
        Some("These soups run B36/S23. For the board's B3/S23, start a new search."),
        Some("These soups run B36/S23. The board's rule cannot be searched."),
    ];
    assert_eq!(caveats.each_ref().map(Option::as_deref), expected);
}

#[test]
fn a_find_s_caption_has_the_name_that_only_the_page_knows() {
    let mut browser = with_search_loaded();
    browser.begin_search("B38/S23", "a");
    browser.tally(0, 5);
    let finds = browser.listing().finds(&Default::default());
    let Find { soup, apgcode, .. } =
        finds.into_iter().find(|find| find.title().starts_with("Still life")).unwrap();
    browser.ask_search(SearchRequest::Watch { soup, apgcode, name: Some("Odd claw".into()) });
    let caption = browser.page().caption().unwrap().text;
    assert!(caption.starts_with("Odd claw: still life. Watch it"), "{caption}");
}
