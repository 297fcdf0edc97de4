//! Hands what the worker and storage say to the parts of the page that it concerns.

use std::rc::Rc;

use super::action::Panel;
use super::board::Board;
use super::bytes::Bytes;
use super::census::Census;
use super::effect::{Effect, Ticket, file_name};
use super::identifier::Identifier;
use super::notice::{Offer, Tone};
use super::purpose::{Asker, Purpose, StoragePurpose};
use super::rule_files::RuleFiles;
use super::saving::Record;
use super::screen::Framing;
use super::start::{Address, STOPPED, Start};
use super::storage::{StorageAnswer, Topic};
use super::{Page, shelf};
use crate::protocol::{Answer, BoardId, Command, Failure, Report, Source, Status};
use crate::{Error, ErrorKind};

pub(crate) const BROKEN: &str = "the engine is not working; check your connection and reload the page";

type Reply = Result<Answer, Failure>;

/// The worker.
impl Page {
    pub(super) fn hear(&mut self, report: Report, bytes: Bytes) {
        match report {
            Report::Reply { id, result } => {
                let has_changed = !matches!(result, Err(_) | Ok(Answer::Delivered(_)));
                self.saving.journal.note_reply(id, has_changed, self.board.status(), &self.saving.ledger);
                if let Some(purpose) = self.outbox.take_purpose(id) {
                    self.use_reply(purpose, result, bytes);
                }
            }
            Report::Status(status) => self.note_status(*status),
            Report::Changed => self.screen.note_board_changed(),
            Report::News(news) => self.outbox.say(Tone::News, &news),
            Report::Stopped(error) => self.outbox.say(Tone::News, &self.explain(&error.into())),
            Report::Notes(notes) => self.board.set_notes(notes),
            Report::Appearance(appearance) => self.board.set_appearance(appearance),
            Report::RuleFile(name) => self.rule_files.remember(name, bytes, &mut self.outbox),
            Report::Graph(graph) => self.board.set_graph(graph),
            Report::Forecast(forecast) => self.outlook.receive(forecast),
            Report::Snapshot(snapshot) => self.saving.ledger.receive_snapshot(snapshot, bytes),
            Report::Filming(headway) => self.note_film_headway(headway),
            Report::Ready => {}
        }
    }

    fn note_status(&mut self, status: Status) {
        let old = self.board.replace_status(status);
        let status = self.board.status();
        let camera = &mut self.screen.camera;
        self.tools.note_report(status.editing);
        camera.is_hexagonal = status.rule.is_hexagonal;
        if status.board == old.board && status.last_edit != old.last_edit {
            self.saving.ledger.change(status.board, |record| record.note_edit(status.is_edited));
        }
        // Only the first change hides the beginning, so trying rule after rule does not nag.
        let has_lost_beginning = old.timeline.first == 0 && status.timeline.first > 0;
        if status.board == old.board && status.rule.spelling != old.rule.spelling && has_lost_beginning {
            self.outbox.say(
                Tone::Hint,
                "The new rule runs from here. To start at generation 0, Undo back to the old rule and Reset first.",
            );
        }
        if status.board != old.board {
            self.saving.ledger.note_arrival(status.board, &mut self.outbox);
            // A board has a view only if it was here before, so this is Undo or Redo.
            if let Some(view) = self.saving.ledger.get(status.board).and_then(Record::view) {
                camera.set_view(view);
                self.outbox.ask(Command::Stats, Purpose::Return(status.board));
            }
        } else if status.rule.bounds != old.rule.bounds {
            // Undo may bring back cells that the grid had cut off.
            if status.rule.bounds.is_some() || status.population > old.population {
                self.outbox.ask(Command::Stats, Purpose::Fit);
            }
        }
    }

    pub(super) fn use_reply(&mut self, purpose: Purpose, reply: Reply, bytes: Bytes) {
        match purpose {
            Purpose::Begin => self.finish_trial(reply),
            Purpose::Replay => Start::draw_next_stroke(&mut self.saving, &mut self.outbox),
            Purpose::Open { board, framing, asker } => self.finish_opening(board, framing, asker, reply),
            Purpose::Script(call) => {
                let result = reply.map(|answer| (answer, bytes)).map_err(|failure| self.explain(&failure));
                self.outbox.push(Effect::AnswerScript { call, result });
            }
            // A change of engine is a short jump, which anything may cancel.
            Purpose::Configure if matches!(reply, Err(Failure::Cancelled { .. })) => {}
            Purpose::RaiseGhost => match reply {
                Ok(answer) => self.use_answer(purpose, Some(answer), bytes),
                Err(failure) => self.say_why_not_opened(&Asker::User, &failure),
            },
            Purpose::Film(number) => self.finish_film(number, reply, bytes),
            Purpose::HeadStart if reply.is_err() && self.is_in_sight() => self.director.cancel_start(),
            Purpose::HeadStart => {}
            Purpose::Return(board) => {
                if let Ok(Answer::Stats(stats)) = reply {
                    self.direct_return(board, stats.extent);
                }
            }
            Purpose::Census => self.census.receive(reply.map_err(|failure| self.explain(&failure))),
            Purpose::Link(wish) => self.sharing.receive(wish, reply, self.board.status()),
            Purpose::Identify(subject) => {
                if let Ok(Answer::Findings(findings)) = reply {
                    self.identifier.receive(subject, findings);
                }
            }
            purpose => {
                let answer = reply.inspect_err(|failure| self.say_failure(failure)).ok();
                self.use_answer(purpose, answer, bytes);
            }
        }
    }

    /// Without an answer, the user has been told why.
    fn use_answer(&mut self, purpose: Purpose, answer: Option<Answer>, bytes: Bytes) {
        let status = self.board.status();
        match (purpose, answer) {
            (Purpose::Look(look), Some(Answer::Frame(info))) => {
                self.director.note_frame(status.generation, self.outbox.now().steady);
                self.screen.receive(look, Some(info.into_value()), &bytes, self.board.appearance())
            }
            (Purpose::Look(look), _) => self.screen.receive(look, None, &bytes, self.board.appearance()),
            (Purpose::Fit, Some(Answer::Stats(stats))) => {
                self.screen.fit(stats.extent, status.rule.bounds);
                self.follow_from_here();
            }
            (Purpose::StartAgain, Some(Answer::Stats(stats))) => self.finish_starting_again(stats.extent),
            (Purpose::PickState, Some(Answer::State(state))) => self.tools.choose_state(state),
            (Purpose::AdoptSelection, _) => self.tools.adopt_selection(),
            (Purpose::Copy, answer) => self.outbox.push(Effect::FinishCopy(answer.map(|_| bytes))),
            (Purpose::CopyHandout(handout), answer) => {
                // Not the name in My boards, nor the file's, which may be private.
                let title = self.notes().name.clone();
                self.sharing.finish_copy(handout, &title, answer, status, &mut self.outbox)
            }
            (Purpose::Classics, Some(Answer::Classics(classics))) => self.classics = Rc::new(classics),
            (Purpose::PresetPictures, Some(Answer::Pictures(pictures))) => {
                self.preset_pictures = Rc::new(pictures)
            }
            (Purpose::SaveAs { name }, Some(Answer::Packed(summary))) => {
                let label = shelf::named_label(name, self.screen.camera.view(), summary, &self.outbox);
                self.shelf.save_named(label, bytes, status, &self.saving.ledger, &mut self.outbox);
            }
            (Purpose::Download { title, extension, board }, Some(answer)) => {
                self.finish_download(&title, extension, board, answer, bytes)
            }
            (purpose, answer) => {
                if purpose == Purpose::RaiseGhost {
                    self.tools.bring_ghost_into_view(&mut self.screen.camera);
                }
                if let Some(Answer::Warning(warning)) = answer {
                    self.outbox.say(Tone::News, &warning);
                }
            }
        }
    }

    pub(super) fn say_failure(&mut self, failure: &Failure) {
        let tone = if let Failure::Cancelled { .. } = failure { Tone::Hint } else { Tone::Error };
        self.outbox.say(tone, &self.explain(failure));
    }

    /// The worker's words, with the limit if they speak of one.
    pub(super) fn explain(&self, failure: &Failure) -> String {
        match failure {
            Failure::Refused(error) if error.kind() == ErrorKind::OutOfMemory => {
                let remedy = if self.is_embedded() { "" } else { ", and Settings can change it" };
                format!("{error}. The limit is {} MiB{remedy}.", self.settings().memory_mib)
            }
            _ => failure.to_string(),
        }
    }

    fn finish_trial(&mut self, reply: Reply) {
        let Some(trial) = self.start.trial() else { return };
        match reply {
            Ok(answer) => {
                let extent = if let Answer::Opened { extent, .. } = answer { extent } else { None };
                self.frame(trial.framing, answer);
                if self.start.is_welcoming() {
                    self.show_welcome(
                        trial.board,
                        extent,
                        self.start.is_plain_visit() && !self.is_embedded(),
                    );
                } else if let Some(Source::Link(fragment)) =
                    self.address.link().filter(|_| trial.framing == Framing::Fit)
                {
                    self.director.note_link(trial.board, fragment);
                }
                self.start.note_opened(&mut self.screen.camera, &mut self.saving, &mut self.outbox);
                self.saving
                    .ledger
                    .change(trial.board, |record| record.set_first_view(self.screen.camera.view()));
                self.shelf.list_soon();
            }
            Err(failure) => {
                self.start.note_failure(self.explain(&failure), &mut self.saving, &mut self.outbox)
            }
        }
    }

    pub(super) fn frame(&mut self, framing: Framing, answer: Answer) {
        let Answer::Opened { extent, view } = answer else { return };
        // If its own name is later erased, no other must come to light.
        if !self.notes().name.is_empty() {
            self.saving
                .ledger
                .change(self.board.status().board, |record| record.set_stand_in_title(String::new()));
        }
        match (view, framing) {
            (Some(shared), _) => self.screen.show_shared(shared, extent),
            (None, Framing::Fit) => self.screen.fit(extent, self.board.status().rule.bounds),
            (None, Framing::Stored(view)) => self.screen.camera.set_view(view),
            (None, Framing::Keep) => {}
        }
        self.direct_opening(framing, extent, view.is_some());
    }

    #[inline(never)] // It is in the second part.
    fn finish_download(
        &mut self,
        title: &str,
        mut extension: Option<String>,
        board: Option<BoardId>,
        answer: Answer,
        bytes: Bytes,
    ) {
        let warning = match answer {
            Answer::File { extension: chosen, warnings } => {
                extension = Some(chosen);
                warnings.join("; ")
            }
            Answer::Warning(warning) => warning,
            _ => String::new(),
        };
        let file_name = file_name(title, &extension.unwrap_or_default());
        let mut message = format!("Downloaded {file_name}");
        if !warning.is_empty() {
            message += &format!(", but {warning}");
        }
        // Ctrl+S is easily taken for saving it under its name.
        let is_edited = board == Some(self.status().board) && self.is_handmade();
        let outdated = self.name().filter(|_| is_edited).map(String::from);
        if let Some(name) = &outdated {
            message += &format!(". “{name}” in My boards does not have your changes yet");
        }
        let tone = if warning.is_empty() && outdated.is_none() { Tone::Hint } else { Tone::News };
        self.outbox.say(tone, &(message + "."));
        outdated.into_iter().for_each(|name| self.outbox.notices.offer(Offer::SaveAs(name)));
        self.outbox.push(Effect::Download { file_name, bytes });
    }
}

/// The worker's death.
impl Page {
    pub(super) fn restart(&mut self) {
        let board = self.board.status().board;
        self.fail_requests(STOPPED);
        // A census, a graph or a link may be what it died of, and must not be asked for again.
        self.close_panel();
        // The next worker counts revisions from the start, so old ones must not be mistaken for its own.
        self.board = Board::default();
        self.identifier = Identifier::default();
        self.census = Census::default();
        // Its first board may still be waiting to go to the next worker.
        self.leave_lesson();
        self.sharing.forget();
        self.tools.note_report(self.board.status().editing);
        self.screen.note_board_changed();
        self.listed_patterns = Rc::default();
        self.preferences.tell_worker(&mut self.outbox);
        self.rule_files.tell_worker(&mut self.outbox);

        if self.start.has_board() {
            self.start = Start::after_death(self.address.clone(), board, &mut self.saving);
            self.start.know_rule_files(self.rule_files.names());
            self.start.try_next(&mut self.saving, &mut self.outbox);
        } else {
            // It died of the board that it was given, and would again.
            self.start.note_failure(STOPPED.into(), &mut self.saving, &mut self.outbox);
        }
    }

    pub(super) fn give_up(&mut self) {
        self.fail_requests(BROKEN);
        self.board = Board::default();
        self.tools.note_report(self.board.status().editing);
        self.start.give_up(&mut self.outbox);
        self.outbox.say(Tone::Error, BROKEN);
    }

    fn fail_requests(&mut self, why: &str) {
        for purpose in self.outbox.abandon_requests() {
            if !matches!(purpose, Purpose::Begin | Purpose::Replay) {
                self.use_reply(purpose, Err(Error::invalid(why).into()), Bytes::default());
            }
        }
    }
}

/// Storage.
impl Page {
    pub(super) fn hear_storage(&mut self, ticket: Ticket, answer: StorageAnswer) {
        let Some(purpose) = self.outbox.take_storage_purpose(ticket) else { return };
        self.has_missed_stored |= matches!(answer, StorageAnswer::Failed)
            && matches!(
                purpose,
                StoragePurpose::ReadSettings | StoragePurpose::ReadRuleFiles | StoragePurpose::Start
            );
        match purpose {
            StoragePurpose::ReadSettings => {
                self.preferences.receive(answer, &mut self.outbox);
                self.start.try_next(&mut self.saving, &mut self.outbox);
            }
            StoragePurpose::WriteSettings => {}
            StoragePurpose::ReadSearch => self.searching.receive_stored(answer, &mut self.outbox),
            StoragePurpose::WriteSearch => self.finish_saving_search(&answer),
            StoragePurpose::ReadRuleFiles => {
                self.rule_files.receive(answer, &mut self.outbox);
                self.start.know_rule_files(self.rule_files.names());
            }
            StoragePurpose::WriteRuleFile(name) => RuleFiles::finish_write(&name, &answer, &mut self.outbox),
            StoragePurpose::Start => self.start.receive_stored(answer, &mut self.saving, &mut self.outbox),
            StoragePurpose::Claim(key) => {
                if let StorageAnswer::Conflict = answer {
                    self.saving.ledger.note_claim_refused(&key, &mut self.outbox);
                }
                // Which boards are open has changed.
                self.shelf.note_write();
                self.outbox.push(Effect::TellOtherTabs(Topic::Boards));
            }
            StoragePurpose::Autosave(board) => self.finish_autosave(board, &answer),
            StoragePurpose::Shelf(purpose) => {
                let opening = self.shelf.receive(
                    purpose,
                    answer,
                    self.board.status(),
                    &mut self.saving.ledger,
                    &mut self.rule_files,
                    &mut self.outbox,
                );
                if let Some(shelf::Opening { origin, view, bytes, .. }) = opening {
                    self.open_as(
                        origin,
                        Source::Saved,
                        bytes,
                        Framing::Stored(view),
                        Asker::Panel(Panel::Boards),
                    );
                }
            }
        }
    }

    fn finish_autosave(&mut self, board: BoardId, answer: &StorageAnswer) {
        let mut is_new = false;
        self.saving.ledger.change(board, |record| is_new = record.finish_write(answer, &mut self.outbox));
        if !matches!(answer, StorageAnswer::Done) {
            return;
        }
        self.shelf.note_write();
        self.outbox.push(Effect::TellOtherTabs(Topic::Boards));
        if is_new || self.shelf.is_unreachable() {
            self.shelf.list_soon();
        }
        // Now there is work to come back to, a reload must bring that and not open the address again.
        if board == self.board.status().board && self.address.asks_anything() {
            self.address = Address::default();
            self.outbox.push(Effect::LeaveAddress);
        }
    }
}
