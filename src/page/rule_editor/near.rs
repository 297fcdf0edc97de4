//! Life-like and Generations rules, as a toggle for each count of the cells that touch a cell.

use super::{Change, Side};
use crate::rule::{LifeLike, Neighbourhood};

#[derive(Clone)]
pub(crate) struct Near {
    /// By side and count, as it is spelled: nothing, `2`, or with letters as in `2-a`.
    conditions: Box<[[String; 9]; 2]>,
    pub neighbourhood: Neighbourhood,
    pub states: u32,
}

impl Near {
    pub(super) fn of(rule: LifeLike, states: u32) -> Option<Self> {
        Some(Self {
            conditions: rule.conditions()?.map(|side| by_count(&side)).into(),
            neighbourhood: rule.neighbourhood,
            states,
        })
    }

    pub(super) fn life(states: u32) -> Self {
        Self { conditions: ["3", "23"].map(by_count).into(), neighbourhood: Neighbourhood::Moore, states }
    }

    pub(super) fn spelling(&self) -> String {
        let [birth, survival] = &*self.conditions;
        format!("B{}/S{}/{}{}", birth.concat(), survival.concat(), self.states, self.neighbourhood.suffix())
    }

    /// `None` if it is so in only some arrangements of that many neighbours.
    pub fn is_on(&self, side: Side, count: u32) -> Option<bool> {
        let length = self.conditions[side as usize][count as usize].len();
        (length <= 1).then_some(length == 1)
    }

    /// Empty space cannot come alive if cells fade.
    pub fn allows(&self, side: Side, count: u32) -> bool {
        (side, count) != (Side::Birth, 0) || self.states == 2
    }

    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Toggle(side, count) if count <= self.neighbourhood.size() => {
                let is_on = self.is_on(side, count) == Some(true);
                self.conditions[side as usize][count as usize] =
                    if is_on { String::new() } else { count.to_string() };
            }
            Change::Neighbourhood(Some(neighbourhood)) if neighbourhood != self.neighbourhood => {
                self.neighbourhood = neighbourhood;
                // Each neighbourhood has letters of its own.
                for side in self.conditions.iter_mut() {
                    for (condition, count) in side.iter_mut().zip(0..) {
                        condition.truncate((count <= neighbourhood.size()).into());
                    }
                }
            }
            Change::States(states) => self.states = states.clamp(2, 256),
            _ => {}
        }
        if !self.allows(Side::Birth, 0) {
            self.conditions[Side::Birth as usize][0].clear();
        }
    }

    /// The end of a sentence about one side. It fits one line, so the toggles stay put under a finger.
    pub fn explain(&self, side: Side) -> String {
        let counts: Vec<_> = (0..9).filter(|&count| self.is_on(side, count) != Some(false)).collect();
        let Some((last, others)) = counts.split_last() else { return "…never.".into() };
        let others = others.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        let or = if others.is_empty() { "" } else { " or " };
        let plural = if counts == [1] { "" } else { "s" };
        format!("…with {others}{or}{last} live neighbour{plural}.")
    }

    /// Whatever else the toggles need said of them.
    pub fn remarks(&self) -> impl Iterator<Item = &'static str> {
        let has_letters = self.conditions.as_flattened().iter().any(|condition| condition.len() > 1);
        let has_b0 = self.is_on(Side::Birth, 0) == Some(true);
        [
            has_letters.then_some("A dashed count holds only in the arrangements that its letters pick."),
            has_b0.then_some("Empty space comes alive, so cells are shown where they differ from it."),
        ]
        .into_iter()
        .flatten()
    }
}

fn by_count(side: &str) -> [String; 9] {
    let mut conditions = <[String; 9]>::default();
    let mut count = 0;
    for symbol in side.chars() {
        count = symbol.to_digit(9).unwrap_or(count);
        conditions[count as usize].push(symbol);
    }
    conditions
}
