//! A set of neighbour counts.

/// Spans with both ends inside, in order, no two of which touch.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Counts(Vec<(i32, i32)>);

impl Counts {
    pub fn add(&mut self, mut low: i32, mut high: i32) {
        self.0.retain(|&(first, last)| {
            let is_apart = last + 1 < low || high + 1 < first;
            if !is_apart {
                (low, high) = (low.min(first), high.max(last));
            }
            is_apart
        });
        self.0.insert(self.0.partition_point(|&(first, _)| first < low), (low, high));
    }

    pub fn spans(&self) -> &[(i32, i32)] {
        &self.0
    }

    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|&(low, high)| (low..=high).contains(&count))
    }

    /// Shifted or mirrored.
    pub fn mapped(&self, map: impl Fn(i32) -> i32) -> Self {
        let mut mapped = Self::default();
        for (a, b) in self.0.iter().map(|&(low, high)| (map(low), map(high))) {
            mapped.add(a.min(b), a.max(b));
        }
        mapped
    }

    pub fn complement(&self) -> Self {
        let lows = [i32::MIN].into_iter().chain(self.0.iter().map(|&(_, high)| high + 1));
        let highs = self.0.iter().map(|&(low, _)| low - 1).chain([i32::MAX]);
        Self(lows.zip(highs).collect())
    }

    pub fn within(mut self, (least, most): (i32, i32)) -> Vec<(i32, i32)> {
        self.0.retain_mut(|(low, high)| {
            (*low, *high) = (least.max(*low), most.min(*high));
            low <= high
        });
        self.0
    }
}
