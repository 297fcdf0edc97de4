/* global wasm_bindgen */
// Starts the engine. A failure is reported, so that the page hears of it as the worker's error event.
importScripts("worker.js");
// @ts-expect-error: the script above is generated, and defines this name.
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(reportError);
