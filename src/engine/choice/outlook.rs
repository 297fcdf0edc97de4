//! What the pattern is like, and what the rest of a run would cost the tiles.

/// A pattern whose population or pace has fallen to this share, while its age doubled, is calming down.
const CALMING_POPULATION: f64 = 0.93;
const CALMING_PACE: f64 = 0.7;
/// It will then need far less than its pace suggests, so that is trusted only so far.
const AGES_AHEAD_WHILE_CALMING: u64 = 2;
/// One whose population and pace have both risen by this factor, twice running, is growing. Its pace is
/// taken to go on rising in a straight line, up to so many times what it is.
const GROWING: f64 = 1.25;
const MOST_GROWTH: f64 = 8.0;
/// That is how an area grows, and nothing keeps up more.
const FASTEST_GROWTH: f64 = 4.0;
/// Machines are sparse, and neither calm down nor grow as chaos does.
const MOST_CELLS_PER_TILE_OF_A_MACHINE: f64 = 100.0;

/// The pattern as it was seen once.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// The generations run since it was loaded.
    pub age: u64,
    pub pace: f64,
    pub population: f64,
    pub tiles: f64,
}

#[derive(Default)]
pub(super) struct Outlook {
    latest: Option<Sighting>,
    /// To be compared with the first that is twice as old.
    earlier: Option<Sighting>,
    is_calming: bool,
    /// The share of the latest pace that each generation adds.
    growth: f64,
    last_factor: f64,
}

impl Outlook {
    pub fn latest(&self) -> Option<Sighting> {
        self.latest
    }

    pub fn record(&mut self, now: Sighting) {
        let earlier = self.earlier.get_or_insert(now);
        if now.age / 2 >= earlier.age {
            self.is_calming = now.population < CALMING_POPULATION * earlier.population
                || now.pace < CALMING_PACE * earlier.pace;
            let factor = (now.pace / earlier.pace).min(now.population / earlier.population);
            let factor = if earlier.age > 0 { factor.min(FASTEST_GROWTH) } else { 1.0 };
            let is_growing = factor.min(std::mem::replace(&mut self.last_factor, factor)) >= GROWING;
            self.growth = if is_growing { (factor - 1.0) / now.age as f64 } else { 0.0 };
            *earlier = now;
        }
        self.latest = Some(now);
    }

    pub fn looks_like_a_machine(&self) -> bool {
        let is_sparse = |seen: Sighting| seen.population < MOST_CELLS_PER_TILE_OF_A_MACHINE * seen.tiles;
        self.latest.is_some_and(is_sparse) && !self.is_calming && self.growth == 0.0
    }

    /// What so many generations from `age` on would cost the tiles.
    pub fn cost(&self, age: u64, generations: u64) -> f64 {
        self.latest.map_or(0.0, |seen| {
            let middle = age as f64 - seen.age as f64 + generations as f64 / 2.0;
            generations as f64
                * seen.pace
                * (1.0 + self.growth * middle).clamp(1.0 / MOST_GROWTH, MOST_GROWTH)
        })
    }

    /// As [`Outlook::cost`], as far as that can be counted on.
    pub fn prospect(&self, age: u64, generations: u64) -> f64 {
        let trusted = if self.is_calming { age.saturating_mul(AGES_AHEAD_WHILE_CALMING) } else { u64::MAX };
        self.cost(age, generations.min(trusted))
    }
}
