//! What only HashLife can reach, where no naive model can follow.

use lifeboard::{Budget, Cell, Engine, Format, Pattern, Stop, Universe};

use crate::case;
use crate::model::{GLIDER, GUN, R_PENTOMINO, loaded};

/// A square of blocks, one in every 8×8 cells, under a root of this level.
fn field_of_blocks(level: u32) -> String {
    (4..=level).fold("[M2]\n$.**$.**$\n".into(), |file, level| {
        file + &format!("{level} {0} {0} {0} {0}\n", level - 3)
    })
}

#[case]
fn any_number_of_generations_in_any_order() {
    let mut universe = loaded(GUN, None);
    for periods in [1 << 40, 7, 33_333_333_333, 1 << 40, 999_999_999_999_999, 33_333_333_333] {
        assert_eq!(universe.advance(30 * periods, Budget::unlimited()).stop, Stop::Done);
        assert_eq!(universe.population(), u128::from(36 + universe.generation() / 30 * 5));
    }
    assert_eq!(universe.engine(), Engine::HashLife);
}

#[case]
fn a_jump_stops_exactly_at_the_edge() {
    let mut universe = loaded(&format!("#CXRLE Pos=1000,0\n{GLIDER}"), None);
    assert_eq!(universe.advance(u64::MAX, Budget::unlimited()).stop, Stop::Edge);
    assert_eq!((universe.envelope().unwrap().right, universe.population()), (lifeboard::EDGE, 5));
}

#[case]
fn populations_are_exact_past_64_bits() {
    let mut universe = loaded(&field_of_blocks(62), None);
    universe.set(Cell::new(5, 5), true).unwrap();
    assert_eq!(universe.population(), (1 << 120) + 1);
    assert_eq!(
        Pattern::parse(universe.to_pattern().export(Format::Macrocell).unwrap()).unwrap().population(),
        (1 << 120) + 1
    );
    assert_eq!(universe.advance(1001, Budget::unlimited()).stop, Stop::Done);
    assert_eq!(universe.population(), 1 << 120);
}

#[case]
fn a_huge_tree_is_read_without_unfolding_it() {
    let universe = loaded(&field_of_blocks(50), None);
    let edge = 1i64 << 49;
    assert_eq!(universe.envelope().map(|cells| (cells.left, cells.bottom)), Some((1 - edge, edge - 5)));
    // The first bin holds just two blocks; the others are cut by bins that fit no node.
    let scale = (1 << 40) + 12_345;
    assert_eq!(
        universe.read_region_scale(16 - edge - scale, 9 - edge - scale, 2, 2, scale as u64).unwrap(),
        [8, 255, 255, 255]
    );
    assert_eq!(universe.read_region_density(-77, 13, 2, 1, scale as u64).unwrap(), [16, 16]);
}

#[case]
fn a_pattern_too_big_for_tiles_never_goes_to_them() {
    let mut universe = loaded(&field_of_blocks(30), Some(Engine::Tiles));
    assert_eq!(universe.step().stop, Stop::WrongEngine);
    universe.set_engine(None);
    assert!(
        matches!(universe.advance_until_settled(9, Budget::unlimited()).stop, Stop::Settled(settled) if settled.period == 1)
    );
    assert_eq!(universe.engine(), Engine::HashLife);
}

#[case]
fn collecting_garbage_in_the_middle_of_a_jump_changes_nothing() {
    let run = |bytes| {
        let mut universe = Universe::default();
        universe.set_engine(Some(Engine::HashLife));
        universe.set_memory_limit(bytes);
        universe.load(&Pattern::random(150, 150, 0.4, 5).unwrap()).unwrap();
        assert_eq!(universe.advance(123_456, Budget::unlimited()).stop, Stop::Done);
        (universe.memory_used(), universe.to_pattern().export(Format::Rle).unwrap())
    };
    let ((roomy, expected), (cramped, actual)) = (run(1 << 30), run(300_000));
    assert!(roomy > 1_500_000 && cramped <= 300_000, "{roomy} and {cramped} bytes");
    assert_eq!(actual, expected);
}

#[case]
fn a_new_rule_forgets_the_futures_of_the_old() {
    let mut universe = loaded(R_PENTOMINO, Some(Engine::HashLife));
    universe.set_rule("B3/S012345678".parse().unwrap()).unwrap();
    _ = universe.advance(64, Budget::unlimited());
    let grown = universe.to_pattern().envelope().unwrap();
    for cell in
        (grown.left..=grown.right).flat_map(|x| (grown.top..=grown.bottom).map(move |y| Cell::new(x, y)))
    {
        universe.set(cell, [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].contains(&(cell.x, cell.y))).unwrap();
    }
    universe.set_rule("B3/S23".parse().unwrap()).unwrap();
    _ = universe.advance(1103, Budget::unlimited());
    assert_eq!(universe.population(), 116);
}
