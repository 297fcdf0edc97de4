// Reads what the page has stored, without prompting it to store anything.

/** The bytes under `key`, or `null`. */
export function storedBytes(page, shelf, key) {
  return page.evaluate(async ([shelf, key]) => {
    const result = (request) => new Promise((done) => (request.onsuccess = request.onerror = () => done(request.result)));
    const opening = indexedDB.open("lifeboard");
    // An empty database would keep the page from making its own.
    opening.onupgradeneeded = () => opening.transaction.abort();
    const database = await result(opening);
    if (!database) return null;
    const reading = database.transaction(shelf).objectStore(shelf).get(key);
    database.close();
    const bytes = await result(reading);
    return bytes ? [...bytes] : null;
  }, [shelf, key]);
}

/** What the label of this tab's autosave says, or `null`. The layout is in `src/stored/label.rs`. */
export async function autosaveLabel(page) {
  const key = await page.evaluate(() => sessionStorage.getItem("lifeboard-autosave"));
  // The version and the absent name come first.
  const bytes = key && (await storedBytes(page, "labels", key))?.slice(2);
  if (!bytes) return null;
  const unsigned = () => {
    const byte = BigInt(bytes.shift());
    return byte < 128n ? byte : byte - 128n + 128n * unsigned();
  };
  const float = () => Buffer.from(bytes.splice(0, 8)).readDoubleLE();
  const position = () => {
    const zigzag = unsigned();
    const [cell, fraction] = [(zigzag >> 1n) ^ -(zigzag & 1n), float()];
    return Number.isSafeInteger(Number(cell)) ? Number(cell) + fraction : cell;
  };
  const time = unsigned();
  const view = { x: position(), y: position(), zoom: float() };
  const title = Buffer.from(bytes.splice(0, Number(unsigned()))).toString();
  return { time, view, title, generation: unsigned(), population: unsigned() };
}
