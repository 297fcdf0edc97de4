use super::*;

#[test]
fn playing_keeps_to_the_target_despite_late_timers() {
    let mut rig =
        Rig::new(GUN, Settings { framerate: Some(50), generations_per_frame: 3, ..Settings::default() });
    rig.send(Command::Play);
    rig.wait(1990);
    assert_eq!(rig.generation(), 300);
    assert_eq!(rig.status().speed.map(f64::round), Some(150.0));
    rig.send(Command::Pause);
    rig.wait(500);
    assert_eq!(rig.controller.work(), Next::Idle);
}

#[test]
fn a_slow_framerate_does_not_delay_a_faster_one() {
    let mut rig = Rig::new(GUN, Settings { framerate: Some(1), ..Settings::default() });
    rig.send(Command::Play);
    rig.controller.work();
    rig.send(Command::Configure(Settings { framerate: None, ..Settings::default() }));
    rig.wait(5);
    assert!(rig.generation() > 100);
}

#[test]
fn a_change_is_announced_once_until_the_page_looks() {
    let mut rig = Rig::new(GUN, Settings::default());
    rig.send(Command::Play);
    rig.wait(500);
    assert_eq!(rig.reports().iter().filter(|&report| *report == Report::Changed).count(), 1);
}

#[test]
fn settling_stops_play_once() {
    let mut rig =
        Rig::new("3o$bo!", Settings { framerate: None, stop_when_settled: true, ..Settings::default() });
    rig.send(Command::Play);
    rig.wait(100);
    assert!(rig.reports().contains(&Report::News("Settled: repeats with period 2 from generation 9".into())));
    rig.send(Command::Play);
    rig.wait(10);
    assert!(rig.status().playing);
}

#[test]
fn pause_cancels_a_jump_and_answers_it() {
    let mut rig = Rig::new(R_PENTOMINO, Settings::default());
    rig.send(Command::Advance {
        generations: 1 << 60,
        engine: EngineChoice::Only(Some(crate::Engine::Tiles)),
    });
    rig.controller.work();
    rig.send(Command::Pause);
    let cancelled = Report::Reply { id: 0, result: Err(Failure::Cancelled { generation: rig.generation() }) };
    assert!(rig.reports().contains(&cancelled));
    rig.wait(500);
    assert_eq!(rig.controller.work(), Next::Idle);
}

#[test]
fn a_jump_keeps_its_target_through_an_edit() {
    let mut rig = Rig::with_tick(R_PENTOMINO, Settings::default(), Duration::from_millis(1));
    rig.send(Command::Advance {
        generations: 1 << 60,
        engine: EngineChoice::Only(Some(crate::Engine::Tiles)),
    });
    rig.wait(300);
    rig.send(Command::Toggle(at(-900, 0), 1));
    rig.wait(300);
    assert_eq!(rig.status().jump.map(|jump| jump.target), Some(1 << 60));
}

#[test]
fn a_slow_step_back_names_its_target_and_can_be_cancelled() {
    let mut rig = Rig::far_from_a_checkpoint();
    let before = rig.rle();
    rig.send(Command::StepBack);
    rig.wait(400);
    assert_eq!(rig.status().jump.map(|jump| jump.target), Some(19_999));
    rig.send(Command::StepBack);
    rig.wait(400);
    assert_eq!(rig.status().jump.map(|jump| jump.target), Some(19_998));

    rig.send(Command::Pause);
    assert_eq!(rig.rle(), before);
    assert!(!rig.status().editing.can_undo);
}

#[test]
fn notes_typed_during_a_replay_outlast_its_cancelling() {
    let mut rig = Rig::far_from_a_checkpoint();
    let notes = crate::pattern::Notes { name: "Mine".into(), ..Default::default() };
    for command in [Command::StepBack, Command::SetNotes(BoardId(0), notes), Command::Pause] {
        rig.send(command);
    }
    rig.wait(100);
    assert_eq!(rig.pattern().name(), Some("Mine"));
}

#[test]
fn pause_also_cancels_what_was_waiting_for_a_replay() {
    let mut rig = Rig::far_from_a_checkpoint();
    for command in [Command::StepBack, Command::Toggle(at(-900, 0), 1), Command::Play, Command::Pause] {
        rig.send(command);
    }
    rig.wait(100);
    assert!(!rig.status().playing && !rig.status().is_edited);
}

#[test]
fn opening_does_not_wait_for_a_replay_and_undo_returns_to_where_it_began() {
    let mut rig = Rig::far_from_a_checkpoint();
    rig.send(Command::StepBack);
    rig.send(open(1, Source::Empty));
    assert_eq!(rig.status().population, 0);
    rig.send(Command::Undo);
    assert_eq!(rig.timeline(), [0, 20_000, 20_000]);
}

#[test]
fn a_copy_made_in_slices_is_the_board_as_it_is_at_the_end() {
    let mut universe = crate::Universe::default();
    let no_time = || crate::Budget::time(Duration::ZERO);
    universe.load(&Pattern::random(3000, 2000, 0.3, 1).unwrap()).unwrap();
    for change in 0..2 {
        assert!(universe.copy_within(no_time()).is_none());
        match change {
            0 => _ = universe.step(),
            _ => universe.set(at(-1500, -1000), !universe.get(at(-1500, -1000))).unwrap(),
        }
        let copy = std::iter::repeat_with(|| universe.copy_within(no_time())).flatten().next().unwrap();
        assert!(copy.cells == universe.to_pattern().cells);
    }
}
