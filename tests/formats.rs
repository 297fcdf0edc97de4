//! Files as people save them, round trips, and refusals.

use std::io::Write;

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use lifeboard::{Cell, EDGE, Format, Pattern, Universe};

const FORMATS: [Format; 6] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Chars, Format::Coords];

fn parse(text: &str) -> Pattern {
    Pattern::parse(text).unwrap_or_else(|error| panic!("{error}: {text:?}"))
}

fn shape(pattern: &Pattern) -> String {
    pattern.export(Format::Coords).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn random_pattern(random: &mut Rng) -> Pattern {
    let mut header = String::new();
    for line in [
        "#N A name: x = 1, y = 2!",
        "#O Zoë <b>",
        "#C o$ [code] ```",
        "#C",
        "#C coords",
        "#C chars",
        "#C Name: not the name",
        "#C author:",
        "#C    indented",
        "#CXRLE Gen=77",
    ] {
        header += &if random.bool() { format!("{line}\n") } else { String::new() };
    }
    let rule = random.choice(["B3/S23", "B3/S23", "B2-a/S12", "B03/S23H"]).unwrap();
    let mut universe = Universe::default();
    universe.load(&parse(&format!("{header}x = 0, y = 0, rule = {rule}"))).unwrap();
    let (home, side) = (random.choice([0, -50, EDGE - 200, -EDGE]).unwrap(), random.i64(1..200));
    for _ in 0..random.choice([0, 1, 9, 900]).unwrap() {
        universe.set(Cell::new(home + random.i64(0..side), -home - random.i64(0..side)), true).unwrap();
    }
    universe.to_pattern()
}

#[test]
fn a_round_trip_loses_exactly_what_the_warning_says() {
    let mut random = Rng::with_seed(1);
    for before in std::iter::repeat_with(|| random_pattern(&mut random)).take(150) {
        for format in FORMATS {
            let text = before.export(format).unwrap();
            let (after, warning) = (parse(&text), before.export_warning(format).unwrap_or_default());
            assert_eq!(shape(&after), shape(&before), "{format:?}");
            for (what, is_kept) in [
                ("rule", after.rule() == before.rule()),
                ("generation", after.generation() == before.generation()),
                ("position", after.envelope() == before.envelope()),
                ("name", after.name() == before.name()),
                ("author", after.author() == before.author()),
                ("comments", after.comments().eq(before.comments())),
            ] {
                assert_eq!(is_kept, !warning.contains(what), "{what} in {format:?}: {text:.200}");
            }
            assert!(
                format != Format::Rle
                    || text.lines().all(|line| line.starts_with(['#', 'x']) || line.len() <= 70)
            );
        }
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let pattern = parse("#N Two\nx = 0, y = 0\nbo$2bo$3o3$9b2o$9b2o!");
    let others = [
        "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n#P 8 4\n**\n**\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.A$3A3$9.\n#L 2A$9.2A\n",
        "xs9_456y2gggzy51",
        "! dblife\n.O\n2.O\n3O\n.\n.\n9.2O\n9.2O\n",
    ];
    let clean = FORMATS.map(|format| pattern.export(format).unwrap());
    for text in clean.iter().map(String::as_str).chain(others) {
        let expected = shape(&parse(text));
        let variants = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \t\n"),
            format!("\n\n{text}\n\n\n"),
            format!("    {}", text.replace('\n', "\n    ")),
            text.to_uppercase(),
            // In MCell's cell data a small letter means something else.
            text.to_lowercase().replace('a', "A"),
            text.trim_end().into(),
            format!("My best find so far\n\n{text}"),
            format!("Look!\n[CODE]{text}[/CODE] Is it known?\nBye."),
            format!("Look:\n```life\n{text}\n```\nBye."),
        ];
        for variant in variants {
            assert_eq!(shape(&parse(&variant)), expected, "{variant:?}");
        }
        assert_eq!(shape(&Pattern::parse(gzipped(text.as_bytes())).unwrap()), expected);
    }
}

#[test]
fn a_glider_as_people_paste_it() {
    let expected = shape(&parse("bo$2bo$3o!"));
    for text in [
        "It is at x = 4, y = 5 now:\nx = 3, y = 3\nbo$2bo$3o!",
        "> x = 3, y = 3, rule = Conway's Life\n> bo$2bo$3o!",
        "Code: Select all x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23\nbo$\n#C half way\n2bo$3o",
        "try `this`: ```bo$2bo$3o!```",
        "x\u{a0}=\u{a0}3, y = 3\nbo$\u{200b}2bo$3o!",
        "https://example.org/object/xq4_456/b3s23",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n# a glider\n0,-1\n1, 0\n-1,1\n0,1\n1,1\n",
        "! a glider\n5k10h@!\n.O\n2.O\n3O",
        "xq4_153\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!\nIt leaves [code]2o$2o![/code] behind",
        "Try [code]b3[/code] with this:\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\n[[ THEME 6 ]]\nbo$2bo$3o!",
    ] {
        assert_eq!(shape(&parse(text)), expected, "{text}");
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    for (text, line, cause) in [
        ("x = 3, y = 1\n.A$2.B!", 2, "\"B\" is a cell state"),
        ("x = 3, y = 1\n3o$12", 2, "cut off"),
        ("#CXRLE Pos=1,north\nx = 1, y = 1\no!", 1, "bad coordinate"),
        ("#CXRLE Pos=4611686018427387903,0\nx = 1, y = 1\n2o!", 3, "edge of the board"),
        ("x = 1, y = 1\n60000000o16$\n60000000o!", 3, "run count too large"),
        ("!Name: A\n.O\n.0.", 3, "unexpected character \"0\""),
        (".0.\n..O\nOOO", 1, "unexpected character \"0\""),
        ("x = 3, y = 3\n[[ THEME\nbo$2bo$3o!", 2, "unexpected character \"[\""),
        (" O\n  O\nOOO", 2, "indentation or dead cells"),
        ("chars\n{.#}\n.#\n.,#", 4, "unexpected character \",\""),
        ("Hello\n[code]#Life 1.06\n1 2\n3[/code]", 4, "two numbers"),
        ("1 0\n2 1\n0 2\n1 two", 4, "bad coordinate"),
        ("[M2]\n*$\n**$\n4 1 0 0 0\n4 2", 5, "cut off"),
        ("[M2]\n*$\n5 1 0 0 0", 3, "level 3, but 4 is needed"),
        ("[M2]\n*$\n4 1 0 0", 3, "a level and four numbers"),
        ("[M2]\n.........*$", 2, "larger than 8×8"),
        ("#MCell 4\n#GAME Weighted Life\n#L A", 2, "\"Weighted Life\" family"),
        ("yl144_1_16_afb5f3db", 1, "holds no cells"),
        ("x\0 \0=\0 \x003\0", 1, "UTF-16"),
        ("Dear all,\n...\nsee you", 1, "not a pattern"),
    ] {
        let error = Pattern::parse(text).expect_err(text);
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_picture_or_a_tar_is_refused_by_its_kind() {
    let tar = |magic: &str| format!("{:\0<257}{magic:\0<255}\nx = 3, y = 1\n3o!", "blinker.rle").into_bytes();
    for (file, kind) in [
        (tar("ustar\x0000"), "a tar"),
        (gzipped(&tar("ustar  ")), "a tar"),
        (b"\x89PNG\r\n\x1a\n".into(), "a picture"),
        (b"GIF89a\x01\0".into(), "a picture"),
        (b"<svg xmlns=".into(), "a picture"),
    ] {
        assert!(Pattern::parse(file).unwrap_err().to_string().contains(kind));
    }
    assert_eq!(parse(&format!("#C{:>254}mustard\n3o!", "")).population(), 3);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let bomb = gzipped(&[b'b'; 1 << 20]).repeat(129);
    assert!(Pattern::parse(bomb).unwrap_err().to_string().contains("too large when unpacked"));
    let beyond =
        (4..70).fold("[M2]\n*$\n".to_owned(), |file, level| file + &format!("{level} {} 0 0 0\n", level - 3));
    assert!(Pattern::parse(beyond).unwrap_err().to_string().contains("out of range"));
    let far_apart = parse("#Life 1.06\n0 0\n99999999 1\n99999999 2");
    assert!(far_apart.export(Format::Plaintext).is_err() && far_apart.export(Format::Rle).is_ok());
    let wide = |left: i64| parse(&format!("#Life 1.06\n{left} 0\n{EDGE} 0")).export(Format::Coords);
    assert_eq!(parse(&wide(0).unwrap()).population(), 2);
    assert!(wide(-1).unwrap_err().to_string().contains("too far apart"));
    assert!(Pattern::random(40_000, 40_000, 0.5, 0).is_err());
}

#[test]
fn what_is_changed_on_the_way_in_is_told() {
    let plain = parse("x = 3, y = 1, rule = LifeHistory\nABC!").with_rule("Life".parse().unwrap());
    assert_eq!((plain.population(), plain.warnings().count()), (2, 1));
    let cropped = parse("x = 9, y = 1, rule = B3/S23:P4,4\n9o!");
    assert_eq!((cropped.population(), cropped.warnings().count()), (4, 1));
    let centred = parse("#CXRLE Pos=500,500\n3o!").with_rule("B3/S23:T10".parse().unwrap());
    assert_eq!(
        (centred.envelope().unwrap().left, centred.population(), centred.warnings().count()),
        (-1, 3, 0)
    );
}

#[test]
fn a_file_that_stops_short_looks_cut_off() {
    let is_cut_off = |text: &str| parse(text).warnings().any(|warning| warning.contains("looks cut off"));
    for text in [
        "x = 3, y = 3\nbo$2bo$",
        "x = 3, y = 3\nbo$2bo",
        "x = 3, y = 3, rule = Life\n",
        "[M2]\n*$\n**$\n4 1 0 0 0\n",
    ] {
        assert!(is_cut_off(text), "{text:?}");
    }
    for text in [
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 9\nbo$2bo!",
        "x = 0, y = 0, rule = Life",
        "[M2]\n*$\n4 1 0 0 0\n",
    ] {
        assert!(!is_cut_off(text), "{text:?}");
    }

    // Wherever a tree is cut below its second node, that shows.
    let whole = Pattern::random(60, 60, 0.5, 1).unwrap().export(Format::Macrocell).unwrap();
    let line_ends: Vec<usize> = whole.match_indices('\n').map(|(end, _)| end + 1).collect();
    let noticed = line_ends.iter().filter(|&&end| is_cut_off(&whole[..end])).count();
    // A cut just below a node that holds all those above it leaves a sound tree.
    assert!(noticed >= line_ends.len() - 8 && !is_cut_off(&whole), "{noticed} of {}", line_ends.len());
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let members = [gzipped(b"bo$2b"), gzipped(b""), gzipped(b"o$3o!"), vec![0; 512]].concat();
    assert_eq!(shape(&Pattern::parse(&members).unwrap()), shape(&parse("bo$2bo$3o!")));
    assert!(Pattern::parse([&members[..], b"more"].concat()).unwrap_err().to_string().contains("damaged"));
    assert!(
        Pattern::parse(gzipped(b"").repeat(65_536)).unwrap_err().to_string().contains("too many members")
    );
}

#[test]
fn comments_come_through_whole() {
    let long = "word ".repeat(50_000) + "end";
    for (text, expected) in [
        (&*format!("#C {long}\nx = 1, y = 1\no!"), &[&*long][..]),
        (
            "#C a  b\n#C   c  d\n#C\n#c small\n#CThe\nx = 1, y = 1\no!",
            &["a  b", "  c  d", "", "small", "The"],
        ),
        ("#Created by me\n#DATE 1971\n#####\nx = 1, y = 1\no!", &["Created by me", "DATE 1971", "#####"]),
        (
            "x = 1, y = 2\no$\n#C amid\no! beside\nbelow\n\n  further",
            &["amid", "beside", "below", "", "  further"],
        ),
        ("#N One\n#N Two\nx = 1, y = 1\no!", &["Two"]),
        ("#Life 1.05\n#D a\n#D   b\n#Period 2\n#P 0 0\n***", &["a", "  b", "Period 2"]),
        ("#MCell 4.20\n#D a\n#D   b\n#L A", &["a", "  b"]),
        ("[M2]\n#C a\n#C   b\n*$", &["a", "  b"]),
    ] {
        let pattern = parse(text);
        assert!(
            pattern.comments().eq(expected.iter().copied()),
            "{text:.200}: {:?}",
            pattern.comments().collect::<Vec<_>>()
        );
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            assert!(
                parse(&pattern.export(format).unwrap()).comments().eq(pattern.comments()),
                "{format:?}: {text:.200}"
            );
        }
    }
}

#[test]
fn an_export_that_golly_will_wrap_or_refuse_says_so() {
    let pair = |left: i64, right: i64| format!("#Life 1.06\n{left} 0\n{right} 0");
    let under = |rule: &str| format!("x = 1, y = 1, rule = {rule}\no!");
    let most = i64::from(i32::MAX);
    for (format, sound, troubled) in [
        (Format::Rle, pair(most - 1, most), pair(most, most + 1)),
        (Format::Life106, pair(-most - 1, 0), pair(-most - 2, 0)),
        (Format::Plaintext, pair(1, 19_999), pair(1, 20_001)),
        (Format::Macrocell, pair(0, EDGE), under("B03/S23")),
        (Format::Rle, under("B2/S34H"), under("B2o/S2m34H")),
        (Format::Macrocell, under("2-a/3/3"), under("2m34/2o/3H")),
        (Format::Rle, under("W30"), under("W30History")),
        (Format::Macrocell, under("B03/S238"), under("R2,C0,M0,S3..5,B4..4,NM")),
    ] {
        let warns =
            |text: &str| parse(text).export_warnings(format).iter().any(|it| it.starts_with("Golly will"));
        assert!(!warns(&sound) && warns(&troubled), "{format:?}: {troubled}");
    }
}

#[test]
fn a_rule_line_is_never_passed_over() {
    for text in [
        "#Life 1.05\n#R23/36\n*",
        "#r23/36\nx = 1, y = 1\no!",
        "#Rule: HighLife\n3o!",
        "[M2]\n#RB36/S23\n*$",
        "#R B36/S23\n.O\nO.",
    ] {
        assert_eq!(parse(text).rule().to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = Rng::with_seed(2);
    let folders = ["cases", "rule-cases"].map(|name| format!("{}/tests/{name}", env!("CARGO_MANIFEST_DIR")));
    let cases = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    for file in cases.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()) {
        for _ in 0..40 {
            let mut bytes = file[..random.usize(..=file.len().min(500))].to_vec();
            let insert = random
                .choice(["é", "\n", "-", "99999999999999999999", "[code]", "```", ":T3", "#", "!", "$"])
                .unwrap();
            let at = random.usize(..=bytes.len());
            bytes.splice(at..at, insert.bytes());
            if let Ok(pattern) = Pattern::parse(&bytes) {
                assert_eq!(
                    parse(&pattern.export(Format::Macrocell).unwrap()).population(),
                    pattern.population()
                );
            }
        }
    }
}
