// These run in the browser, and turn its storage into JSON and back. Bytes are written as { base64 }.

export async function readStorage() {
  const done = (request) =>
    new Promise((give, fail) => Object.assign(request, { onsuccess: () => give(request.result), onerror: fail }));
  const databases = {};
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const store = database.transaction("by-path").objectStore("by-path");
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    databases[name] = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    database.close();
  }
  const asText = (_, value) =>
    value instanceof ArrayBuffer ? { base64: btoa(String.fromCharCode(...new Uint8Array(value))) } : value;
  return JSON.parse(JSON.stringify({ local: { ...localStorage }, databases }, asText));
}

export async function writeStorage(storage) {
  const asBytes = (_, value) =>
    value?.base64 ? Uint8Array.from(atob(value.base64), (character) => character.charCodeAt(0)).buffer : value;
  const { local, databases } = JSON.parse(JSON.stringify(storage), asBytes);
  Object.assign(localStorage, local);
  for (const [name, records] of Object.entries(databases)) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("by-path");
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    };
    await new Promise((give, fail) => Object.assign(request, { onsuccess: give, onerror: fail }));
    request.result.close();
  }
}
