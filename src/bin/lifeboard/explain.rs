//! `lifeboard identify` and `lifeboard census`.

use std::path::Path;

use lifeboard::{Budget, Census, CensusRow, Identification, Identity, Kind, Pattern, Universe};
use serde_json::{Value, json};

use crate::args::{CensusArgs, IdentifyArgs, InputArgs};
use crate::{Failure, input, print, run, warn};

fn read(path: &Path, args: &InputArgs) -> Result<Pattern, Failure> {
    let pattern = input::read(Some(path), args)?;
    pattern.warnings().for_each(|warning| warn(&warning));
    Ok(pattern)
}

fn bytes(mebibytes: u32) -> usize {
    (mebibytes as usize).saturating_mul(1 << 20)
}

pub fn identify(args: &IdentifyArgs) -> Result<(), Failure> {
    let identity = Identification::with_memory_limit(&read(&args.file, &args.input)?, bytes(args.max_memory))
        .resume(Budget::unlimited())
        .expect("there is no time limit");
    if args.json {
        return print(format!("{}\n", identity_as_json(&identity)));
    }
    let lines = [identity.to_string()].into_iter().chain(identity.apgcode.clone()).chain(identity.details());
    let was_given_up = identity.kind == Kind::Unknown && identity.exceeded_limit().is_none();
    print(
        lines
            .chain(was_given_up.then(|| "Nothing was proved within the limits on work and memory".into()))
            .chain(identity.lifewiki())
            .chain(identity.catagolue())
            .map(|line| line + "\n")
            .collect::<String>(),
    )
}

/// The first six fields are always there, and the others only where they apply.
fn identity_as_json(identity: &Identity) -> Value {
    let mut fields = json!({
        "kind": identity.kind.to_string(), "period": identity.period, "dx": identity.dx, "dy": identity.dy,
        "apgcode": identity.apgcode, "name": identity.name,
    });
    let census: Value = identity.census.iter().map(|(object, count)| row_as_json(object, *count)).collect();
    let vitals = identity.vitals.as_deref();
    let rules = vitals.and_then(|vitals| vitals.rule_range());
    for (field, value) in [
        ("emits", json!((identity.kind == Kind::Gun).then_some(&census))),
        ("lifespan", json!(identity.lifespan)),
        ("census", json!((identity.kind == Kind::Settles).then_some(&census))),
        ("growth", json!(identity.growth.map(|growth| growth.to_string()))),
        ("watched", json!(identity.growth.map(|growth| growth.generations))),
        ("exceeded_limit", json!(identity.exceeded_limit())),
        ("heat", json!(vitals.map(|vitals| vitals.heat()))),
        ("volatility", json!(vitals.map(|vitals| vitals.volatility()))),
        ("min_rule", json!(rules.map(|[least, _]| least.to_string()))),
        ("max_rule", json!(rules.map(|[_, most]| most.to_string()))),
        ("discoverer", json!(identity.discoverer())),
        ("year", json!(identity.year())),
        ("lifewiki", json!(identity.lifewiki())),
        ("catagolue", json!(identity.catagolue())),
        ("signatures", json!(Some(&identity.signatures).filter(|all| !all.is_empty()))),
    ] {
        if !value.is_null() {
            fields[field] = value;
        }
    }
    fields
}

/// An object without an apgcode is told by its kind and period.
fn row_as_json(identity: &Identity, count: u64) -> Value {
    let mut fields = json!({ "apgcode": identity.apgcode, "name": name(identity), "count": count });
    if identity.apgcode.is_none() && identity.kind != Kind::Unknown {
        fields["kind"] = identity.kind.to_string().into();
        fields["period"] = identity.period.into();
    }
    fields
}

pub fn census(args: &CensusArgs) -> Result<(), Failure> {
    let mut pattern = read(&args.file, &args.input)?;
    if args.generations > 0 {
        let mut universe = Universe::default();
        universe.set_memory_limit(bytes(args.max_memory));
        universe.load(&pattern)?;
        run::advance(&mut universe, args.generations, args.max_memory)?;
        pattern = universe.to_pattern();
    }
    let rows = Census::with_memory_limit(&pattern, bytes(args.max_memory))?
        .try_resume(Budget::unlimited())
        .expect("there is no time limit")?;
    print(match args {
        CensusArgs { json: true, .. } => as_json(&rows),
        CensusArgs { csv: true, .. } => as_csv(&rows),
        _ => as_table(&rows),
    })
}

fn name(identity: &Identity) -> Option<&str> {
    match identity.kind {
        Kind::Unknown => Some("active"),
        Kind::Gun => identity.name.or(Some("gun")),
        Kind::Puffer => identity.name.or(Some("puffer")),
        _ => identity.name,
    }
}

fn code(row: &CensusRow) -> &str {
    row.identity.apgcode.as_deref().unwrap_or_default()
}

fn as_json(rows: &[CensusRow]) -> String {
    let fields = |row: &CensusRow| row_as_json(&row.identity, row.places.len() as u64);
    format!("{}\n", rows.iter().map(fields).collect::<Value>())
}

/// No code or name has a comma or a double quote in it.
fn as_csv(rows: &[CensusRow]) -> String {
    let line = |row: &CensusRow| {
        let Identity { kind, period, apgcode, .. } = &row.identity;
        let stand_in = match (kind, apgcode) {
            (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, None) => {
                format!("{kind} of period {period}")
            }
            _ => String::new(),
        };
        format!("{},{},{}\n", code(row), name(&row.identity).unwrap_or(&stand_in), row.places.len())
    };
    format!("apgcode,name,count\n{}", rows.iter().map(line).collect::<String>())
}

fn as_table(rows: &[CensusRow]) -> String {
    let what = |row: &CensusRow| match row.identity.kind {
        Kind::Unknown => "Active".into(),
        _ => row.identity.to_string(),
    };
    let width = rows.iter().map(|row| what(row).chars().count()).max().unwrap_or(0);
    let line = |row: &CensusRow| format!("{:>7}  {:width$}  {}", row.places.len(), what(row), code(row));
    rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}
