use super::Side::{Birth, Survival};
use super::*;

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const SIZE: [u32; 2] = [60, 40];

fn design(spelling: &str) -> Design {
    Design::read(spelling, spelling)
}

#[track_caller]
fn assert_changes(cases: &[(&str, Change, &str)]) {
    for &(before, change, after) in cases {
        assert_eq!(design(before).with(change), after, "{before} {change:?}");
    }
}

#[test]
fn a_toggle_changes_its_count_and_nothing_else() {
    assert_changes(&[
        ("B3/S23", Change::Toggle(Birth, 6), "B36/S23"),
        ("B3/S23:K9*,8", Change::Toggle(Survival, 2), "B3/S3:K9*,8"),
        ("B3/S2-i34q", Change::Toggle(Survival, 4), "B3/S2-i34"),
        ("B2o/S2m34H", Change::Toggle(Birth, 6), "B2o6/S2m34H"),
        ("345/2/4", Change::Toggle(Birth, 7), "345/27/4"),
        ("LifeSuper", Change::Toggle(Birth, 6), "B36/S23Super"),
    ]);
}

#[test]
fn what_does_not_fit_a_change_gives_way() {
    assert_changes(&[
        ("B38/S2-i345", Change::Neighbourhood(Some(Neighbourhood::VonNeumann)), "B3/S234V"),
        ("B03/S23", Change::States(3), "23/3/3"),
        ("LifeHistory", Change::States(999), "23/3/256"),
        ("LifeHistory", Change::Toggle(Birth, 0), "B03/S23"),
        ("/2/3", Change::States(0), "B2/S"),
        ("B3/S23:K8*,80", Change::Neighbourhood(None), "R5,C0,M1,S34..58,B34..45,NM:T10,80"),
        (BOSCO, Change::Neighbourhood(Some(Neighbourhood::Hexagonal)), "B3/S23H"),
        (BOSCO, Change::Least(Birth, 50), "R5,C0,M1,S34..58,B50..50,NM"),
        (BOSCO, Change::Most(Survival, 999), "R5,C0,M1,S34..121,B34..45,NM"),
    ]);
}

#[test]
fn wide_counts_keep_their_share() {
    assert_changes(&[
        (BOSCO, Change::Range(10), "R10,C0,M1,S124..211,B124..164,NM"),
        ("R2,C0,S6-12,B8", Change::Outline('N'), "R2,C0,S3-6,B4,NN"),
    ]);
    for (_, outline) in Wide::OUTLINES {
        for range in [1, 2, 7, 30] {
            let rule: Rule = format!("R{range},C0,M1,S1..1,B1..1,N{outline}").parse().unwrap();
            let Family::Ranged(ranged) = rule.family else { panic!() };
            assert_eq!(Wide::of(ranged).unwrap().size() as i32, ranged.sum_limits().1, "{rule}");
        }
    }
}

#[test]
fn grids_keep_their_size() {
    assert_changes(&[
        ("B3/S23", Change::Grid(1, SIZE), "B3/S23:T60,40"),
        ("B3/S23:T9,0", Change::Grid(3, SIZE), "B3/S23:K9*,40"),
        ("WireWorld:P9,8", Change::Grid(5, SIZE), "WireWorld:S9"),
        ("B3/S23:S9", Change::Width(20), "B3/S23:S20"),
        ("B3/S23:T20+7,9", Change::Width(5), "B3/S23:T5+2,9"),
        ("B3/S23:C9,8", Change::Grid(0, SIZE), "B3/S23"),
        ("B3/S23:P9,8", Change::Law("/2/3"), "/2/3:P9,8"),
    ]);
}

#[test]
fn history_goes_on_and_off_or_says_why_not() {
    for (plain, tracked) in
        [("B3/S23", "LifeHistory"), ("B2/S34H:T9,9", "B2/S34HHistory:T9,9"), ("W30", "W30History")]
    {
        assert_changes(&[
            (plain, Change::TrackHistory(true), tracked),
            (tracked, Change::TrackHistory(false), plain),
        ]);
        assert_eq!([plain, tracked].map(|rule| design(rule).history()), [Ok(false), Ok(true)]);
    }
    for rule in ["/2/3", BOSCO, "B03/S23", "WireWorld", "Codd"] {
        assert!(design(rule).history().is_err(), "{rule}");
    }
}

#[test]
fn a_rule_that_the_controls_cannot_show_keeps_its_spelling() {
    // The last two are from files.
    for rule in ["W30", "MAPAAD//w", "R2,C0,S6-9,11,B7-8", "R2,C0,S6,B7,N+", "JvN29", "Codd", "BriansBrain"] {
        assert!(matches!(design(rule).law, Law::Other { .. }), "{rule}");
        assert_eq!(design(&format!("{rule}:P9,8")).with(Change::Width(20)), format!("{rule}:P20,8"));
    }
    assert!(matches!(Design::read("BriansBrain", "B3/S23").law, Law::Near(_)));
}

#[test]
fn the_toggles_are_put_in_words() {
    let near = |rule| match design(rule).law {
        Law::Near(near) => near,
        _ => panic!("{rule}"),
    };
    assert_eq!(near("B1/S").explain(Birth), "…with 1 live neighbour.");
    assert_eq!(near("B1/S").explain(Survival), "…never.");
    assert_eq!(near("345/2/4").explain(Survival), "…with 3, 4 or 5 live neighbours.");
    assert_eq!(["B3/S23", "B2-a/S12", "B0/S2a"].map(|rule| near(rule).remarks().count()), [0, 1, 2]);
}

#[test]
fn any_run_of_changes_gives_rules_that_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for start in ["B3/S2-i34q", "LifeSuper:T9+2,9", "R2,C0,S0-9,B0-8", "B2o/S2m34H:T0,9", "W30:K8*+1,8"] {
        let mut spelling = start.to_owned();
        for _ in 0..300 {
            let side = *random.choice(&[Birth, Survival]).unwrap();
            let number = *random.choice(&[0, 1, 2, 3, 7, 40, u32::MAX]).unwrap();
            let changes = [
                Change::Toggle(side, random.u32(..9)),
                Change::Least(side, number),
                Change::Most(side, number),
                Change::Neighbourhood(Neighbourhood::ALL.get(random.usize(..4)).copied()),
                Change::Range(number.min(40)),
                Change::Outline(Wide::OUTLINES[random.usize(..3)].1),
                Change::States(number),
                Change::Grid(random.usize(..GRIDS.len()), SIZE),
                Change::Width(number),
                Change::Height(number),
                Change::TrackHistory(random.bool()),
            ];
            let change = random.choice(changes).unwrap();
            let next = design(&spelling).with(change);
            let read = next.parse::<Rule>().map(|rule| rule.to_string());
            assert_eq!(read.as_ref(), Ok(&next), "{spelling} {change:?}");
            spelling = next;
        }
    }
}
