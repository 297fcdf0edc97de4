//! Small pieces that several components are built from.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::hooks::on_click;
use super::icons::icon;
use crate::page::Action;
use crate::protocol::Picture;
use crate::web::object;

/// How an action looks.
#[derive(Clone, Copy)]
pub struct Face {
    pub label: &'static str,
    pub icon: &'static str,
    /// Empty if it has no shortcut.
    pub key: &'static str,
}

pub const fn face(label: &'static str, icon: &'static str, key: &'static str) -> Face {
    Face { label, icon, key }
}

impl Face {
    pub fn tooltip(self) -> String {
        if self.key.is_empty() { self.label.into() } else { format!("{} ({})", self.label, self.key) }
    }
}

fn button(
    name: AttrValue,
    face: Face,
    class: &'static str,
    pressed: Option<bool>,
    disabled: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    // A button that became truly disabled would drop the focus, and the next Enter would go to the board.
    let onclick = if disabled { Callback::noop() } else { onclick };
    html! {
        <button type="button" class={classes!("icon", class)} aria-label={name} title={face.tooltip()}
            aria-pressed={pressed.map(|pressed| pressed.to_string())} aria-disabled={disabled.then_some("true")} {onclick}>
            { icon(face.icon) }
        </button>
    }
}

pub fn icon_button(action: Action, face: Face, class: &'static str) -> Html {
    button(face.label.into(), face, class, None, false, on_click(action))
}

pub fn button_if(action: Action, face: Face, is_enabled: bool) -> Html {
    button(face.label.into(), face, "", None, !is_enabled, on_click(action))
}

pub fn toggle_button(action: Action, face: Face, is_pressed: bool) -> Html {
    button(face.label.into(), face, "", Some(is_pressed), false, on_click(action))
}

/// One of many that look alike, so it needs a name of its own.
pub fn plain_button(name: String, face: Face, onclick: Callback<MouseEvent>) -> Html {
    button(name.into(), face, "", None, false, onclick)
}

pub fn text_button(label: &'static str, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class={classes!("text", class)} {onclick}>{ label }</button> }
}

pub fn picture(picture: &Picture) -> Html {
    // Centred in a square, and not blown up if it is tiny. The path's lines are its rows' middles.
    let side = picture.width.max(picture.height).max(3);
    let x = -f64::from(side - picture.width) / 2.0;
    let y = -f64::from(side + 1 - picture.height) / 2.0;
    html! { <svg class="picture" viewBox={format!("{x} {y} {side} {side}")} aria-hidden="true"><path d={picture.path.clone()} /></svg> }
}

/// A row of a list: a picture, a title and a few words, and something at its end.
pub fn entry(
    thumbnail: &Picture,
    title: &str,
    words: String,
    onclick: Callback<MouseEvent>,
    end: Html,
) -> Html {
    html! {
        <div class="entry">
            <button type="button" class="item" {onclick}>{ picture(thumbnail) }<span><b>{ title }</b><small>{ words }</small></span></button>
            { end }
        </div>
    }
}

pub fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A handler that is given the field's value.
pub fn on_value<E: AsRef<Event>>(handle: impl Fn(String) + 'static) -> Callback<E> {
    Callback::from(move |event: E| handle(value_of(event.as_ref())))
}

pub fn on_submit(handle: impl Fn() + 'static) -> Callback<SubmitEvent> {
    Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        handle();
    })
}

pub fn text_field(label: &'static str, state: &UseStateHandle<String>) -> Html {
    let setter = state.setter();
    html! {
        <label class="field">
            <span>{ label }</span>
            <input type="text" value={(**state).clone()} autocomplete="off" autocapitalize="off" spellcheck="false"
                oninput={on_value(move |value| setter.set(value))} />
        </label>
    }
}

/// Enter opens the first match. It goes by the field, since quick typing can be ahead of the list.
pub fn search_form(search: &UseStateHandle<String>, open_first: Callback<String>) -> Html {
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        if let Ok(Some(field)) = event.target_unchecked_into::<Element>().query_selector("input") {
            open_first.emit(field.unchecked_into::<HtmlInputElement>().value());
        }
    });
    html! { <form {onsubmit}>{ text_field("Search patterns", search) }</form> }
}

pub fn switch(label: &'static str, note: &'static str, checked: bool, onchange: Callback<Event>) -> Html {
    html! {
        <div class="setting">
            <label class="switch"><span>{ label }</span><input type="checkbox" {checked} {onchange} /></label>
            <p class="note">{ note }</p>
        </div>
    }
}

/// A row of radio buttons.
pub fn choice<T: Copy + PartialEq + 'static>(
    label: &'static str,
    note: &'static str,
    options: &[(&'static str, T)],
    chosen: T,
    choose: impl Fn(T) + Clone + 'static,
) -> Html {
    let option = |&(name, value): &(&'static str, T)| {
        let choose = choose.clone();
        radio(label, name, value == chosen, Callback::from(move |_| choose(value)))
    };
    radio_group(label, note, options.iter().map(option).collect())
}

fn radio(group: &'static str, name: &'static str, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label><input type="radio" name={group} {checked} {onchange} /><span>{ name }</span></label> }
}

fn radio_group(label: &'static str, note: &'static str, radios: Html) -> Html {
    html! {
        <fieldset class="setting">
            <legend>{ label }</legend>
            <div class="choice">{ radios }</div>
            <p class="note">{ note }</p>
        </fieldset>
    }
}

#[derive(PartialEq, Properties)]
pub struct ListProps {
    pub label: &'static str,
    pub names: Vec<String>,
    /// The index of an option, as the handler is given too.
    pub chosen: usize,
    pub choose: Callback<usize>,
}

/// A drop-down list.
#[component]
pub fn List(&ListProps { label, ref names, chosen, ref choose }: &ListProps) -> Html {
    let node = use_node_ref();
    let list = node.clone();
    // Once the user has picked from a list, it ignores which option is marked as selected.
    use_effect(move || {
        if let Some(list) = list.cast::<HtmlSelectElement>() {
            list.set_selected_index(chosen as i32);
        }
    });
    let onchange = choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <select ref={node} aria-label={label} {onchange}>
            { names.iter().map(|name| html! { <option>{ name }</option> }).collect::<Html>() }
        </select>
    }
}

/// A [`List`] under its label.
pub fn select(label: &'static str, names: Vec<String>, chosen: usize, choose: Callback<usize>) -> Html {
    html! { <label class="field"><span>{ label }</span><List {label} {names} {chosen} {choose} /></label> }
}

/// For a `details` in a panel, which would otherwise unfold below what can be seen.
pub fn scroll_to_unfolded(event: Event) {
    #[wasm_bindgen]
    extern "C" {
        type Scrollable;
        #[wasm_bindgen(method, js_name = scrollIntoView)]
        fn scroll_into_view(this: &Scrollable, options: JsValue);
    }
    let details: Element = event.target_unchecked_into();
    if details.has_attribute("open") {
        details.unchecked_ref::<Scrollable>().scroll_into_view(object(&[("block", "nearest".into())]));
    }
}
