//! Where the view is: a map of the whole pattern, and an arrow to it when none of it is in sight.

use web_sys::Element;
use yew::prelude::*;

use super::icons;
use super::signal::use_signal;
use super::state::PageProps;
use crate::geometry::Cell;
use crate::view::camera::Position;
use crate::web::{decimal, pixels};

/// The map's units; the pattern takes the middle two thirds.
const SIDE: f64 = 72.0;

#[component]
pub fn Minimap(&PageProps { page }: &PageProps) -> Html {
    let (overview, camera, is_on) =
        (use_signal(&page.overview), use_signal(&page.camera), use_signal(&page.settings).minimap);
    let node = use_node_ref();
    let Some((cells, picture)) = overview.filter(|_| is_on) else { return Html::default() };
    let longest = picture.width.max(picture.height);
    let cells_per_unit =
        (cells.width().max(cells.height()).div_ceil(longest.into()) as f64) * f64::from(longest) / 48.0;
    let zoom = 48.0 / f64::from(longest);
    let [left, top] = [picture.width, picture.height].map(|bins| (SIDE - f64::from(bins) * zoom) / 2.0);

    // The view's rectangle is kept on the map, and big enough to see.
    let seen = camera.visible(0.0);
    let span = |first: i64, last: i64, origin: i64, margin: f64| {
        let at = |cell: i64| margin + (i128::from(cell) - i128::from(origin)) as f64 / cells_per_unit;
        let start = f64::clamp(at(first), 0.5, SIDE - 2.5);
        [start, (at(last + 1).min(SIDE - 0.5) - start).max(2.0)].map(pixels)
    };
    let ([x, width], [y, height]) =
        (span(seen.left, seen.right, cells.left, left), span(seen.top, seen.bottom, cells.top, top));

    let map = node.clone();
    let go = Callback::from(move |event: PointerEvent| {
        let Some(map) = map.cast::<Element>().filter(|_| event.buttons() == 1) else { return };
        _ = map.set_pointer_capture(event.pointer_id());
        let frame = map.get_bounding_client_rect();
        let along = |pixel: i32, start: f64, margin: f64, origin: i64| {
            Position::at(origin)
                .moved(((f64::from(pixel) - start) / frame.width() * SIDE - margin) * cells_per_unit)
        };
        let (x, y) = (
            along(event.client_x(), frame.left(), left, cells.left),
            along(event.client_y(), frame.top(), top, cells.top),
        );
        page.move_camera(|camera| (camera.x, camera.y) = (x, y));
    });
    let [left, top, zoom] = [left, top + zoom / 2.0, zoom].map(decimal);
    html! {
        <svg ref={node} class="bar minimap" viewBox="0 0 72 72" role="img" aria-label="Minimap" onpointerdown={go.clone()} onpointermove={go}>
            <path d={picture.path} transform={format!("translate({left} {top}) scale({zoom})")} />
            <rect {x} {y} {width} {height} />
        </svg>
    }
}

#[component]
pub fn Arrow(&PageProps { page }: &PageProps) -> Html {
    let (nearest, camera) = (use_signal(&page.nearest_life), use_signal(&page.camera));
    let Some(cell): Option<Cell> = nearest else { return Html::default() };
    let way = camera.point_of(cell).minus(camera.middle());
    let degrees = js_sys::Math::atan2(way.y, way.x).to_degrees() as i32;
    html! {
        <button type="button" class="bar icon arrow" aria-label="Go to the nearest cells" title="Go to the nearest cells"
            onclick={move |_| page.move_camera(|camera| camera.centre_on(crate::Rect::square(cell, 1)))}>
            <svg viewBox="0 0 24 24" aria-hidden="true"><g transform={format!("rotate({degrees} 12 12)")}><path d={icons::ARROW} /></g></svg>
        </button>
    }
}
