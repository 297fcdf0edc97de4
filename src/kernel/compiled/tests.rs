use fastrand::Rng;

use super::circuit::{Circuit, Node};
use super::*;
use crate::kernel::{AnyKernel, Word};
use crate::rule::{Family, Rule};

fn table_of(rule: &str) -> Table {
    let Family::LifeLike(rule) = rule.parse::<Rule>().unwrap().family else { panic!("{rule}") };
    rule.stored_tables()[0]
}

/// Among them are rules that always die, that copy one cell, and that are born from anything.
fn tables() -> Vec<Table> {
    let mut random = Rng::with_seed(1);
    let named = ["B/S", "B/S012345678", "B12345678/S012345678", "B36/S23", "B2-a/S12", "B2o/S2m34H", "W110"];
    let mut tables = named.map(table_of).to_vec();
    tables.push(Table::from_fn(|square| square & 1 != 0));
    for rarity in [2, 2, 3, 10, 100] {
        let lives: Vec<bool> = (0..512).map(|square| square != 0 && random.u8(..rarity) == 0).collect();
        tables.push(Table::from_fn(|square| lives[square]));
    }
    tables
}

fn evaluate(circuit: &Circuit, cells: u64) -> Vec<bool> {
    let mut values: Vec<u64> = Vec::new();
    for node in &circuit.nodes {
        values.push(match *node {
            Node::Input(n) => cells >> n & 1,
            Node::Gate(gate, a, b) => gate.apply(values[a], values[b]),
        });
    }
    circuit.outputs.iter().map(|&wire| values[wire] == 1).collect()
}

#[test]
fn a_circuit_gives_its_table_for_every_square_of_a_column() {
    for table in tables() {
        let circuit = Design::new(&table, f64::INFINITY).unwrap().for_column(2);
        for cells in 0..1 << 12 {
            let expected = [table.lives(cells % 512), table.lives(cells >> 3)];
            assert_eq!(evaluate(&circuit, cells as u64), expected, "{table:?}");
        }
    }
}

#[test]
fn circuits_are_small_but_not_smaller_than_they_can_be() {
    for (rule, gates) in
        [("B3/S23", 20.0), ("B368/S245", 30.0), ("B2n3/S23-q", 36.0), ("B2ak3nr4iy/S3-nr4ent5er", 80.0)]
    {
        assert!(Design::new(&table_of(rule), 2.0 * gates).unwrap().gates() <= gates, "{rule}");
        assert!(Design::new(&table_of(rule), gates / 3.0).is_none(), "{rule}");
    }
}

fn check_code<B: Bits>(zero: B, table: &Table, kernel: &Compiled) {
    let mut random = Rng::with_seed(2);
    for _ in 0..8 {
        let mut word = || Word::from_array([(); 4].map(|()| random.u32(..)));
        let inputs: Vec<B> = (0..30).map(|_| zero.join(word(), word())).collect();
        let bit = |bits: B, n: usize| bits.split()[n / 128].to_array()[n / 32 % 4] as usize >> (n % 32) & 1;
        let mut emitted = 0;
        kernel.step(
            |k| Strip { left: inputs[3 * k], centre: inputs[3 * k + 1], right: inputs[3 * k + 2] },
            |k, next| {
                emitted += 1;
                for n in 0..256 {
                    let square = (0..9).map(|cell| bit(inputs[3 * k + cell], n) << cell).sum();
                    assert_eq!(bit(next, n) == 1, table.lives(square), "{table:?}");
                }
            },
        );
        assert_eq!(emitted, B::PER_BLOCK);
    }
}

#[test]
fn the_code_gives_the_table_at_each_width() {
    for table in tables().into_iter().filter(|_| Code::is_possible()) {
        let kernel = Compiled::new(&table, f64::INFINITY).unwrap();
        check_code(Word::ZERO, &table, &kernel);
        #[cfg(target_arch = "x86_64")]
        check_code(crate::kernel::Double::zero().unwrap(), &table, &kernel);
    }
}

#[test]
fn an_isotropic_rule_is_compiled_where_that_is_possible_and_life_never() {
    let is_compiled = |rule: &str| {
        let rule = rule.parse().unwrap();
        let mut kernel = AnyKernel::new(&rule);
        kernel.compile(&rule);
        matches!(kernel, AnyKernel::Compiled(_))
    };
    assert_eq!(is_compiled("B2-a/S12"), Code::is_possible());
    assert!(!is_compiled("B3/S23"));
}
