//! What happens to a cell next, and which part of the rule decides.

mod by_cases;
mod by_square;
mod by_sum;

use crate::Universe;
use crate::geometry::Cell;
use crate::protocol::Why;
use crate::rule::{Family, Rule, State};

pub(super) fn explain(universe: &Universe, cell: Cell) -> Why {
    let rule = universe.rule();
    if !rule.bounds().contains(cell) {
        return alone("This cell is outside the grid, where nothing lives.".into());
    }
    let state = universe.state(cell);
    match &rule.family {
        Family::Generations(_) | Family::Ranged(_) if state > 1 => {
            let next = ((usize::from(state) + 1) % rule.states()) as State;
            let (now, next) = (name_of(state, rule), name_of(next, rule));
            alone(format!("This cell is {now}. Whatever its neighbours are, it is {next} next."))
        }
        Family::LifeLike(base) => by_square::of_two_states(universe, cell, base),
        Family::Generations(rule) => by_square::of_generations(universe, cell, rule),
        Family::Marked(rule) => by_square::of_marked(universe, cell, rule),
        Family::Ranged(rule) => by_sum::explain(universe, cell, rule),
        Family::Custom(rule) => by_cases::explain(universe, cell, *rule),
    }
}

/// No neighbour has a say.
fn alone(sentence: String) -> Why {
    Why { neighbours: Vec::new(), sentence, plain_sentence: None }
}

/// As it goes after "is".
fn name_of(state: State, rule: &Rule) -> String {
    match rule.behaviour().state_name(state) {
        name if name == format!("state {state}") => format!("in {name}"),
        name => format!("“{name}”"),
    }
}

fn life(is_alive: bool) -> &'static str {
    if is_alive { "live" } else { "dead" }
}

fn fate(is_alive: bool, lives: bool, rule: &Rule) -> &'static str {
    match (is_alive, lives) {
        (true, true) => "survives",
        (true, false) if rule.states() > 2 && !rule.has_marks() => "starts to die",
        (true, false) => "dies",
        (false, true) => "is born",
        (false, false) => "stays dead",
    }
}

fn verdict(is_listed: bool) -> &'static str {
    if is_listed { "is" } else { "is not" }
}

/// `backgrounds` say whether empty space is alive now, and next.
fn under_b0(backgrounds: [bool; 2], is_alive: bool, clause: &str) -> String {
    let [now, next] = backgrounds.map(life);
    format!(
        "Under B0 the board shows where cells differ from empty space, which is {now} now and {next} next. \
         To the rule this cell is {}, and {clause}.",
        life(is_alive)
    )
}
