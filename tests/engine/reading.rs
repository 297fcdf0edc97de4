use fastrand::Rng;
use lifeboard::{Cell, EDGE, Pattern, Universe};

use crate::case;
use crate::model::{ENGINES, GLIDER, Pair, loaded};

#[case]
fn bins_match_a_plain_count_for_any_origin_and_scale() {
    for engine in ENGINES {
        let mut random = Rng::with_seed(2);
        for home in [0, -(1 << 60)] {
            let mut pair = Pair::new(engine);
            pair.scatter(&mut random, home - 45, home - 45, 90);
            pair.draw(GLIDER, home + 5000, home - 3000);
            for _ in 0..2 {
                for scale in [1, 2, 3, 7, 8, 16, 23, 32, 33, 64, 100, 4099, 1 << 33] {
                    let (width, height) = (random.u32(1..70), random.u32(1..70));
                    let mut start =
                        |bins: u32| home - random.i64(0..i64::from(bins) * scale) + random.i64(-20..20);
                    let (x0, y0) = (start(width), start(height));
                    let mut expected = vec![0u8; (width * height) as usize];
                    for (column, row) in pair
                        .cells
                        .iter()
                        .map(|(x, y)| ((x - x0).div_euclid(scale), (y - y0).div_euclid(scale)))
                    {
                        if (0..width.into()).contains(&column) && (0..height.into()).contains(&row) {
                            let bin = &mut expected[(row * i64::from(width) + column) as usize];
                            *bin = bin.saturating_add(1);
                        }
                    }
                    assert_eq!(
                        pair.universe.read_region_scale(x0, y0, width, height, scale as u64),
                        Ok(expected),
                        "scale {scale}"
                    );
                }
                pair.advance(1);
            }
        }
    }
}

#[case]
fn a_region_is_a_byte_a_cell() {
    for engine in ENGINES {
        assert_eq!(
            loaded(GLIDER, engine).read_region(-1, 0, 4, 3).unwrap(),
            [0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1]
        );
    }
}

#[case]
fn regions_may_reach_past_the_board() {
    for engine in ENGINES {
        let mut universe = loaded(GLIDER, engine);
        universe.set(Cell::new(-EDGE, EDGE), true).unwrap();
        assert_eq!(universe.read_region_scale(i64::MIN, i64::MIN, 2, 2, 1 << 63).unwrap(), [0, 0, 1, 5]);
        assert_eq!(universe.read_region_scale(i64::MIN, i64::MIN, 2, 1, u64::MAX).unwrap(), [6, 0]);
        assert_eq!(universe.read_region(i64::MAX, i64::MAX, 2, 1).unwrap(), [0, 0]);
        assert!(universe.read_region(0, 0, 0, 9).unwrap().is_empty());
        assert!(universe.read_region(0, 0, u32::MAX, u32::MAX).is_err());
        assert!(universe.read_region_scale(0, 0, 1, 1, 0).is_err());
    }
}

#[case]
fn density_does_not_saturate_or_lose_a_lone_cell() {
    let mut universe = Universe::default();
    universe.load(&Pattern::random(256, 128, 1.0, 0).unwrap()).unwrap();
    universe.set(Cell::new(200, 0), true).unwrap();
    assert_eq!(universe.read_region_density(-128, -128, 3, 1, 256).unwrap(), [128, 1, 0]);
}
