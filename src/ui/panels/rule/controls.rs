//! A rule as toggles and numbers.

use yew::prelude::*;

use super::fields::stepper;
use crate::page::Form;
use crate::page::rule_editor::{Change, Design, GRIDS, Law, Near, Side, Wide, explain_states};
use crate::rule::{Grid, Neighbourhood, Shape};
use crate::ui::hooks::on_form;
use crate::ui::widgets::{List, choice, switch, text_button};
use crate::web::shell;

type Changer = Callback<Change>;

pub fn controls(design: &Design, change: &Changer) -> Html {
    // A control keeps the focus only if it keeps its place, so what comes and goes has a place of its own.
    let law = match &design.law {
        Law::Near(near) => {
            let remarks = near.remarks().map(|remark| html! { <p class="note">{ remark }</p> }).collect();
            [
                toggles(near, Side::Birth, change),
                toggles(near, Side::Survival, change),
                remarks,
                neighbourhood(Some(near.neighbourhood), change),
                Html::default(),
                states(near.states, change),
            ]
            .into_iter()
            .collect()
        }
        Law::Wide(wide) => [
            span(wide, Side::Birth, change),
            span(wide, Side::Survival, change),
            Html::default(),
            neighbourhood(None, change),
            reach(wide, change),
            states(wide.states, change),
        ]
        .into_iter()
        .collect(),
        Law::Other { why, .. } => html! {
            <div class="rule-other">
                <p>{ format!("The birth and survival controls cannot show this rule: {why}.") }</p>
                { text_button("Start from Life", "", change.reform(|_| Change::Law("B3/S23"))) }
            </div>
        },
    };
    html! {
        <>
            <div class="rule-controls">{ law }</div>
            { grid(design, change) }
            { history(design, change) }
            if !matches!(design.law, Law::Other { .. }) {
                <div class="rule-trial">{ text_button("Try it on random cells", "", on_form(Form::OpenTrialSoup)) }</div>
            }
        </>
    }
}

/// A title with its controls beside it, and a note below.
fn line(title: &'static str, controls: Html, note: String) -> Html {
    html! { <div><div class="rule-line"><b>{ title }</b>{ controls }</div><p class="note">{ note }</p></div> }
}

fn words(side: Side) -> (&'static str, &'static str) {
    match side {
        Side::Birth => ("Birth", "An empty cell comes alive"),
        Side::Survival => ("Survival", "A live cell stays alive"),
    }
}

fn toggles(near: &Near, side: Side, change: &Changer) -> Html {
    let (title, subject) = words(side);
    let toggle = |count| {
        let pressed = near.is_on(side, count).map_or("mixed", |is_on| if is_on { "true" } else { "false" });
        html! {
            <button type="button" aria-label={format!("{title} with {count}")} aria-pressed={pressed}
                disabled={!near.allows(side, count)} onclick={change.reform(move |_| Change::Toggle(side, count))}>
                { diagram(near.neighbourhood, side, count as usize) }{ count.to_string() }
            </button>
        }
    };
    html! {
        <fieldset class="setting">
            <legend>{ title }{ " " }<span class="note">{ subject }{ "…" }</span></legend>
            <div class="counts">{ (0..=near.neighbourhood.size()).map(toggle).collect::<Html>() }</div>
            <p class="note">{ near.explain(side) }</p>
        </fieldset>
    }
}

/// A cell with so many live neighbours.
fn diagram(neighbourhood: Neighbourhood, side: Side, count: usize) -> Html {
    // Each dot is a stroke of no length, and takes eight characters.
    let ring = match neighbourhood {
        Neighbourhood::Moore => "M05 05h0M12 05h0M19 05h0M19 12h0M19 19h0M12 19h0M05 19h0M05 12h0",
        Neighbourhood::Hexagonal => "M08 05h0M16 05h0M20 12h0M16 19h0M08 19h0M04 12h0",
        Neighbourhood::VonNeumann => "M12 05h0M19 12h0M12 19h0M05 12h0",
    };
    let (live, dead) = ring.split_at(8 * count);
    html! {
        <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={live} /><path class="dead" d={dead} />
            <circle cx="12" cy="12" r="2.4" class={(side == Side::Survival).then_some("alive")} />
        </svg>
    }
}

fn span(wide: &Wide, side: Side, change: &Changer) -> Html {
    let (title, subject) = words(side);
    let (from, to) = match side {
        Side::Birth => ("Birth from", "Birth up to"),
        Side::Survival => ("Survival from", "Survival up to"),
    };
    let [least, most] = wide.spans[side as usize];
    let limits = wide.least(side)..=wide.size();
    let fields = html! {
        <>
            { stepper(from, least, limits.clone(), 1, change.reform(move |count| Change::Least(side, count))) }
            { stepper(to, most, limits, 1, change.reform(move |count| Change::Most(side, count))) }
        </>
    };
    line(title, fields, format!("{subject} with a count from {least} to {most}."))
}

fn neighbourhood(chosen: Option<Neighbourhood>, change: &Changer) -> Html {
    let note = match chosen {
        Some(Neighbourhood::Moore) => "The cells at its sides and corners (Moore).",
        Some(Neighbourhood::Hexagonal) => "Cells are hexagons.",
        Some(Neighbourhood::VonNeumann) => "The cells at its sides, and not its corners (von Neumann).",
        None => "Every cell within a range (Larger than Life).",
    };
    let options = [
        ("Four", Some(Neighbourhood::VonNeumann)),
        ("Six", Some(Neighbourhood::Hexagonal)),
        ("Eight", Some(Neighbourhood::Moore)),
        ("Wide", None),
    ];
    let change = change.clone();
    choice("Neighbours", note, &options, chosen, move |new| change.emit(Change::Neighbourhood(new)))
}

fn reach(wide: &Wide, change: &Changer) -> Html {
    let names = Wide::OUTLINES.map(|(name, _)| name.to_owned()).to_vec();
    let chosen = Wide::OUTLINES.iter().position(|&(_, letter)| letter == wide.outline).unwrap_or(0);
    let choose = change.reform(|index: usize| Change::Outline(Wide::OUTLINES[index].1));
    let fields = html! {
        <>
            <div class="field"><List label="Shape" {names} {chosen} {choose} /></div>
            { stepper("Range", wide.range, 1..=Wide::LONGEST_RANGE, 1, change.reform(Change::Range)) }
        </>
    };
    line("Range", fields, wide.explain())
}

fn states(states: u32, change: &Changer) -> Html {
    line(
        "States",
        stepper("States", states, 2..=256, 1, change.reform(Change::States)),
        explain_states(states),
    )
}

fn grid(design: &Design, change: &Changer) -> Html {
    let (chosen, note) = design.grid_kind();
    let names: Vec<_> = GRIDS[..design.grid_choices()].iter().map(|&(name, ..)| name.to_owned()).collect();
    let choose = change.reform(|index| Change::Grid(index, shell::read(|page| page.cells_in_view())));
    let size = |Grid { shape, width, height }| {
        let limits = 1..=Grid::LONGEST_SIDE;
        let fields = html! {
            <>
                { stepper("Width", width, limits.clone(), 10, change.reform(Change::Width)) }
                if shape != Shape::Sphere {
                    { stepper("Height", height, limits, 10, change.reform(Change::Height)) }
                }
            </>
        };
        line("Size", fields, if width == 0 || height == 0 { "A side of 0 is endless." } else { "" }.into())
    };
    let list = html! { <div class="field"><List label="Grid" {names} {chosen} {choose} /></div> };
    html! { <>{ line("Grid", list, note.into()) }{ design.grid.map(size).unwrap_or_default() }</> }
}

fn history(design: &Design, change: &Changer) -> Html {
    let history = design.history();
    let is_on = history == Ok(true);
    let note = history.err().unwrap_or(match is_on {
        true => "Turning it off wipes the marks and keeps the live cells.",
        false => "Marks every cell that has been alive.",
    });
    html! {
        <fieldset class="setting" disabled={history.is_err()}>
            { switch("Track history", note, is_on, change.reform(move |_| Change::TrackHistory(!is_on))) }
        </fieldset>
    }
}
