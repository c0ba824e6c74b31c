import { provenance } from "../bundle/filters";
import { focus, reading, select, selection, shown, view } from "../bundle/store";
import { Dialog, dialog } from "../ui/overlays";
import { isShortcut } from "../ui/page";
import { query, search } from "./Search";

const KEYS: [string[], string][] = [
  [["Ctrl K", "/"], "Search"],
  [["1", "2", "…"], "Change the view"],
  [["←", "↑", "→", "↓"], "Go from node to node; with Shift, pan"],
  [["+", "−", "0"], "Zoom in, zoom out, fit"],
  [["F"], "Show only the selected node's neighbourhood"],
  [["P"], "Show or hide provenance"],
  [["J", "K"], "Next or previous claim in a table"],
  [["A", "R"], "Accept or reject, under Review"],
  [["Ctrl `"], "Show or hide the terminal"],
  [["Esc"], "Close the panel, then leave the neighbourhood"],
];

export function showKeys(): void {
  dialog.value = (
    <Dialog title="Keys">
      <dl class="facts keys">
        {KEYS.map(([keys, does]) => [
          <dt>
            {keys.map((key) => (
              <kbd>{key}</kbd>
            ))}
          </dt>,
          <dd>{does}</dd>,
        ])}
      </dl>
    </Dialog>
  );
}

export function onShortcut(event: KeyboardEvent, views: string[]): void {
  const { key, ctrlKey, metaKey } = event;
  const chosen = selection.value;
  const searching = key.toLowerCase() === "k" && (ctrlKey || metaKey);
  if (!searching && !isShortcut(event)) return;
  if (searching || key === "/") document.getElementById("search")?.focus();
  else if (views[Number(key) - 1]) view.value = views[Number(key) - 1]!;
  else if (key === "p") provenance.value = !provenance.value;
  else if (key === "f" && chosen && "node" in chosen) void focus(chosen.node);
  else if (key === "?") showKeys();
  else if (key === "Escape") stepBack();
  else return;
  event.preventDefault();
}

function stepBack(): void {
  if (query.value) void search("");
  else if (selection.value || reading.value) void select(null);
  else if (shown.value?.centre) void focus(null);
}
