//! One generation of a block whose cells have states, held as a plane for each bit.
//!
//! Generations, History and WireWorld run a two-state kernel on some of their cells, and bring the rest up to date
//! with a few boolean operations. Every other rule goes cell by cell.

use super::cellwise::Cellwise;
use super::isotropic::Isotropic;
use super::{Bits, Block, Kernel, Life, Strip, Word};
use crate::rule::{Family, LifeLike, Marked, Rule, Square, State, Table};

/// The cells that a step of one block reads.
pub(crate) trait Surroundings {
    fn strip<B: Bits>(&self, zero: B, plane: usize, k: usize) -> Strip<B>;

    #[inline(always)]
    fn strips<B: Bits>(&self, zero: B, plane: usize) -> [Strip<B>; 10] {
        // With wider words a block has fewer strips, and the rest are padding.
        each!(k in 0 1 2 3 4 5 6 7 8 9 => self.strip(zero, plane, if k < B::PER_BLOCK + 2 { k } else { 0 }))
    }

    /// Whether a cell in or near the block has all of these bits in its state. A false yes costs only time.
    fn has(&self, bits: State) -> bool;
}

pub(crate) struct StateKernel {
    pub cellwise: Cellwise,
    /// How many bits a state has.
    pub planes: usize,
    shortcut: Option<Shortcut>,
    is_life_with_marks: bool,
}

enum Shortcut {
    Generations { base: Isotropic, oldest: State },
    History { base: Isotropic, neighbourhood: Square },
    WireWorld { one_or_two: Isotropic },
}

impl StateKernel {
    pub fn new(rule: &Rule) -> Self {
        let shortcut = match rule.family {
            Family::Generations(rule) => Some(Shortcut::Generations {
                base: Isotropic::new(&rule.base.table),
                oldest: (rule.states - 1) as State,
            }),
            Family::Marked(Marked { base, .. }) => Some(Shortcut::History {
                base: Isotropic::new(&base.stored_tables()[0]),
                neighbourhood: base.neighbourhood.cells(),
            }),
            _ if rule.is_wireworld() => Some(Shortcut::WireWorld {
                one_or_two: Isotropic::new(&Table::from_fn(|square| matches!(square.count_ones(), 1 | 2))),
            }),
            _ => None,
        };
        let is_life_with_marks = matches!(rule.family, Family::Marked(Marked { base: LifeLike::LIFE, .. }));
        Self { cellwise: Cellwise::new(*rule), planes: rule.planes(), shortcut, is_life_with_marks }
    }

    pub(super) fn cost(&self) -> f64 {
        match &self.shortcut {
            _ if self.is_life_with_marks => 2.5 * Life::COST,
            Some(Shortcut::Generations { base, .. } | Shortcut::History { base, .. }) => {
                base.cost() + 20.0 * self.planes as f64
            }
            Some(Shortcut::WireWorld { one_or_two }) => one_or_two.cost() + 15.0,
            // Only for finding the squares that need work.
            None => 35.0,
        }
    }

    /// What to give as `highest` for a block that is run alone, under a rule with no more states than History.
    #[inline(always)]
    pub fn highest_among(&self, cells: &impl Surroundings) -> State {
        match self.shortcut {
            Some(Shortcut::History { .. }) if cells.has(4) => {
                Marked::WALL - State::from(!cells.has(Marked::WALL))
            }
            Some(Shortcut::History { .. }) => 2 + State::from(cells.has(3)),
            _ => State::MAX,
        }
    }

    /// Whether [`life_history`] can do this step.
    #[inline(always)]
    pub fn is_plain_life_history(&self, cells: &impl Surroundings, highest: State) -> bool {
        self.is_life_with_marks
            && (highest < Marked::WALL || (highest == Marked::WALL && !cells.has(Marked::WALL)))
    }

    /// Writes a block for each plane. No state above `highest` was ever put on the board by hand.
    #[inline(always)]
    pub fn step<B: Bits>(&self, zero: B, cells: &impl Surroundings, highest: State, next: &mut [Block]) {
        // With none of its own states in sight, Super is History.
        let is_super = || highest > Marked::WALL && [7, 8, 16].into_iter().any(|bits| cells.has(bits));
        match &self.shortcut {
            Some(Shortcut::Generations { base, oldest }) => generations(zero, base, *oldest, cells, next),
            Some(Shortcut::History { base, neighbourhood }) if !is_super() => {
                let walls = (highest >= Marked::WALL && cells.has(Marked::WALL)).then_some(*neighbourhood);
                history(zero, base, walls, cells, next);
                if highest > Marked::WALL {
                    next[3..].fill(Block::default());
                }
            }
            Some(Shortcut::WireWorld { one_or_two }) => wireworld(zero, one_or_two, cells, next),
            _ => self.cellwise.memo().step(&|plane| cells.strips(Word::ZERO, plane), next),
        }
    }
}

#[inline(always)]
fn generations<B: Bits>(
    zero: B,
    base: &Isotropic,
    oldest: State,
    cells: &impl Surroundings,
    next: &mut [Block],
) {
    let mut alive = cells.strips(zero, 0);
    let mut is_occupied = each!(k in 0 1 2 3 4 5 6 7 => alive[k + 1].centre);
    let matching = |bits: B, plane: usize| if oldest >> plane & 1 != 0 { bits } else { !bits };
    let mut is_oldest = each!(k in 0 1 2 3 4 5 6 7 => matching(is_occupied[k], 0));
    unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK { next[0].write(k, is_occupied[k]) });
    for (plane, block) in next.iter_mut().enumerate().skip(1) {
        let strips = cells.strips(zero, plane);
        for (alive, higher) in alive.iter_mut().zip(&strips).take(B::PER_BLOCK + 2) {
            *alive = alive.zip(*higher, |alive, higher| alive & !higher);
        }
        for k in 0..B::PER_BLOCK {
            let bits = strips[k + 1].centre;
            is_occupied[k] = is_occupied[k] | bits;
            is_oldest[k] = is_oldest[k] & matching(bits, plane);
            block.write(k, bits);
        }
    }
    let lives = base.run(&alive);
    for k in 0..B::PER_BLOCK {
        // One is added to the state of a newborn, and of every other cell but the empty and the survivors.
        let survives = lives[k] & alive[k + 1].centre;
        let mut carry = (is_occupied[k] | lives[k]) & !survives;
        for block in next.iter_mut() {
            let bits = block.read(zero, k);
            block.write(k, (bits ^ carry) & !is_oldest[k]);
            carry = carry & bits;
        }
    }
}

/// A head is state 1, a tail 2 and wire 3.
#[inline(always)]
fn wireworld<B: Bits>(zero: B, one_or_two: &Isotropic, cells: &impl Surroundings, next: &mut [Block]) {
    let (ones, twos) = (cells.strips(zero, 0), cells.strips(zero, 1));
    let heads = each!(k in 0 1 2 3 4 5 6 7 8 9 => ones[k].zip(twos[k], |one, two| one & !two));
    let is_excited = one_or_two.run(&heads);
    unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
        let (one, two) = (ones[k + 1].centre, twos[k + 1].centre);
        next[0].write(k, two);
        next[1].write(k, (one | two) & !(one & two & is_excited[k]));
    });
}

/// `walls` is the neighbourhood, if there may be any.
#[inline(always)]
fn history<B: Bits>(
    zero: B,
    base: &Isotropic,
    walls: Option<Square>,
    cells: &impl Surroundings,
    next: &mut [Block],
) {
    let ones = cells.strips(zero, 0);
    let mut lives = base.run(&ones);
    if let Some(neighbourhood) = walls {
        let (is_wall, touches_wall) = find_walls(zero, cells, neighbourhood);
        for k in 0..B::PER_BLOCK {
            lives[k] = lives[k] & !(is_wall[k] | (touches_wall[k] & ones[k + 1].centre));
        }
    }
    let (twos, fours) = (cells.strips(zero, 1), cells.strips(zero, 2));
    unrolled!(k in 0 1 2 3 4 5 6 7 => if k < B::PER_BLOCK {
        let planes = marked([ones[k + 1].centre, twos[k + 1].centre, fours[k + 1].centre], lives[k]);
        unrolled!(plane in 0 1 2 => next[plane].write(k, planes[plane]));
    });
}

/// The rule that most patterns are posted in, away from walls, without leaving the registers.
/// It emits a plane's number, a word's number and the word, for the planes that can have cells.
#[inline(always)]
pub(crate) fn life_history<B: Bits>(
    zero: B,
    cells: &impl Surroundings,
    highest: State,
    mut emit: impl FnMut(usize, usize, B),
) {
    Life.step(
        #[inline(always)]
        |k| cells.strip(zero, 0, k),
        #[inline(always)]
        |k, lives| {
            let [one, two] = each!(plane in 0 1 => cells.strip(zero, plane, k + 1).centre);
            if highest <= 2 {
                emit(0, k, lives);
                emit(1, k, (one | two) & !lives);
            } else {
                let planes = marked([one, two, cells.strip(zero, 2, k + 1).centre], lives);
                unrolled!(plane in 0 1 2 => emit(plane, k, planes[plane]));
            }
        },
    );
}

/// ```text
/// From state   0 1 2 3 4 5 6
/// it lives as  1 1 1 3 3 5
/// or dies as   0 2 2 4 4 4 6
/// ```
#[inline(always)]
fn marked<B: Bits>([one, two, four]: [B; 3], lives: B) -> [B; 3] {
    let lives_as_3 = (one & two) | (four & !one);
    let dies_as_2_or_6 = (one ^ two) & !(one & four);
    [
        lives,
        (lives & lives_as_3) | (!lives & dies_as_2_or_6),
        (lives & one & four) | (!lives & (four | (one & two))),
    ]
}

#[inline(never)]
fn find_walls<B: Bits>(zero: B, cells: &impl Surroundings, neighbourhood: Square) -> ([B; 8], [B; 8]) {
    let (twos, fours) = (cells.strips(Word::ZERO, 1), cells.strips(Word::ZERO, 2));
    let (mut is_wall, mut touches_wall) = (Block::default(), Block::default());
    for k in 0..8 {
        let walls = [0, 1, 2].map(|row| twos[k + row].zip(fours[k + row], |two, four| two & four));
        let around = walls.iter().flat_map(|row| [row.left, row.centre, row.right]).enumerate();
        let seen = around.filter(|(place, _)| neighbourhood >> place & 1 != 0);
        is_wall.write(k, walls[1].centre);
        touches_wall.write(k, seen.fold(Word::ZERO, |any, (_, walls)| any | walls));
    }
    let words = |block: Block| std::array::from_fn(|k| block.read(zero, k % B::PER_BLOCK));
    (words(is_wall), words(touches_wall))
}
