//! A search as the panel shows it: the rarest finds first, in plain words.

use std::rc::Rc;

use foldhash::HashMap;

use super::SearchRequest;
use crate::controller::picture;
use crate::number::with_commas;
use crate::page::Names;
use crate::page::effect::{Effect, file_name};
use crate::pattern::Pattern;
use crate::protocol::Picture;
use crate::rule::Rule;
use crate::search::{Found, Report, Terms};
use crate::view::labels::{plural, sentence};

/// The CSV has them all.
const MOST_ROWS: usize = 120;
const MOST_UNSETTLED: usize = 10;

/// Which finds are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Sort {
    #[default]
    All,
    /// Oscillators and spaceships.
    Moving,
    LongLived,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Find {
    name: Option<String>,
    kind: String,
    remark: String,
    pub picture: Rc<Picture>,
    /// The first that made it.
    pub soup: u64,
    /// Empty if the soup itself is the find.
    pub apgcode: String,
}

impl Find {
    pub fn title(&self) -> String {
        sentence(self.name.as_ref().unwrap_or(&self.kind))
    }

    pub fn request_to_watch(&self) -> SearchRequest {
        let name = self.name.is_some().then(|| self.title());
        SearchRequest::Watch { soup: self.soup, apgcode: self.apgcode.clone(), name }
    }

    pub fn words(&self) -> String {
        if self.name.is_some() { format!("{}\n{}", self.kind, self.remark) } else { self.remark.clone() }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Listing {
    /// `None` if there has been no search.
    pub terms: Option<Terms>,
    pub is_running: bool,
    pub can_go_back: bool,
    pub soups: u64,
    pub summary: String,
    pub sort: Sort,
    finds: Vec<Find>,
    is_in_life: bool,
    /// How many commoner kinds are not listed.
    pub left_out: usize,
}

/// By apgcode.
#[derive(Default)]
pub(super) struct Pictures(HashMap<String, Rc<Picture>>);

impl Pictures {
    fn of(&mut self, apgcode: &str) -> Rc<Picture> {
        let draw =
            || Pattern::parse(apgcode).map(|pattern| picture::of(&pattern.cells)).unwrap_or_default().into();
        self.0.entry(apgcode.into()).or_insert_with(draw).clone()
    }
}

impl Listing {
    pub(super) fn new(reports: &[Report], is_running: bool, sort: Sort, pictures: &mut Pictures) -> Self {
        let Some(report) = reports.first() else { return Self::default() };
        let (soups, objects) = (report.soups(), &report.findings.objects);
        let mut listed: Vec<&Found> = objects
            .iter()
            .filter(|found| sort == Sort::All || sort == Sort::Moving && !is_still(found))
            .collect();
        // Among the equally rare, the latest to turn up comes first.
        listed.sort_unstable_by_key(|found| (found.count, u64::MAX - first_soup(found), &found.apgcode));
        let find = |found: &&Found| Find {
            name: found.name.clone(),
            kind: kind_of(found),
            remark: rarity(found.count, soups),
            picture: pictures.of(&found.apgcode),
            soup: first_soup(found),
            apgcode: found.apgcode.clone(),
        };
        let kinds = plural(objects.len() as u128, "kind");
        let pace = with_commas((soups as f64 / report.seconds.max(0.001)) as u64);
        Self {
            terms: Some(Terms::of(&report.plan)),
            is_running,
            can_go_back: reports.len() > 1,
            soups,
            summary: format!(
                "{} of {kinds}, at {pace} soups a second",
                plural(report.findings.total().into(), "object")
            ),
            sort,
            is_in_life: *report.plan.rule() == Rule::default(),
            left_out: listed.len().saturating_sub(MOST_ROWS),
            finds: match sort {
                Sort::LongLived => unsettled(report, MOST_UNSETTLED).chain(long_lived(report)).collect(),
                _ => unsettled(report, 1).chain(listed.iter().take(MOST_ROWS).map(find)).collect(),
            },
        }
    }

    /// The workers know only the common names.
    pub fn finds(&self, names: &Names) -> Vec<Find> {
        let mut finds = self.finds.clone();
        for find in finds.iter_mut().filter(|find| self.is_in_life && find.name.is_none()) {
            find.name = names.of(&find.apgcode).map(Into::into);
        }
        finds
    }
}

/// The latest of them.
fn unsettled(report: &Report, most: usize) -> impl Iterator<Item = Find> {
    let soups = &report.findings.unsettled;
    let find = |&soup| Find {
        remark: rarity(soups.len() as u64, report.soups()),
        ..soup_as_find(report, soup, "A soup that grows, or will not settle".into())
    };
    soups.iter().rev().take(most).map(find)
}

fn long_lived(report: &Report) -> impl Iterator<Item = Find> {
    let kind = |lifespan: u64| format!("Lasts {}", plural(lifespan.into(), "generation"));
    report.findings.longest.iter().map(move |long| soup_as_find(report, long.soup, kind(long.lifespan)))
}

fn soup_as_find(report: &Report, soup: u64, kind: String) -> Find {
    let picture = picture::of(&report.plan.soup(soup).cells).into();
    Find { name: None, kind, remark: format!("Soup {soup}"), picture, soup, apgcode: String::new() }
}

fn first_soup(found: &Found) -> u64 {
    found.soups.first().copied().unwrap_or_default()
}

/// The letter and number that an apgcode starts with: `xp2_7`, or for a large object `ov_p2`.
fn class_of(found: &Found) -> (&str, &str) {
    let code = found.apgcode.strip_prefix("ov_").or(found.apgcode.get(1..)).unwrap_or_default();
    code.split('_').next().and_then(|class| class.split_at_checked(1)).unwrap_or_default()
}

fn is_still(found: &Found) -> bool {
    class_of(found).0 == "s"
}

fn kind_of(found: &Found) -> String {
    match class_of(found) {
        ("s", cells) => format!("Still life of {}", plural(cells.parse().unwrap_or_default(), "cell")),
        ("q", period) => format!("Spaceship, period {period}"),
        (_, period) => format!("Oscillator, period {period}"),
    }
}

fn rarity(count: u64, soups: u64) -> String {
    let a_soup = count as f64 / soups.max(1) as f64;
    match count {
        1 => format!("Only one in {}", plural(soups.into(), "soup")),
        _ if a_soup > 2.0 / 3.0 => format!("About {} in every soup", a_soup.round()),
        _ => format!(
            "One in {} soups, {} so far",
            with_commas((1.0 / a_soup).round() as u64),
            with_commas(count)
        ),
    }
}

pub(super) fn csv(report: &Report) -> Effect {
    let row = |found: &Found| {
        let soups: Vec<String> = found.soups.iter().map(u64::to_string).collect();
        format!("{},{},{}", found.apgcode, found.count, soups.join(" "))
    };
    let plan = &report.plan;
    let title = format!("{} {} {} {} soups", plan.seed(), plan.rule(), plan.symmetry(), report.soups());
    Effect::download_csv(
        &file_name(&title, "csv"),
        "apgcode,count,soups",
        report.findings.objects.iter().map(row),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_and_rarities_are_in_plain_words() {
        let kind =
            |apgcode: &str| kind_of(&Found { apgcode: apgcode.into(), name: None, count: 1, soups: vec![] });
        assert_eq!(
            ["xs4_33", "xp15_4r4z4r4", "xq4_153", "ov_p46"].map(kind),
            [
                "Still life of 4 cells",
                "Oscillator, period 15",
                "Spaceship, period 4",
                "Oscillator, period 46"
            ]
        );
        assert_eq!(
            [1, 8, 13_000, 136_620].map(|count| rarity(count, 20_000)),
            [
                "Only one in 20,000 soups",
                "One in 2,500 soups, 8 so far",
                "One in 2 soups, 13,000 so far",
                "About 7 in every soup"
            ]
        );
    }
}
