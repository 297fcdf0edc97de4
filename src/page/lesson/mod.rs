//! Learn: a short lesson on the real board.
//!
//! The worker sets the user's board aside, history and all. The lesson's boards have no record, so nothing
//! of them is ever stored.

mod chapters;

pub(crate) use chapters::Goal;

use super::Page;
use super::bytes::Bytes;
use super::effect::Effect;
use super::mode::Mode;
use super::notice::Tone;
use super::purpose::{Asker, Purpose};
use super::saving::{Base, Origin, Record};
use super::screen::Framing;
use crate::geometry::{Cell, Rect};
use crate::protocol::{BoardId, Command, Soup, Source};
use crate::view::area::Area;
use chapters::CHAPTERS;

const SOUP_SIDE: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LessonAction {
    Begin,
    Next,
    Back,
    /// Sets the chapter up afresh.
    Again,
    /// In place of a scribble.
    ThrowSoup,
    Leave,
    /// Leaves, with the lesson's board as a new one of the user's own.
    Keep,
}

pub(super) struct Lesson {
    chapter: usize,
    /// Past the last once they are all done.
    task: usize,
    board: BoardId,
    /// When the task was set.
    generation: u64,
    /// The cells that it still wants.
    marks: Vec<Cell>,
    /// If not, the learner's soup is better than what they would go back to.
    has_work_aside: bool,
}

/// What the lesson's card shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LessonCard {
    /// From 1.
    pub number: usize,
    pub count: usize,
    pub title: &'static str,
    pub words: &'static str,
    /// `None` once the chapter is done.
    pub goal: Option<Goal>,
    pub has_stray_cells: bool,
    /// Whether Finish would give the soup up.
    pub offers_keeping: bool,
}

impl Lesson {
    fn goal(&self) -> Option<Goal> {
        CHAPTERS[self.chapter].tasks.get(self.task).map(|&(_, goal)| goal)
    }
}

impl Page {
    pub(super) fn steer_lesson(&mut self, action: LessonAction) {
        match (action, self.lesson.as_ref().map(|lesson| lesson.chapter)) {
            (LessonAction::Begin, None) => self.open_chapter(0),
            (LessonAction::Begin, Some(_)) => self.close_panel(),
            (_, None) => {}
            (LessonAction::Next, Some(chapter)) if chapter + 1 < CHAPTERS.len() => {
                self.open_chapter(chapter + 1)
            }
            (LessonAction::Back, Some(chapter)) => self.open_chapter(chapter.saturating_sub(1)),
            (LessonAction::Again, Some(chapter)) => self.open_chapter(chapter),
            (LessonAction::ThrowSoup, Some(_)) => {
                let seed = self.outbox.random();
                let soup = Soup { width: SOUP_SIDE, height: SOUP_SIDE, density: 0.4, seed, wrap: None };
                self.open_in_lesson(Source::Soup(soup), Bytes::default(), Framing::Keep);
            }
            (LessonAction::Leave, Some(_)) => self.leave_lesson(),
            (LessonAction::Next, Some(_)) => {
                let has_work_aside = self.lesson.as_ref().is_some_and(|lesson| lesson.has_work_aside);
                self.finish_lesson(!has_work_aside && !self.status().is_empty)
            }
            (LessonAction::Keep, Some(_)) => self.finish_lesson(true),
        }
    }

    fn finish_lesson(&mut self, keeps_soup: bool) {
        if keeps_soup {
            let board = self.saving.ledger.enter(Origin::Unstored(Base::None), &mut self.outbox);
            self.saving.ledger.change(board, Record::mark_handmade);
            let framing = Framing::Stored(self.screen.camera.view());
            self.end_lesson(Some(board), Purpose::Open { board, framing, asker: Asker::User });
        } else {
            self.leave_lesson();
        }
        self.outbox.say(Tone::Hint, "That is all there is to it. Explore shows what people have made.");
    }

    fn open_chapter(&mut self, chapter: usize) {
        self.close_panel();
        self.tools.enter(CHAPTERS[chapter].mode, &mut self.outbox);
        let has_work_aside = match &self.lesson {
            Some(lesson) => lesson.has_work_aside,
            None => !self.has_only_the_welcome(),
        };
        let board = BoardId::default();
        self.lesson =
            Some(Lesson { chapter, task: 0, board, generation: 0, marks: Vec::new(), has_work_aside });
        self.open_in_lesson(
            Source::File,
            Bytes::new(CHAPTERS[chapter].board.as_bytes().to_vec()),
            Framing::Fit,
        );
        self.outbox.push(Effect::FocusBoard);
    }

    pub(super) fn open_in_lesson(&mut self, source: Source, bytes: Bytes, framing: Framing) {
        let Some(lesson) = &mut self.lesson else { return };
        let board = self.saving.ledger.unrecorded_board();
        (lesson.board, lesson.generation) = (board, 0);
        self.tools.finish_drag(&mut self.outbox);
        self.outbox.notices.dismiss();
        self.outbox.ask_with(
            Command::OpenAside { board, source },
            bytes,
            Purpose::Open { board, framing, asker: Asker::User },
        );
    }

    /// Brings the user's board back.
    pub(super) fn leave_lesson(&mut self) {
        self.end_lesson(None, Purpose::Plain);
    }

    fn end_lesson(&mut self, keep_as: Option<BoardId>, purpose: Purpose) {
        if self.lesson.take().is_some() {
            self.tools.enter(Mode::Idle, &mut self.outbox);
            self.tools.put_key_cursor_away();
            self.outbox.ask_for_user(Command::ReturnFromAside { keep_as }, purpose);
            self.outbox.push(Effect::FocusBoard);
        }
    }

    /// Enter goes to the first marked cell, and from a finished chapter to the next. Returns whether it did.
    pub(super) fn confirm_in_lesson(&mut self) -> bool {
        let Some(lesson) = &self.lesson else { return false };
        match lesson.marks.first() {
            Some(&mark) if self.tools.key_cursor().is_none() || self.tools.mode() == Mode::Inspecting => {
                self.tools.put_key_cursor_at(mark)
            }
            None if lesson.goal().is_none() && lesson.chapter + 1 < CHAPTERS.len() => {
                self.steer_lesson(LessonAction::Next)
            }
            _ => return false,
        }
        true
    }

    pub(super) fn reconcile_lesson(&mut self) {
        let status = self.board.status();
        let Some(lesson) = self.lesson.as_ref().filter(|lesson| lesson.board == status.board) else { return };
        let Some(goal) = lesson.goal() else { return };
        let generations = status.generation.saturating_sub(lesson.generation);
        let (marks, is_met) = match goal {
            Goal::Ask(cell) => (vec![cell], self.cursor() == Some(cell) && self.why().is_some()),
            Goal::Build(cells) => {
                // The picture is behind the board.
                let Some(missing) = self.screen.dead_among(cells) else { return };
                let is_met = missing.is_empty() && status.population == cells.len() as u128;
                (missing, is_met)
            }
            Goal::Scribble(population) => {
                (Vec::new(), status.population >= population || self.is_playing() && status.population > 0)
            }
            Goal::Step => (Vec::new(), generations > 0),
            Goal::Play(wanted) => (Vec::new(), generations >= wanted),
        };
        let generation = status.generation;
        if self.is_playing() && !is_met && !matches!(goal, Goal::Step | Goal::Play(_)) {
            self.steer_lesson(LessonAction::Again);
            return self.outbox.say(Tone::Hint, "Not so fast! First do what the card asks.");
        }
        if matches!(goal, Goal::Step | Goal::Play(_))
            && status.is_empty
            && lesson.chapter + 1 < CHAPTERS.len()
        {
            self.steer_lesson(LessonAction::Again);
            return self.outbox.say(Tone::Hint, "This part needs some cells, so it has started again");
        }
        let Some(lesson) = &mut self.lesson else { return };
        lesson.generation = lesson.generation.min(generation);
        if is_met {
            (lesson.task, lesson.generation) = (lesson.task + 1, generation);
            lesson.marks.clear();
            // The next marks must show without another event.
            return self.reconcile_lesson();
        }
        if marks != lesson.marks {
            if let (Some(&mark), Goal::Build(..), Some(_)) = (marks.first(), goal, self.tools.key_cursor()) {
                self.tools.put_key_cursor_at(mark);
            }
            lesson.marks = marks;
        }
        if matches!(goal, Goal::Play(_)) && CHAPTERS[lesson.chapter].mode == Mode::Idle {
            self.tools.put_key_cursor_away();
        }
    }

    /// Naming what is pointed at would only distract from that.
    pub(super) fn is_asking_for_cells(&self) -> bool {
        self.lesson
            .as_ref()
            .is_some_and(|lesson| matches!(lesson.goal(), Some(Goal::Ask(_) | Goal::Build(_) | Goal::Step)))
    }

    /// Where the cells that the learner should go to are on the screen.
    pub fn lesson_marks(&self) -> Vec<Area> {
        let marks = self.lesson.iter().flat_map(|lesson| &lesson.marks);
        marks.map(|&cell| self.screen.camera.area_of(Rect::square(cell, 1))).collect()
    }

    pub fn lens_sentence(&self) -> Option<String> {
        let why = self.why()?;
        Some(self.lesson.as_ref().and(why.plain_sentence.as_ref()).unwrap_or(&why.sentence).clone())
    }

    pub fn lesson_card(&self) -> Option<LessonCard> {
        let lesson = self.lesson.as_ref()?;
        let chapter = &CHAPTERS[lesson.chapter];
        let has_stray_cells = match lesson.goal() {
            Some(Goal::Build(cells)) => {
                lesson.board == self.status().board
                    && lesson.marks.is_empty()
                    && self.status().population > cells.len() as u128
            }
            _ => false,
        };
        Some(LessonCard {
            number: lesson.chapter + 1,
            count: CHAPTERS.len(),
            title: chapter.title,
            words: chapter.tasks.get(lesson.task).map_or(chapter.outcome, |&(words, _)| words),
            goal: lesson.goal(),
            has_stray_cells,
            offers_keeping: lesson.has_work_aside && lesson.chapter + 1 == CHAPTERS.len(),
        })
    }
}
