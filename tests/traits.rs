//! What a Rust programmer expects of the library's types.

use std::collections::BTreeSet;
use std::fmt::Debug;

use lifeboard::*;

#[test]
fn cells_go_in_and_come_out() {
    let cells =
        BTreeSet::from([(0, 0), (-1, 0), (15, 16), (16, -17), (EDGE, -EDGE), (-EDGE, EDGE)].map(Cell::from));
    let pattern = Pattern::from_cells(cells.iter().chain(&cells).copied()).unwrap();
    assert_eq!(pattern.cells().count(), cells.len());
    assert_eq!(pattern.cells().collect::<BTreeSet<_>>(), cells);
    assert_eq!(Pattern::from_cells(Pattern::default().cells()).unwrap(), Pattern::default());
    assert_eq!(Pattern::from_cells([(i64::MIN, 0)]).unwrap_err().kind(), ErrorKind::OutOfBounds);
}

#[test]
fn the_cells_are_those_that_the_population_counts() {
    for (rule, columns) in [("LifeHistory", vec![0, 2]), ("345/2/4", vec![0, 1, 2])] {
        let pattern: Pattern = format!("#CXRLE Pos=0,0\nx = 3, y = 1, rule = {rule}\nABC!").parse().unwrap();
        assert_eq!(pattern.cells().map(|cell| cell.x).collect::<Vec<_>>(), columns);
    }
}

#[test]
fn a_few_cells_can_be_taken_from_very_many() {
    let mut universe =
        Universe::try_from(&"x = 1, y = 1, rule = B1357/S1357\no!".parse::<Pattern>().unwrap()).unwrap();
    assert_eq!(universe.advance((1 << 20) - 1, Budget::unlimited()).stop, Stop::Done);
    assert!(universe.population() > 1 << 38);
    assert_eq!(universe.to_pattern().cells().take(5).filter(|&cell| universe.get(cell)).count(), 5);
}

#[test]
fn patterns_are_equal_by_states_place_rule_and_generation() {
    let pattern = |text: &str| text.parse::<Pattern>().unwrap();
    let blinker = pattern("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!");
    assert_eq!(blinker, pattern("#N Blinker\n#CXRLE Pos=-1,0\nx = 4, y = 1\nb3o!"));
    for other in
        ["Pos=1,0\nx = 3, y = 1", "Pos=0,0 Gen=2\nx = 3, y = 1", "Pos=0,0\nx = 3, y = 1, rule = B36/S23"]
    {
        assert_ne!(blinker, pattern(&format!("#CXRLE {other}\n3o!")));
    }
}

#[test]
fn a_clone_goes_its_own_way_with_the_same_settings() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = Universe::default();
        universe.set_engine(Some(engine));
        universe.set_memory_limit(1 << 20);
        universe.load(&"#N Seeds\nx = 3, y = 3, rule = B2/S\nob2obo$2o$bo2b2o$o!".parse().unwrap()).unwrap();
        assert_eq!(universe.advance(7, Budget::unlimited()).stop, Stop::Done);

        let mut clone = universe.clone();
        assert_eq!((clone.to_pattern(), clone.to_pattern().name()), (universe.to_pattern(), Some("Seeds")));
        assert_eq!(clone.advance(1 << 20, Budget::unlimited()).stop, Stop::OutOfMemory);
        assert_eq!((clone.engine(), universe.generation()), (engine, 7));
    }
}

#[test]
fn engines_are_read_as_they_print() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        assert_eq!(engine.to_string().parse(), Ok(engine));
    }
    assert!("auto".parse::<Engine>().is_err());
}

#[test]
fn everything_can_be_printed_for_debugging_and_sent_to_a_thread() {
    fn check<T: Debug + Send>() {}
    check::<(Universe, Pattern, Bundle, Rule, RuleBook, Census, Identification, Error, Progress)>();
    assert_eq!(format!("{:?}", Universe::default()), "Universe(0 cells, B3/S23, generation 0, on tiles)");
}

#[test]
fn only_a_soup_that_cannot_fit_is_refused_unmade() {
    let kind =
        |side, density| Pattern::random_within(side, side, density, 0, 1 << 20).map_err(|error| error.kind());
    assert_eq!(kind(32_768, 0.5), Err(ErrorKind::OutOfMemory));
    assert_eq!(kind(32_768, 0.99), Err(ErrorKind::OutOfMemory));
    for (side, density) in [(2048, 0.5), (4096, 1.0), (4096, 0.001)] {
        assert_eq!(kind(side, density), Ok(Pattern::random(side, side, density, 0).unwrap()));
    }
}
