/* global wasm_bindgen */
// Starts the engine. A failure is reported, so that the page hears of it as the worker's error event.
importScripts("worker.js");

// A worker that is killed sends no event. The page notices when this lock is let go.
const locked = new Promise((granted) => {
  const hold = () => new Promise(() => granted(true));
  (navigator.locks?.request(self.name, hold) ?? Promise.reject()).catch(granted);
});
// @ts-expect-error: the script above is generated, and defines this name.
locked.then(() => wasm_bindgen({ module_or_path: "worker_bg.wasm" })).catch(reportError);
