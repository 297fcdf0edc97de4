//! Everyday text is no pattern, and an empty board is one.

use lifeboard::{ErrorKind, Format, Pattern};

#[rustfmt::skip]
const EVERYDAY_TEXT: &[&str] = &[
    // Next to nothing.
    "", " \t\n\n", "\u{feff}", "!", "!!!", "#", "$", "...", "...\n...", "!\n!", "!!!\n...",
    // Remarks.
    "!!! buy milk", "!!! buy milk\nand eggs", "! a remark", "!= 3", "!help", "# a remark", "#C a remark", "#N A name",
    // Sums that look like the header of an RLE.
    "Solve for x = 3, y = 4", "Solve for x = 3, y = 4!", "x = 3, y = 4", "x = 3, y = 4.", "x = 3, y = 4!",
    "x = -3, y = -4", "x = 3, y = 4, z = 5", "x = 3, y = 4\nWhat is x + y?", "x = 3, y = 4\nbox", "x = 3, y = 4\n!!! buy milk",
    "Start at x = 0, y = 0", "Start at x = 0, y = 0!", "The origin:\nx = 0, y = 0", "x = 0, y = 0 is the origin",
    "Take x = 3, y = 4, rule = of thumb", "Set x = 3, y = 4, rule = Life", "Élan: x = 3, y = 4\nthanks!",
    // Words in the letters of RLE, or of a picture.
    "b", "Bob", "bob!", "boo", "Boo!", "B2B", "O2", "2 bob", "$500 obo", "O! say can you see", "Ooo...", "o.O",
    // Code.
    "x = 0; y = 0;", "int x = 0, y = 0;", "x = 0, y = 0\nprint(x)", "x = 1, y = 2\necho $x", "0b1010", "0o755",
    "if (x = 1, y = 2 != z) {}", "#!/bin/sh\n# nothing", "*.o\n*.a", "/*\n *\n */",
    "coords = []\ncoords", "chars\nwords\nlines", "chars", "src/zz_generated.go", "ov_model", "xs4_", "xp2_notes.txt",
    // Data.
    "{\"x\": 3, \"y\": 4}", "[1, 2]", "x,y\n3,4", "1,2\n3,4", "coords\nnorth,south", "<p>x = 3, y = 4</p>",
    // Markdown.
    "![logo](logo.png)", "![logo](logo.png)\n***\nWelcome", "# Title\n![logo](logo.png)\n\n***\n\nWelcome",
    "x = 3, y = 4\n![graph](graph.png)", "```\n...\n```", "```js\nlet x = 3, y = 4\n```", "* one\n* two",
    "# Life 1.0", "[M2] is a motorway", "[M2](m2.html)\nis a chip", "#MCell is a program",
];

#[test]
fn everyday_text_is_not_a_pattern() {
    let variants = EVERYDAY_TEXT.iter().flat_map(|text| [text.to_string(), format!("{text}\n")]);
    let misread: Vec<_> = variants
        .map(|text| (Pattern::parse(&text), text))
        .filter(|(outcome, _)| {
            !outcome.as_ref().is_err_and(|error| {
                error.kind() == ErrorKind::NotAPattern && error.to_string().contains("not a pattern")
            })
        })
        .map(|(outcome, text)| format!("{text:?}: {outcome:?}"))
        .collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn our_exports_of_an_empty_board_open() {
    let formats =
        [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Chars, Format::Coords];
    for notes in ["", "#N A name\n", "#O Zoë\n", "#C !! buy milk\n", "#C\n", "#CXRLE Gen=7\n#N A\n#C b\n"] {
        for rule in ["B3/S23", "B36/S23:T9,9"] {
            let empty = Pattern::parse(format!("{notes}x = 0, y = 0, rule = {rule}\n!")).unwrap();
            for format in formats {
                let text = empty.export(format).unwrap();
                for text in [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text] {
                    assert_eq!(Pattern::parse(&text).map(|read| read.population()), Ok(0), "{text:?}");
                }
            }
        }
    }
}

#[test]
fn a_file_may_say_that_it_is_empty() {
    for text in [
        "x = 0, y = 0",
        "x = 0, y = 0!",
        "x=0,y=0\n!",
        "#N Nothing\nx = 0, y = 0, rule = B36/S23",
        "x = 3, y = 2\n3b$3b!",
        "x = 9, y = 9\n!",
        "Code: Select all x = 0, y = 0, rule = B3/S23 !",
        "[M2] (golly 3.3)\n#R B3/S23",
        "#Life 1.05",
        "#MCell 4.20\n#GAME Life",
        "xs0_0",
        "!Name: Blank\n...\n...",
        "!Name: A name\n",
        "!It dies out.\n!\n",
        "!Author: Zoë\n!A comment\n",
    ] {
        assert_eq!(Pattern::parse(text).map(|read| read.population()), Ok(0), "{text:?}");
    }
}

#[test]
fn a_picture_below_a_sum_is_not_read_as_runs() {
    let pattern = Pattern::parse("Put it at x = 3, y = 4\n.O\n..O\nOOO").unwrap();
    assert_eq!(pattern.export(Format::Plaintext).unwrap(), ".O\n..O\nOOO\n");
}

#[test]
fn the_shortest_patterns_still_open() {
    for (text, population) in [
        ("o!", 1),
        ("obo!", 2),
        ("ooo!", 3),
        ("3o$!", 3),
        ("3o", 3),
        ("3O!", 3),
        ("2o $ 2o", 4),
        ("3o! a blinker", 3),
        ("O", 1),
        ("OOO", 3),
        ("***", 3),
        ("OO\nOO", 4),
        ("A title\n!A comment\nOOO", 3),
        ("x = 1, y = 1\no", 1),
        ("x = 2, y = 1\n2A!", 2),
        ("x = 4, y = 5 is the place\nx = 2, y = 1\n2o!", 2),
    ] {
        assert_eq!(Pattern::parse(text).map(|read| read.population()), Ok(population), "{text:?}");
    }
}
