//! Boolean circuits of the gates that every processor has an instruction for.

/// The number of a node in its circuit.
pub(super) type Wire = usize;

/// Each gives 0 for two zeros. That is enough, since the engines' tables leave empty space empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    And,
    Or,
    Xor,
    /// The first, and not the second.
    AndNot,
}

impl Gate {
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AndNot => a & !b,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The cells are numbered along each row of three, and then down.
    Input(usize),
    Gate(Gate, Wire, Wire),
}

/// A gate reads only the nodes before it, and every output is a gate.
#[derive(Default)]
pub(super) struct Circuit {
    pub nodes: Vec<Node>,
    pub outputs: Vec<Wire>,
}

impl Circuit {
    /// Copies a cell's circuit for each of so many cells, one below another. What the copies have in common
    /// is there once. If the rule is the same upside down, turning every other copy gives them more in common.
    pub fn stacked(nodes: &[Node], output: Wire, cells: usize, may_turn: bool) -> Self {
        let mut stack = Self::default();
        let mut wires = foldhash::HashMap::default();
        for cell in 0..cells {
            let is_turned = may_turn && cell % 2 == 1;
            let row_of = |row: usize| cell + if is_turned { 2 - row } else { row };
            let mut copies = vec![None; nodes.len()];
            let mut add = |node| {
                let node = match node {
                    Node::Input(n) => Node::Input(3 * row_of(n / 3) + n % 3),
                    Node::Gate(gate, a, b) if gate != Gate::AndNot => Node::Gate(gate, a.min(b), a.max(b)),
                    gate => gate,
                };
                *wires.entry(node).or_insert_with(|| {
                    stack.nodes.push(node);
                    stack.nodes.len() - 1
                })
            };
            let copy = copy_from(output, nodes, &mut copies, &mut add);
            let is_input = matches!(nodes[output], Node::Input(_));
            let copy = if is_input { add(Node::Gate(Gate::And, copy, copy)) } else { copy };
            stack.outputs.push(copy);
        }
        stack
    }

    /// The numbers of the outputs that a wire is.
    pub fn outputs_at(&self, wire: Wire) -> impl Iterator<Item = usize> {
        (0..self.outputs.len()).filter(move |&k| self.outputs[k] == wire)
    }

    pub fn gates(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node, Node::Gate(..))).count()
    }
}

/// Depth first, so that a value is made shortly before it is needed, and few wait in registers.
fn copy_from(
    wire: Wire,
    nodes: &[Node],
    copies: &mut [Option<Wire>],
    add: &mut dyn FnMut(Node) -> Wire,
) -> Wire {
    if let Some(copy) = copies[wire] {
        return copy;
    }
    let node = match nodes[wire] {
        Node::Gate(gate, a, b) => {
            Node::Gate(gate, copy_from(a, nodes, copies, add), copy_from(b, nodes, copies, add))
        }
        input => input,
    };
    *copies[wire].insert(add(node))
}
