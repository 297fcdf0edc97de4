//! Opens what the user brings, and says what became of it.

use std::rc::Rc;

use super::action::Panel;
use super::bytes::Bytes;
use super::files::{self, GivenFile};
use super::notice::{Offer, Tone};
use super::purpose::{Asker, Purpose};
use super::saving::{Base, Origin, Record};
use super::screen::Framing;
use super::start::Address;
use super::{Page, rule_text};
use crate::error::quoted;
use crate::protocol::{Answer, BoardId, Command, Delivery, Failure, Source};
use crate::rule::RuleBook;
use crate::view::labels::first_few;

/// A paste is searched so far for the start of a rule.
const HEAD_OF_A_PASTE: usize = 1 << 16;

/// Its pattern opens when the rule arrives, in files that have other names.
pub(super) struct WaitingFile {
    title: String,
    rule: String,
}

impl Asker {
    pub(super) fn file(name: String) -> Self {
        Self::File { title: files::title_of(&name), name }
    }
}

/// Asking.
impl Page {
    pub(super) fn paste(&mut self, text: Option<Bytes>) {
        let Some(text) = text else { return self.raise_ghost(Source::Clipboard, Bytes::default()) };
        if let Some(rule) = rule_in(&text) {
            return self.open_unnamed(rule, Asker::User);
        }
        // With nothing of the user's to add it to, it is opened, with its own rule.
        self.take_text(text, self.has_only_the_welcome());
    }

    /// Opens a pattern or a share link, or makes a ghost of it.
    fn take_text(&mut self, text: Bytes, opens: bool) {
        match web_address_in(&text).map(|address| address.shared_board()) {
            Some(Some(link)) if opens => self.open(link, Bytes::default(), Asker::User),
            Some(Some(link)) => self.raise_ghost(link, Bytes::default()),
            Some(None) => self
                .outbox
                .say(Tone::Error, "that link has no cells in it; open it in the browser's address bar"),
            None if opens => self.open_unnamed(text, Asker::User),
            None => self.raise_ghost(Source::File, text),
        }
    }

    pub(super) fn has_only_the_welcome(&self) -> bool {
        self.record().is_some_and(Record::is_untouched_welcome) && self.saving.journal.is_empty()
    }

    pub(super) fn take_files(&mut self, mut files: Vec<GivenFile>) {
        for archive in files.extract_if(.., |file| file.is_archive()) {
            self.shelf.import(archive.bytes, &mut self.outbox);
        }
        let is_rule = |file: &GivenFile| file.name.ends_with(".rule");
        let asker = match &files[..] {
            [] => return,
            [only] if only.name.is_empty() => return self.take_text(files.remove(0).bytes, true),
            // The worker names a faulty rule file itself.
            [only] if is_rule(only) => Asker::User,
            [only] => Asker::file(only.name.clone()),
            _ => {
                let mut others = files.iter().filter(|file| !is_rule(file));
                let only = others.next().filter(|_| others.next().is_none());
                let title = only.map(|file| files::title_of(&file.name)).unwrap_or_default();
                Asker::File { name: "these files".into(), title }
            }
        };
        self.open_files(files, asker);
    }

    pub(super) fn open_unnamed(&mut self, bytes: Bytes, asker: Asker) {
        self.open_files(vec![GivenFile { name: String::new(), bytes }], asker);
    }

    fn open_files(&mut self, files: Vec<GivenFile>, asker: Asker) {
        let board = self.prepare_opening(Origin::Unstored(Base::None));
        for GivenFile { name, bytes } in files {
            self.outbox.ask_with(Command::Attach(name), bytes, Purpose::Plain);
        }
        self.outbox.ask(Command::OpenFiles { board }, Purpose::Open { board, framing: Framing::Fit, asker });
    }

    pub(super) fn open_listed(&mut self, index: usize) {
        if let Some(name) = self.listed_patterns.get(index).cloned() {
            self.close_panel();
            self.open(Source::Listed(index), Bytes::default(), Asker::file(name));
        }
    }

    pub(super) fn open(&mut self, source: Source, bytes: Bytes, asker: Asker) {
        self.open_as(Origin::Unstored(Base::None), source, bytes, Framing::Fit, asker);
    }

    pub(super) fn open_as(
        &mut self,
        origin: Origin,
        source: Source,
        bytes: Bytes,
        framing: Framing,
        asker: Asker,
    ) {
        if self.lesson.is_some() && matches!(source, Source::Empty | Source::Soup(_)) {
            return self.open_in_lesson(source, bytes, framing);
        }
        let board = self.prepare_opening(origin);
        if let Source::Link(fragment) = &source {
            self.director.note_link(board, fragment.clone());
        }
        self.outbox.ask_with(Command::Open { board, source }, bytes, Purpose::Open { board, framing, asker });
    }

    fn prepare_opening(&mut self, origin: Origin) -> BoardId {
        self.leave_lesson();
        self.tools.finish_drag(&mut self.outbox);
        self.outbox.notices.dismiss();
        self.saving.ledger.enter(origin, &mut self.outbox)
    }
}

/// Hearing back.
impl Page {
    pub(super) fn finish_opening(
        &mut self,
        board: BoardId,
        framing: Framing,
        asker: Asker,
        reply: Result<Answer, Failure>,
    ) {
        match &reply {
            Ok(Answer::Delivered(delivery)) => self.show_delivery(delivery),
            Ok(answer) => {
                if self.panel.is_some_and(|panel| asker == Asker::Panel(panel) || panel == Panel::Files) {
                    self.close_panel();
                }
                self.name_after_file(board, &asker);
                self.frame(framing, answer.clone());
                self.saving.ledger.change(board, |record| record.set_first_view(self.screen.camera.view()));
            }
            Err(failure) => self.say_why_not_opened(&asker, failure),
        }
        self.offer_replaced_rules();
        if let Asker::Script(call) = asker {
            self.use_reply(Purpose::Script(call), reply, Bytes::default());
        }
    }

    fn name_after_file(&mut self, board: BoardId, asker: &Asker) {
        let waiting = self.waiting_file.take();
        let title = match (asker, waiting) {
            (Asker::File { title, .. }, _) if !title.is_empty() => title.clone(),
            (Asker::File { .. } | Asker::User, Some(WaitingFile { title, rule }))
                if rule.eq_ignore_ascii_case(rule_text::name_of(self.rule())) =>
            {
                title
            }
            _ => return,
        };
        self.saving.ledger.change(board, |record| record.set_stand_in_title(title));
    }

    /// The worker's warnings have said that they were replaced, unless an error has taken their place.
    fn offer_replaced_rules(&mut self) {
        let replaced = self.rule_files.take_replaced();
        if replaced.is_empty() {
            return;
        }
        let notices = &mut self.outbox.notices;
        match notices.shown() {
            Some(notice) if notice.tone == Tone::News => {}
            // The remedy for a missing rule takes the room. "My rule files" has the offer too.
            Some(_) if !notices.offers().is_empty() => return,
            other => {
                let (tone, error) = other.map_or((Tone::News, String::new()), |error| {
                    (error.tone, format!("{}; ", error.text.trim_end_matches('.')))
                });
                notices.say(tone, &format!("{error}replaced the earlier {}", first_few(&replaced)));
            }
        }
        if !matches!(notices.offers(), [Offer::Supply(_)]) {
            notices.offer(Offer::Revert(replaced));
        }
    }

    pub(super) fn say_why_not_opened(&mut self, asker: &Asker, failure: &Failure) {
        let missing = failure.missing_rule();
        if let Some(rule) = missing {
            let title = if let Asker::File { title, .. } = asker { title.clone() } else { String::new() };
            self.waiting_file = Some(WaitingFile { title, rule: rule.into() });
        }
        let why = self.explain(failure);
        let message = match (asker, failure) {
            (_, Failure::Refused(error)) if error.is_only_unknown_rule() => {
                format!(
                    "This pattern needs the rule {}, which is not built in.",
                    quoted(missing.unwrap_or_default())
                )
            }
            (Asker::File { name, .. }, _) => format!("Could not open {name}: {why}"),
            (Asker::Panel(Panel::Boards), _) => format!("That board cannot be read: {why}"),
            (Asker::Script(_), _) => return,
            _ if missing.is_some() => why,
            _ => return self.say_failure(failure),
        };
        self.outbox.say(Tone::Error, &message);
        // Only a file or a paste is kept waiting.
        if let Some(rule) = missing.filter(|_| !matches!(asker, Asker::Panel(_))) {
            self.outbox.notices.offer(Offer::Supply(rule.into()));
        }
    }

    fn show_delivery(&mut self, Delivery { patterns, rules, awaited, warnings }: &Delivery) {
        let mut sentences = Vec::new();
        match &rules[..] {
            [] => {}
            [rule] => sentences.push(format!("added the rule {rule}")),
            _ => sentences.push(format!("added {} rules: {}", rules.len(), first_few(rules))),
        }
        sentences.extend(warnings.iter().cloned());
        let offer = match (awaited, &rules[..]) {
            (Some(rule), _) => {
                sentences.push(format!("the pattern still needs the rule {}", quoted(rule)));
                Some(Offer::Supply(rule.clone()))
            }
            (None, [rule]) if patterns.is_empty() && self.rule_files.names().contains(rule) => {
                Some(Offer::Use(rule.clone()))
            }
            _ => None,
        };
        if !sentences.is_empty() {
            self.outbox.say(Tone::News, &sentences.join("; "));
            offer.into_iter().for_each(|offer| self.outbox.notices.offer(offer));
        }
        if !patterns.is_empty() {
            self.listed_patterns = Rc::new(patterns.clone());
            self.open_panel(Panel::Files);
        }
    }
}

/// The rule file in a paste, unless it follows a pattern. Copying from a web page often catches words above it.
fn rule_in(paste: &Bytes) -> Option<Bytes> {
    let head = paste.head(HEAD_OF_A_PASTE);
    let head = String::from_utf8_lossy(&head);
    if RuleBook::is_rule_file(&head) {
        return Some(paste.clone());
    }
    let (above, _) = head.split_once("\n@RULE")?;
    let has_pattern = above.replace(' ', "").contains(",y=");
    (!has_pattern).then(|| Bytes::new(paste.to_vec().split_off((above.len() + 1).min(paste.len()))))
}

/// If the text is that and no more.
fn web_address_in(text: &Bytes) -> Option<Address> {
    let head = text.head(HEAD_OF_A_PASTE);
    let head = str::from_utf8(head.trim_ascii()).ok()?;
    let is_address = (head.starts_with("https://") || head.starts_with("http://")) && !head.contains('\n');
    is_address.then(|| Address::parse(head))
}
