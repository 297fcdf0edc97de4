//! Random rule tables and trees.

use std::collections::BTreeMap;

use fastrand::Rng;

/// Each neighbourhood, where its cells are in a square of nine in reading order, and its symmetries.
pub const SHAPES: &[(&str, &[usize], &str)] = &[
    ("oneDimensional", &[4, 3, 5], "none reflect permute"),
    ("vonNeumann", &[4, 1, 5, 7, 3], "none rotate4 rotate4reflect reflect_horizontal permute"),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], "none rotate2 rotate3 rotate6 rotate6reflect permute"),
    (
        "Moore",
        &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    ),
];

pub struct RandomTable {
    /// The few that it uses, which may be far apart.
    pub states: Vec<u8>,
    pub variables: BTreeMap<String, Vec<u8>>,
    pub lines: Vec<Vec<String>>,
    pub file: String,
}

impl RandomTable {
    /// Its name is `Random`.
    pub fn new(random: &mut Rng, neighbourhood: &str, cells: usize, symmetry: &str) -> Self {
        let states =
            random.choice([&[0, 1, 2][..], &[0, 1, 2, 3, 4], &[0, 63, 64, 200, 255]]).unwrap().to_vec();
        let mut variables = BTreeMap::new();
        for name in ["z", "a", "B", "a1"] {
            let mut values = states.clone();
            random.shuffle(&mut values);
            values.truncate(random.usize(2..=3));
            variables.insert(name.to_string(), values);
        }
        variables.extend((0..cells).map(|place| (format!("any{place}"), states.clone())));

        let mut lines = vec![vec!["0".to_string(); cells + 1]];
        for _ in 0..random.usize(10..40) {
            let mut line: Vec<_> = (0..cells)
                .map(|place| match random.u8(..4) {
                    0 => random.choice(&states).unwrap().to_string(),
                    1 => random.choice(["z", "a", "B", "a1"]).unwrap().into(),
                    _ => format!("any{place}"),
                })
                .collect();
            let copied = random.choice(&line).unwrap().clone();
            line.push(if random.bool() { copied } else { random.choice(&states).unwrap().to_string() });
            lines.push(line);
        }

        let count = usize::from(states[states.len() - 1]) + 1;
        let mut file = format!(
            "@RULE Random\n@TABLE\nn_states:{count}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
        );
        for (name, values) in &variables {
            file += &format!("var {name}={values:?}\n").replace('[', "{").replace(']', "}");
        }
        lines.iter().for_each(|line| file += &(line.join(",") + "\n"));
        Self { states, variables, lines, file }
    }
}

/// Any function of a cell and its neighbours, written out as a tree that shares no nodes.
pub struct RandomTree {
    states: u8,
    /// Where in a square of nine each level looks, from the root down.
    places: &'static [usize],
    /// By the states in those places, as the digits of a number.
    outputs: Vec<u8>,
    pub file: String,
}

impl RandomTree {
    /// Its name is `Random`.
    pub fn new(random: &mut Rng, states: u8, neighbours: usize) -> Self {
        let places = &[0, 2, 6, 8, 1, 3, 5, 7, 4][8 - neighbours..];
        let base = usize::from(states);
        let mut outputs: Vec<_> = (0..base.pow(places.len() as u32)).map(|_| random.u8(..states)).collect();
        outputs[0] = 0;

        let mut nodes = Vec::new();
        let mut branches: Vec<usize> = outputs.iter().map(|&state| state.into()).collect();
        for level in 1..=places.len() {
            let first = nodes.len();
            for node in branches.chunks(base) {
                nodes.push(node.iter().fold(level.to_string(), |line, branch| format!("{line} {branch}")));
            }
            branches = (first..nodes.len()).collect();
        }
        let settings = format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}", nodes.len());
        Self {
            states,
            places,
            outputs,
            file: format!("@RULE Random\n@TREE\n{settings}\n{}\n", nodes.join("\n")),
        }
    }

    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let digits = self.places.iter().map(|&place| usize::from(cells[place]));
        self.outputs[digits.fold(0, |number, digit| number * usize::from(self.states) + digit)]
    }
}
