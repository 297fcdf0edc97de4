//! How much HashLife may lose against the tiles before it is given up.
//!
//! On most patterns HashLife starts some five times slower than the tiles and then, once it has seen
//! enough, wins by far. On chaos it stays ten times slower. Nothing tells the two apart but trying, so
//! it may lose a share of what the tiles would still need: more, the nearer it has come to their speed.

/// The share is this over HashLife's slowdown.
const SHARE_TIMES_SLOWDOWN: f64 = 0.8;
const LARGEST_SHARE: f64 = 0.25;
/// A machine gives no sign before its parts begin to repeat, but nearly always they do.
const SHARE_FOR_A_MACHINE: f64 = 0.22;
/// Patterns change, and playing has no end in sight, so running on tiles earns further trials.
const SHARE_OF_TILE_WORK: f64 = 0.05;
/// In a very long run, a trial is reckoned on no more than this, or a few times the work so far.
const FURTHEST_PROSPECT: f64 = 30e9;
const PROSPECT_PER_WORK_DONE: f64 = 4.0;

const USUAL_SLOWDOWN: f64 = 5.0;
const WORST_SLOWDOWN: f64 = 14.0;

/// All work is in [costs](super::costs).
pub(super) struct Account {
    /// On both engines.
    work_done: f64,
    /// What HashLife has cost beyond what the tiles would have. A gain pays it off, but is not saved up.
    loss: f64,
    /// The loss when the last trial ended, and the work on tiles since.
    old_loss: f64,
    tile_work: f64,
    /// HashLife's cost over the tiles', in its latest jump.
    slowdown: f64,
}

impl Account {
    pub const NEW: Self =
        Self { work_done: 0.0, loss: 0.0, old_loss: 0.0, tile_work: 0.0, slowdown: USUAL_SLOWDOWN };

    pub fn work_done(&self) -> f64 {
        self.work_done
    }

    pub fn slowdown(&self) -> f64 {
        self.slowdown
    }

    pub fn ran_tiles(&mut self, cost: f64) {
        self.work_done += cost;
        self.tile_work += cost;
    }

    /// HashLife, or moving to it, did for `cost` what the tiles would have for `worth`.
    pub fn charge(&mut self, cost: f64, worth: f64) {
        self.work_done += cost;
        self.loss = (self.loss + cost - worth).max(0.0);
        self.old_loss = self.old_loss.min(self.loss);
    }

    pub fn rate_jump(&mut self, cost: f64, worth: f64) {
        self.slowdown = (cost / worth).min(WORST_SLOWDOWN);
    }

    pub fn end_trial(&mut self) {
        self.old_loss = self.loss;
        self.tile_work = 0.0;
        self.slowdown = self.slowdown.max(USUAL_SLOWDOWN);
    }

    /// What has been lost since the last trial ended.
    pub fn new_loss(&self) -> f64 {
        self.loss - self.old_loss
    }

    /// What may yet be lost, if the rest of the run would cost the tiles `prospect`.
    pub fn balance(&self, prospect: f64, is_machine: bool) -> f64 {
        let prospect = prospect.min(FURTHEST_PROSPECT.max(PROSPECT_PER_WORK_DONE * self.work_done));
        let share = (SHARE_TIMES_SLOWDOWN / self.slowdown)
            .clamp(if is_machine { SHARE_FOR_A_MACHINE } else { 0.0 }, LARGEST_SHARE);
        (share * prospect - self.old_loss).max(0.0) + SHARE_OF_TILE_WORK * self.tile_work - self.new_loss()
    }
}
