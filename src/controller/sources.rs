//! Turns what the page asks to open into patterns.

use super::editor::Editor;
use super::inbox::Inbox;
use super::outbox::Outbox;
use super::picture;
use super::rule_files::book_with;
use crate::error::{Error, Result};
use crate::library;
use crate::pattern::Pattern;
use crate::protocol::{Classic, Picture, SharedView, Soup, Source};
use crate::rule::{Grid, Rule};
use crate::search;
use crate::stored::{board, link};

pub(super) struct Fetched {
    /// The generation to show.
    pub pattern: Pattern,
    /// Earlier generations of it, the oldest first.
    pub past: Vec<Pattern>,
    pub view: Option<SharedView>,
}

impl From<Pattern> for Fetched {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, past: Vec::new(), view: None }
    }
}

impl Fetched {
    /// Under another rule it has no past.
    pub fn with_rule(self, rule: Rule) -> Self {
        if rule == *self.pattern.rule() {
            return self;
        }
        Self { pattern: self.pattern.with_rule(rule), past: Vec::new(), view: self.view }
    }
}

/// `rule` is for the sources that have none of their own. `max_bytes` is what the board may take.
pub(super) fn fetch(
    source: Source,
    bytes: Vec<u8>,
    rule: Rule,
    max_bytes: usize,
    editor: &Editor,
    inbox: &mut Inbox,
    outbox: &mut Outbox,
) -> Result<Fetched> {
    let nothing = || Error::invalid("there is nothing to paste");
    let mut past = Vec::new();
    let mut view = None;
    let pattern = match source {
        Source::File => {
            inbox.attach(String::new(), bytes);
            inbox.unpack_pattern(book_with(&rule), outbox)?
        }
        Source::Listed(index) => inbox.pick(index, &inbox.rules.book_beside(&rule), outbox)?,
        Source::Saved => {
            past = board::read(&bytes)?;
            past.pop().unwrap_or_default()
        }
        Source::Link(fragment) => {
            let (pattern, shared) = link::read(&fragment)?;
            inbox.rules.keep_if_new(pattern.rule(), outbox);
            view = Some(shared);
            pattern
        }
        Source::Classic(id) => library::find(&id)?,
        Source::Soup(soup) => make_soup(soup, rule, max_bytes)?,
        Source::Preset(index) => library::presets().nth(index).ok_or_else(nothing)?.1.example()?,
        Source::Surprise { seed } => library::surprise(seed)?,
        Source::Searched { terms, soup, apgcode, name } => {
            search::exhibit(&terms.plan()?, soup, &apgcode, name.as_deref())?
        }
        Source::Empty => Pattern::default().with_rule(rule),
        Source::Clipboard => editor.clipboard().ok_or_else(nothing)?.clone(),
        Source::Ghost => editor.ghost().ok_or_else(nothing)?.source().clone(),
    };
    Ok(Fetched { pattern, past, view })
}

fn make_soup(soup: Soup, rule: Rule, max_bytes: usize) -> Result<Pattern> {
    let pattern = Pattern::random_within(soup.width, soup.height, soup.density, soup.seed, max_bytes)?;
    let torus =
        Grid { shape: crate::rule::Shape::Torus, width: soup.width as u32, height: soup.height as u32 };
    let grid = soup.wrap.map_or(rule.grid, |wrap| wrap.then_some(torus));
    Ok(pattern.with_rule(rule.on_grid(grid)?))
}

pub(super) fn classics() -> Result<Vec<Classic>> {
    let describe = |classic: library::Classic| {
        let pattern = Pattern::parse(classic.rle)?;
        Ok(Classic {
            id: classic.id.into(),
            category: classic.category.into(),
            notes: pattern.notes.abridged(),
            picture: picture::of(&pattern.cells),
        })
    };
    library::classics().map(describe).collect()
}

pub(super) fn preset_pictures() -> Result<Vec<Picture>> {
    library::presets().map(|(_, preset)| Ok(picture::of(&preset.likeness()?.cells))).collect()
}
