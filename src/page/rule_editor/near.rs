//! Life-like and Generations rules, as a toggle for each count of the cells that touch a cell.

use super::{Change, Side};
use crate::rule::{LifeLike, Neighbourhood};

#[derive(Clone)]
pub(crate) struct Near {
    /// By side and count, as it is spelled: nothing, `2`, or with letters as in `2-a`.
    conditions: [[String; 9]; 2],
    pub neighbourhood: Neighbourhood,
    pub states: u32,
}

impl Near {
    pub(super) fn of(rule: LifeLike, states: u32) -> Option<Self> {
        Some(Self {
            conditions: rule.conditions()?.map(|side| by_count(&side)),
            neighbourhood: rule.neighbourhood,
            states,
        })
    }

    pub(super) fn life(states: u32) -> Self {
        Self { conditions: ["3", "23"].map(by_count), neighbourhood: Neighbourhood::Moore, states }
    }

    pub(super) fn spelling(&self) -> String {
        let [birth, survival] = &self.conditions;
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
                for side in &mut self.conditions {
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

    /// One side of the rule, in words.
    pub fn explain(&self, side: Side) -> String {
        let counts: Vec<_> = (0..9).filter(|&count| self.is_on(side, count) != Some(false)).collect();
        let (subject, never) = match side {
            Side::Birth => ("An empty cell comes alive", "No cell is ever born."),
            Side::Survival => ("A live cell stays alive", "No cell stays alive."),
        };
        if counts.is_empty() {
            return never.into();
        }
        let mut text = format!("{subject} with");
        for (n, count) in counts.iter().enumerate() {
            let joint = if n == 0 {
                ""
            } else if n + 1 == counts.len() {
                " or"
            } else {
                ","
            };
            text += &format!("{joint} {count}");
        }
        text += if counts == [1] { " live neighbour." } else { " live neighbours." };
        if counts.iter().any(|&count| self.is_on(side, count).is_none()) {
            text +=
                " A dashed count holds in some arrangements only, which the letters in the rule's text pick.";
        }
        if side == Side::Birth && counts[0] == 0 {
            text += " Empty space comes alive, so cells are shown where they differ from it.";
        }
        text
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
