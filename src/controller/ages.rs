//! Colours by age or activity: when each bin in view was last seen to change.
//!
//! It compares one frame with the next, so the engines know nothing of it and it costs nothing when
//! off. What happens between two frames is not seen.

use crate::protocol::{Region, shade};

pub(super) struct Ages {
    region: Region,
    counts: Vec<u8>,
    /// Generations since each bin changed. Bins that scroll into view are taken for old.
    ages: Vec<u8>,
    generation: u64,
}

impl Ages {
    /// Live cells start young.
    pub fn new(region: Region, frame: &[u8], generation: u64) -> Self {
        let ages = frame.iter().map(|&count| if count == 0 { u8::MAX } else { 0 }).collect();
        Self { region, counts: frame.to_vec(), ages, generation }
    }

    pub fn can_follow(&self, region: Region, generation: u64) -> bool {
        self.region.scale == region.scale && self.generation <= generation
    }

    /// With `trails`, bins that have lately emptied are coloured too.
    pub fn colour(&mut self, region: Region, frame: &mut [u8], generation: u64, trails: bool) {
        let elapsed = (generation - self.generation).min(u8::MAX.into()) as u8;
        let moved = |to: i64, from: i64| ((i128::from(to) - i128::from(from)) >> region.scale.ilog2()) as i64;
        let (dx, dy) =
            (moved(region.origin.x, self.region.origin.x), moved(region.origin.y, self.region.origin.y));
        let (old_columns, old_rows) = (i64::from(self.region.columns), i64::from(self.region.rows));

        let (old_counts, old_ages) = (self.counts.as_slice(), self.ages.as_slice());
        let (columns, mut ages) = (region.columns as usize, vec![u8::MAX; frame.len()]);
        let [first, end] = [0, old_columns].map(|x| x.saturating_sub(dx).clamp(0, columns as i64) as usize);
        for ((y, counts), ages) in (dy..).zip(frame.chunks(columns)).zip(ages.chunks_mut(columns)) {
            if (0..old_rows).contains(&y) {
                for x in first..end {
                    let old = (y * old_columns + dx + x as i64) as usize;
                    ages[x] =
                        if old_counts[old] == counts[x] { old_ages[old].saturating_add(elapsed) } else { 0 };
                }
            }
        }
        *self = Self { region, counts: frame.to_vec(), ages, generation };
        for (bin, age) in frame.iter_mut().zip(&self.ages) {
            let doublings = (u8::BITS - age.leading_zeros()).min(shade::STEPS as u32 - 1) as u8;
            *bin = match *bin {
                0 if trails && doublings < shade::STEPS - 2 => shade::TRAIL + doublings,
                0 => 0,
                _ => shade::AGED + doublings,
            };
        }
    }
}
