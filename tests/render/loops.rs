//! With no length given, a GIF's last frame leads into its first.

use super::*;

const LIGHTWEIGHT_SPACESHIP: &str = "bo2bo$o$o3bo$4o!";
const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";

/// Every frame is as it is when a fixed camera that has long been running is put where the loop's is.
/// The same holds for the frame after the last, which is the first.
fn assert_seamless(pattern: &str, options: &str, period: i64, (dx, dy): (i64, i64)) {
    let gif = render(pattern, "gif", &format!("-z 1 {options}"));
    let frames = gif.frames();
    assert_eq!((gif.number("period"), frames.len() as i64), (period, period));
    assert_eq!(gif.number("generation") % period, 0);

    let [width, height, start] = ["width", "height", "generation"].map(|name| gif.number(name));
    let (left, top) = (gif.number("left") - period, gif.number("top") - period);
    let area = format!("--area {left},{top},{}x{}", width + 2 * period, height + 2 * period);
    let fixed = render(pattern, "gif", &format!("-z 1 {options} {area} -g {}", start + period + 1)).frames();
    for (n, fixed) in (0..).zip(&fixed[start as usize..]) {
        let [x, y] = [dx, dy].map(|cells| (period + (cells * n + period / 2).div_euclid(period)) as usize);
        let rows = fixed.pixels.chunks(fixed.width).skip(y).take(height as usize);
        let seen: Vec<Rgb> = rows.flat_map(|row| &row[x..][..width as usize]).copied().collect();
        assert!(seen == frames[(n % period) as usize].pixels, "frame {n} of {pattern}");
    }
}

#[test]
fn an_oscillator_loops_with_its_trails() {
    assert_seamless(BLINKER, "", 2, (0, 0));
    assert_seamless(PENTADECATHLON, "--dark", 15, (0, 0));
    assert_seamless(PENTADECATHLON, "--rule LifeHistory", 15, (0, 0));
    assert_seamless("2o$2o!", "", 1, (0, 0));
}

#[test]
fn the_camera_follows_a_spaceship() {
    assert_seamless(GLIDER, "", 4, (1, 1));
    assert_seamless(GLIDER, "--rule LifeHistory", 4, (1, 1));
    assert_seamless(LIGHTWEIGHT_SPACESHIP, "--theme moss", 4, (-2, 0));
    assert_seamless("x = 2, y = 2, rule = /2/3\n2A$2B!", "", 1, (0, -1));
}

#[test]
fn a_loop_starts_in_the_files_own_phase_and_cuts_no_phase() {
    for pattern in [GLIDER, LIGHTWEIGHT_SPACESHIP, PENTADECATHLON] {
        let gif = render(pattern, "gif", "-z 4 --theme plain");
        let frames = gif.frames();
        assert_eq!(frames[0].lit(4), gif.states(pattern, gif.number("generation") as u64));
        for (n, frame) in (0..).zip(frames) {
            assert_eq!(
                frame.lit(4).into_iter().map(u128::from).sum::<u128>(),
                after(pattern, n).population()
            );
        }
    }
}

#[test]
fn grid_lines_stay_put_while_the_camera_follows() {
    let frames = render(GLIDER, "gif", "-z 6 --grid --theme plain").frames();
    assert_eq!(frames[0].colours().len(), 4);
    assert!(
        frames.iter().all(|frame| frame.pixels[..frame.width * 12] == frames[0].pixels[..frame.width * 12])
    );
}

#[test]
fn a_gun_loops_once_its_stream_has_left_the_picture() {
    assert_seamless(GUN, "", 30, (0, 0));
    assert_eq!(render(GUN, "gif", "-z 1/64").number("period"), 30);
    assert!(render(GUN, "gif", "-z 1").remark.contains("repeats every 30 generations"));
}

#[test]
fn a_spaceship_goes_right_round_a_torus() {
    let gif = render("x = 3, y = 3, rule = B3/S23:T8,12\nbo$2bo$3o!", "gif", "-z 1");
    assert_eq!(["period", "frames", "width", "height"].map(|name| gif.number(name)), [96, 96, 8, 12]);
    let longer = render("x = 3, y = 3, rule = B3/S23:T17,19\nbo$2bo$3o!", "gif", "-z 1 --every 4");
    assert_eq!(["period", "frames"].map(|name| longer.number(name)), [4 * 17 * 19, 17 * 19]);
}

#[test]
fn a_spaceship_that_would_be_lost_in_its_torus_is_followed_past_the_seam() {
    let near_seam = "#CXRLE Pos=2495,0\nx = 3, y = 3, rule = B3/S23:T5000,5000\nbo$2bo$3o!";
    assert!(render(near_seam, "gif", "-z 1").frames() == render(GLIDER, "gif", "-z 1").frames());
}

#[test]
fn skipping_generations_still_closes_the_loop() {
    let all = render(PENTADECATHLON, "gif", "--area -5,-5,20x13 -z 1 --theme plain").frames();
    for (every, length) in [(3, 5), (2, 15), (20, 3), (15, 1)] {
        let frames =
            render(PENTADECATHLON, "gif", &format!("--area -5,-5,20x13 -z 1 --theme plain --every {every}"))
                .frames();
        assert!(frames == (0..length).map(|n| all[n * every % 15].clone()).collect::<Vec<_>>());
    }
}

#[test]
fn a_pattern_with_no_period_says_what_it_shows() {
    // Its four gliders fly apart, so it never repeats.
    let scattering = render("3o4b3o$o8bo$bo6bo3$bo6bo$o8bo$3o4b3o!", "gif", "-z 1");
    assert_eq!((scattering.frames().len(), &scattering.json["period"]), (200, &Value::Null));
    assert!(scattering.remark.contains("return to its start, so it shows 200 generations"));

    let diehard = render("6bo$2o$bo3b3o!", "gif", "-z 1");
    assert!(diehard.frames().len() == 131 && diehard.remark.contains("dies out"));
    assert_eq!(render("x = 0, y = 0\n!", "gif", "").frames().len(), 1);
}
