// The last few models that were opened in this browser, so that a reload finds its model again.
// IndexedDB also works on a classroom's plain HTTP. If it is blocked or full, the model only lasts until the reload.

/** @import { Files } from "./model-file.js" */

/**
 * Safari's private windows can store bytes, but not a File.
 * @typedef {[field: string, name: string, bytes: ArrayBuffer][]} Packed
 */

const [DATABASE, STORE, BY_TIME] = ["tanoji-models", "models", "opened"];
const VERSION = 1;
const MOST_MODELS = 5;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex(BY_TIME, BY_TIME);
  const database = await resultOf(opening);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  database.close(); // once the transaction is over
  return store;
}

/**
 * @param {string} key
 * @param {Files} files
 */
export async function shelve(key, files) {
  try {
    /** @type {Packed} */
    const packed = [];
    for (const [field, file] of Object.entries(files))
      if (file) packed.push([field, file.name, await file.arrayBuffer()]);
    const store = await shelf("readwrite");
    store.put({ packed, [BY_TIME]: Date.now() }, key);
    const oldestFirst = await resultOf(store.index(BY_TIME).getAllKeys());
    for (const old of oldestFirst.slice(0, -MOST_MODELS)) store.delete(old);
  } catch {
    // The page still holds the files.
  }
}

/**
 * @param {string} key
 * @returns {Promise<Files | undefined>}
 */
export async function unshelve(key) {
  try {
    /** @type {{ packed: Packed }} */
    const { packed } = await resultOf((await shelf("readonly")).get(key));
    const files = Object.fromEntries(packed.map(([field, name, bytes]) => [field, new File([bytes], name)]));
    return { file: files.file, data: files.data };
  } catch {
    return undefined;
  }
}
