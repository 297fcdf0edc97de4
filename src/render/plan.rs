//! Decides what to show.

use super::framing::Framing;
use super::reel::Reel;
use super::repeat::{self, Repeat};
use super::schedule::{Cycle, Schedule, common_divisor};
use super::studio::Studio;
use super::{captions, limits};
use crate::error::Result;
use crate::geometry::{Cell, Rect};
use crate::number::with_commas;
use crate::protocol::{Medium, Scope, Stage};
use crate::shading::TRAIL_LENGTH;
use crate::{Kind, Pattern, Rule};

/// Of a pattern with no period, when no length is given.
const USUAL_FRAMES: u64 = 200;
/// The least that is left empty round the cells. A spaceship needs room for its trail, and a gun for its stream.
const MARGIN: u64 = 2;
const MARGIN_OF_A_SPACESHIP: u64 = 4;
const MARGIN_OF_A_GUN: u64 = 8;
/// Enough frames for the first to have all of its trails.
const LEAD_IN: u32 = TRAIL_LENGTH as u32 + 1;

pub(super) struct Plan {
    /// What to run. It may be only a part of what was given, or a later generation.
    pub pattern: Pattern,
    pub schedule: Schedule,
    pub framing: Framing,
    pub remark: String,
}

impl Plan {
    /// Of the first frame. The pattern must have been run that far, or this could overflow.
    pub fn generation(&self) -> u64 {
        self.pattern.generation() + self.schedule.start
    }
}

struct Planner<'a> {
    pattern: Pattern,
    /// The cells to show, unless the picture is to fit the pattern.
    area: Option<Rect>,
    studio: &'a Studio,
}

pub(super) async fn plan(pattern: Pattern, studio: &Studio) -> Result<Plan> {
    let order = &studio.order;
    let mut planner = Planner { pattern, area: order.scope.area(), studio };
    planner.area = planner.area.or_else(|| planner.grid_worth_showing());
    if order.medium.is_still() {
        return planner.still(order.generations.unwrap_or(0)).await;
    }
    let Some(generations) = order.generations else { return planner.choose().await };
    let every = order.every.unwrap_or(1);
    planner.frame(Schedule::straight(generations.div_ceil(every), every)?, String::new()).await
}

impl Planner<'_> {
    /// A bounded grid is shown whole, unless the cells would be lost in it.
    fn grid_worth_showing(&self) -> Option<Rect> {
        let rule = self.pattern.rule();
        let cells = self.pattern.extent().map_or(0, longest_side);
        let grid = rule.grid.map(|_| rule.bounds());
        grid.filter(|&grid| longest_side(grid) / 4 <= cells.max(64) && self.framing_of(grid).is_ok())
    }

    fn framing_of(&self, area: Rect) -> Result<Framing> {
        Framing::new(area, self.pattern.rule().behaviour().is_hexagonal(), self.studio)
    }

    async fn still(self, generations: u64) -> Result<Plan> {
        let lead_in = generations.min(LEAD_IN.into());
        let mut reel = Reel::new(&self.pattern, self.studio)?;
        reel.run_ahead_to(generations - lead_in).await?;
        let pattern = if generations > lead_in { reel.board.to_pattern() } else { self.pattern.clone() };
        reel.run_to(generations).await?;
        let mut cells = reel.board.extent().or(self.pattern.extent());
        if self.studio.order.medium == Medium::Svg {
            cells = cells.map(|cells| captions::with_room(cells, &pattern, reel.board.generation()));
        }
        let framing = self.framing_of(self.area.unwrap_or(with_margin(cells, MARGIN, 32)))?;
        Ok(Plan { pattern, schedule: Schedule::still(lead_in as u32), framing, remark: String::new() })
    }

    /// A loop if there is one to be had.
    async fn choose(self) -> Result<Plan> {
        let studio = self.studio;
        let is_whole = studio.order.scope == Scope::Whole;
        let mut subject = self.pattern.clone();
        if let Some(area) = studio.order.scope.area() {
            subject.cells = subject.cells.cropped(area);
        }
        // This comes first as it is quick to find a gun, on which identification is slow to give up.
        let watched = self.framing_of(self.area.unwrap_or(with_margin(subject.extent(), MARGIN_OF_A_GUN, 4)));
        let repeat = match &watched {
            Ok(framing) => repeat::in_picture(&self.pattern, framing.region, studio).await?,
            Err(_) => None,
        };
        if let (Some(repeat @ Repeat { period, .. }), Ok(framing)) = (repeat, watched) {
            let may_be_alone = is_whole || period > 1 && matches!(studio.order.scope, Scope::Selection(_));
            if may_be_alone && repeat::is_back_after(&subject, period, studio).await? {
                return self.alone(subject, Cycle { period, shift: Cell::default() }).await;
            } else if period > 1 {
                return self.picture_loop(repeat, framing);
            }
        }
        let (kind, cycle) = repeat::identify(&subject, studio).await;
        let cycle = match kind {
            Kind::Spaceship if is_whole && self.area.is_some() => self.circuit(cycle),
            // The camera cannot follow it across a seam, so it is given an endless board.
            Kind::Spaceship if subject.rule().grid.is_some() => {
                subject = subject.clone().with_rule(Rule { grid: None, ..*subject.rule() });
                (repeat::identify(&subject, studio).await == (kind, cycle)).then_some(cycle)
            }
            Kind::Spaceship | Kind::Oscillator => Some(cycle),
            Kind::StillLife if is_whole => Some(cycle),
            _ => None,
        };
        match cycle {
            Some(cycle) => self.alone(subject, cycle).await,
            None => self.opening().await,
        }
    }

    /// The time that a spaceship takes to be back where it started, on a torus.
    fn circuit(&self, Cycle { period, shift }: Cycle) -> Option<Cycle> {
        let grid = self.pattern.rule().grid.filter(|grid| grid.is_plain_torus())?.bounds();
        let periods = |side: u64, cells: i64| side / common_divisor(side, cells.unsigned_abs());
        let (across, down) = (periods(grid.width(), shift.x), periods(grid.height(), shift.y));
        let period = period.checked_mul((across / common_divisor(across, down)).checked_mul(down)?)?;
        (period <= limits::MOST_FRAMES).then_some(Cycle { period, shift: Cell::default() })
    }

    /// An object that repeats, without whatever else is on the board.
    async fn alone(mut self, object: Pattern, cycle: Cycle) -> Result<Plan> {
        self.pattern = object;
        if let Scope::Selection(_) = self.studio.order.scope {
            self.area = None;
        }
        let schedule = Schedule::looping(cycle, &self.studio.order)?;
        let period = with_commas(cycle.period);
        let remark = match cycle.period {
            _ if schedule.is_following() => format!("It follows the spaceship round its period of {period}."),
            1 => "The pattern never changes.".into(),
            _ => format!("It loops over the period of {period}."),
        };
        let mut plan = self.frame(schedule, remark).await?;
        // History's marks have settled once the object has crossed the picture, or been through its phases.
        let region = plan.framing.region;
        let across = u64::from(region.columns.max(region.rows)).saturating_mul(region.scale);
        let crossing = across.checked_div(cycle.shift.x.unsigned_abs().max(cycle.shift.y.unsigned_abs()));
        let periods =
            if plan.pattern.rule().has_marks() { crossing.unwrap_or(0).saturating_add(2) } else { 0 };
        plan.schedule = schedule.run_in(periods.saturating_mul(cycle.period), LEAD_IN)?;
        Ok(plan)
    }

    fn picture_loop(self, Repeat { settled, period }: Repeat, framing: Framing) -> Result<Plan> {
        let cycle = Cycle { period, shift: Cell::default() };
        let schedule = Schedule::looping(cycle, &self.studio.order)?.run_in(settled, LEAD_IN)?;
        let remark = format!(
            "Once under way the picture repeats every {} generations, so it loops over those.",
            with_commas(period)
        );
        Ok(Plan { pattern: self.pattern, schedule, framing, remark })
    }

    /// The first generations of a pattern with no period, or all if it dies sooner.
    async fn opening(self) -> Result<Plan> {
        let order = &self.studio.order;
        let every = order.every.or(order.usual_step).unwrap_or(1).max(1);
        let mut schedule = Schedule::straight(USUAL_FRAMES, every)?;
        let survey = self.survey(&schedule).await?;
        let remark = match survey.first_empty {
            Some(frame) => {
                schedule = Schedule::straight(u64::from(frame) + 1, every)?;
                "The pattern dies out, and it ends there.".into()
            }
            None => {
                let generations = with_commas(u128::from(USUAL_FRAMES) * u128::from(every));
                format!(
                    "It was not seen to return to its start, so it shows {generations} generations and starts again."
                )
            }
        };
        let framing = self.framing_of(self.area.unwrap_or(survey.area))?;
        Ok(Plan { pattern: self.pattern, schedule, framing, remark })
    }

    async fn frame(self, schedule: Schedule, remark: String) -> Result<Plan> {
        let area = match self.area {
            Some(area) => area,
            None => self.survey(&schedule).await?.area,
        };
        Ok(Plan { framing: self.framing_of(area)?, pattern: self.pattern, schedule, remark })
    }

    /// Runs through the frames, to see how much room they need.
    async fn survey(&self, schedule: &Schedule) -> Result<Survey> {
        let margin = if schedule.is_following() { MARGIN_OF_A_SPACESHIP } else { MARGIN };
        let mut reel = Reel::new(&self.pattern, self.studio)?;
        let mut covered: Option<Rect> = None;
        for frame in 0..schedule.frames {
            self.studio.report(Stage::Running, frame.into(), schedule.frames.into());
            let age = schedule.age_of(frame.into())?;
            reel.run_to(age).await?;
            // A spaceship leaves its marks behind.
            let cells = if schedule.is_following() { reel.board.envelope() } else { reel.board.extent() };
            if let Some(cells) = cells {
                let travel = schedule.travel_by(age);
                let cells = cells.moved_to(cells.corner().offset(-travel.x, -travel.y)).unwrap_or(cells);
                covered = Some(covered.map_or(cells, |covered| covered.union(cells)));
            }
            let area = with_margin(covered, margin, 32);
            if reel.board.population() == 0 {
                return Ok(Survey { area, first_empty: Some(frame) });
            }
            // It can only grow, so there is no need to see the rest before refusing.
            if self.studio.order.zoom.is_some() {
                let framing = self.framing_of(self.area.unwrap_or(area))?;
                limits::check_work(schedule.frames, framing.width, framing.height)?;
            }
        }
        Ok(Survey { area: with_margin(covered, margin, 32), first_empty: None })
    }
}

struct Survey {
    /// Room for every frame, as the camera sees it.
    area: Rect,
    /// The first frame with no live cell.
    first_empty: Option<u32>,
}

fn longest_side(area: Rect) -> u64 {
    area.width().max(area.height())
}

/// The margin is at least `least`, and one in `parts` of the longest side.
fn with_margin(cells: Option<Rect>, least: u64, parts: u64) -> Rect {
    let cells = cells.unwrap_or(Rect::centred(4, 4));
    cells.grown(least.max(longest_side(cells) / parts) as i64)
}
