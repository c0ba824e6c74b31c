import { type ComponentChild, render } from "preact";

let data: unknown;

/** The data that `biookf/exchange/html.py` put in the page. */
export function pageData<T>(): T {
  return (data ??= JSON.parse(document.getElementById("data")!.textContent)) as T;
}

export function mount(app: ComponentChild): void {
  render(app, document.getElementById("app")!);
}

/** Whether a key press is free to act as a shortcut: it is not meant for a field or a dialog. */
export function isShortcut(event: KeyboardEvent): boolean {
  const busy = (event.target as Element).closest(
    "input:not([type=checkbox]), textarea, select, dialog",
  );
  return !busy && !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented;
}
