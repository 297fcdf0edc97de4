//! Larger than Life rules, as a range and a span of counts each for birth and for survival.

use super::{Change, Side};
use crate::rule::{Behaviour, Ranged};

#[derive(Clone)]
pub(crate) struct Wide {
    pub range: u32,
    /// The letter of one of [`Self::OUTLINES`].
    pub outline: char,
    /// The `M` of the spelling, if it has one: whether a cell counts itself.
    middle: Option<bool>,
    /// By side: the least and the most.
    pub spans: [[u32; 2]; 2],
    pub states: u32,
}

impl Wide {
    pub const OUTLINES: [(&str, char); 3] = [("Square", 'M'), ("Circle", 'C'), ("Diamond", 'N')];
    pub const LONGEST_RANGE: u32 = 500;

    pub(super) fn of(rule: &Ranged) -> Option<Self> {
        let spelling = rule.to_string();
        let outline = spelling.split_once(",N").map_or("M", |(_, outline)| outline).parse().ok()?;
        let span = |is_alive| {
            let clause = rule.clause(is_alive).replace("..", "-");
            let (least, most) = clause[1..].split_once('-').unwrap_or((&clause[1..], &clause[1..]));
            Some([least.parse().ok()?, most.parse().ok()?])
        };
        Self::OUTLINES.iter().any(|&(_, known)| known == outline).then_some(Self {
            range: rule.range() as u32,
            outline,
            middle: spelling.split_once(",M").map(|(_, rest)| rest.starts_with('1')),
            spans: [span(false)?, span(true)?],
            states: rule.states() as u32,
        })
    }

    pub(super) fn bosco(states: u32) -> Self {
        Self { range: 5, outline: 'M', middle: Some(true), spans: [[34, 45], [34, 58]], states }
    }

    pub(super) fn spelling(&self) -> String {
        let Self { range, outline, states, spans: [[b0, b1], [s0, s1]], .. } = self;
        let middle = self.middle.map_or("", |counts_itself| if counts_itself { "M1," } else { "M0," });
        format!("R{range},C{states},{middle}S{s0}-{s1},B{b0}-{b1},N{outline}")
    }

    /// How many cells are counted.
    pub fn size(&self) -> u32 {
        let range = self.range;
        let reach = |row: u32| match self.outline {
            'N' => range - row,
            'C' => (range * range + range - row * row).isqrt(),
            _ => range,
        };
        // Four like quarters lie round the middle.
        4 * (0..=range).map(reach).sum::<u32>() + u32::from(self.middle == Some(true))
    }

    /// Empty space cannot come alive if cells fade.
    pub fn least(&self, side: Side) -> u32 {
        (side == Side::Birth && self.states > 2).into()
    }

    pub(super) fn apply(&mut self, change: Change) {
        let old_size = self.size();
        match change {
            Change::Least(side, count) => {
                let [_, most] = self.spans[side as usize];
                self.spans[side as usize] = [count, most.max(count)];
            }
            Change::Most(side, count) => {
                let [least, _] = self.spans[side as usize];
                self.spans[side as usize] = [least.min(count), count];
            }
            Change::Range(range) => self.range = range.clamp(1, Self::LONGEST_RANGE),
            Change::Outline(outline) => self.outline = outline,
            Change::States(states) => self.states = states.clamp(2, 256),
            _ => {}
        }
        // The counts keep their share of the neighbourhood, so the rule keeps its character.
        let size = self.size();
        for side in [Side::Birth, Side::Survival] {
            let least = self.least(side);
            for count in &mut self.spans[side as usize] {
                let scaled = (f64::from(*count) * f64::from(size) / f64::from(old_size)).round() as u32;
                *count = scaled.clamp(least.max((*count).min(1)), size);
            }
        }
    }

    pub fn explain(&self) -> String {
        let itself = if self.middle == Some(true) { ", itself among them" } else { "" };
        format!("A cell counts the live ones among {} cells{itself}.", self.size())
    }
}
