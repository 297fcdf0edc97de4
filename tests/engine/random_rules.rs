//! Random rules of every family, each with its spelling and a plain definition of what it does.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use fastrand::Rng;

/// The state of the cell so far to the right and down.
pub type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

pub struct Definition {
    pub spelling: String,
    /// The text of a `.rule` file, if it needs one.
    pub file: Option<String>,
    pub states: usize,
    pub range: i64,
    pub has_marks: bool,
    pub next: Box<dyn Fn(Around<'_>) -> u8>,
}

impl Definition {
    fn new(spelling: String, states: usize, next: impl Fn(Around<'_>) -> u8 + 'static) -> Self {
        Self { spelling, file: None, states, range: 1, has_marks: false, next: Box::new(next) }
    }
}

type Places = &'static [(i64, i64)];

/// In reading order, with the cell itself.
const MOORE: Places = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const HEXAGONAL: Places = &[(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)];
const VON_NEUMANN: Places = &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)];

/// A two-state rule: whether a cell lives, for each way that its neighbourhood can be filled.
struct Base {
    spelling: String,
    places: Places,
    lives: Vec<bool>,
}

/// The number of a neighbourhood has a binary digit for each place.
fn number(places: Places, is_alive: impl Fn(i64, i64) -> bool) -> usize {
    places.iter().fold(0, |number, &(x, y)| 2 * number + usize::from(is_alive(x, y)))
}

fn is_set(places: Places, number: usize, place: (i64, i64)) -> bool {
    number >> places.iter().rev().position(|&other| other == place).unwrap() & 1 == 1
}

impl Base {
    fn totalistic(random: &mut Rng, has_b0: bool) -> Self {
        let (places, suffix) =
            random.choice([(MOORE, ""), (MOORE, ""), (HEXAGONAL, "H"), (VON_NEUMANN, "V")]).unwrap();
        let [mut birth, survival] =
            [1, 0].map(|least| (least..places.len()).filter(|_| random.u8(..5) < 2).collect::<Vec<_>>());
        if has_b0 {
            birth.insert(0, 0);
        }
        let lives = |number: usize| match number.count_ones() as usize {
            count if is_set(places, number, (0, 0)) => survival.contains(&(count - 1)),
            count => birth.contains(&count),
        };
        let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
        let spelling = format!("B{}/S{}{suffix}", digits(&birth), digits(&survival));
        Self { spelling, places, lives: (0..1 << places.len()).map(lives).collect() }
    }

    fn map(places: Places, lives: Vec<bool>) -> Self {
        let byte = |eight: &[bool]| eight.iter().fold(0, |byte, &bit| 2 * byte + u8::from(bit));
        let code = STANDARD_NO_PAD.encode(lives.chunks(8).map(byte).collect::<Vec<_>>());
        Self { spelling: format!("MAP{code}"), places, lives }
    }

    fn lopsided(random: &mut Rng, has_b0: bool) -> Self {
        let places = random.choice([MOORE, MOORE, HEXAGONAL, VON_NEUMANN]).unwrap();
        Self::map(
            places,
            (0..1 << places.len()).map(|n| if n == 0 { has_b0 } else { random.u8(..3) == 0 }).collect(),
        )
    }

    /// Every turn and mirror image of a neighbourhood follows the one with the lowest number.
    fn isotropic(random: &mut Rng, has_b0: bool) -> Self {
        let drawn: Vec<bool> = (0..512).map(|n| if n == 0 { has_b0 } else { random.u8(..3) == 0 }).collect();
        let image = |n: usize, way: u8| {
            number(MOORE, |x, y| {
                let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
                is_set(MOORE, n, (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y }))
            })
        };
        Self::map(MOORE, (0..512).map(|n| drawn[(0..8).map(|way| image(n, way)).min().unwrap()]).collect())
    }

    fn any(random: &mut Rng, has_b0: bool) -> Self {
        random.choice([Self::totalistic, Self::totalistic, Self::isotropic, Self::lopsided]).unwrap()(
            random, has_b0,
        )
    }

    fn lives(&self, around: Around<'_>, is_alive: impl Fn(u8) -> bool) -> bool {
        self.lives[number(self.places, |x, y| is_alive(around(x, y)))]
    }
}

fn two_states(mut base: Base) -> Definition {
    // With two states, a hexagonal MAP starts at the bottom row.
    if base.places == HEXAGONAL && base.spelling.starts_with("MAP") {
        base.places = &[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)];
    }
    Definition::new(base.spelling.clone(), 2, move |around| base.lives(around, |state| state == 1).into())
}

pub fn life_like(random: &mut Rng) -> Definition {
    two_states(Base::any(random, false))
}

pub fn with_b0(random: &mut Rng) -> Definition {
    two_states(Base::any(random, true))
}

/// A live cell stays, and each row grows from the one above it.
pub fn wolfram(random: &mut Rng) -> Definition {
    let code = 2 * random.u8(..128);
    Definition::new(format!("W{code}"), 2, move |around| {
        around(0, 0) | code >> (4 * around(-1, -1) + 2 * around(0, -1) + around(1, -1)) & 1
    })
}

fn decayed(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

pub fn generations(random: &mut Rng) -> Definition {
    let (base, states) =
        (Base::any(random, false), random.choice([3, 4, 5, 8, 9, 25, 128, 255, 256]).unwrap());
    let spelling = match base.spelling.strip_prefix('B').and_then(|sides| sides.split_once("/S")) {
        Some((birth, rest)) => {
            let survival = rest.trim_end_matches(['H', 'V']);
            format!("{survival}/{birth}/{states}{}", &rest[survival.len()..])
        }
        None => format!("{}/{states}", base.spelling),
    };
    Definition::new(spelling, states, move |around| {
        decayed(around(0, 0), base.lives(around, |state| state == 1), states)
    })
}

pub fn history(random: &mut Rng) -> Definition {
    let base = Base::any(random, false);
    let spelling = format!("{}History", base.spelling);
    let next = move |around: Around<'_>| {
        let state = around(0, 0);
        let is_killed = state % 2 == 1 && base.places.iter().any(|&(x, y)| around(x, y) == 6);
        let lives = !is_killed && base.lives(around, |state| state % 2 == 1);
        (if lives { [1, 1, 1, 3, 3, 5, 6] } else { [0, 2, 2, 4, 4, 4, 6] })[usize::from(state)]
    };
    Definition { has_marks: true, ..Definition::new(spelling, 7, next) }
}

pub fn larger_than_life(random: &mut Rng) -> Definition {
    let (range, states) = (random.i64(1..=4), random.choice([2, 2, 3, 9, 256]).unwrap());
    let (shape, counts_itself) = (random.choice(['M', 'N', 'C']).unwrap(), random.bool());
    let is_seen = |&(x, y): &(i64, i64)| match shape {
        _ if (x, y) == (0, 0) => counts_itself,
        'N' => x.abs() + y.abs() <= range,
        'C' => x * x + y * y <= range * range + range,
        _ => true,
    };
    let places: Vec<_> =
        (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y))).filter(is_seen).collect();
    let [birth, survival] = [(); 2].map(|()| {
        let least = random.usize(1..=places.len() / 4);
        least..=least + random.usize(..=places.len() / 4)
    });
    let [born, survives] = [&birth, &survival].map(|counts| format!("{}..{}", counts.start(), counts.end()));
    let spelling = format!("R{range},C{states},M{},S{survives},B{born},N{shape}", u8::from(counts_itself));
    let next = move |around: Around<'_>| {
        let count = places.iter().filter(|&&(x, y)| around(x, y) == 1).count();
        decayed(around(0, 0), if around(0, 0) == 0 { &birth } else { &survival }.contains(&count), states)
    };
    Definition { range, ..Definition::new(spelling, states, next) }
}

/// The next state goes by a weighted sum, so the tree has a node for each part sum on each level.
pub fn tree(random: &mut Rng) -> Definition {
    const SUMS: usize = 11;
    const ORDER: Places = &[(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    let states = random.choice([2, 3, 4, 5, 17, 256]).unwrap();
    let weights: Vec<usize> = ORDER.iter().map(|_| random.usize(1..SUMS)).collect();
    let results: Vec<usize> =
        (0..SUMS).map(|sum| if sum % 2 == 0 { 0 } else { random.usize(..states) }).collect();
    let mut nodes = Vec::new();
    for (below, weight) in weights.iter().rev().enumerate() {
        for sum in 0..if below == 8 { 1 } else { SUMS } {
            let branch = |state: usize| match (sum + weight * state) % SUMS {
                sum if below == 0 => format!(" {}", results[sum]),
                sum => format!(" {}", (below - 1) * SUMS + sum),
            };
            nodes.push(format!("{}{}\n", below + 1, (0..states).map(branch).collect::<String>()));
        }
    }
    let header =
        format!("@RULE Sums\n@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={}\n", nodes.len());
    let next = move |around: Around<'_>| {
        let terms = ORDER.iter().zip(&weights).map(|(&(x, y), weight)| weight * usize::from(around(x, y)));
        results[terms.sum::<usize>() % SUMS] as u8
    };
    Definition { file: Some(header + &nodes.concat()), ..Definition::new("Sums".into(), states, next) }
}

/// The built-in rule, a file that says the same, or a file that differs for a single neighbourhood.
pub fn wireworld(random: &mut Rng) -> Definition {
    let kind = random.u8(..3);
    let mut rule = Definition::new("WireWorld".into(), 4, move |around| {
        let heads = MOORE.iter().filter(|&&(x, y)| around(x, y) == 1).count();
        let is_lone_tail = MOORE.iter().all(|&(x, y)| around(x, y) == if (x, y) == (0, 0) { 2 } else { 0 });
        match around(0, 0) {
            2 if kind == 2 && is_lone_tail => 2,
            3 if heads == 1 || heads == 2 => 1,
            state => [0, 2, 3, 3][usize::from(state)],
        }
    });
    if kind > 0 {
        let variables = |names: &str, states: &str| -> String {
            names.chars().map(|name| format!("var {name}={{{states}}}\n")).collect()
        };
        rule.spelling = format!("Wires{kind}");
        rule.file = Some(format!(
            "@RULE Wires{kind}\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:permute\n{}{}{}\
             1,a,b,c,d,e,f,g,h,2\n2,a,b,c,d,e,f,g,h,3\n3,1,i,j,k,l,m,n,o,1\n3,1,1,i,j,k,l,m,n,1\n",
            variables("abcdefgh", "0,1,2,3"),
            variables("ijklmno", "0,2,3"),
            if kind == 2 { "2,0,0,0,0,0,0,0,0,2\n" } else { "" },
        ));
    }
    rule
}
