//! The `@TABLE` section: settings, variables and transitions. The first transition that matches wins,
//! and a cell that matches none stays as it is.

mod rows;
mod set;
mod symmetry;

pub(super) use rows::Rows;

use foldhash::HashMap;

use super::file::{Section, count_of_states, number};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::rule::State;
use set::Set;
use symmetry::{Neighbourhood, Symmetry};

const MOST_VARIABLES: usize = 100_000;

pub(super) fn read(section: Section<'_>) -> Result<Rows> {
    let states = setting(section, "n_states", &count_of_states)?;
    let neighbourhood = setting(section, "neighborhood", &Neighbourhood::parse)?;
    let symmetry = setting(section, "symmetries", &|name| Symmetry::parse(name, neighbourhood))?;
    let rows = Rows::new(states, neighbourhood, symmetry == Symmetry::Permute);
    let mut reader = Reader { cells: neighbourhood.cells(), symmetry, variables: HashMap::default(), rows };
    section.read(&mut |line| match line.split_once([' ', '\t']) {
        _ if ["n_states", "neighborhood", "symmetries"].iter().any(|key| value_of(key, line).is_some()) => {
            Ok(())
        }
        Some((word, rest)) if word.eq_ignore_ascii_case("var") => reader.read_variable(rest),
        _ => reader.read_transition(line),
    })?;
    Ok(reader.rows)
}

/// If it is given twice, the last holds for the whole table, as it does in Golly.
fn setting<T>(section: Section<'_>, key: &str, parse: &dyn Fn(&str) -> Result<T>) -> Result<T> {
    let mut last = None;
    section.read(&mut |line| {
        value_of(key, line).map_or(Ok(()), |value| parse(value).map(|value| last = Some(value)))
    })?;
    last.ok_or_else(|| Error::invalid(format!("the table has no \"{key}:\" line")))
}

fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (before, value) = line.split_once(':')?;
    before.trim_end().eq_ignore_ascii_case(key).then(|| value.trim_start())
}

#[derive(Default)]
struct Variable {
    /// In the order that they were given, which decides between the rows that one transition makes.
    values: Vec<State>,
    set: Set,
}

struct Reader<'a> {
    cells: usize,
    symmetry: Symmetry,
    variables: HashMap<&'a str, Variable>,
    rows: Rows,
}

impl<'a> Reader<'a> {
    fn state(&self, word: &str) -> Result<State> {
        match number(word) {
            Some(state) if state < self.rows.states() => Ok(state as State),
            Some(_) => Err(Error::invalid(format!("the rule has no state {}", quoted(word)))),
            None => Err(Error::invalid(format!("{} is not a state or an earlier variable", quoted(word)))),
        }
    }

    /// Such as `a={0,1,b}`.
    fn read_variable(&mut self, text: &'a str) -> Result<()> {
        let mut words = text.split(['=', '{', ',', '}', ' ', '\t']).filter(|word| !word.is_empty());
        let (name, mut variable) = (words.next().unwrap_or(""), Variable::default());
        for word in words {
            let values = match self.variables.get(word) {
                Some(other) if variable.set.includes(&other.set) => continue,
                Some(other) => &other.values[..],
                None => &[self.state(word)?],
            };
            variable.values.extend(values.iter().filter(|&&state| variable.set.insert(state)));
        }
        if variable.values.is_empty() {
            return Err(Error::invalid("a variable is written like var a={0,1,2}"));
        } else if self.variables.len() == MOST_VARIABLES {
            return Err(Error::new(ErrorKind::TooLarge, "the table has over 100,000 variables"));
        }
        self.variables.insert(name, variable);
        Ok(())
    }

    /// A word for each cell, and one for the output. Any more are ignored, as they are in Golly.
    fn words_of(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let count = self.cells + 1;
        let is_digits = self.rows.states() <= 10
            && !line.contains(',')
            && line.bytes().take_while(u8::is_ascii_digit).count() >= count;
        let words: Vec<_> = match is_digits {
            true => (0..count).map(|at| &line[at..=at]).collect(),
            false => line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).take(count).collect(),
        };
        if words.len() < count {
            return Err(Error::invalid(format!("{} is not a transition with {count} entries", quoted(line))));
        }
        Ok(words)
    }

    fn read_transition(&mut self, line: &'a str) -> Result<()> {
        let words = self.words_of(line)?;
        let mut sets = Vec::new();
        // Those that come more than once, and so have one value throughout. Only these are expanded.
        let mut bound: Vec<(&str, &[State])> = Vec::new();
        for (place, &word) in words.iter().enumerate() {
            let Some(variable) = self.variables.get(word) else {
                sets.push(Set::of(self.state(word)?));
                continue;
            };
            sets.push(variable.set);
            match words[..place].iter().filter(|&&earlier| earlier == word).count() {
                1 => bound.insert(bound.partition_point(|&(name, _)| name < word), (word, &variable.values)),
                0 if place == self.cells && variable.values.len() > 1 => {
                    return Err(Error::invalid(format!(
                        "the output {} is not among the inputs",
                        quoted(word)
                    )));
                }
                _ => {}
            }
        }
        let choices = bound.iter().fold(1, |count: usize, (_, values)| count.saturating_mul(values.len()));
        if choices > rows::MOST_ROWS {
            return Err(rows::too_large());
        }
        // Under a symmetry two choices can match the same cells. Golly's order settles which wins:
        // the variable whose name sorts first changes fastest.
        for mut choice in 0..choices {
            for &(name, values) in &bound {
                let value = Set::of(values[choice % values.len()]);
                choice /= values.len();
                sets.iter_mut()
                    .zip(&words)
                    .filter(|(_, word)| **word == name)
                    .for_each(|(set, _)| *set = value);
            }
            let output = sets[self.cells].first_from(0).unwrap_or(0) as State;
            self.symmetry.images(&sets[..self.cells], &mut |row| self.rows.push(row, output))?;
        }
        Ok(())
    }
}
