//! Rules to and from text.

use lifeboard::ErrorKind::{Invalid, TooLarge, Unsupported};
use lifeboard::{Error, Rule};

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> Error {
    text.parse::<Rule>().expect_err(text)
}

/// Each of the spellings, which have `;` between them, is the rule that prints as `printed`.
fn assert_spellings(cases: &[(&str, &str)]) {
    for &(printed, spellings) in cases {
        for spelling in spellings.split(';').chain([printed]) {
            assert_eq!(rule(spelling).to_string(), printed, "{spelling}");
            assert_eq!(rule(spelling), rule(printed), "{spelling}");
        }
    }
}

#[test]
fn birth_and_survival() {
    assert_spellings(&[
        (
            "B36/S23",
            "b63s32;S23/B36;23/36;23/B36;36/S23;B36/23;S23/36;23B36;36S23;B36\\S23;B36S23/; b 36 s 23 ",
        ),
        ("B234/S", "B234;/234;SB234"),
        ("B/S23", "S23;23/"),
        ("B2/S34H", "34/2h"),
        ("B13/S012V", "b13s012v"),
        ("B3/S23", "Life:P0,0;23/3/2;g2b3s23"),
    ]);
}

#[test]
fn letters() {
    assert_spellings(&[
        ("B2-a/S12", "B2ceikn_S1ce2"),
        ("B4aceikny/S", "B4-qjrtwz/S"),
        ("B23/S", "B2-3/S;B2aceikn3/S"),
        ("B2-ac/S", "B2-a2-c/S;B2-ac2/S;B22-ac/S"),
        ("B2ac/S", "B2a2c/S;B2ac2/S"),
        ("B2-c/S", "B2a2-c/S"),
        ("B2o/S2m34H", "b2os2m3omp4h"),
        ("B2o3m56/S2-p4oH", "B2o3-op56/S2mo4-mpH"),
    ]);
}

#[test]
fn generations() {
    assert_spellings(&[
        (
            "345/2/4",
            "B2/S345/4;B2/S345/C4;b2/s345/g4;g4b2s345;G4/B2/S345;S345/B2/4;B2S345/C4;345_2_4;Star Wars",
        ),
        ("/2/3", "B2/S/3;g3b2s;Brian’s Brain;BriansBrain"),
        ("34/2/256H", "B2/S34/256H;B2/S34H/C256;g256b2s34h"),
        ("2-i34q/3/3", "B3/S2-i34q/C3;g3b3s2-i34q"),
        ("2m34/2o/5H", "B2o/S2m34/C5H"),
        ("1/13/3V:T8,8", "B13/S1/3v:t8"),
        ("MAPLy0PDw/3", "mapLy0PDw==/3;MAPLy0PDw/C3"),
    ]);
    assert_eq!(rule("345/2/4").states(), 4);
}

#[test]
fn history_and_super() {
    assert_spellings(&[
        ("LifeHistory", "B3/S23History;lifehistory;Conway's Life History;Life_History;23/3/History"),
        ("LifeSuper", "b3s23super"),
        ("B36/S23History:T9,9", "HighLifeHistory:t9"),
        ("B3/S23HHistory", "LifeHHistory"),
        ("B3/S2-ei3Super", "Conway--Super"),
        ("B0123478/S01234678History", "AntiLifeHistory"),
        ("B03/S23", "B03/S23History"),
    ]);
    assert_eq!(rule(&format!("{LIFE_MAP}History")).to_string(), format!("{LIFE_MAP}History"));
    assert_eq!([rule("LifeHistory").states(), rule("LifeSuper").states()], [7, 26]);
}

#[test]
fn maps_and_wolfram_numbers() {
    assert_spellings(&[
        (LIFE_MAP, &format!("{LIFE_MAP}==")),
        ("MAPAAD//w", "mapAAD///;AllShips"),
        ("MAPASupeg", "MAPASuper"),
        ("MAPBARISEhIgIBISICAgIAAAA", "pentagonhood"),
        ("MAPBmg9NqMNbCXNx0flsmzZ3A/3", "MAPBmg9NqMNbCXNx0flsmzZ3A/C3"),
        ("MAPBmg9NqMNbCXNx0flsmzZ3AHistory", "mapBmg9NqMNbCXNx0flsmzZ3Ahistory"),
        ("W30", "w030;Wolfram 30"),
    ]);
    assert_ne!(rule("MAPLy0PDw"), rule("MAPLY0PDw"));
}

#[test]
fn larger_than_life_and_hrot() {
    assert_spellings(&[
        ("R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58;r5, c2, m1, s34..58, b34..45;Bosco's Rule"),
        ("R3,C4,M0,S4..9,B5..7,NN", "r3,c4,m0,s4-9,b5-7,nn"),
        ("R4,C0,M1,S17..34,B19..26,NC:T50,40", "R4,C2,M1,S17..34,B19..26,NC:t50x40"),
        ("R2,C0,S6-9,11,B7-8", "R2,C2,S6-9,11,B7-8;R2,C2,S11,6,7,8,9,B7,8,NM"),
        ("R500,C256,S,B1,N+:P1000,1000", "R500,C256,S,B1,N+:P9"),
    ]);
    assert_eq!(rule("R3,C4,M0,S4..9,B5..7,NN").states(), 4);
    assert_eq!(refusal("R501,C2,S1,B1").kind(), TooLarge);
}

#[test]
fn built_in_rules() {
    assert_spellings(&[
        ("WireWorld", "wireworld;Wire World"),
        ("Langtons-Ant:T9,9", "langtons-ant:t9;Langton’s Ant:T9"),
        ("LangtonsAnt_LLRR", "langtonsant_llrr"),
        ("JvN29", "JvN-29"),
        ("Nobili32", "JvN-32"),
        ("Hutton32", "modJvN-32"),
        ("LifeInvestigator", "B3/S23Investigator;life_investigator"),
        ("B2/S34HInvestigator:P9,9", "HexLifeInvestigator:P9"),
    ]);
    assert_eq!(rule(&format!("LangtonsAnt_{}", "L".repeat(51))).states(), 255);
    assert_eq!(refusal(&format!("LangtonsAnt_{}", "L".repeat(52))).kind(), TooLarge);
}

#[test]
fn grids() {
    assert_spellings(&[
        ("B3/S23", "B3/S23:;B3/S23:T;B3/S23:T0,0"),
        ("B3/S23:T20,0", "B3/S23:t20,0"),
        ("B3/S23:T20+3,18", "B3/S23:T20+23,18"),
        ("B3/S23:T20,18-3", "B3/S23 : T 20, 18 - 3"),
        ("B3/S23:K20,18*", "B3/S23:K20,18"),
        ("B3/S23:K20*+1,18", "B3/S23:K20*+5,18"),
        ("B3/S23:C20,18", "B3/S23:c20x18"),
        ("B3/S23:S20", "B3/S23:S20,20"),
        ("345/2/4:K20*,18", "Star Wars:k20*,18"),
    ]);
}

#[test]
fn a_name_matches_or_is_refused() {
    assert_spellings(&[
        ("B3/S23", "life;CONWAYS LIFE;Conway’s Game of Life;game-of-life"),
        ("B3678/S34678", "Day & Night;day&night;DayNight;Day_and_Night;Day_&_Night;Day/Night"),
        ("B3/S234c", "Conway++"),
        ("B3/S2-ei3", "conway--"),
        ("B2/S34H", "HexLife;hex life;Hex Life"),
        ("237/34578/4", "9:43 at Knight"),
        ("237/34578/4:T5,5", "9:43 at Knight:T5"),
    ]);
    assert_ne!(rule("BoatLife"), rule("boatLife"));
    for name in ["Conway+", "Conway-", "Life?", "-Life", "Lifeé", "Life*2"] {
        assert!(refusal(name).to_string().starts_with("unknown rule"), "{name}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("B5/S1V", "only 4 neighbours"),
        ("b9s23", "only 8 neighbours"),
        ("B2z/S", "takes the letters aceikn"),
        ("B2a/S34H", "takes the letters omp"),
        ("B2a/SV", "takes no letters"),
        ("23/3/1", "from 2 to 256"),
        ("23/3/257", "from 2 to 256"),
        ("g99999999999b3s23", "from 2 to 256"),
        ("W256", "from 0 to 254"),
        ("R0,C2,S1,B1", "from 1 to 500"),
        ("R1,C2,S9,B1", "at most 8"),
        ("R1,C2,S1,B1,NQ", "no neighbourhood"),
        ("R5,S34..58,B34..45", "written like"),
        ("B3/S23:S20,30", "made from a square"),
        ("B3/S23:T20+1,30+1", "one side only"),
        ("B3/S23:K20*,30*", "only one twisted side"),
        ("B3/S23:C20,0", "endless side"),
        (&LIFE_MAP[..40], "6, 22 or 86"),
        (&format!("B{}/S23", "3".repeat(2000)), "too long"),
    ] {
        let error = refusal(text);
        assert!(error.kind() == Invalid && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_space_may_part_a_list_of_digits_but_not_a_number() {
    assert_spellings(&[
        ("B36/S23", "B3 6 / S2 3;2 3 / 3 6"),
        ("345/2/14", "3 4 5 / 2 / 14;g14 b2 s3 4 5"),
        ("MAPLy00Dw/3", "MAP Ly0 0Dw / 3"),
        ("R1,C0,S2-3,B3,NW111101111", "R1, C2, S2 - 3, B3, NW 111 101 111"),
    ]);
    for text in [
        "B3/S23:T100 100",
        "B3/S23:P10,1\t0",
        "LifeHistory:T20+1 0,20",
        "345/2/1 4",
        "B2/S345/C1\u{a0}4H",
        "g3 23/3",
        "MAPLy0PDw/1 4",
        "W1 10",
        "W1 10History",
        "R1 0,C2,S6-9,B7-8",
        "R5,C1 0,S6-9,B7-8",
        "R5,C2,S2 3,B3,NM",
        "5,3 4,45,34,58",
    ] {
        let error = refusal(text);
        assert!(error.kind() == Invalid && error.to_string().contains("space between digits"), "{error}");
    }
}

#[test]
fn what_is_not_built_is_named() {
    for (text, words) in [
        ("B456/S12L", "triangular"),
        ("12/456/3LV", "triangular"),
        ("Life 2333", "triangular"),
        ("B2/S1HT", "tripod"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("Critters", "Margolus"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "PCA"),
        ("3D4,7/5,8", "3D"),
        ("3D3/3H", "3D"),
        ("B24/S|B35/S", "alternating"),
        ("B03/S23Investigator", "B0 only if"),
        ("345/2/4Investigator", "more than two states"),
        ("R2,C2,S6-9,B7-8History", "a wider range"),
        ("R2,C3,S6-9,B0", "B0"),
        ("R2,C2,S6-9,B7-8:K20*,20", "plain torus"),
        ("W45", "odd number"),
        ("23/03/4", "with B0"),
        ("B03/S23Super", "alternates"),
        ("345/2/4History", "more than two states"),
    ] {
        let error = refusal(text);
        assert!(error.kind() == Unsupported && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_rule_file_can_be_supplied_for_any_name() {
    let names =
        "Codd Byl-Loop Worm-1040512 Maple MarBlocks-3-rep B3S23_marked g3foo my_rule_2 3Dlife CoddHistory";
    for name in names.split(' ').chain(["Critters", "StateInvestigator", "StarWarsHistory"]) {
        let error = refusal(&format!("{name}:T20,20"));
        assert_eq!((error.kind(), error.missing_rule()), (Unsupported, Some(name)), "{error}");
    }
}

#[test]
fn no_file_is_asked_for_under_a_name_that_none_can_have() {
    for text in ["B456/S12L", "B3//S23", "W30/3", "../Codd", "Purple Wires", "Life?", ""] {
        let error = refusal(text);
        assert!(error.missing_rule().is_none() && !error.to_string().contains(".rule"), "{error}");
    }
}

#[test]
fn whatever_is_read_is_printed_so_that_it_reads_back() {
    let pieces: Vec<_> =
        "B S b s / / _ - 0 1 2 3 4 6 a c i m o H V C g W MAP Ly0PDw == History Super Investigator : T9 é"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        if let Ok(rule) = text.parse::<Rule>() {
            assert_eq!(rule.to_string().parse(), Ok(rule), "{text}");
            read += 1;
        }
    }
    assert!(read > 500, "{read}");
}

#[test]
fn every_name_is_its_spelling_or_is_refused_for_what_it_is() {
    for line in include_str!("../src/rule/names.txt").lines() {
        let (names, spelling) = line.split_once('=').unwrap();
        for name in names.split(';') {
            match (spelling.strip_prefix('?'), spelling.parse::<Rule>()) {
                (Some(what), _) => assert!(refusal(name).to_string().contains(what), "{name}"),
                (_, Ok(spelled)) => assert_eq!(rule(name), spelled, "{name}"),
                (_, Err(error)) => {
                    assert_eq!([error.kind(), refusal(name).kind()], [Unsupported; 2], "{name}: {error}")
                }
            }
        }
    }
}
