//! Each refusal has the kind that a program would match on.

use lifeboard::ErrorKind::{
    self, Damaged, Invalid, NotAPattern, OutOfBounds, OutOfMemory, TooLarge, Unsupported,
};
use lifeboard::{Cell, Census, EDGE, Error, Format, Pattern, Rule, Universe, parse_size};

fn kind<T>(outcome: Result<T, Error>) -> Option<ErrorKind> {
    outcome.err().map(|error| error.kind())
}

#[test]
fn reading_a_file() {
    for (text, expected) in [
        ("", NotAPattern),
        ("Dear all", NotAPattern),
        ("yl144_1_16_afb5f3db", NotAPattern),
        ("x = 3, y = 1\n3o?!", Invalid),
        ("#CXRLE Gen=soon\n3o!", Invalid),
        ("x = 1, y = 1, rule = NoSuchTable\nA!", Unsupported),
        ("x = 1, y = 1, rule = WireWorld\nD!", Invalid),
        ("3D version=1 size=30\nx=3 y=3 z=2 rule=3D4,7/5,8\nbo$bbo$3o/bo$bbo$3o$bo$bbo$3o!", Unsupported),
        ("@RULE Alone\n@TABLE", NotAPattern),
        ("PK\u{3}\u{4}", Damaged),
        ("#MCell 4\n#GAME Weighted Life\n#L A", Unsupported),
        ("x = 3, y = 1\n3o$12", Damaged),
        ("xs4_33y", Damaged),
        ("#CXRLE Gen=2^64\n3o!", TooLarge),
        ("x = 1, y = 1\n999999999999o!", TooLarge),
        ("#CXRLE Pos=4611686018427387903,0\n2o!", OutOfBounds),
        ("#P 4611686018427387904 0\n2o!", OutOfBounds),
        ("#Life 1.06\n0 4611686018427387904", OutOfBounds),
    ] {
        assert_eq!(kind(Pattern::parse(text)), Some(expected), "{text:?}");
    }
}

#[test]
fn reading_a_rule() {
    for (text, expected) in [
        ("B9/S23", Invalid),
        ("Life:Q3", Invalid),
        ("Life:Tten", Invalid),
        ("NoSuchTable", Unsupported),
        ("B456/S12L", Unsupported),
        ("Life:T2000000001", TooLarge),
        ("Life:T99999999999", TooLarge),
    ] {
        assert_eq!(kind(text.parse::<Rule>()), Some(expected), "{text}");
    }
}

#[test]
fn passing_a_limit() {
    let far_apart = Pattern::parse(format!("#Life 1.06\n-1 0\n{EDGE} 0")).unwrap();
    assert_eq!(kind(far_apart.export(Format::Plaintext)), Some(TooLarge));
    assert_eq!(kind(far_apart.export(Format::Coords)), Some(TooLarge));
    assert_eq!(kind(Pattern::random(40_000, 40_000, 0.5, 0)), Some(TooLarge));
    assert_eq!(kind(Census::new(&Pattern::random(4000, 4000, 1.0, 0).unwrap())), Some(TooLarge));
    assert_eq!(kind(Universe::default().read_region(0, 0, 1 << 15, 1 << 15)), Some(TooLarge));
    assert_eq!(kind(parse_size("1x2^64")), Some(TooLarge));
}

#[test]
fn changing_a_board() {
    let mut universe = Universe::new("Life:P10".parse().unwrap());
    universe.set(Cell::new(4, 4), true).unwrap();
    assert_eq!(kind(universe.set(Cell::new(5, 5), true)), Some(OutOfBounds));
    assert_eq!(kind(universe.set_rule("Life:P4".parse().unwrap())), Some(OutOfBounds));
    universe.set_memory_limit(50_000);
    assert_eq!(kind(universe.load(&Pattern::random(1000, 1000, 0.5, 0).unwrap())), Some(OutOfMemory));
}
