//! Colours by age or activity: for how many generations each bin in view has not changed.
//!
//! It compares one frame with the next, so the engines know nothing of it and it costs nothing when off.

use crate::protocol::{Region, shade};

/// The shades tell ages apart up to this one.
pub(super) const OLDEST: u8 = 1 << (shade::STEPS - 2);
/// Added to the age of a bin that has not changed since it came into view, and so may be older.
const AT_LEAST: u8 = 0x80;

pub(super) struct Ages {
    region: Region,
    generation: u64,
    counts: Vec<u8>,
    ages: Vec<u8>,
}

impl Ages {
    /// For the start of a timeline, where live cells are young and the rest has always been empty.
    pub fn at_origin(region: Region, frame: &[u8], generation: u64) -> Self {
        let ages = frame.iter().map(|&count| if count == 0 { OLDEST } else { 0 }).collect();
        Self { region, generation, counts: frame.to_vec(), ages }
    }

    pub fn unknown(region: Region, frame: &[u8], generation: u64) -> Self {
        Self { region, generation, counts: frame.to_vec(), ages: vec![AT_LEAST; frame.len()] }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn are_all_known(&self) -> bool {
        self.ages.iter().fold(0, |all, age| all | age) & AT_LEAST == 0
    }

    pub fn can_follow(&self, region: Region, generation: u64) -> bool {
        self.region.scale == region.scale && self.generation <= generation
    }

    /// Takes in a later frame, which may be of a region that has moved.
    pub fn follow(&mut self, region: Region, frame: &[u8], generation: u64) {
        let elapsed = (generation - self.generation).min(OLDEST.into()) as u8;
        let moved = |to: i64, from: i64| ((i128::from(to) - i128::from(from)) >> region.scale.ilog2()) as i64;
        let dx = moved(region.origin.x, self.region.origin.x);
        let dy = moved(region.origin.y, self.region.origin.y);
        let (old_columns, old_rows) = (i64::from(self.region.columns), i64::from(self.region.rows));
        let columns = region.columns as usize;
        let [first, end] = [0, old_columns].map(|x| x.saturating_sub(dx).clamp(0, columns as i64) as usize);

        let mut next = Self::unknown(region, frame, generation);
        for (row, (counts, ages)) in frame.chunks(columns).zip(next.ages.chunks_mut(columns)).enumerate() {
            let old_row = dy.saturating_add(row as i64);
            if first < end && (0..old_rows).contains(&old_row) {
                let start = (old_row * old_columns + dx + first as i64) as usize;
                let old = self.counts[start..].iter().zip(&self.ages[start..]);
                let new = counts[first..end].iter().zip(&mut ages[first..end]);
                for ((old_count, &old_age), (count, age)) in old.zip(new) {
                    *age = if old_count == count { older(old_age, elapsed) } else { 0 };
                }
            }
        }
        *self = next;
    }

    /// Turns the latest frame's counts into shades. With `trails`, bins that have lately emptied get one too.
    pub fn colour(&self, frame: &mut [u8], trails: bool) {
        for (bin, &age) in frame.iter_mut().zip(&self.ages) {
            let doublings = (u8::BITS - age.leading_zeros()) as u8;
            *bin = match *bin {
                0 if trails && doublings < shade::STEPS - 2 => shade::TRAIL + doublings,
                0 => 0,
                _ if age >= AT_LEAST => shade::ALIVE,
                _ => shade::AGED + doublings,
            };
        }
    }
}

fn older(age: u8, elapsed: u8) -> u8 {
    if (age & !AT_LEAST) + elapsed >= OLDEST { OLDEST } else { age + elapsed }
}
