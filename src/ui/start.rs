//! What is on the board when the page opens: a welcome, or what the address asks for.

use gloo::utils::window;
use js_sys::Uint8Array;
use web_sys::UrlSearchParams;

use super::state::{Page, Tone};
use crate::error::quoted;
use crate::protocol::{Command, Soup};
use crate::web::client::Outcome;
use crate::{parse_count, parse_size};

/// A phone closes a tab that takes much more.
const PHONE_MEMORY_MIB: u32 = 256;
const GLIDER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub fn begin(page: Page) {
    page.attempt(async move {
        let outcome = open_first_board(page).await;
        super::scripting::publish(page);
        outcome
    });
}

async fn open_first_board(page: Page) -> Outcome<()> {
    let address = UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default());
    let parameter = |name: &str| address.as_ref().ok()?.get(name);

    if window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches()) {
        page.configure(|settings| settings.memory_mib = PHONE_MEMORY_MIB);
    }
    if parameter("random").is_none() {
        page.open(&Uint8Array::from(GLIDER_GUN.as_bytes())).await?;
    }
    if let Some(rule) = parameter("rule") {
        page.client().ask(Command::SetRule(rule)).await?;
    }
    match parameter("random") {
        Some(size) => page.fill(soup(&size, parameter("density"), parameter("seed"))?).await?,
        None => page.say(Tone::Welcome, "This is a glider gun. Press Play, or tap any cell to change it."),
    }
    if let Some(zoom) = parameter("zoom") {
        let zoom = decimal(&zoom)
            .filter(|&zoom| zoom > 0.0)
            .ok_or(format!("zoom {} is not a number above 0", quoted(&zoom)))?;
        page.move_camera(|camera| camera.set_zoom(zoom));
    }
    if parameter("play").is_some_and(|play| !matches!(play.as_str(), "0" | "false")) {
        page.notice.set(None);
        page.client().ask(Command::Play).await?;
    }
    Ok(())
}

fn decimal(text: &str) -> Option<f64> {
    let number = wasm_bindgen::JsValue::from(text).unchecked_into_f64();
    (number.is_finite() && !text.trim().is_empty()).then_some(number)
}

fn soup(size: &str, density: Option<String>, seed: Option<String>) -> Outcome<Soup> {
    let (width, height) = parse_size(size).map_err(|error| error.to_string())?;
    let density = density
        .map_or(Ok(0.5), |text| decimal(&text).ok_or(format!("density {} is not a number", quoted(&text))))?;
    let seed = seed.map_or(Ok(0), |text| parse_count(&text)).map_err(|error| format!("seed {error}"))?;
    Ok(Soup { width, height, density, seed, wrap: None })
}
