//! What Life is, its rules, and the gestures and keys.

use yew::prelude::*;

use crate::protocol::Picture;
use crate::ui::widgets::picture;

/// The neighbours, whether the middle cell is alive before and after, and why.
const RULES: [(&str, bool, bool, &str); 4] = [
    ("M0 0h1M2 0h1M1 2h1", false, true, "A dead cell with exactly three live neighbours is born."),
    ("M0 0h1M2 1h1", true, true, "A live cell with two or three survives."),
    ("M2 0h1", true, false, "With fewer, it dies of loneliness."),
    ("M0 0h3M0 2h1", true, false, "With more, it dies of crowding."),
];

const KEYS: &str = "\
Click or tap\tToggle a cell
Drag\tPan, draw or select, as the tool says
Right drag\tPan with any tool
Wheel, pinch\tZoom
Two fingers\tPan and zoom
Point, long press\tName an object
Space\tPlay or pause
N, B, R\tStep, step back, reset
↑ ↓\tTarget framerate
← →\tGenerations per frame
J\tGo to a generation
Shift+arrows\tPan
+ −, F, G\tZoom, fit, grid lines
M, D, S\tMove, Draw and Select tools
T\tAdd a label
[ ], I\tChoose a state to draw, or pick it from a cell
Enter\tShow the keyboard cursor; then use the tool at it
Arrows\tMove the cursor, a selection or a paste
< >, X, Y\tRotate or flip a selection or a paste
Shift+N, B\tStep it alone, forward or back
K\tStamp it repeatedly
O, V\tPaste mode, collision preview
Delete\tErase the selection; with Shift, crop to it
Shift+S, R\tShrink the selection, fill it at random
Shift+D\tDraw freehand, lines or rectangles
X, Y, E\tMirror what you draw; between cells
Ctrl+Z, Shift+Z\tUndo, redo
Ctrl+X, C, V, A\tCut, copy, paste, select all
Ctrl+O, S\tOpen a file, download the board
W, C, P\tWhy?, census, population graph
L, ?\tExplore, help
Esc, Q\tCancel, or stop playing";

pub fn help() -> Html {
    let rule = |(neighbours, before, after, why): (&str, bool, bool, &'static str)| {
        let square = |around: &str, is_alive| {
            picture(&Picture { width: 3, height: 3, path: format!("{around}M1 1h{}", u8::from(is_alive)) })
        };
        html! { <div class="law">{ square(neighbours, before) }{ "→" }{ square("", after) }<p>{ why }</p></div> }
    };
    let key = |(keys, what): (&'static str, &'static str)| html! { <><dt>{ keys }</dt><dd>{ what }</dd></> };
    html! {
        <>
            <p>{ "This is the Game of Life, which John Conway invented in 1970. Nobody plays it: you bring some cells to life, \
                press Play, and four rules do the rest. From them come shapes that blink, travel, grow for ever and even compute." }</p>
            <p>{ "Each cell has eight neighbours, and all cells change at once. That is one generation. Watch the middle cell:" }</p>
            { RULES.into_iter().map(rule).collect::<Html>() }
            <p>{ "In most themes a newborn cell has a colour of its own, and one that has just died leaves a faint trail. \
                Colours are only for the eye: a cell is alive or it is dead." }</p>
            <h3>{ "Gestures and keys" }</h3>
            <dl tabindex="0">{ KEYS.lines().filter_map(|line| line.split_once('\t')).map(key).collect::<Html>() }</dl>
        </>
    }
}
