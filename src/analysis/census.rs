//! [`Census`]: the objects on a board, counted by kind.

use super::identity::{Identity, Kind};
use super::job::Job;
use super::lab::Lab;
use super::shape;
use super::survey::{Status, Survey};
use crate::engine::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::tree::Draft;

const MOST_CELLS: u128 = 10_000_000;
const MOST_LEAVES: u128 = 1 << 19;
/// Half of it takes an object of about 100 cells through a period of 10,000.
const RESERVE: usize = 1 << 22;
/// How near to an object a pointer has to be.
const AIM: i64 = 2;
/// How far from the pointer to look for something that needs the object there, as a shuttle needs its block.
const SURROUNDINGS: i64 = 24;

/// All the objects of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusRow {
    /// What they are, with the direction of the example. Whatever is still active is [`Kind::Unknown`].
    pub identity: Identity,
    /// The envelope that each has now. On a torus it may reach over the seam.
    pub places: Vec<Rect>,
    /// One of them as it is now, on an endless board, with its envelope's corner at the origin.
    pub example: Pattern,
}

/// Splits a board into independent objects and counts them. Drop it to cancel.
///
/// ```
/// use lifeboard::{Budget, Census, Pattern};
///
/// let bi_block = Pattern::parse("2ob2o$2ob2o!")?;
/// let rows = Census::new(&bi_block)?.resume(Budget::unlimited()).unwrap();
/// assert_eq!((rows[0].identity.name, rows[0].places.len()), (Some("block"), 2));
/// # Ok::<(), lifeboard::Error>(())
/// ```
pub struct Census(Job<Vec<CensusRow>>);

impl Census {
    /// Starts on the whole of `pattern`. The work is done by [`Census::resume`].
    ///
    /// More than ten million live cells, or cells in more than 2^19 squares of 16×16, is an error.
    /// So is a rule whose live cells do not follow a two-state rule with a range of one.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        if pattern.population() > MOST_CELLS || pattern.live().tree().leaf_count() > MOST_LEAVES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the board is too large for a census: the limit is 10,000,000 live cells, \
                 in 524,288 squares of 16×16",
            ));
        }
        Self::start(pattern, None)
    }

    /// Starts on the objects that have a live cell within two of `cell`, on a board of any size.
    /// A cell that is off the board is an error.
    pub fn around(pattern: &Pattern, cell: Cell) -> Result<Self> {
        if !Rect::BOARD.contains(cell) {
            return Err(Error::off_the_board());
        }
        Self::start(pattern, Some(cell))
    }

    fn start(pattern: &Pattern, pointer: Option<Cell>) -> Result<Self> {
        let Some(lab) = Lab::new(pattern) else {
            let cause = format!(
                "objects cannot be told apart under {}, only under rules of two states with a range of one; \
                 one object can still be identified by itself",
                pattern.rule()
            );
            return Err(Error::new(ErrorKind::Unsupported, cause));
        };
        Ok(Self(Job::new(count(lab, pattern.clone(), pointer))))
    }

    /// Works until it has the rows, commonest first, or gives `None` when the budget is spent.
    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Vec<CensusRow>> {
        self.0.resume(budget).cloned()
    }
}

async fn count(lab: Lab, pattern: Pattern, pointer: Option<Cell>) -> Vec<CensusRow> {
    let mut survey = Survey::new(lab, &pattern, RESERVE);
    let mut cells = Vec::new();
    let mut targets = Vec::new();
    if let Some(pointer) = pointer {
        survey.is_local = true;
        survey.field.look(pointer, AIM, &mut targets);
        if !targets.is_empty() {
            cells.clone_from(&targets);
            survey.field.look(pointer, SURROUNDINGS, &mut cells);
            survey.visit(&cells).await;
        }
        targets.iter_mut().for_each(|cell| *cell = survey.field.wrapped(*cell));
    } else {
        for (corner, rows) in pattern.live().tree().leaves() {
            cells.clear();
            shape::push_leaf(&mut cells, corner, rows);
            survey.visit(&cells).await;
        }
    }
    tabulate(survey, pointer.map(|_| &*targets)).await
}

/// With `targets`, only the objects that have one of those cells are counted.
async fn tabulate(survey: Survey, targets: Option<&[Cell]>) -> Vec<CensusRow> {
    let Survey { mut lab, field, catalogue, groups, .. } = survey;
    let rule = Rule::from(lab.rule);
    let generation = lab.generation;
    let active = catalogue.species.len();
    let mut rows: Vec<Option<CensusRow>> = vec![None; active + 1];
    let mut add = |species: usize, cells: &[Cell], origin: Cell, place: Rect| {
        let has = |targets: &[Cell]| {
            cells.iter().any(|cell| targets.contains(&field.wrapped(cell.offset(origin.x, origin.y))))
        };
        if !targets.is_none_or(has) {
            return;
        }
        let row = rows[species].get_or_insert_with(|| {
            let mut draft = Draft::default();
            shape::draw(&mut draft, cells, shape::offset(shape::envelope(cells).corner(), Cell::default()));
            CensusRow {
                identity: catalogue
                    .species
                    .get(species)
                    .cloned()
                    .unwrap_or(Identity::aperiodic(Kind::Unknown)),
                places: Vec::new(),
                example: Pattern::new(draft.into(), rule, generation, Default::default()),
            }
        });
        row.places
            .push(shape::moved_area(place, shape::offset(place.corner(), field.wrapped(place.corner()))));
    };
    for group in groups {
        lab.effort.spend(group.cells.len()).await;
        match group.status {
            Status::Periodic(entry) => {
                for object in &catalogue.entries[entry].objects {
                    let place = shape::moved_area(shape::envelope(&object.cells), group.cells[0]);
                    add(object.species, &object.cells, group.cells[0], place);
                }
            }
            Status::Active | Status::Oversize => add(active, &group.cells, Cell::default(), group.envelope),
            Status::Untried | Status::Absorbed => {}
        }
    }
    // Sorting stand-ins shares the code that sorts cells: by count, and then by order of discovery.
    let rank = |(n, row): (usize, &Option<CensusRow>)| {
        Some(Cell::new(n as i64, -(row.as_ref()?.places.len() as i64)))
    };
    let ranks = shape::sorted(rows.iter().enumerate().filter_map(rank).collect());
    ranks.iter().filter_map(|rank| rows[rank.x as usize].take()).collect()
}
