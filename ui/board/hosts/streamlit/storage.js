/** A Map that the browser keeps for good, in IndexedDB, and that its other tabs see too. */

const NAME = "kernel-geometry";
const STORE = "work-1";
const REMEDY =
  "Your work lasts only until this page is closed or reloaded: keep it as a file, under Save and share or Lecture.";
const FULL = `This browser’s storage is full. ${REMEDY}`;
const BLOCKED = `This browser does not let the page store anything. ${REMEDY}`;

/** @typedef {{space: string, key?: string, value?: unknown}} Entry Without a key, its space was cleared. */
/** @typedef {(trouble: string | undefined) => void} Report */

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const completed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    // The target is the request that failed, or the transaction itself.
    transaction.onerror = transaction.onabort = ({ target }) =>
      reject(/** @type {IDBRequest | IDBTransaction} */ (target).error);
  });

/** @param {unknown} error */
const isFull = (error) => error instanceof Error && error.name === "QuotaExceededError";

/** @param {string} space */
const keysOf = (space) => IDBKeyRange.bound([space], [space, []]);

/** @extends {Map<string, unknown>} */
export class StoredMap extends Map {
  /** @type {Set<string>} */
  unsaved = new Set();
  /** Whether a write has failed, and not all of it has been made up for. */
  troubled = false;
  /** @type {IDBDatabase | null} */
  database = null;
  tabs = new BroadcastChannel(NAME);

  /**
   * @param {string} space Maps of different spaces do not see each other.
   * @param {Report} report Told when writing fails, and when it works again.
   * @param {() => void} cleared Told when this or another tab has cleared it.
   */
  constructor(space, report, cleared) {
    super();
    this.space = space;
    this.report = report;
    this.cleared = cleared;
    this.tabs.onmessage = ({ data }) => this.#apply(data);
  }

  /** With what is stored. @param {string} space @param {Report} report @param {() => void} cleared */
  static async open(space, report, cleared) {
    const map = new StoredMap(space, report, cleared);
    await map.load();
    return map;
  }

  /** Also for a page that the browser has had frozen, and that has missed what the others did. */
  async load() {
    try {
      /** @param {IDBDatabase} database */
      const read = (database) =>
        resultOf(database.transaction(STORE).objectStore(STORE).getAll(keysOf(this.space)));
      const records = await this.#withDatabase(read);
      for (const key of this.keys()) if (!this.unsaved.has(key)) super.delete(key);
      for (const record of records) if (!this.unsaved.has(record.key)) this.#apply(record);
    } catch {
      // The first write says so.
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const record = { space: this.space, key, value };
    this.#apply(record);
    this.tabs.postMessage(record);
    this.unsaved.add(key);
    this.#save([key]);
    return this;
  }

  /** @param {string} key */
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

  /** @param {Entry} entry */
  #apply({ space, key, value }) {
    if (space !== this.space && (key || space)) return;
    if (!key) {
      super.clear();
      this.unsaved.clear();
      this.cleared();
    } else if (value === undefined) super.delete(key);
    else super.set(key, value);
  }

  /**
   * What found no room earlier is tried again after each write that did.
   * @param {string[]} keys
   * @returns {Promise<void>}
   */
  async #save(keys) {
    const { space, unsaved } = this;
    /** @param {IDBObjectStore} store @param {string} key */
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

  /** @param {(store: IDBObjectStore) => void} change */
  async #transact(change) {
    /** @param {IDBDatabase} database */
    const write = (database) => {
      const transaction = database.transaction(STORE, "readwrite");
      change(transaction.objectStore(STORE));
      // At once, since the tab may be closing.
      transaction.commit();
      return completed(transaction);
    };
    try {
      await this.#withDatabase(write);
      return true;
    } catch (error) {
      this.report(isFull(error) ? FULL : BLOCKED);
      return false;
    }
  }

  /**
   * A browser may close the connection at any time, as Safari does in a tab that is not in view.
   * @template Result
   * @param {(database: IDBDatabase) => Promise<Result>} use
   */
  async #withDatabase(use) {
    if (this.database) {
      try {
        return await use(this.database);
      } catch (error) {
        if (isFull(error)) throw error;
      }
    }
    const opening = Object.assign(indexedDB.open(NAME), {
      onupgradeneeded: () => opening.result.createObjectStore(STORE),
    });
    const database = await resultOf(opening);
    this.database?.close();
    this.database = database;
    return use(database);
  }
}
