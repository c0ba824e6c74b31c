/** The registered bundles, which one the user sees, and which one an agent works in. */
import { computed, signal } from "@preact/signals";
import { backend, open, reading } from "../bundle/store";
import { pageData } from "../ui/page";
import { post } from "../ui/server";
import { search } from "../views/Search";
import { deskFor } from "./desk";
import { remote } from "./remote";

export interface Base {
  id: string;
  name: string;
  path: string;
  node_count?: number;
  edge_count?: number;
  updated?: string | null;
  problem?: string;
}

export interface Shelf {
  bases: Base[];
  active: string | null;
  problem?: string;
}

export const shelf = signal(pageData<{ shelf: Shelf }>().shelf);
export const current = computed(() =>
  shelf.value.bases.find((base) => base.id === backend.value?.key),
);
export const agentFocus = signal<string | null>(null);

const narrow = matchMedia("(max-width: 1750px)");
const cramped = signal(narrow.matches);
narrow.onchange = () => (cramped.value = narrow.matches);
const wish = signal<{ open: boolean; whileReading: boolean }>({
  open: innerWidth > 900,
  whileReading: false,
});
/** On all but wide screens the sidebar gives way to a source, unless it is called back. */
export const sidebarOpen = computed(
  () => wish.value.open && (wish.value.whileReading || !(cramped.value && reading.value)),
);

let choosing = 0;

export function toggleSidebar(): void {
  wish.value = { open: !sidebarOpen.value, whileReading: reading.value !== null };
}

export function show(kb: string | undefined): Promise<void> {
  void search("");
  return open(kb === undefined ? null : { ...remote(kb), desk: deskFor(kb) });
}

/** Take in the server's listing. The view moves only if its bundle is gone. */
export function restock(next: Shelf): void {
  const before = current.value;
  if (next.active !== shelf.value.active && !choosing) agentFocus.value = next.active;
  shelf.value = next;
  if (before && before.path === current.value?.path) return;
  void show(
    (current.value ?? next.bases.find((base) => base.id === next.active) ?? next.bases[0])?.id,
  );
}

/** The user's own choice of an id or a folder, which the command line and agents then share. */
export async function choose(base: string, create = false): Promise<void> {
  choosing++;
  try {
    shelf.value = await post<Shelf>("/bases", { base, create });
  } finally {
    choosing--;
  }
  if (shelf.value.active !== current.value?.id) void show(shelf.value.active!);
}
