//! The rules that need no file. Their names and the numbers of their states are Golly's.

mod ant;
mod hutton;
mod investigator;
mod von_neumann;
pub(super) mod wireworld;

pub(super) use {ant::Ant, investigator::Investigator, von_neumann::VonNeumann};

use super::{Custom, Logic, Looks};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::LifeLike;

/// The built-in rule of this name, which has no grid and may be in any case.
pub(in crate::rule) fn built_in(name: &str) -> Option<Result<&'static Custom>> {
    let von_neumann = |name, rule: VonNeumann| Ok(keep(name, rule.looks(), Logic::VonNeumann(rule)));
    let ant = |name: &str, turns| Ant::new(turns).map(|ant| keep(name, ant.looks(), Logic::Ant(ant)));
    Some(match &*name.to_ascii_uppercase() {
        "WIREWORLD" => Ok(keep("WireWorld", wireworld::looks(), Logic::WireWorld)),
        "JVN29" | "JVN-29" => von_neumann("JvN29", VonNeumann::Original),
        "NOBILI32" | "JVN-32" => von_neumann("Nobili32", VonNeumann::Nobili),
        "HUTTON32" | "MODJVN-32" => von_neumann("Hutton32", VonNeumann::Hutton),
        "LANGTONS-ANT" => ant("Langtons-Ant", "RL"),
        name => {
            // With other letters it may be the name of somebody's file.
            let turns = name.strip_prefix("LANGTONSANT_").filter(|turns| Ant::are_turns(turns))?;
            ant(&format!("LangtonsAnt_{turns}"), turns)
        }
    })
}

/// The rule that is spelled as `base` with `Investigator` after it.
pub(in crate::rule) fn investigator(base: LifeLike) -> Result<&'static Custom> {
    if base.alternates() {
        let cause = "Investigator takes B0 only if a cell survives among live neighbours";
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let name = if base == LifeLike::LIFE { "LifeInvestigator".into() } else { format!("{base}Investigator") };
    Ok(keep(&name, Investigator::looks(), Logic::Investigator(Investigator { base })))
}

fn keep(name: &str, looks: Looks, logic: Logic) -> &'static Custom {
    Custom { name: name.into(), file: None, logic, looks }.interned()
}
