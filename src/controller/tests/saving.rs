use super::*;
use crate::protocol::Soup;
use crate::stored::board;

/// Too big to be saved at once.
fn big_board() -> Rig {
    let mut rig = Rig::new(EMPTY, Settings::default());
    let soup = Soup { width: 2500, height: 2500, density: 0.4, seed: 1, wrap: None };
    rig.send(Command::Begin { board: BoardId(0), source: Source::Soup(soup), rule: None });
    rig
}

fn saved_population(snapshot: &(Snapshot, Vec<u8>)) -> u128 {
    board::read(&snapshot.1).unwrap().last().unwrap().population()
}

#[test]
fn the_first_board_is_not_saved_until_it_changes_or_the_page_asks() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.send(Command::Flush);
    rig.wait(3000);
    assert!(rig.snapshots().is_empty());
    rig.finish(Command::Resave);
    assert_eq!(rig.snapshots().len(), 1);
}

#[test]
fn an_edit_to_a_small_board_is_saved_at_once() {
    let mut rig = Rig::new(EMPTY, Settings::default());
    rig.finish(Command::Toggle(at(0, 0), 1));
    assert_eq!(rig.snapshots().iter().map(saved_population).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_change_is_saved_within_two_seconds_even_while_playing() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.send(Command::Play);
    rig.wait(1900);
    let (_, saved) = rig.snapshots().remove(0);
    let mut later = Rig::new("o!", Settings::default());
    later.send_with(open(1, Source::Saved), saved);
    assert!(later.generation() > 30);
    later.finish(Command::Reset);
    assert_eq!(later.rle(), Rig::new(GUN, Settings::default()).rle());
}

#[test]
fn an_edit_to_a_big_board_is_saved_before_a_jump_begins() {
    let mut rig = big_board();
    rig.send(Command::Toggle(at(9000, 0), 1));
    let population = rig.status().population;
    rig.send(advance(1 << 30));
    while rig.generation() == 0 {
        rig.controller.work();
    }
    assert_eq!(rig.snapshots().iter().map(saved_population).collect::<Vec<_>>(), [population]);
}

#[test]
fn a_snapshot_holds_every_edit_that_was_answered_before_it() {
    for stages in 0..12 {
        let mut rig = big_board();
        rig.finish(Command::Toggle(at(9000, 0), 1));
        rig.time.set(rig.time.get() + Duration::from_secs(1));
        (0..stages).for_each(|_| _ = rig.controller.work());
        rig.snapshots();
        rig.send(Command::Toggle(at(9002, 0), 1));
        rig.wait(1000);
        let saved: Vec<u128> = rig.snapshots().iter().map(saved_population).collect();
        assert_eq!(saved, [rig.status().population], "after {stages} stages");
    }
}

#[test]
fn an_edited_board_is_saved_before_another_takes_its_place() {
    let mut rig = Rig::new(EMPTY, Settings::default());
    for command in [Command::Toggle(at(0, 0), 1), open(1, Source::Empty), Command::Undo, Command::Redo] {
        rig.send(command);
    }
    let saved: Vec<_> =
        rig.snapshots().iter().map(|saved| (saved.0.board, saved_population(saved))).collect();
    assert_eq!(saved, [(BoardId(0), 1), (BoardId(0), 1)]);
}

#[test]
fn a_stroke_is_saved_whole_and_outlasts_a_change_of_settings() {
    let mut rig = Rig::new(EMPTY, Settings::default());
    rig.finish_all([
        Command::BeginStroke { at: at(0, 0), ink: OPPOSITE },
        Command::Configure(Settings::default()),
        Command::Flush,
        Command::ExtendStroke(at(4, 0)),
    ]);
    rig.wait(1900);
    assert!(rig.snapshots().is_empty());
    rig.finish(Command::EndStroke);
    assert_eq!(rig.snapshots().iter().map(saved_population).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_flush_is_answered_during_a_replay_and_saves_no_passing_generation() {
    let mut rig = Rig::far_from_a_checkpoint();
    rig.send(Command::StepBack);
    rig.wait(1500);
    assert!(rig.controller.runner.is_replaying());
    assert!(rig.snapshots().is_empty());
    rig.send(Command::Flush);
    let reports = rig.reports();
    assert!(reports.contains(&Report::Reply { id: 0, result: Ok(Answer::Done) }));
    assert!(!reports.iter().any(|report| matches!(report, Report::Snapshot(_))));
}
