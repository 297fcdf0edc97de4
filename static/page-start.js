// Starts the app, or says plainly why this browser cannot run it.

/** A module whose one function has a local of type v128: valid only where there is SIMD. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** @param {string} text */
function explain(text) {
  const message = Object.assign(document.createElement("p"), { className: "plain", textContent: text });
  message.setAttribute("role", "alert");
  document.body.replaceChildren(message);
}

/** @param {string} id */
const address = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** The same test as `Address::is_embedded`. */
const isEmbedded = !["0", "false"].includes(new URLSearchParams(location.search).get("embed") ?? "0");

async function start() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    return explain("Lifeboard needs WebAssembly SIMD, which this browser lacks. Please use a recent Chrome, Edge, Firefox or Safari.");
  }
  try {
    const glue = await import(address("glue"));
    if (!isEmbedded) await glue.secondPart.takeIfKept().catch(() => {});
    await glue.default({ module_or_path: address("wasm") });
  } catch (error) {
    explain(`Lifeboard could not start. Check your connection and reload. (${error})`);
  }
}

function startWhenInSight() {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(document.documentElement);
}

async function keepForOffline() {
  const release = document.querySelector("meta[name=release]")?.getAttribute("content");
  // Under `trunk serve` there is no release name, and nothing may be kept.
  if (!release) return (await navigator.serviceWorker.getRegistration())?.unregister();
  // A new address is installed at once. A browser may put off looking at the old one while a board plays.
  await navigator.serviceWorker.register(`service-worker.js?${release}`);
  const registration = await navigator.serviceWorker.ready;
  const tellOfMissed = (/** @type {PerformanceObserverEntryList} */ list) => {
    const fetches = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
    for (const { name, workerStart } of fetches) if (!workerStart) registration.active?.postMessage(name);
  };
  new PerformanceObserver(tellOfMissed).observe({ type: "resource", buffered: true });
}

if (isEmbedded) {
  startWhenInSight();
} else {
  start();
  // Sooner, it would compete with the first draw, and the page's requests would keep the last release's worker in charge.
  // Plain HTTP and some private windows have no service workers. The page then needs the network, no more.
  addEventListener("lifeboard-loaded", () => keepForOffline().catch(() => {}));
}
