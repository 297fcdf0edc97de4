use super::*;
use crate::Rect;
use crate::protocol::{Edit, Ink};
use crate::tree::Turn;

fn stroke(from: (i64, i64), to: (i64, i64), ink: Ink) -> [Command; 2] {
    [Command::BeginStroke { at: at(from.0, from.1), ink }, Command::ExtendStroke(at(to.0, to.1))]
}

#[test]
fn a_stroke_has_no_gaps_erases_from_a_live_cell_and_can_be_taken_back() {
    let mut rig = Rig::new(EMPTY, Settings::default());
    rig.finish_all(stroke((0, 0), (5, 2), OPPOSITE));
    rig.send(Command::EndStroke);
    assert_eq!(rig.cells(), "0,0 2o$2b2o$4b2o!");
    rig.finish_all(stroke((2, 1), (9, 1), OPPOSITE));
    assert_eq!(rig.cells(), "0,0 2o2$4b2o!");
    rig.send(Command::CancelStroke);
    assert_eq!(rig.cells(), "0,0 2o$2b2o$4b2o!");
    rig.send(Command::Undo);
    assert_eq!(rig.status().population, 0);
}

#[test]
fn a_stroke_from_far_out_only_ever_adds_cells() {
    let mut rig = Rig::new("#CXRLE Pos=0,0\no!", Settings::default());
    rig.finish_all(stroke((0, 0), (99_999, 0), ALIVE));
    assert_eq!(rig.status().population, 100_000);
}

#[test]
fn a_selection_turns_in_place_and_picks_nothing_up() {
    let mut rig = Rig::new("#CXRLE Pos=14,-9\n4o2bo$o!", Settings::default());
    rig.send(Command::Select(Some(Rect::spanning(at(14, -9), at(17, -8)))));
    for (turn, cells) in [
        (Turn::Clockwise, "15,-10 2o$bo3bo$bo$bo!"),
        (Turn::Anticlockwise, "14,-9 4o2bo$o!"),
        (Turn::LeftRight, "14,-9 4o2bo$3bo!"),
        (Turn::TopBottom, "14,-9 3bo2bo$4o!"),
    ] {
        rig.send(Command::Edit(Edit::Turn(turn)));
        assert_eq!(rig.cells(), cells, "{turn:?}");
    }
    let move_right = || Command::Edit(Edit::Move { dx: 4, dy: 0 });
    rig.finish_all([move_right(), move_right()]);
    assert_eq!(rig.cells(), "20,-9 o4bo$2b4o!");

    for detour in [vec![Command::Undo], vec![Command::Undo, advance(3), Command::Undo]] {
        rig.finish_all(detour);
        rig.finish(move_right());
        assert_eq!(rig.cells(), "20,-9 o4bo$2b4o!");
    }
}

#[test]
fn a_ghost_ends_the_selection_and_undo_does_not_bring_it_back_beside_one() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.finish_all([Command::SelectAll, Command::Edit(Edit::Move { dx: 1, dy: 0 })]);
    for command in [Command::RaiseGhost(Source::Classic("glider".into())), Command::Undo] {
        rig.finish(command);
        let editing = rig.status().editing;
        assert!(editing.selection.is_none() && editing.ghost.is_some());
    }
}

#[test]
fn an_edit_in_the_past_starts_a_future_that_undo_takes_back() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.finish(advance(1000));
    let future = rig.rle();
    rig.finish_all([Command::GoTo(500), Command::StepBack, Command::Toggle(at(-9, -9), 1)]);
    assert_eq!(rig.timeline(), [499; 3]);
    rig.finish(Command::Undo);
    assert_eq!(rig.timeline(), [0, 499, 1000]);
    rig.finish(Command::GoTo(1000));
    assert_eq!(rig.rle(), future);
}

#[test]
fn a_double_click_changes_nothing_but_two_slow_clicks_are_two_edits() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.finish_all([
        advance(100),
        Command::GoTo(40),
        Command::Toggle(at(-9, -9), 1),
        Command::Toggle(at(-9, -9), 1),
    ]);
    assert_eq!(rig.timeline(), [0, 40, 100]);
    assert!(!rig.status().is_edited && !rig.status().editing.can_redo);

    rig.finish(Command::Toggle(at(-9, -9), 1));
    rig.wait(2000);
    rig.finish_all([Command::Toggle(at(-9, -9), 1), Command::Undo]);
    assert!(rig.controller.document.universe().get(at(-9, -9)));
}

#[test]
fn a_board_that_is_erased_by_hand_loses_its_credit_until_undo() {
    let by_selection = vec![Command::SelectAll, Command::Edit(Edit::Erase)];
    let by_stroke = [stroke((0, 0), (2, 0), OPPOSITE).to_vec(), vec![Command::EndStroke]].concat();
    for erasure in [by_selection, by_stroke] {
        let mut rig = Rig::new("#CXRLE Pos=0,0\n#N Blinker\n#O Conway\n3o!", Settings::default());
        rig.finish_all(erasure);
        assert_eq!((rig.pattern().name(), rig.pattern().author()), (None, None));
        rig.finish(Command::Undo);
        assert_eq!((rig.pattern().name(), rig.status().population), (Some("Blinker"), 3));
    }
}

#[test]
fn undo_and_redo_bring_a_board_back_with_its_number() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.finish_all([Command::Toggle(at(-9, -9), 1), open(7, Source::Empty)]);
    let steps = [
        (Command::Undo, 0, true),
        (Command::Undo, 0, false),
        (Command::Redo, 0, true),
        (Command::Redo, 7, false),
    ];
    for (command, board, is_edited) in steps {
        rig.finish(command);
        assert_eq!((rig.status().board, rig.status().is_edited), (BoardId(board), is_edited));
    }
}

#[test]
fn any_series_of_changes_is_undone_and_redone_exactly() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::new(GUN, Settings::default());
        let mut states = vec![rig.rle()];
        let mut place = 0;
        for _ in 0..60 {
            let cell = at(random.i64(-20..40), random.i64(-20..40));
            let command = match random.u8(..14) {
                0..=4 => {
                    let is_undo = random.u8(..3) > 0;
                    rig.finish(if is_undo { Command::Undo } else { Command::Redo });
                    place = if is_undo { place.max(1) - 1 } else { (place + 1).min(states.len() - 1) };
                    assert_eq!(rig.rle(), states[place], "seed {seed}");
                    continue;
                }
                5 | 6 => Command::Toggle(cell, 1),
                7 | 8 => advance(random.u64(1..200)),
                9 => Command::SetRule(random.choice(["B3/S23", "B36/S23", "B3/S23:T90,90"]).unwrap().into()),
                10 => random.choice([Command::Reset, open(1, Source::Empty)]).unwrap(),
                11 => open(2, Source::Classic("acorn".into())),
                12 => {
                    rig.send(Command::RaiseGhost(Source::Classic("glider".into())));
                    Command::PlaceGhost(cell)
                }
                _ => {
                    rig.send(Command::Select(Some(Rect::spanning(cell, at(0, 0)))));
                    let edits = [
                        Edit::Erase,
                        Edit::Fill { seed },
                        Edit::Turn(Turn::Clockwise),
                        Edit::Crop,
                        Edit::Step { is_back: false },
                    ];
                    Command::Edit(random.choice(edits).unwrap())
                }
            };
            let revision = rig.status().revision;
            rig.finish(command);
            if rig.status().revision != revision {
                place += 1;
                states.truncate(place);
                states.push(rig.rle());
            }
        }
    }
}

#[test]
fn history_gives_way_to_the_memory_limit_but_keeps_the_last_step() {
    let mut rig = Rig::new(GUN, Settings { memory_mib: 8, ..Settings::default() });
    rig.send(Command::Select(Some(Rect::centred(700, 700))));
    (0..30).for_each(|seed| rig.send(Command::Edit(Edit::Fill { seed })));
    let before = rig.rle();
    rig.finish_all([open(1, Source::Empty), Command::Undo]);
    assert_eq!(rig.rle(), before);

    let mut steps = 0;
    while rig.status().editing.can_undo {
        rig.finish(Command::Undo);
        steps += 1;
    }
    assert!((3..24).contains(&steps), "{steps}");
}

#[test]
fn a_double_click_that_erases_nothing_takes_nothing_back() {
    let mut rig = Rig::new("x = 1, y = 1, rule = WireWorld\nC!", Settings::default());
    rig.finish(Command::Toggle(at(5, 5), 3));
    let drawn = rig.cells();
    rig.finish_all([Command::Toggle(at(9, 9), 0), Command::Toggle(at(9, 9), 0)]);
    assert_eq!(rig.cells(), drawn);
}

#[test]
fn on_hexagons_a_turn_keeps_a_pattern_what_it_is() {
    let file = "#CXRLE Pos=-7,30\nx = 5, y = 4, rule = 34/2/3H\n2AB$A.A$.2A.A$3.BA!";
    for turn in [Turn::Clockwise, Turn::Anticlockwise, Turn::LeftRight, Turn::TopBottom] {
        let populations = |rig: &mut Rig| -> Vec<u128> {
            let step = |_| {
                rig.finish(advance(1));
                rig.status().population
            };
            (0..12).map(step).collect()
        };
        let [mut plain, mut selected, mut pasted] = [(); 3].map(|()| Rig::new(file, Settings::default()));
        selected.finish_all([Command::SelectAll, Command::Edit(Edit::Turn(turn))]);
        pasted.finish_all([
            Command::SelectAll,
            Command::Copy { then_erase: true },
            Command::RaiseGhost(Source::Clipboard),
            Command::TurnGhost(turn),
            Command::PlaceGhost(at(0, 0)),
        ]);
        assert_ne!(selected.cells(), plain.cells());
        let expected = populations(&mut plain);
        assert_eq!([populations(&mut selected), populations(&mut pasted)], [expected.clone(), expected]);
    }
}

#[test]
fn on_hexagons_six_rotations_come_home_and_east_turns_to_south_east() {
    let mut rig = Rig::new("#CXRLE Pos=0,0\nx = 3, y = 1, rule = B2/S34H\nb2o!", Settings::default());
    let at_first = rig.cells();
    rig.finish(Command::Select(Some(crate::Rect::spanning(at(-2, -2), at(2, 2)))));
    rig.finish(Command::Edit(Edit::Turn(Turn::Clockwise)));
    assert_eq!(rig.cells(), "1,1 o$bo!");
    (0..5).for_each(|_| rig.finish(Command::Edit(Edit::Turn(Turn::Clockwise))));
    assert_eq!(rig.cells(), at_first);
}

#[test]
fn a_fill_keeps_within_the_memory_limit() {
    let mut rig = Rig::new(R_PENTOMINO, Settings { memory_mib: 16, ..Settings::default() });
    rig.finish(Command::Select(Some(crate::Rect::centred(30_000, 30_000))));
    assert!(rig.ask(Command::Edit(Edit::Fill { seed: 1 })).0.is_err());
    assert_eq!(rig.status().population, 5);
}
