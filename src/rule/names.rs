//! Rules that have names.

/// The rules offered in the page: name, spelling, and what to expect.
pub(crate) const PRESETS: &[(&str, &str, &str)] = &[
    ("Life", "B3/S23", "Conway's original"),
    ("HighLife", "B36/S23", "like Life, with a small replicator"),
    ("Day & Night", "B3678/S34678", "live and dead behave alike"),
    ("Seeds", "B2/S", "nothing survives, yet it explodes"),
    ("Life without Death", "B3/S012345678", "ink that only spreads"),
    ("Maze", "B3/S12345", "grows corridors"),
    ("Replicator", "B1357/S1357", "everything copies itself"),
    ("2x2", "B36/S125", "blocks stay blocks"),
    ("Morley", "B368/S245", "slow natural spaceships"),
    ("Diamoeba", "B35678/S5678", "diamonds with restless edges"),
    ("Anneal", "B4678/S35678", "a soup melts into smooth blobs"),
    ("Coral", "B3/S45678", "creeps outward"),
    ("tlife", "B3/S2-i34q", "isotropic: the shape of the neighbours counts"),
    ("Just Friends", "B2-a/S12", "isotropic, with many small oscillators"),
    ("HexLife", "B2/S34H", "on hexagons"),
    ("Fredkin von Neumann", "B13/S13V", "four neighbours; everything copies itself"),
    ("AntiLife", "B0123478/S01234678", "Life in negative, with B0"),
];

const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Flakes", "B3/S012345678"),
    ("LwoD", "B3/S012345678"),
    ("Mazectric", "B3/S1234"),
    ("Fredkin", "B1357/S02468"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    // These are refused, but as what they are and not as unknown.
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
];

/// Letter case, spaces and punctuation do not matter in a name.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let [a, b] =
        [a, b].map(|name| name.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.to_ascii_lowercase()));
    a.eq(b)
}

pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let mut all =
        PRESETS.iter().map(|&(name, spelling, _)| (name, spelling)).chain(OTHER_NAMES.iter().copied());
    all.find(|(known, _)| is_same_name(known, name)).map(|(_, spelling)| spelling)
}
