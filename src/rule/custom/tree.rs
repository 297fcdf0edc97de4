//! The `@TREE` section: a decision tree that looks at one cell on each level.

use super::file::{Section, count_of_states, number};
use crate::error::{Error, Result, quoted};
use crate::rule::{Neighbours, State};

#[derive(Default)]
pub(super) struct Tree {
    states: usize,
    /// 4 or 8.
    neighbours: usize,
    /// A branch for each state of each node, with the root's last. It is where a lower node's branches
    /// start or, on level 1, the next state.
    branches: Vec<u32>,
}

impl Tree {
    pub fn read(section: Section<'_>) -> Result<Self> {
        let (mut tree, mut levels, mut nodes) = (Self::default(), Vec::new(), None);
        section.read(&mut |line| {
            let Some((key, value)) = line.split_once('=') else {
                return tree.read_node(line, &mut levels);
            };
            match (&*key.trim().to_ascii_lowercase(), number(value.trim())) {
                _ if !levels.is_empty() => return Err(Error::invalid("settings come before the first node")),
                ("num_states", _) => tree.states = count_of_states(value.trim())?,
                ("num_neighbors", Some(count @ (4 | 8))) => tree.neighbours = count,
                ("num_neighbors", _) => return Err(Error::invalid("num_neighbors is 4 or 8")),
                ("num_nodes", count @ Some(_)) => nodes = count,
                _ => return Err(Error::invalid(format!("{} is no setting of a tree", quoted(line)))),
            }
            Ok(())
        })?;
        if let Some(nodes) = nodes.filter(|&nodes| nodes != levels.len()) {
            return Err(Error::invalid(format!("num_nodes is {nodes}, but the tree has {}", levels.len())));
        }
        if levels.last() != Some(&(tree.neighbours + 1)) {
            return Err(Error::invalid("the tree does not end with its root, on level num_neighbors + 1"));
        }
        Ok(tree)
    }

    fn read_node(&mut self, line: &str, levels: &mut Vec<usize>) -> Result<()> {
        if self.states == 0 || self.neighbours == 0 {
            return Err(Error::invalid("num_states and num_neighbors come before the first node"));
        }
        let mut numbers = line.split_whitespace().map(|word| {
            word.parse::<usize>().map_err(|_| Error::invalid(format!("{} is not a number", quoted(word))))
        });
        let level = numbers.next().unwrap_or(Ok(0))?;
        if !(1..=self.neighbours + 1).contains(&level) {
            return Err(Error::invalid(format!("the tree has no level {level}")));
        }
        for branch in numbers {
            self.branches.push(match (level, branch?) {
                (1, state) if state < self.states => state,
                (1, state) => return Err(Error::invalid(format!("the rule has no state {state}"))),
                (_, node) if levels.get(node) == Some(&(level - 1)) => node * self.states,
                (_, node) => {
                    return Err(Error::invalid(format!("{node} is no earlier node on level {}", level - 1)));
                }
            } as u32);
        }
        levels.push(level);
        if self.branches.len() != levels.len() * self.states {
            return Err(Error::invalid(format!("a node has its level and {} more numbers", self.states)));
        }
        Ok(())
    }

    pub fn states(&self) -> usize {
        self.states
    }

    pub fn next(&self, [nw, n, ne, w, cell, e, sw, s, se]: Neighbours) -> State {
        let follow = |node: usize, &state: &State| self.branches[node + usize::from(state)] as usize;
        // In wasm, going through an array by value takes three times as long.
        let mut node = self.branches.len() - self.states;
        if self.neighbours == 8 {
            node = [nw, ne, sw, se].iter().fold(node, follow);
        }
        [n, w, e, s, cell].iter().fold(node, follow) as State
    }
}
