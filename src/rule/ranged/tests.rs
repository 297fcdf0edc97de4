use super::*;

fn rule(text: &str) -> &'static Ranged {
    parse(text).expect("it is of this family").unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn spellings_print_as_golly_prints_them() {
    for (text, printed) in [
        ("R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r1,c2,m0,s2..3,b3..3,nn", "R1,C0,M0,S2..3,B3..3,NN"),
        ("R10,C255,M1,S2..3,B3..3", "R10,C255,M1,S2..3,B3..3,NM"),
        ("R2,C2,S6-9,B7-8,NM", "R2,C0,S6-9,B7-8"),
        ("R3,C1,S27,7-9,0,8-12,B12,8,10,11,N2", "R3,C0,S0,7-12,27,B8,10-12,N2"),
        ("R1,C256,S,B,N+", "R1,C256,S,B,N+"),
        ("R2,C2,S4,6-9,B6-8,N@03ddefh", "R2,C0,S4,6-9,B6-8,N@03DDEFH"),
        ("R1,C4,S6-11,B4,NW111101111,020a", "R1,C4,S6-11,B4,NW111101111,020A"),
        ("R1,C2,S1,B1,10,11,12,NL", "R1,C0,S1,B1,10-12,NL"),
    ] {
        assert_eq!(rule(text).to_string(), printed);
        assert_eq!(rule(text), rule(printed));
    }
}

#[test]
fn other_families_are_left_alone() {
    for text in ["", "B3/S23", "R", "R5", "Rule,1", "23,3", ",", "é,1"] {
        assert!(parse(text).is_none(), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("R0,C2,S1,B1", "from 1 to 500"),
        ("R99999999999,C2,S1,B1", "from 1 to 500"),
        ("R51,C2,S1,B1,NG", "from 1 to 50"),
        ("R251,C2,S1,B1,NL", "from 1 to 250"),
        ("R1,C257,S1,B1", "256 states"),
        ("R1,C2,S9,B1", "at most 8"),
        ("R1,C2,S3-2,B1", "upwards"),
        ("R1,C2,M2,S1..2,B1..2,NM", "M is 1"),
        ("R1,C2,M1,S1,3,B1,NM", "one span"),
        ("R1,C3,S1,B0", "B0"),
        ("R1,C3,S1,B8,NW111101111,110", "B0"),
        ("R1,C2,S1,B1,NQ", "no neighbourhood"),
        ("R1,C2,S1,B1,Né", "no neighbourhood"),
        ("R1,C2,S1,B1,N", "no neighbourhood"),
        ("R1,C2,S1,B1,NMH", "no neighbourhood"),
        ("R2,C2,S1,B1,N@123", "6 digits"),
        ("R1,C2,S1,B1,NW1111", "9 digits, or 18"),
        ("R1,C2,S1,B1,NW11110111z", "hexadecimal"),
        ("R1,C3,S1,B1,NW111101111,01", "each of its 3 states"),
        ("R1,S1,B1", "written like"),
        ("R1,C2,S1,B-1", "written like"),
        ("1,2,x,4,5", "written like"),
        (&format!("R1,C2,S{}B1", "1,".repeat(1000)), "2,000"),
    ] {
        let message = parse(text).expect(text).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn neighbourhoods_have_their_shapes() {
    for (symbol, picture) in [
        ("M", "11111 11111 11111 11111 11111"),
        ("N", "00100 01110 11111 01110 00100"),
        ("C", "01110 11111 11111 11111 01110"),
        ("2", "00100 01110 11111 01110 00100"),
        ("B", "01010 10101 01110 10101 01010"),
        ("D", "10101 01010 10101 01010 10101"),
        ("+", "00100 00100 11111 00100 00100"),
        ("X", "10001 01010 00100 01010 10001"),
        ("*", "10101 01110 11111 01110 10101"),
        ("#", "01010 11111 01110 11111 01010"),
        ("H", "11100 11110 11111 01111 00111"),
        ("A", "10100 01100 11111 00110 00101"),
        ("3", "00100 00100 11100 00010 00001"),
        ("G", "12321 24642 36963 24642 12321"),
        ("@C91890", "11001 00100 01110 00100 10000"),
        ("W1234567000000000000000021", "12345 67000 00000 00000 00021"),
    ] {
        let rule = rule(&format!("R2,C2,S1,B1,N{symbol}"));
        let row = |dy| (-2..=2).map(|dx| rule.weight(dx, dy, false).to_string()).collect::<String>();
        assert_eq!([-2, -1, 0, 1, 2].map(row).join(" "), picture, "N{symbol}");
    }
    assert_eq!(rule("R1,C2,S1,B1,NW0810080a850a081008").sum_limits(), (-5, 84));
    assert_eq!(rule("R1,C2,S1,B1,NL").sum_limits(), (0, 13));
}

#[test]
fn a_fate_gives_the_count_that_the_spelling_means() {
    let block = |cell: Cell| State::from((0..2).contains(&cell.x) && (0..2).contains(&cell.y));
    for (text, count, next) in
        [("R1,C3,S3,B3", 3, 1), ("R1,C3,M1,S2..3,B3..3,NM", 4, 2), ("R1,C2,S8,B0", 5, 1)]
    {
        let fate = rule(text).fate(Cell::new(0, 0), None, 0, &block);
        assert_eq!((fate.count, fate.next), (count, next), "{text}");
    }
    assert_eq!(rule("5,34,45,34,58").neighbourhood_in_words(), "a square of range 5, with the cell itself");
}

#[test]
fn a_grid_is_at_least_twice_the_range() {
    let fitted = |grid| rule("5,34,45,34,58").fit_grid(Grid::parse(grid).unwrap());
    assert_eq!(fitted("t3,40").unwrap(), Grid::parse("t10,40").unwrap());
    assert_eq!(fitted("p40,0").unwrap(), Grid::parse("p40,10").unwrap());
    assert_eq!(fitted("k40*,40").unwrap_err().kind(), ErrorKind::Unsupported);
}
