//! Files with more than two states, and the rules that come with them.

use fastrand::Rng;
use lifeboard::{Bundle, Cell, ErrorKind, Format, Pattern, Rule, RuleBook, Universe};

/// Each cell takes the state of the one to its west.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\na,b,c,b\n";

fn parse(text: &str) -> Pattern {
    Pattern::parse(text).unwrap_or_else(|error| panic!("{error}: {text:?}"))
}

/// The states of the top row of the extent.
fn row(pattern: &Pattern) -> Vec<u8> {
    let cells = pattern.extent().unwrap();
    (cells.left..=cells.right).map(|x| pattern.state(Cell::new(x, cells.top))).collect()
}

#[test]
fn each_format_spells_states_in_its_own_way() {
    let rle = parse("x = 8, y = 1, rule = /2/256\nA.X2pApXqAyO!");
    assert_eq!(row(&rle), [1, 0, 24, 25, 25, 48, 49, 255]);
    assert!(rle.export(Format::Rle).unwrap().ends_with("rule = /2/256\nA.X2pApXqAyO!\n"));
    assert_eq!(row(&parse("#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L A.X2aAaXbAjO")), row(&rle));

    let tree = parse("[M2]\n#R /2/256\n1 0 0 200 7\n1 0 0 255 0\n2 1 2 0 0");
    assert_eq!((row(&tree), tree.state(Cell::new(-2, 0))), (vec![200, 7, 255], 200));
}

#[test]
fn every_state_comes_back_from_rle_and_macrocell() {
    let mut random = Rng::with_seed(1);
    for rule in ["/2/3", "/2/25", "/2/26", "/2/256", "LifeHistory", "LifeSuper", "JvN29", "R2,C9,S3-5,B4"] {
        let rule: Rule = rule.parse().unwrap();
        let (home, side) = (random.i64(-1 << 40..1 << 40), random.i64(3..70));
        let mut universe = Universe::new(rule);
        let cells = || (0..side * side).map(|n| Cell::new(home + n % side, n / side - 20));
        for cell in cells() {
            let state = if random.bool() { random.usize(..rule.states()) } else { 0 };
            universe.set_state(cell, state as u8).unwrap();
        }
        for format in [Format::Rle, Format::Macrocell] {
            let after = parse(&universe.to_pattern().export(format).unwrap());
            assert_eq!(after.rule(), &rule);
            assert!(cells().all(|cell| after.state(cell) == universe.state(cell)), "{rule} as {format:?}");
            assert_eq!((after.extent(), after.warnings().count()), (universe.extent(), 0));
        }
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    for (text, line) in [
        ("x = 2, y = 1, rule = /2/3\nAC!", 2),
        ("x = 2, y = 1, rule = /2/256\n\nyP!", 3),
        ("x = 2, y = 1, rule = LifeHistory\nAG!", 2),
        ("[M2]\n#R /2/3\n1 0 3 0 0", 3),
        ("[M2]\n#R /2/256\n1 0 256 0 0", 3),
    ] {
        let error = Pattern::parse(text).expect_err(text);
        assert!(error.line() == Some(line) && error.to_string().contains("cell state"), "{text:?}: {error}");
    }
}

#[test]
fn a_two_state_format_takes_the_live_cells_and_says_what_it_drops() {
    for (rule, picture, dropped) in
        [("LifeHistory", "O.O.O\n", "marks"), ("/2/7", "OOOOOO\n", "states above 1")]
    {
        let pattern = parse(&format!("x = 6, y = 1, rule = {rule}\nABCDEF!"));
        assert_eq!((row(&pattern), pattern.warnings().count()), (vec![1, 2, 3, 4, 5, 6], 0));
        assert_eq!(pattern.export(Format::Plaintext).unwrap(), picture);
        for format in [Format::Plaintext, Format::Life106, Format::Chars, Format::Coords] {
            assert_eq!(parse(&pattern.export(format).unwrap()).population(), pattern.population());
            assert!(pattern.export_warning(format).unwrap().contains(dropped), "{rule} as {format:?}");
        }
        assert!(
            [Format::Rle, Format::Macrocell].iter().all(|&whole| pattern.export_warnings(whole).is_empty())
        );
    }
}

#[test]
fn a_missing_rule_is_named_and_the_pattern_opens_once_it_is_in_the_book() {
    let mut book = RuleBook::default();
    book.add(DRIFT).unwrap();
    for text in [
        "x = 2, y = 1, rule = Drift\nAB!",
        "x = 2, y = 1, rule = Drift:T10,10\nAB!",
        "[M2]\n#R Drift\n1 1 2 0 0",
        "#MCell 4.20\n#GOLLY Drift\n#L AB",
    ] {
        let error = Pattern::parse(text).expect_err(text);
        assert_eq!((error.kind(), error.missing_rule()), (ErrorKind::Unsupported, Some("Drift")), "{text}");
        assert_eq!(row(&Pattern::parse_with(text, &book).unwrap()), [1, 2], "{text}");
    }
}

#[test]
fn an_rle_carries_its_rule() {
    let pattern = parse(&format!("x = 2, y = 1, rule = Drift\nAB!\nA remark.\n\n{DRIFT}"));
    assert!(pattern.comments().eq(["A remark."]));
    let again = parse(&pattern.export(Format::Rle).unwrap());
    assert_eq!((again.rule(), row(&again)), (pattern.rule(), vec![1, 2]));
    assert!(pattern.export_warnings(Format::Macrocell)[0].contains("Drift.rule"));

    let mut book = RuleBook::default();
    book.add(DRIFT.replace("n_states:3", "n_states:9")).unwrap();
    assert_eq!(Pattern::parse_with(pattern.export(Format::Rle).unwrap(), &book).unwrap().rule().states(), 3);
}

#[test]
fn a_fault_in_a_carried_rule_has_the_line_of_the_whole_file() {
    let faulty = DRIFT.replace("a,b,c,b", "a,b,c,7");
    let error = Pattern::parse(format!("x = 2, y = 1, rule = Drift\nAB!\n{faulty}")).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Invalid, Some(11)));
    assert_eq!(parse(&format!("x = 2, y = 1\n2o!\n{faulty}")).population(), 2);
}

#[test]
fn larger_than_life_gets_only_a_grid_that_it_can_run_on() {
    let wide = "R10,C0,M1,S1..200,B2..100,NM";
    let mcell = parse(&format!("#MCell 4.20\n#RULE {wide}\n#BOARD 4x30\n#WRAP 1\n#L AAA"));
    assert_eq!(mcell.rule().to_string(), format!("{wide}:T20,30"));

    for (grid, fitted) in [(":T4,30", ":T20,30"), (":S30", "")] {
        let mut book = RuleBook::default();
        let file = format!("x = 3, y = 1, rule = Missing{grid}\n3o!");
        let bundle = Bundle::read(vec![(String::new(), file.into())], &mut book).unwrap();
        let stood_in = bundle.open(0, &book, wide.parse().ok()).unwrap();
        assert_eq!(stood_in.rule().to_string(), format!("{wide}{fitted}"));
    }
}

#[test]
fn a_trail_does_not_push_the_live_cells_off_a_new_grid() {
    for left in [-100, 0, 500] {
        let on_torus = |rule: &str, cells: &str| {
            parse(&format!("#CXRLE Pos={left},0\nx = 103, y = 1, rule = {rule}\n{cells}!"))
                .with_rule(format!("{rule}:T21,21").parse().unwrap())
        };
        let marked = on_torus("LifeHistory", "100B3A");
        assert_eq!(marked.envelope(), on_torus("Life", "100b3o").envelope());
        assert_eq!(marked.extent().unwrap().left, -10);
        assert!(marked.warnings().any(|warning| warning.contains("marks outside")));
    }
}

#[test]
fn a_rule_that_is_named_again_and_again_is_fetched_once() {
    for (header, cells) in [("[M2]", "1 1 0 0 0"), ("#Life 1.05", "*")] {
        let mut book = RuleBook::default();
        let file = format!("{header}\n{}{cells}\n", "#R Drift\n".repeat(50));
        let bundle = Bundle::read(vec![(String::new(), file.into())], &mut book).unwrap();
        let fetches = std::cell::Cell::new(0);
        let fetch = |_: &str| {
            fetches.set(fetches.get() + 1);
            Some(("Drift.rule".into(), DRIFT.into()))
        };
        let pattern = bundle.open_fetching(0, &book, None, &fetch).unwrap();
        assert_eq!((pattern.rule().states(), fetches.get()), (3, 1), "{header}");
    }
}
