//! [`Census`]: the objects on a board, counted by kind.

use super::identity::{Identity, Kind};
use super::job::Job;
use super::lab::Lab;
use super::run::Limits;
use super::shape::{self, Sketch};
use super::survey::{Status, Survey};
use super::workings::{self, Working};
use super::{identify, ranged, vitals};
use crate::engine::{Budget, Universe};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Cell, Rect};
use crate::pattern::Pattern;
use crate::rule::Family;

const MOST_CELLS: u128 = 10_000_000;
const MOST_LEAVES: u128 = 1 << 19;
/// Half of it takes an object of about 100 cells through a period of 10,000.
const RESERVE: usize = 1 << 22;
/// How near to an object a pointer has to be.
const AIM: i64 = 2;
/// How far from the pointer to look for something that needs the object there, as a shuttle needs its block.
const SURROUNDINGS: i64 = 24;
/// For the fate of something active that is pointed at. It is enough for a lifespan of about 30,000.
const EFFORT_FOR_A_FATE: usize = 1 << 23;
const MOST_CELLS_WITH_A_FATE: usize = 400;
/// What lasts longer needs as much clear space as anything else.
const LONGEST_SPARK: u64 = workings::REACHES[1] as u64 / 2;

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// What they are, with the direction of the example. Whatever is still active, and is
    /// no gun or puffer, is [`Kind::Unknown`].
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
pub struct Census(Job<Option<Vec<CensusRow>>>);

/// What a census is of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Board,
    /// The whole board, without the costly search for guns and puffers, which count as active.
    PeriodicObjects,
    Around(Cell),
}

impl Scope {
    fn pointer(self) -> Option<Cell> {
        if let Self::Around(cell) = self { Some(cell) } else { None }
    }
}

impl std::fmt::Debug for Census {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").finish_non_exhaustive()
    }
}

impl Census {
    /// Starts on the whole of `pattern`. The work is done by [`Census::resume`].
    ///
    /// More than ten million live cells, or cells in more than 2^19 squares of 16×16, is an error.
    /// So is a rule table, or Larger than Life with more than two states, triangles or a range over 10.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Self::within(pattern, Scope::Board, usize::MAX)
    }

    /// As [`Census::new`], in about `bytes` of memory. Run it with [`Census::try_resume`].
    pub fn with_memory_limit(pattern: &Pattern, bytes: usize) -> Result<Self> {
        Self::within(pattern, Scope::Board, bytes)
    }

    /// Starts on the objects that have a live cell within two of `cell`, on a board of any size.
    /// Something small and active is given the fate that it has on its own, if nothing else is near it
    /// or it dies before anything could reach it.
    /// A cell that is off the board is an error.
    pub fn around(pattern: &Pattern, cell: Cell) -> Result<Self> {
        Self::within(pattern, Scope::Around(cell), usize::MAX)
    }

    pub(crate) fn within(pattern: &Pattern, scope: Scope, bytes: usize) -> Result<Self> {
        let pointer = scope.pointer();
        if pointer.is_none()
            && (pattern.population() > MOST_CELLS || pattern.live().tree().leaf_count() > MOST_LEAVES)
        {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the board is too large for a census: the limit is 10,000,000 live cells, \
                 in 524,288 squares of 16×16",
            ));
        }
        if pointer.is_some_and(|cell| !Rect::BOARD.contains(cell)) {
            return Err(Error::off_the_board());
        }
        let Some(lab) = Lab::new(pattern) else {
            let rule = pattern.rule();
            let obstacle = if let Family::Ranged(rule) = rule.family { ranged::obstacle(rule) } else { None };
            let why = obstacle.unwrap_or("is a rule table");
            let cause =
                format!("there is no census under {rule}, as it {why}; identify one object at a time");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        };
        Ok(Self(Job::new(count(lab, pattern.clone(), scope, bytes))))
    }

    /// Works until it has the rows, commonest first, or gives `None` when the budget is spent.
    pub fn resume(&mut self, budget: Budget<'_>) -> Option<Vec<CensusRow>> {
        self.try_resume(budget).map(Result::unwrap_or_default)
    }

    /// As [`Census::resume`], but outgrowing a memory limit is an error, where that gives no rows.
    pub fn try_resume(&mut self, budget: Budget<'_>) -> Option<Result<Vec<CensusRow>>> {
        let cause = "the board is too large for a census within the memory limit";
        Some(self.0.resume(budget)?.clone().ok_or_else(|| Error::new(ErrorKind::OutOfMemory, cause)))
    }
}

/// `None` if it does not fit in `bytes`.
async fn count(lab: Lab, pattern: Pattern, scope: Scope, bytes: usize) -> Option<Vec<CensusRow>> {
    let pointer = scope.pointer();
    let mut survey = Survey::new(lab, &pattern, RESERVE);
    let for_trials = (bytes / 4).min(Universe::DEFAULT_MEMORY_LIMIT);
    survey.most_bytes = bytes - for_trials;
    let mut targets = Vec::new();
    if let Some(pointer) = pointer {
        survey.is_local = true;
        survey.field.look(pointer, AIM, &mut targets);
        if !targets.is_empty() {
            let mut cells = targets.clone();
            survey.field.look(pointer, SURROUNDINGS, &mut cells);
            survey.visit(&cells).await;
        }
        targets.iter_mut().for_each(|cell| *cell = survey.field.wrapped(*cell));
    } else if !survey.visit_all(&pattern).await {
        return None;
    }
    let mut workings = match scope {
        Scope::PeriodicObjects => Vec::new(),
        _ if survey.lab.base().is_none() => Vec::new(),
        _ => workings::find(&mut survey, &pattern, for_trials).await,
    };
    if let Some(&target) = targets.first().filter(|_| survey.lab.base().is_some()) {
        workings.extend(fate_at(&mut survey, &pattern, target, for_trials).await);
    }
    if survey.is_full() {
        return None;
    }
    Some(tabulate(survey, &pattern, &workings, pointer.map(|_| &*targets)).await)
}

/// The objects of a board that has settled. There are none if they cannot be counted.
pub(super) async fn of_ash(ash: &Pattern, bytes: usize) -> Vec<(Identity, u64)> {
    let Some(lab) = Lab::new(ash) else { return Vec::new() };
    let mut survey = Survey::new(lab, ash, RESERVE);
    survey.most_bytes = bytes;
    if !survey.visit_all(ash).await {
        return Vec::new();
    }
    tabulate(survey, ash, &[], None)
        .await
        .into_iter()
        .map(|row| (row.identity, row.places.len() as u64))
        .collect()
}

/// What becomes of the active group at `cell`, if that can be told without the rest of the board.
async fn fate_at(survey: &mut Survey, board: &Pattern, cell: Cell, bytes: usize) -> Option<Working> {
    let seed = survey.field.owner(cell).filter(|&n| survey.groups[n].status == Status::Active)?;
    if !survey.lab.room.is_open() {
        return None;
    }
    let (mut members, mut far) = (vec![seed], vec![seed]);
    let is_alone = workings::gather(survey, &mut members, workings::REACHES[0]).await
        && workings::gather(survey, &mut far, workings::REACHES[1]).await
        && members.len() == far.len();
    let mut limits = Limits { effort: EFFORT_FOR_A_FATE, ..Limits::within(bytes) };
    if !is_alone {
        (members, limits.generations) = (vec![seed], LONGEST_SPARK);
    }
    let cells = workings::cells_of(survey, &members);
    if cells.len() > MOST_CELLS_WITH_A_FATE {
        return None;
    }
    let identity = identify::identify(&shape::pattern(&cells, board), limits).await;
    if identity.kind == Kind::Unknown || !(is_alone || dies_untouched(survey, &cells, &identity)) {
        return None;
    }
    members.iter().for_each(|&n| survey.groups[n].status = Status::Absorbed);
    Some(Working { identity, cells })
}

/// Whether the cells are gone before they could meet any others, were both to spread at the speed of light.
fn dies_untouched(survey: &mut Survey, cells: &[Cell], identity: &Identity) -> bool {
    let (Kind::Dies, Some(lifespan)) = (identity.kind, identity.lifespan) else { return false };
    let reach = 2 * lifespan as i64 * survey.lab.rule.range();
    let mut near = Vec::new();
    survey.field.look_in(shape::envelope(cells).grown(reach), &mut near);
    near.iter().all(|&cell| shape::position(cells, cell).is_some())
}

/// With `targets`, only the objects that have one of those cells are counted.
async fn tabulate(
    survey: Survey,
    board: &Pattern,
    workings: &[Working],
    targets: Option<&[Cell]>,
) -> Vec<CensusRow> {
    let Survey { mut lab, field, catalogue, groups, .. } = survey;
    let rule = *shape::pattern(&[], board).rule();
    let active = catalogue.species.len();
    let mut species = catalogue.species;
    species.push(Identity::aperiodic(Kind::Unknown));
    species.extend(workings.iter().map(|working| working.identity.clone()));
    let mut rows: Vec<Option<CensusRow>> = vec![None; species.len()];
    let mut examples = Vec::new();
    let mut add = |number: usize, cells: &[Cell], origin: Cell, place: Rect| {
        let has = |targets: &[Cell]| {
            cells.iter().any(|cell| targets.contains(&field.wrapped(cell.offset(origin.x, origin.y))))
        };
        if !targets.is_none_or(has) {
            return;
        }
        let row = rows[number].get_or_insert_with(|| {
            let mut sketch = Sketch::default();
            sketch.add(cells, shape::offset(shape::envelope(cells).corner(), Cell::default()));
            examples.extend((number < active).then(|| (number, cells.to_vec())));
            CensusRow {
                identity: species[number].clone(),
                places: Vec::new(),
                example: Pattern::new(sketch.finish(), rule, board.generation(), Default::default()),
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
    for (n, Working { identity, cells }) in workings.iter().enumerate() {
        // Turned copies differ only in their directions, which are not printed.
        let is_alike = |other: &Working| {
            let keys = &other.identity.signatures;
            (*keys == identity.signatures || keys.iter().any(|key| identity.signatures.contains(key)))
                && other.identity.to_string() == identity.to_string()
        };
        lab.effort.spend(n + cells.len()).await;
        let first = workings.iter().position(is_alike).unwrap_or(n);
        add(active + 1 + first, cells, Cell::default(), shape::envelope(cells));
    }
    for (number, cells) in examples {
        if let Some(CensusRow { identity, .. }) = &mut rows[number] {
            identity.vitals = vitals::measure(&mut lab, &cells, identity).await;
        }
    }
    // Sorting stand-ins shares the code that sorts cells: by count, and then by order of discovery.
    let rank = |(n, row): (usize, &Option<CensusRow>)| {
        Some(Cell::new(n as i64, -(row.as_ref()?.places.len() as i64)))
    };
    let ranks = shape::sorted(rows.iter().enumerate().filter_map(rank).collect());
    ranks.iter().filter_map(|rank| rows[rank.x as usize].take()).collect()
}
