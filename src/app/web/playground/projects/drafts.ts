// IndexedDB takes a moment to store a change, and a reload can come sooner. So what is typed also goes to
// localStorage, which takes it at once, and stays there until IndexedDB has it.

export interface Draft {
  project: string;
  path: string;
  text: string;
  /** The revision that it was typed over, and its own. */
  replaces: string;
  revision: string;
}

const prefix = "tickyard draft ";

/** Where localStorage is full or forbidden, IndexedDB's write is all there is. */
export function withLocalStorage<Result>(use: (store: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. */
export function keepDraft(draft: Draft): boolean {
  return withLocalStorage((store) => (store.setItem(prefix + draft.revision, JSON.stringify(draft)), true)) ?? false;
}

export function dropDraft(revision: string): void {
  withLocalStorage((store) => store.removeItem(prefix + revision));
}

export function allDrafts(): Draft[] {
  const read = (store: Storage) =>
    Object.entries<string>(store)
      .filter(([key]) => key.startsWith(prefix))
      .map(([, json]) => JSON.parse(json) as Draft);
  return withLocalStorage(read) ?? [];
}
