//! The rules that the page offers, each with something that shows it off.

use crate::engine::{Budget, Universe};
use crate::error::Result;
use crate::pattern::{Notes, Pattern};

pub(crate) struct Preset {
    pub name: &'static str,
    /// As it is printed, without a grid.
    pub rule: &'static str,
    pub about: &'static str,
    start: Start,
    /// The generation at which it looks most like itself.
    ripe: u64,
}

/// Most lie on a torus, which the view then frames and which bounds the work.
#[derive(Clone, Copy)]
enum Start {
    /// All over the grid, with this percentage alive.
    Soup(u8),
    /// A square of soup with this side, on an endless grid.
    Patch(u8),
    /// The same on a torus, for a rule that would grow without end.
    Seed(u8),
    /// The runs of an RLE.
    Cells(&'static str),
    /// The same on an endless grid, and so many generations on, for an ant is slow.
    Machine(&'static str, u64),
}

/// Of a soup that fills a screen, and of one that fills a thumbnail.
pub(super) const FULL_SIZE: (u64, u64) = (160, 128);
const THUMBNAIL_SIZE: (u64, u64) = (32, 32);

/// A clock that sends electrons to two diodes, of which the upper lets them through.
const CIRCUIT: &str = "16.2C$9.8C.8C$8.C7.2C$.CBA2C2.C$C5.2C$.5C2.C$8.C7.2C$9.7C.9C$16.2C!";

const fn preset(
    name: &'static str,
    rule: &'static str,
    about: &'static str,
    start: Start,
    ripe: u64,
) -> Preset {
    Preset { name, rule, about, start, ripe }
}

/// Under their headings.
#[rustfmt::skip]
const GROUPS: &[(&str, &[Preset])] = {
    use Start::*;
    &[
        ("One of each kind", &[
            preset("Life", "B3/S23", "Conway's original. Gliders fly out of the chaos.", Patch(96), 30),
            preset("Brian's Brain", "/2/3", "Cells fire and must rest, so everything moves.", Soup(20), 20),
            preset("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "Cells see five far, and gather into bugs.", Soup(46), 20),
            preset("WireWorld", "WireWorld", "Electrons run on wires, here into two diodes.", Machine(CIRCUIT, 0), 0),
            preset("Langton's ant", "Langtons-Ant", "It wanders for 10,000 steps, then builds a road.", Machine("D!", 9800), 1500),
        ]),
        ("Like Life", &[
            preset("HighLife", "B36/S23", "Like Life, with a shape that copies itself.", Cells("2b3o$bo2bo$o3bo$o2bo$3o!"), 12),
            preset("Day & Night", "B3678/S34678", "Live and dead behave alike.", Soup(50), 40),
            preset("Maze", "B3/S12345", "Grows corridors.", Seed(10), 70),
            preset("Coral", "B3/S45678", "Creeps outward, a branch at a time.", Seed(24), 50),
            preset("Anneal", "B4678/S35678", "A soup melts into smooth blobs.", Soup(50), 12),
            preset("Diamoeba", "B35678/S5678", "Diamonds with restless edges.", Soup(48), 20),
            preset("Seeds", "B2/S", "Nothing survives, yet it explodes.", Seed(6), 20),
            preset("Life without Death", "B3/S012345678", "Ink that only spreads.", Seed(8), 40),
            preset("Replicator", "B1357/S1357", "Whatever you draw copies itself.", Cells("b3o$o3bo$5o$o3bo$o3bo!"), 8),
            preset("2x2", "B36/S125", "Settles into many small oscillators.", Patch(64), 30),
            preset("Morley", "B368/S245", "Slow spaceships arise by themselves.", Soup(40), 20),
            preset("AntiLife", "B0123478/S01234678", "Life in negative, shown the right way round.", Patch(64), 20),
        ]),
        ("Other neighbours", &[
            preset("HexLife", "B2/S34H", "On hexagons, with six neighbours.", Patch(48), 6),
            preset("Fredkin von Neumann", "B13/S13V", "Four neighbours. One cell weaves a carpet.", Cells("o!"), 15),
            preset("tlife", "B3/S2-i34q", "It matters where the neighbours are.", Patch(64), 20),
            preset("Just Friends", "B2-a/S12", "Two parents, but not side by side.", Patch(48), 20),
        ]),
        ("Cells that fade", &[
            preset("Star Wars", "345/2/4", "Fleets stream between fortresses.", Soup(30), 40),
            preset("Bombers", "345/24/25", "Ships that leave long trails.", Soup(10), 30),
            preset("Spirals", "2/234/5", "Waves curl round their own ends.", Soup(10), 40),
        ]),
        ("Cells that see far", &[
            preset("Wide majority", "R4,C0,M1,S41..81,B41..81,NM", "Each cell sides with most of those near it.", Soup(50), 2),
            preset("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "A blob bakes into a lattice.", Seed(30), 2),
        ]),
        ("More ants", &[
            preset("Symmetric ant", "LangtonsAnt_LLRR", "Four colours, and a nest with two like halves.", Machine("D!", 8000), 2000),
            preset("Square ant", "LangtonsAnt_LRRRRRLLR", "Nine colours, and it fills a growing square.", Machine("I!", 8000), 300),
        ]),
    ]
};

/// Each with its heading.
pub(crate) fn presets() -> impl Iterator<Item = (&'static str, &'static Preset)> {
    GROUPS.iter().flat_map(|&(heading, group)| group.iter().map(move |preset| (heading, preset)))
}

impl Preset {
    pub fn example(&self) -> Result<Pattern> {
        let head_start = if let Start::Machine(_, generations) = self.start { generations } else { 0 };
        Ok(with_notes(self.run(FULL_SIZE, head_start)?, self.name, self.about))
    }

    /// A small example, some way into its run.
    pub fn likeness(&self) -> Result<Pattern> {
        self.run(THUMBNAIL_SIZE, self.ripe)
    }

    fn run(&self, size: (u64, u64), generations: u64) -> Result<Pattern> {
        let mut universe = Universe::default();
        universe.load(&self.start(size)?)?;
        _ = universe.advance(generations, Budget::unlimited());
        Ok(universe.to_pattern())
    }

    fn start(&self, (width, height): (u64, u64)) -> Result<Pattern> {
        let patch = |side: u8| Pattern::random(height.min(side.into()), height.min(side.into()), 0.5, 1);
        let cells = match self.start {
            Start::Soup(percent) => Pattern::random(width, height, f64::from(percent) / 100.0, 1),
            Start::Patch(side) | Start::Seed(side) => patch(side),
            Start::Cells(runs) | Start::Machine(runs, _) => {
                Pattern::parse(format!("x = 0, y = 0, rule = {}\n{runs}", self.rule))
            }
        };
        let rule = match self.start {
            Start::Patch(_) | Start::Machine(..) => self.rule.into(),
            _ => format!("{}:T{width},{height}", self.rule),
        };
        Ok(cells?.with_rule(rule.parse()?))
    }
}

pub(super) fn with_notes(mut pattern: Pattern, name: &str, about: &str) -> Pattern {
    let mut notes = Notes { name: name.into(), ..Notes::default() };
    notes.add_comment(about);
    pattern.notes = notes.into();
    pattern
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn every_example_is_of_its_rule_and_keeps_moving() {
        for (_, preset @ Preset { name, rule, .. }) in presets() {
            let example = preset.example().unwrap();
            assert_eq!(Rule { grid: None, ..*example.rule() }.to_string(), *rule);
            assert_eq!(example.warnings, [""; 0], "{name}");
            assert!(preset.likeness().unwrap().population() > 10, "{name}");

            let mut universe = Universe::default();
            universe.load(&example).unwrap();
            let [before, after] = [20, 2].map(|generations| {
                _ = universe.advance(generations, Budget::unlimited());
                universe.to_pattern().cells
            });
            assert!(before != after, "{name}");
        }
    }

    #[test]
    fn only_the_upper_diode_lets_electrons_through() {
        let mut universe = Universe::default();
        universe
            .load(&presets().find(|(_, it)| it.name == "WireWorld").unwrap().1.example().unwrap())
            .unwrap();
        let area = universe.extent().unwrap();
        let mut arrivals = [0, 0];
        for _ in 0..60 {
            _ = universe.step();
            for (count, y) in arrivals.iter_mut().zip([area.top + 1, area.bottom - 1]) {
                *count += u8::from(universe.state(crate::Cell::new(area.right, y)) == 1);
            }
        }
        assert!(arrivals[0] > 1 && arrivals[1] == 0, "{arrivals:?}");
    }
}
