// Small helpers for building the page.

/** An element with these properties and children. A string among the children is text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string) => element(id) as Kind;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

let toastTimer = 0;

/** Shows a line for some seconds, over whichever pane is open. */
export function toast(text: string, isError = false): void {
  Object.assign(byId("toast"), { textContent: text, className: isError ? "error" : "" });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (byId("toast").textContent = ""), isError ? 12000 : 5000);
}

/** Does what the user asked for, and tells them if it fails. To close one of the browser's pickers is no failure. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) {
      toast(messageOf(error), true);
    }
  }
}

export function button(label: string, action: () => unknown, title = ""): HTMLButtonElement {
  return make("button", { type: "button", title, onclick: () => attempt(action) }, label);
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).onclick = () => attempt(action);
}

/** Opens a dialog, which is removed when it closes. Its footer has `actions`, and then a button that closes it. */
export function showDialog(title: string, body: Node[], actions: Node[] = [], closing = "Close"): HTMLDialogElement {
  const footer = make(
    "footer",
    {},
    ...actions,
    button(closing, () => dialog.close()),
  );
  const form = make("form", { method: "dialog" }, make("h2", {}, title), ...body, footer);
  const dialog: HTMLDialogElement = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks for a name. If `take` throws, the dialog stays open and shows why. */
export function askName(title: string, usual: string, take: (name: string) => unknown, before: Node[] = []): void {
  const input = make("input", { value: usual, required: true, spellcheck: false, autocapitalize: "off" });
  const fault = make("output");
  const body = [...before, make("label", {}, "Name", input), fault];
  const dialog = showDialog(title, body, [make("button", {}, "OK")], "Cancel");
  input.focus();
  input.select();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    // A modal dialog would keep the focus from whatever `take` gives it to.
    dialog.onclose = null;
    dialog.close();
    try {
      await take(input.value.trim());
      dialog.remove();
    } catch (error) {
      fault.value = messageOf(error);
      dialog.showModal();
    }
  };
}

export function saveToDisk(name: string, bytes: Uint8Array): void {
  const link = make("a", { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

export type Pane = "game" | "files" | "commands" | "manual";

/** A narrow screen shows one pane at a time. A wide one shows them all, and the manual when it is asked for. */
export function showPane(pane: Pane): void {
  document.body.dataset.pane = pane;
  for (const tab of byId("panes").querySelectorAll("button")) {
    tab.ariaPressed = String(tab.value === pane);
  }
}
