//! A soup made ready to watch, with a label where its find will turn up.

use std::time::Duration;

use super::{Plan, open_board};
use crate::analysis::{Identification, Identity, Kind};
use crate::engine::Budget;
use crate::error::Result;
use crate::geometry::Rect;
use crate::number::with_commas;
use crate::pattern::{Format, Pattern};

/// In cells. Most soups stay within it.
const NARROWEST_VIEW: u64 = 120;
/// In pixels: the screen that the script's zoom is for.
const SCREEN: u64 = 720;
/// A longer-lived soup is run several generations a frame, to be over in about this many.
const MOST_FRAMES: u64 = 600;
/// The board waits while the soup is run ahead. One that takes longer comes without its label.
const MOST_TIME: Duration = Duration::from_secs(2);

/// `apgcode` is of something that the soup leaves, or empty. Neither its `name` nor the seed may hold a line break.
#[inline(never)] // It is in the second part.
pub(crate) fn exhibit(plan: &Plan, number: u64, apgcode: &str, name: Option<&str>) -> Result<Pattern> {
    let soup = plan.soup(number);
    let Some(start) = soup.envelope() else { return Ok(soup) };
    let budget = Budget::time(MOST_TIME);
    let ash = open_board::run(&soup, budget);
    let lifespan = ash.as_ref().and_then(|ash| open_board::lifespan(&soup, ash.settled_by, budget));
    let find =
        ash.iter().flat_map(|ash| &ash.objects).find(|row| row.identity.apgcode.as_deref() == Some(apgcode));

    // A spaceship will be long gone.
    let place = find.filter(|row| row.identity.kind != Kind::Spaceship).map(|row| row.places[0]);
    let shown = place.map_or(start, |place| start.union(place.grown(12)));
    let zoom = (SCREEN / shown.width().max(shown.height()).max(NARROWEST_VIEW)).max(1);
    let label = place.map_or_else(String::new, |place| {
        let (x, y) = (place.left.midpoint(place.right) - start.left, place.top - 6 - start.top);
        format!("LABEL {x} {y} {zoom} \"↓ The find ↓\"")
    });
    let words = match lifespan {
        Some(lifespan) => of_settling(find.map(|row| &row.identity), name, lifespan),
        None => of_growing(&soup, budget),
    };
    let middle = |area: Rect| (area.left.midpoint(area.right), area.top.midpoint(area.bottom));
    let (x, y) = (middle(shown).0 - middle(start).0, middle(shown).1 - middle(start).1);
    // An odd step, so that blinkers blink.
    let step = (lifespan.unwrap_or_default() / MOST_FRAMES) | 1;
    Pattern::parse(format!(
        "#N Soup {number} of {}\n#C {words}\n\
         #C [[ AUTOSTART WIDTH {SCREEN} HEIGHT {SCREEN} ZOOM {zoom} X {x} Y {y} GPS 60 STEP {step} {label} ]]\n{}",
        plan.seed(),
        centred(&soup)?
    ))
}

fn of_growing(soup: &Pattern, budget: Budget<'_>) -> String {
    match Identification::with_memory_limit(soup, open_board::MEMORY_LIMIT).resume(budget) {
        Some(found) if matches!(found.kind, Kind::Gun | Kind::Puffer) => {
            format!("{found}. It grows for ever.")
        }
        _ => "Will this soup ever settle?".into(),
    }
}

fn of_settling(find: Option<&Identity>, name: Option<&str>, lifespan: u64) -> String {
    let fate = format!("The soup settles after {} generations.", with_commas(lifespan));
    let Some(find) = find else { return fate };
    // A census knows only the common names.
    let what = match name.filter(|_| find.name.is_none()) {
        Some(name) => format!("{name}: {}", find.to_string().to_ascii_lowercase()),
        None => find.to_string(),
    };
    let sight = if find.kind == Kind::Spaceship { "fly away" } else { "turn up under the label" };
    format!("{what}. Watch it {sight}. {fate}")
}

/// As RLE with no position, since a script's coordinates do not move with one.
fn centred(soup: &Pattern) -> Result<String> {
    let rle = soup.export(Format::Rle)?;
    Ok(rle.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n"))
}
