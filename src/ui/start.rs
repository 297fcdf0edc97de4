//! What is on the board when the page opens: what the address asks for, the autosave, or a welcome.

use gloo::utils::{document, window};
use wasm_bindgen::JsValue;
use web_sys::{Event, UrlSearchParams};

use super::input::listen;
use super::state::{Page, Tone};
use crate::error::quoted;
use crate::protocol::{Command, Soup, Source};
use crate::web::client::{Outcome, STOPPED};
use crate::web::no_bytes;
use crate::{parse_count, parse_size};

/// A phone closes a tab that takes much more.
const PHONE_MEMORY_MIB: u32 = 256;
const PARAMETERS: [&str; 7] = ["random", "density", "seed", "pattern", "rule", "zoom", "play"];

fn address() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()
}

fn parameter(name: &str) -> Option<String> {
    address()?.get(name)
}

fn fragment() -> Option<String> {
    window().location().hash().ok()?.get(1..).map(String::from)
}

/// Once there is work to come back to, a reload must bring that and not open the address again.
pub fn leave_address() {
    if fragment().is_some() || PARAMETERS.into_iter().any(|name| parameter(name).is_some()) {
        let path = window().location().pathname().ok();
        _ = window()
            .history()
            .map(|history| history.replace_state_with_url(&JsValue::NULL, "", path.as_deref()));
    }
}

pub fn begin(page: Page) {
    page.attempt(async move {
        if window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches()) {
            page.configure(|settings| settings.memory_mib = PHONE_MEMORY_MIB);
        }
        page.storage_warning.set(page.restore_settings().await.is_err());
        let outcome = open_first_board(page).await;
        page.autosave.is_watching.set(true);
        super::scripting::publish(page);
        outcome
    });
    listen(&window(), "hashchange", move |_: &Event| {
        if let Some(link) = fragment() {
            page.attempt(page.open_link(link));
        }
    });
    listen(&document(), "visibilitychange", move |_: &Event| page.save_now());
}

/// After the worker has died and been replaced.
pub fn begin_again(page: Page) {
    page.configure(|_| {});
    if !page.autosave.is_watching.replace(false) {
        // It died while being given a board, and would again. What was giving it goes on to its next choice.
        page.autosave.let_go();
        return page.say(Tone::Error, STOPPED);
    }
    page.attempt(async move {
        let outcome = match page.restore_latest().await {
            Ok(false) => open_first_board(page).await,
            restored => restored.map(drop),
        };
        // The address may say to play, which may be what the worker died of.
        drop(page.client().ask(Command::Pause));
        page.autosave.is_watching.set(true);
        outcome?;
        Err(format!("{STOPPED}. It has been restarted with the last saved board."))
    });
}

async fn open_first_board(page: Page) -> Outcome<()> {
    let earlier_trouble = page.notice.get();
    let asked = open_what_is_asked(page).await;
    let has_parameters = PARAMETERS.into_iter().any(|name| parameter(name).is_some());
    let restored =
        if asked == Ok(true) { Ok(Some(false)) } else { page.restore_board(!has_parameters).await };
    if !matches!(restored, Ok(Some(_))) {
        page.open(Source::Classic("gosper-glider-gun".into()), &no_bytes()).await?;
        // Far enough back to watch the gliders go.
        page.move_camera(|camera| camera.set_zoom(camera.zoom.min(14.0)));
        page.say(Tone::Welcome, "This is a glider gun. Press Play, or tap any cell to change it.");
    }
    let ruled = match parameter("rule").filter(|_| asked.is_ok()) {
        Some(rule) => page.client().ask(Command::SetRule(rule)).await.map(drop),
        None => Ok(()),
    };
    let is_welcome = page.notice.get().is_some_and(|notice| notice.tone == Tone::Welcome);
    page.client().ask(Command::StartAfresh { is_edited: restored == Ok(Some(true)), is_welcome }).await?;
    earlier_trouble.inspect(|notice| page.say(notice.tone, &notice.text));
    asked.and(restored).and(ruled)?;

    if let Some(zoom) = parameter("zoom") {
        let zoom = decimal(&zoom)
            .filter(|&zoom| zoom > 0.0)
            .ok_or(format!("zoom {} is not a number above 0", quoted(&zoom)))?;
        page.move_camera(|camera| camera.set_zoom(zoom));
    }
    if parameter("play").is_some_and(|play| !matches!(play.as_str(), "0" | "false")) {
        page.notice.set(page.notice.get().filter(|_| !is_welcome));
        page.client().ask(Command::Play).await?;
    }
    Ok(())
}

/// Returns whether the address names a board.
async fn open_what_is_asked(page: Page) -> Outcome<bool> {
    let source = match (fragment(), parameter("random"), parameter("pattern")) {
        (Some(link), ..) => return page.open_link(link).await.map(|()| true),
        (_, Some(size), _) => Source::Soup(soup(&size)?),
        (.., Some(id)) => Source::Classic(id),
        _ => return Ok(false),
    };
    page.open(source, &no_bytes()).await.map(|()| true)
}

fn decimal(text: &str) -> Option<f64> {
    let number = JsValue::from(text).unchecked_into_f64();
    (number.is_finite() && !text.trim().is_empty()).then_some(number)
}

fn soup(size: &str) -> Outcome<Soup> {
    let (width, height) = parse_size(size).map_err(|error| error.to_string())?;
    let density = parameter("density")
        .map_or(Ok(0.5), |text| decimal(&text).ok_or(format!("density {} is not a number", quoted(&text))))?;
    let seed = parameter("seed")
        .map_or(Ok(0), |text| parse_count(&text))
        .map_err(|error| format!("seed {error}"))?;
    Ok(Soup { width, height, density, seed, wrap: None })
}
