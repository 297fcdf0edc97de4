//! Gzip by the browser's compression streams, since a library for it would be a tenth of the download.

use std::time::Duration;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::object;
use crate::Pattern;
use crate::pattern::gzip::{self, Failure};

/// A stream converts all that it is given at once, and this much can unpack to 4 MiB.
const SLICE_BYTES: usize = 1 << 12;
const BYTES_BETWEEN_PAUSES: usize = 1 << 21;
/// Twice what `bgzip` makes of the largest file.
const MOST_MEMBERS: usize = 4096;

// web-sys has the first two only as unstable.
#[wasm_bindgen]
extern "C" {
    type CompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> CompressionStream;

    type DecompressionStream;
    #[wasm_bindgen(constructor)]
    fn new(format: &str) -> DecompressionStream;

    type ReadableStream;
    #[wasm_bindgen(constructor)]
    fn new(source: &JsValue) -> ReadableStream;
    #[wasm_bindgen(method, js_name = pipeThrough)]
    fn pipe_through(this: &ReadableStream, transform: &JsValue) -> ReadableStream;
    #[wasm_bindgen(method, js_name = getReader)]
    fn get_reader(this: &ReadableStream) -> Reader;

    type Queue;
    #[wasm_bindgen(method)]
    fn enqueue(this: &Queue, chunk: &Uint8Array);
    #[wasm_bindgen(method)]
    fn close(this: &Queue);

    type Reader;
    #[wasm_bindgen(method)]
    fn read(this: &Reader) -> Promise;

    type Reading;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Reading) -> Option<Uint8Array>;
}

/// `None` if the result would be longer than `limit`.
pub async fn pack(bytes: Uint8Array, limit: usize) -> Option<Uint8Array> {
    convert(vec![bytes], || CompressionStream::new("gzip").into(), limit).await.ok()
}

/// Gives back a file that is not gzipped as it is.
pub async fn unpack(file: Uint8Array) -> Result<Uint8Array, Failure> {
    if !gzip::is_packed(&file.subarray(0, 2).to_vec()) {
        return Ok(file);
    }
    let unpack =
        |members| convert(members, || DecompressionStream::new("gzip").into(), Pattern::MAX_FILE_BYTES);
    match unpack(vec![file.clone()]).await {
        Err(Failure::Damaged) => unpack(members(&file)).await,
        outcome => outcome,
    }
}

/// Gzip files may be joined end to end, but a stream takes only one.
fn members(file: &Uint8Array) -> Vec<Uint8Array> {
    let (bytes, mut members, mut start) = (file.to_vec(), Vec::new(), 0);
    for (at, header) in (0..).zip(bytes.windows(4)).skip(1) {
        if matches!(header, [0x1f, 0x8b, 8, ..32]) && members.len() < MOST_MEMBERS {
            members.push(file.subarray(std::mem::replace(&mut start, at), at));
        }
    }
    members.push(file.subarray(start, file.length()));
    members
}

/// Passes each input through a transform of its own, and joins the results.
async fn convert(
    inputs: Vec<Uint8Array>,
    transform: fn() -> JsValue,
    limit: usize,
) -> Result<Uint8Array, Failure> {
    let (chunks, mut length) = (Array::new(), 0);
    for input in inputs {
        let reader = in_slices(input).pipe_through(&transform()).get_reader();
        loop {
            let reading = JsFuture::from(reader.read()).await.map_err(|_| Failure::Damaged)?;
            let Some(chunk) = reading.unchecked_into::<Reading>().value() else { break };
            let before = length;
            length += chunk.length() as usize;
            if length > limit {
                return Err(Failure::TooLarge);
            }
            chunks.push(&chunk);
            // Promises alone would never let the page draw.
            if length / BYTES_BETWEEN_PAUSES > before / BYTES_BETWEEN_PAUSES {
                yew::platform::time::sleep(Duration::ZERO).await;
            }
        }
    }
    let (whole, mut at) = (Uint8Array::new_with_length(length as u32), 0);
    for chunk in chunks.iter().map(JsCast::unchecked_into::<Uint8Array>) {
        whole.set(&chunk, at);
        at += chunk.length();
    }
    Ok(whole)
}

fn in_slices(bytes: Uint8Array) -> ReadableStream {
    let start = Closure::once_into_js(move |queue: Queue| {
        for at in (0..bytes.length()).step_by(SLICE_BYTES) {
            queue.enqueue(&bytes.subarray(at, at + SLICE_BYTES as u32));
        }
        queue.close();
    });
    ReadableStream::new(&object(&[("start", start)]))
}
