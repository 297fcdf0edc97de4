//! Tables and trees against a naive reading of them, and the reader against damaged files.

use fastrand::Rng;

use crate::error::ErrorKind;
use crate::rule::{Colour, Neighbours, RuleBook, State};

#[path = "../../../tests/support/tables.rs"]
mod tables;

use tables::{RandomTable, RandomTree, SHAPES};

/// Every order of the neighbours that a symmetry allows, as places in the ring.
fn orders(ring: usize, symmetry: &str) -> Vec<Vec<usize>> {
    let plain: Vec<_> = (0..ring).collect();
    let turned = |by: usize| plain.iter().map(|place| (place + by) % ring).collect();
    let swapped = |a: usize, b: usize| {
        let mut order = plain.clone();
        order.swap(a, b);
        order
    };
    let mirrored = plain.iter().map(|place| (ring - place) % ring).collect();
    let moves: Vec<Vec<usize>> = match symmetry {
        "none" => vec![],
        "permute" | "reflect" => vec![turned(1), swapped(0, 1)],
        "reflect_horizontal" => vec![mirrored],
        _ if symmetry.ends_with("reflect") => {
            vec![turned(ring / symmetry[6..7].parse::<usize>().unwrap()), mirrored]
        }
        _ => vec![turned(ring / symmetry[6..].parse::<usize>().unwrap())],
    };
    let (mut all, mut fresh) = (std::collections::HashSet::from([plain.clone()]), vec![plain.clone()]);
    while let Some(order) = fresh.pop() {
        let moved = moves.iter().map(|step| step.iter().map(|&place| order[place]).collect::<Vec<_>>());
        fresh.extend(moved.filter(|order| all.insert(order.clone())));
    }
    all.into_iter().collect()
}

/// Tries each line, each value of its repeated variables and each order, in turn.
fn naive_next(table: &RandomTable, orders: &[Vec<usize>], inputs: &[State]) -> State {
    for line in &table.lines {
        let is_repeated = |name: &String| line.iter().filter(|word| *word == name).count() > 1;
        let mut choices = vec![line.clone()];
        for (name, values) in table.variables.iter().filter(|(name, _)| is_repeated(name)) {
            let with = |value: State, words: &Vec<String>| {
                words.iter().map(|word| if word == name { value.to_string() } else { word.clone() }).collect()
            };
            choices = values
                .iter()
                .flat_map(|&value| choices.iter().map(move |words| with(value, words)))
                .collect();
        }
        for words in choices {
            let values = |word: &String| {
                table.variables.get(word).cloned().unwrap_or_else(|| vec![word.parse().unwrap()])
            };
            let sets: Vec<_> = words.iter().map(values).collect();
            let fits = |order: &Vec<usize>| {
                order.iter().zip(&inputs[1..]).all(|(place, state)| sets[1 + place].contains(state))
            };
            if sets[0].contains(&inputs[0]) && orders.iter().any(fits) {
                return sets[inputs.len()][0];
            }
        }
    }
    inputs[0]
}

#[test]
fn random_tables_mean_what_a_naive_reading_says() {
    let mut random = Rng::with_seed(1);
    for &(neighbourhood, places, symmetries) in SHAPES {
        for symmetry in symmetries.split(' ') {
            let orders = orders(places.len() - 1, symmetry);
            let (mut changes, tries) = (0, if orders.len() > 1000 { 10 } else { 100 });
            for _ in 0..6 {
                let table = RandomTable::new(&mut random, neighbourhood, places.len(), symmetry);
                let rule = RuleBook::default().add(&table.file).unwrap();
                for _ in 0..tries {
                    let cells: Neighbours = [0; 9].map(|_| *random.choice(&table.states).unwrap());
                    let inputs: Vec<_> = places.iter().map(|&place| cells[place]).collect();
                    let next = rule.transition().unwrap().next(cells);
                    assert_eq!(next, naive_next(&table, &orders, &inputs), "{cells:?} in {}", table.file);
                    changes += usize::from(next != cells[4]);
                }
            }
            assert!(changes > tries / 2, "few lines match under {neighbourhood} and {symmetry}");
        }
    }
}

#[test]
fn random_trees_give_what_they_were_made_from() {
    let mut random = Rng::with_seed(3);
    for (states, neighbours) in [(2, 4), (5, 4), (2, 8), (3, 8)] {
        let tree = RandomTree::new(&mut random, states, neighbours);
        let rule = RuleBook::default().add(&tree.file).unwrap();
        for _ in 0..1000 {
            let cells = [0; 9].map(|_| random.u8(..states));
            assert_eq!(rule.transition().unwrap().next(cells), tree.next(cells), "{cells:?}");
        }
    }
}

/// With 256 states, and the variables `a` to `i` that each have them all.
fn vast_table(symmetry: &str, lines: &str) -> String {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables: String = ('a'..='i').map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect();
    format!("@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{symmetry}\n{variables}{lines}")
}

#[test]
fn a_variable_that_comes_once_is_not_expanded() {
    let rule = RuleBook::default().add(vast_table("permute", "1,a,b,c,d,e,f,g,7,9")).unwrap();
    let next = |cells| rule.transition().unwrap().next(cells);
    assert_eq!(next([200, 3, 7, 0, 1, 255, 8, 8, 6]), 9);
    assert_eq!(next([200, 3, 5, 0, 1, 255, 8, 8, 6]), 1);
}

#[test]
fn a_table_that_would_expand_without_bound_is_refused() {
    for (symmetry, lines) in [
        ("none", "1,a,a,b,b,c,c,d,d,2"),
        ("rotate8reflect", "1,a,a,b,b,c,d,e,f,2"),
        ("permute", &"1,a,a,b,c,d,e,f,g,2\n".repeat(1000)),
    ] {
        let error = RuleBook::default().add(vast_table(symmetry, lines)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{symmetry}: {error}");
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    let table =
        |lines| format!("@RULE R\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n{lines}");
    let tree = |nodes| format!("@RULE R\n@TREE\nnum_states=2\nnum_neighbors=4\n{nodes}");
    for (file, line, words) in [
        (table("1,0,3,1"), Some(6), "no state"),
        (table("1,0,a,1"), Some(6), "earlier variable"),
        (table("# A remark\n1,0,1"), Some(7), "4 entries"),
        (table("var a={1,2}\n1,0,0,a"), Some(7), "not among the inputs"),
        (table("symmetries:rotate4"), Some(6), "none reflect permute"),
        (table("n_states:257"), Some(6), "from 2 to 256"),
        (table("0,0,0,1"), None, "empty space"),
        (tree("1 0 2"), Some(5), "no state 2"),
        (tree("1 0 1\n2 0 1"), Some(6), "no earlier node"),
        (tree("1 0 1"), Some(2), "root"),
        ("@RULE ../R\n@TABLE".into(), Some(1), "invalid rule name"),
        ("@RULE Bare\n@COLORS".into(), None, "no @TABLE or @TREE"),
    ] {
        let error = RuleBook::default().add(&file).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(words), "{file}: {error}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_rule_that_runs() {
    const TREE: &str = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n";
    const LOOKS: &str = "@NAMES\n1 on\n@COLORS\n0 1 2 3\n1 2 3 4\n0 0 0 9 9 9\n";
    const PIECES: &str = "0|1|7|256|99999999999999999999|,| |\n|\r|=|{|}|#|:|é|\0|\u{feff}|var |a|@|\n@TABLE\n|\n@TREE\n|\nn_states:2\n|\nsymmetries:permute\n|\nneighborhood:Moore\n|\nnum_states=3\n";
    let (mut random, pieces) = (Rng::with_seed(2), PIECES.split('|').collect::<Vec<_>>());
    let mut sound = 0;
    for round in 0..3000 {
        let table = RandomTable::new(&mut random, "vonNeumann", 5, "rotate4");
        let mut file = [if round % 2 == 0 { TREE } else { &table.file }, LOOKS].concat().into_bytes();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=file.len());
            let end = file.len().min(start + random.choice([0, 0, 1, 1, 5, 1000]).unwrap());
            file.splice(start..end, random.choice(&pieces).unwrap().bytes().take(random.usize(..30)));
        }
        let Ok(rule) = RuleBook::default().add(&file) else { continue };
        sound += 1;
        let Some(text) = rule.file() else { continue };
        assert_eq!(RuleBook::default().add(text), Ok(rule), "{text:?}");
        for _ in 0..20 {
            let state =
                rule.transition().unwrap().next([0; 9].map(|_| random.usize(..rule.states()) as State));
            assert!(usize::from(state) < rule.states());
        }
    }
    assert!((300..2700).contains(&sound), "{sound}");
}

#[test]
fn names_and_colours_come_from_the_file() {
    let read = |looks: &str| {
        let table = "@RULE Looks\n@TABLE\nn_states:4\nneighborhood:hexagonal\nsymmetries:none\n";
        RuleBook::default().add([table, looks].concat()).unwrap()
    };
    let fixed = |rgb| Colour::Themed { light: rgb, dark: rgb };

    let plain = read("@NAMES\n# 1 no\n1  wire #2\u{1b}\n9 beyond\nprose\n@NAMES\n2 late");
    let plain = plain.behaviour();
    assert_eq!([1, 2].map(|state| plain.state_name(state)), ["wire #2 ", "state 2"]);
    assert_eq!((plain.background(), plain.colour(1), plain.is_hexagonal()), (None, Colour::Live, true));

    let graded = read("@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 # last\n4 9 9 9\n1 2");
    let graded = graded.behaviour();
    assert_eq!(
        [1, 2, 3].map(|state| graded.colour(state)),
        [[0, 0, 200], [50, 0, 100], [1, 2, 3]].map(fixed)
    );
    assert_eq!(graded.background(), Some([48; 3]));

    let on_white = read("@COLORS\n0 255 255 255");
    assert_eq!(
        (on_white.behaviour().background(), on_white.behaviour().colour(1)),
        (Some([255; 3]), fixed([0x20; 3]))
    );
}

#[test]
fn a_file_is_kept_with_its_heading_first() {
    let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    let file = format!("\u{feff}\n# By Zoë\n  @rule Tidy\n{table}\n\n").replace('\n', "\r\n");
    assert!(RuleBook::is_rule_file(&file) && !RuleBook::is_rule_file("x = 1, y = 1\no!\n@RULE Tidy"));
    assert_eq!(
        RuleBook::default().add(file).unwrap().file(),
        Some(&*format!("@RULE Tidy\n# By Zoë\n{table}"))
    );
}

#[test]
fn an_old_file_for_an_isotropic_rule_gives_the_built_in_one() {
    for (name, spelling) in [("tlife", "B3/S2-i34q"), ("JustFriends", "B2-a/S12")] {
        let file = format!("@RULE {name}\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none");
        assert_eq!(RuleBook::default().add(file).unwrap().to_string(), spelling);
    }
}
