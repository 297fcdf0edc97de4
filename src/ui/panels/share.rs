//! A link that holds the whole board.

use gloo::utils::window;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::state::{PageProps, Tone};
use crate::ui::widgets::text_button;
use crate::view::keys::Action;
use crate::view::labels::sentence;
use crate::web::client::Outcome;
use crate::web::clipboard;

#[component]
pub fn Share(&PageProps { page }: &PageProps) -> Html {
    let link = use_state(|| None::<Outcome<String>>);
    let setter = link.setter();
    use_effect_with((), move |()| {
        let address = [window().location().origin(), window().location().pathname()]
            .map(Result::unwrap_or_default)
            .concat();
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Some(page.link_fragment().await.map(|fragment| format!("{address}#{fragment}"))));
        });
    });
    match (*link).clone() {
        None => Html::default(),
        Some(Ok(link)) => {
            let text = link.clone();
            let copy = Callback::from(move |_| {
                let written = clipboard::write(std::future::ready(Ok(text.as_bytes().into())));
                page.attempt(async move { written.await.map(|()| page.say(Tone::Hint, "Link copied")) });
            });
            let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
            html! {
                <>
                    <div class="row">
                        <label class="field"><span>{ "Share link" }</span><input type="text" readonly=true value={link} onfocus={select} /></label>
                        { text_button("Copy", "primary", copy) }
                    </div>
                    <p class="note">{ "The cells, rule, generation and view are all in the link. Nothing is uploaded." }</p>
                </>
            }
        }
        Some(Err(why)) => html! {
            <><p>{ format!("{}. Send the file instead.", sentence(&why)) }</p>{ text_button("Download the file", "primary", page.on(Action::Save)) }</>
        },
    }
}
