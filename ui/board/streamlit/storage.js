/** A Map that the browser keeps for good, in IndexedDB, and that its other tabs see too. */

const NAME = "kernel-geometry";
const STORE = "work-1";
const REMEDY =
  "Your work lasts only until this page is closed or reloaded: keep it as a file, under Save and share or Lecture.";
const FULL = `This browser’s storage is full. ${REMEDY}`;
const BLOCKED = `This browser does not let the page store anything. ${REMEDY}`;

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = ({ target }) => reject(target.error);
  });

const keysOf = (space) => IDBKeyRange.bound([space], [space, []]);

export class StoredMap extends Map {
  /**
   * @param {string} space Maps of different spaces do not see each other.
   * @param {(trouble: string | undefined) => void} report Told when writing fails, and when it works again.
   * @param {() => void} cleared Told when this or another tab has cleared it.
   */
  static async open(space, report, cleared) {
    const map = Object.assign(new StoredMap(), {
      space,
      report,
      cleared,
      unsaved: new Set(),
      tabs: new BroadcastChannel(NAME),
    });
    map.tabs.onmessage = ({ data }) => map.#apply(data);
    await map.load();
    return map;
  }

  /** Also for a page that the browser has had frozen, and that has missed what the others did. */
  async load() {
    try {
      const read = (database) =>
        finished(database.transaction(STORE).objectStore(STORE).getAll(keysOf(this.space)));
      const records = await this.#withDatabase(read);
      for (const key of this.keys()) if (!this.unsaved.has(key)) super.delete(key);
      for (const record of records) if (!this.unsaved.has(record.key)) this.#apply(record);
    } catch {
      // The first write says so.
    }
  }

  set(key, value) {
    const record = { space: this.space, key, value };
    this.#apply(record);
    this.tabs.postMessage(record);
    this.unsaved.add(key);
    this.#save([key]);
    return this;
  }

  delete(key) {
    return this.has(key) && Boolean(this.set(key, undefined));
  }

  /** The unnamed space takes all the others with it. */
  async clear() {
    const { space } = this;
    await this.#transact((store) => (space ? store.delete(keysOf(space)) : store.clear()));
    this.tabs.postMessage({ space });
    this.#apply({ space });
  }

  #apply({ space, key, value }) {
    if (space !== this.space && (key || space)) return;
    if (!key) {
      super.clear();
      this.unsaved.clear();
      this.cleared();
    } else if (value === undefined) super.delete(key);
    else super.set(key, value);
  }

  /** What found no room earlier is tried again after each write that did. */
  async #save(keys) {
    const { space, unsaved } = this;
    const write = (store, key) =>
      this.has(key)
        ? store.put({ space, key, value: this.get(key) }, [space, key])
        : store.delete([space, key]);
    if (!(await this.#transact((store) => keys.forEach((key) => write(store, key))))) {
      this.troubled = true;
      return;
    }
    for (const key of keys) unsaved.delete(key);
    if (!this.troubled) return;
    if (unsaved.size) return this.#save([...unsaved]);
    this.troubled = false;
    this.report(undefined);
  }

  async #transact(change) {
    const write = (database) => {
      const transaction = database.transaction(STORE, "readwrite");
      change(transaction.objectStore(STORE));
      // At once, since the tab may be closing.
      transaction.commit();
      return finished(transaction, "oncomplete");
    };
    try {
      await this.#withDatabase(write);
      return true;
    } catch (error) {
      this.report(error?.name === "QuotaExceededError" ? FULL : BLOCKED);
      return false;
    }
  }

  /** A browser may close the connection at any time, as Safari does in a tab that is not in view. */
  async #withDatabase(use) {
    if (this.database) {
      try {
        return await use(this.database);
      } catch (error) {
        if (error?.name === "QuotaExceededError") throw error;
      }
    }
    const opening = Object.assign(indexedDB.open(NAME), {
      onupgradeneeded: () => opening.result.createObjectStore(STORE),
    });
    const database = await finished(opening);
    this.database?.close();
    this.database = database;
    return use(database);
  }
}
