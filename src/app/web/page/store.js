/**
 * Files that outlive the page, in IndexedDB. Each is written by itself: Emscripten's IDBFS mirrors a whole folder, so
 * that one tab would delete what another had saved.
 */
class Store {
  /** @param {IDBDatabase | null} database Null if the browser allows none. */
  constructor(database) {
    this.database = database;
    /** Settles once all that has been asked for is on the disk. */
    this.written = Promise.resolve();
  }

  /** @param {string} name */
  static async open(name) {
    try {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
      return new Store(await Store.result(request));
    } catch {
      return new Store(null);
    }
  }

  /** @param {IDBRequest} request */
  static result(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /** @returns {Promise<{path: string, bytes: Uint8Array, original?: string, time: number}[]>} */
  async all() {
    return this.database ? Store.result(this.database.transaction("files").objectStore("files").getAll()) : [];
  }

  /**
   * @param {string} path
   * @param {Uint8Array | null} bytes Null forgets it.
   * @param {string} [original] For an edit, the text that it was made to.
   * @returns {Promise<boolean>} Whether it was kept.
   */
  keep(path, bytes, original) {
    const kept = new Promise((resolve, reject) => {
      const change = this.database.transaction("files", "readwrite");
      const files = change.objectStore("files");
      bytes ? files.put({ path, bytes, original, time: Date.now() }) : files.delete(path);
      change.oncomplete = resolve;
      change.onabort = reject;
      // Left to itself it commits later, and a page that closes meanwhile loses the file.
      change.commit();
    }).then(() => true, () => false);
    this.written = this.written.then(() => kept);
    return kept;
  }
}
