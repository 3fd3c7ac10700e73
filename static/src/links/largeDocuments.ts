// Documents too large for an address. IndexedDB holds more than local storage's few megabytes.
const STORE = "documents";
const MOST_KEPT = 50;

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function documents(): Promise<IDBObjectStore> {
  const opening = indexedDB.open("neurostep");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return (await done(opening)).transaction(STORE, "readwrite").objectStore(STORE);
}

// One key for each visit, so that tabs never overwrite each other. Keys sort by age.
const ownKey = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** Returns the key. Throws if this browser denies storage. */
export async function keep(document: object): Promise<string> {
  const store = await documents();
  await done(store.put(document, ownKey));
  for (const key of (await done(store.getAllKeys())).slice(0, -MOST_KEPT)) store.delete(key);
  return ownKey;
}

export async function recall(key: string): Promise<object | undefined> {
  try {
    return await done((await documents()).get(key));
  } catch {}
}
