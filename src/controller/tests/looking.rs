use super::*;
use crate::protocol::{Colouring, FrameInfo, Graph, Look, Region, shade};

const BEACON: &str = "2o$2o$2b2o$2b2o!";

fn square(corner: i64, side: u32) -> Region {
    Region { origin: at(corner, corner), columns: side, rows: side, scale: 1 }
}

impl Rig {
    fn look(&mut self, region: Region, why_at: Option<crate::Cell>) -> (FrameInfo, Vec<u8>) {
        match self.ask(Command::Look(Look { region, ghost_at: None, why_at, wants_trails: false })) {
            (Ok(Answer::Frame(info)), bins) => (info.into_current(self.status().revision).unwrap(), bins),
            other => panic!("{other:?}"),
        }
    }

    /// The frame once there is nothing more to work out.
    fn final_frame(&mut self, region: Region) -> Vec<u8> {
        self.look(region, None);
        self.finish(Command::Stats);
        self.look(region, None).1
    }

    fn graph(&mut self) -> Graph {
        self.graphs().pop().unwrap()
    }

    /// All that are sent once it is shown.
    fn graphs(&mut self) -> Vec<Graph> {
        self.finish(Command::ShowGraph(true));
        let timeline = self.status().timeline.revision;
        let graphs = self.reports().into_iter().filter_map(|report| match report {
            Report::Graph(graph) => graph.into_current(timeline),
            _ => None,
        });
        graphs.collect()
    }
}

#[test]
fn the_preview_and_the_lens_agree_with_the_screen_and_its_next_generation() {
    let rules =
        ["B3/S23", "B3/S2-i34q", "B2/S34H", "B03/S23", "B0123478/S34678", "B3/S23:T12,9", "B3/S23:P12,9"];
    for rule in rules {
        let mut rig = Rig::new(&soup_file(12, 9), Settings { preview: true, ..Settings::default() });
        rig.send(Command::SetRule(rule.into()));
        let region = square(-10, 20);
        let cells = |rig: &Rig| rig.controller.document.universe().read_region(-10, -10, 20, 20).unwrap();
        for _ in 0..2 {
            let before = cells(&rig);
            let (_, preview) = rig.look(region, None);
            let sentences: Vec<String> = (0..400)
                .map(|n| rig.look(region, Some(at(n % 20 - 10, n / 20 - 10))).0.why.unwrap().sentence)
                .collect();
            rig.finish(advance(1));
            for (n, cell) in cells(&rig).into_iter().enumerate() {
                let sentence = &sentences[n];
                assert_eq!(matches!(preview[n], shade::ALIVE | shade::BORN), cell == 1, "{rule}");
                assert_eq!(sentence.starts_with("This live cell"), before[n] == 1, "{rule}: {sentence}");
                let lives = sentence.contains("survives") || sentence.contains("is born");
                assert_eq!(lives, cell == 1, "{rule}: {sentence}");
            }
        }
    }
}

#[test]
fn the_lens_foretells_the_next_generation_in_every_family() {
    let rules = [
        "12/34/4",
        "B2-a/S12/C3:T12,9",
        "LifeHistory",
        "LifeSuper",
        "R2,C3,M1,S4..8,B4..6,NM",
        "WireWorld",
        "JvN29",
    ];
    for rule in rules {
        let states = rule.parse::<crate::Rule>().unwrap().states();
        let mut rig = Rig::new(&format!("x = 0, y = 0, rule = {rule}\n!"), Settings::default());
        let mut random = fastrand::Rng::with_seed(1);
        let cells: Vec<_> = (0..64).map(|n| at(n % 8 - 4, n / 8 - 4)).collect();
        for &cell in &cells {
            let state = [0, 1, random.usize(..states) as u8][random.usize(..3)];
            rig.finish(Command::Toggle(cell, state));
        }
        let sentences: Vec<String> =
            cells.iter().map(|&cell| rig.look(square(-4, 8), Some(cell)).0.why.unwrap().sentence).collect();
        rig.finish(advance(1));
        let universe = rig.controller.document.universe();
        for (&cell, sentence) in cells.iter().zip(sentences) {
            let (state, has_marks) = (universe.state(cell), universe.rule().has_marks());
            let is_right = if sentence.contains(" next.") {
                sentence.contains(&format!("“{}” next.", universe.rule().behaviour().state_name(state)))
            } else {
                let lives = sentence.contains("survives") || sentence.contains("so it is born");
                lives == if has_marks { state % 2 == 1 } else { state == 1 }
            };
            assert!(is_right, "{rule}: state {state} after: {sentence}");
        }
    }
}

#[test]
fn from_afar_a_bin_shows_a_state_that_it_has_and_life_before_marks() {
    for (file, shown) in
        [("x = 4, y = 1, rule = WireWorld\n3.C!", 3), ("x = 4, y = 1, rule = LifeHistory\n3BA!", 1)]
    {
        let mut rig = Rig::new(file, Settings::default());
        for scale in [4, 64, 1 << 30] {
            let (_, frame) = rig.look(Region { origin: at(0, 0), columns: 2, rows: 1, scale }, None);
            assert_eq!(frame[2..], [shown, 0], "{file} at {scale}");
        }
    }
}

#[test]
fn colours_at_rest_are_those_of_watching_every_generation_however_the_board_got_there() {
    for (colouring, rule) in [(Colouring::Age, "B3/S23"), (Colouring::Activity, "B3/S23:T50,50")] {
        let settings = Settings { colouring, ..Settings::default() };
        let region = square(-20, 40);
        let start = |tick| {
            let mut rig = Rig::with_tick(&soup_file(40, 40), settings, Duration::from_micros(tick));
            rig.finish(Command::SetRule(rule.into()));
            rig
        };
        let mut watcher = start(20);
        let mut watched = Vec::new();
        for _ in 0..=150 {
            watched.push(watcher.look(region, None).1);
            watcher.finish(advance(1));
        }
        assert!(
            watched[150].contains(&shade::AGED) && watched[150].contains(&(shade::AGED + shade::STEPS - 1))
        );

        // With the slow clock, the search takes many slices.
        for mut rig in [start(20), start(2000)] {
            rig.final_frame(region);
            for (command, generation) in
                [(advance(150), 150), (Command::StepBack, 149), (Command::GoTo(30), 30)]
            {
                rig.finish(command);
                assert_eq!(rig.final_frame(region), watched[generation], "{rule} at {generation}");
                rig.final_frame(square(-5, 40));
                let (_, at_once) = rig.look(region, None);
                let is_right_or_plain = |(bin, right): (&u8, &u8)| bin == right || *bin <= shade::ALIVE;
                assert!(at_once.iter().zip(&watched[generation]).all(is_right_or_plain));
                assert_eq!(rig.final_frame(region), watched[generation], "{rule} after a pan");
            }
        }
    }
}

#[test]
fn the_graph_shows_a_beacon_beating_however_long_the_timeline() {
    for generations in [2000, 1 << 40] {
        let mut rig = Rig::new(BEACON, Settings::default());
        rig.finish(advance(generations));
        let graph = rig.graph();
        let (_, whole) = graph.samples.split_last().unwrap();
        assert!(whole.len() >= 256 && whole.iter().all(|sample| (sample.least, sample.most) == (6, 8)));
    }
}

#[test]
fn the_graph_says_that_it_is_behind_until_it_is_whole() {
    let mut rig = Rig::new(BEACON, Settings::default());
    rig.finish(advance(1 << 30));
    let graphs = rig.graphs();
    let (whole, earlier) = graphs.split_last().unwrap();
    assert!(!earlier.is_empty() && earlier.iter().all(|graph| graph.is_behind));
    assert!(!whole.is_behind && whole.samples.last().unwrap().generation == 1 << 30);
}

#[test]
fn the_graph_has_a_line_under_any_memory_limit_that_the_board_runs_in() {
    for side in [600, 1200, 1500] {
        let settings = Settings { memory_mib: 4, engine: Some(crate::Engine::Tiles), ..Settings::default() };
        let mut rig = Rig::new(&soup_file(side, side), settings);
        rig.finish(advance(5));
        let last = *rig.graph().samples.last().unwrap();
        assert_eq!((last.generation, last.population), (5, rig.status().population), "{side}");
    }
}

impl Rig {
    /// The theme's shades, once there is nothing more to work out.
    fn final_trails(&mut self, region: Region) -> Vec<u8> {
        self.trails(region);
        self.finish(Command::Stats);
        self.trails(region)
    }

    fn trails(&mut self, region: Region) -> Vec<u8> {
        self.ask(Command::Look(Look { region, ghost_at: None, why_at: None, wants_trails: true })).1
    }

    /// Whatever else is still being worked out, the shades must say exactly which cells are alive.
    fn assert_life_is_shown(&mut self, region: Region) -> Vec<u8> {
        let shades = self.trails(region);
        let cells = crate::shading::counts(self.controller.document.universe(), region).unwrap();
        assert!(shades.iter().map(|shade| u8::from(shade & shade::LIVING != 0)).eq(cells));
        shades
    }
}

#[test]
fn trails_at_rest_are_those_of_watching_every_generation_however_the_board_got_there() {
    let region = square(-20, 40);
    for rule in ["B3/S23", "B3/S23:T50,50", "R2,C0,M1,S6..9,B7..8,NM"] {
        let start = |tick| {
            let mut rig =
                Rig::with_tick(&soup_file(120, 120), Settings::default(), Duration::from_micros(tick));
            rig.finish(Command::SetRule(rule.into()));
            rig
        };
        let mut watcher = start(20);
        let mut watched = Vec::new();
        for _ in 0..=60 {
            watched.push(watcher.trails(region));
            watcher.finish(advance(1));
        }
        assert!(watched[10].contains(&shade::LIVING) && watched[10].contains(&shade::FADING), "{rule}");

        let mut rig = start(100);
        rig.trails(region);
        for (command, generation) in
            [(advance(60), 60), (Command::StepBack, 59), (Command::GoTo(10), 10), (Command::Reset, 0)]
        {
            rig.finish(command);
            rig.assert_life_is_shown(region);
            assert_eq!(rig.final_trails(region), watched[generation], "{rule} at {generation}");
            rig.final_trails(square(-5, 40));
            assert_eq!(rig.final_trails(region), watched[generation], "{rule} after a pan");
        }
    }
}

#[test]
fn an_edit_leaves_no_trail_and_nor_does_a_jump_that_is_slow_to_run_again() {
    let region = square(-40, 80);
    let has_trails = |shades: Vec<u8>| shades.iter().any(|&shade| shade >= shade::FADING);
    let mut rig = Rig::new(R_PENTOMINO, Settings::default());
    rig.finish(advance(20));
    assert!(has_trails(rig.final_trails(region)));
    rig.finish(Command::SetRule("B36/S23".into()));
    assert!(!has_trails(rig.assert_life_is_shown(region)));

    let mut rig = Rig::far_from_a_checkpoint();
    rig.final_trails(region);
    assert!(!has_trails(rig.assert_life_is_shown(region)));
    assert_eq!(rig.controller.work(), Next::Idle);
}
