/** The open bundle, and what the user has chosen in it. */
import { batch, computed, signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { moves } from "../graph/Graph";
import { arrange } from "../graph/layout";
import type { Scene, Spots } from "../graph/scene";
import { complain, messageOf } from "../ui/overlays";
import { EXTERNAL } from "./legend";
import { sceneOf } from "./sceneOf";
import type { Backend, Claim, Dispute, Drawing, Lint, Quote, Triple } from "./types";

export type Selection = { node: string } | (Triple & { id?: string });

/** Up to this many edges, the claims are fetched before anyone asks for them. */
const EAGER = 20_000;

export const backend = signal<Backend | null>(null);
/** `subject` tells one picture from another, while `scene` is new with each change on disk. */
export const shown = signal<{
  drawing: Drawing;
  scene: Scene;
  centre: string | null;
  subject: string;
} | null>(null);
export const claims = signal<Claim[] | null>(null);
export const disputes = signal<Dispute[] | null>(null);
export const lint = signal<Lint | null>(null);
export const loading = signal(false);
export const problem = signal("");
/** Counts the changes on disk. */
export const revision = signal(0);

export const view = signal("Graph");
export const selection = signal<Selection | null>(null);
export const reading = signal<{ file: string; quote?: Quote } | null>(null);

const places = computed(() => new Map(shown.value?.drawing.names.map((name, i) => [name, i])));
const layouts = new Map<string, Spots>();
let around: string | null = null;
let claimsWanted = false;
let turn = 0;
let loaded = Promise.resolve();
let checked = Promise.resolve();
let fetching = Promise.resolve<Claim[]>([]);

export function typeOf(name: string): string {
  const drawing = shown.value?.drawing;
  return drawing?.types[places.value.get(name) ?? -1] ?? (drawing?.partial ? "Other" : EXTERNAL);
}

export function nodeAt(path: string): string | undefined {
  const drawing = shown.value?.drawing;
  return path ? drawing?.names[drawing.paths.indexOf(path)] : undefined;
}

export function isDrawn(name: string): boolean {
  return places.value.has(name);
}

export function open(next: Backend | null): Promise<void> {
  [around, claimsWanted] = [null, false];
  batch(() => {
    backend.value = next;
    for (const part of [shown, claims, disputes, lint, selection, reading]) part.value = null;
  });
  return refresh();
}

/** Show only the neighbourhood of a node, or with null all that can be shown. */
export function focus(name: string | null): Promise<void> {
  around = name;
  return refresh();
}

export async function select(next: Selection | null): Promise<void> {
  batch(() => {
    selection.value = next;
    if (!next || "node" in next) reading.value = null;
  });
  const name = next && ("node" in next ? next.node : next.subject);
  const now = shown.value;
  if (name && now?.centre && !now.scene.points.some((point) => point.id === name))
    await focus(name);
}

export function wantClaims(): void {
  if (claimsWanted) return;
  claimsWanted = true;
  if (!loading.value) loadClaims(turn).catch(complain);
}

/** Fetch everything again. Resolves once the graph is there; claims and lint follow. */
export function refresh(): Promise<void> {
  const mine = ++turn;
  loading.value = true;
  revision.value++;
  loaded = loadGraph(mine).then(
    () => settle(mine, ""),
    (error) => settle(mine, messageOf(error)),
  );
  return whenLoaded();
}

export async function whenLoaded(): Promise<void> {
  while (loading.value) await loaded;
}

export async function whenChecked(): Promise<void> {
  await whenLoaded();
  const mine = turn;
  await checked;
  if (mine !== turn) await whenChecked();
}

async function loadGraph(mine: number): Promise<void> {
  const source = backend.value;
  const drawing = await source?.drawing(around);
  if (!source || !drawing || mine !== turn) return;
  const centre = around !== null && drawing.names.includes(around) ? around : drawing.around;
  const subject = JSON.stringify([source.key, centre]);
  if (!layouts.has(subject)) layouts.set(subject, new Map());
  const scene = sceneOf(drawing, centre, layouts.get(subject)!);
  await arrange(scene, () => moves.value++);
  if (mine !== turn) return;
  shown.value = { drawing, scene, centre, subject };
  claimsWanted ||= drawing.edges.length / 4 <= EAGER;
}

function settle(mine: number, trouble: string): void {
  if (mine !== turn) return;
  problem.value = trouble;
  loading.value = false;
  if (!trouble) checked = loadRest(mine).catch((error) => void (mine === turn && complain(error)));
}

async function loadRest(mine: number): Promise<void> {
  if (claimsWanted) await loadClaims(mine);
  const report = mine === turn && (await backend.value?.lint());
  if (report && mine === turn) lint.value = report;
  const pairs = mine === turn && (await backend.value?.disputes());
  if (pairs && mine === turn) disputes.value = pairs;
}

/** One fetch at a time: for a large bundle it takes seconds, and changes may come faster. */
async function loadClaims(mine: number): Promise<void> {
  const [source, drawing] = [backend.value, shown.value?.drawing];
  if (drawing && drawing.edges.length / 4 > EAGER) await fetching.catch(() => null);
  if (!source || mine !== turn) return;
  fetching = source.claims(drawing?.partial ? drawing.around : null);
  const all = await fetching;
  if (mine === turn || (source === backend.value && !claims.value)) claims.value = all;
}

/** An answer that is fetched again after each change on disk, and meanwhile stays on the page. */
export function useAnswer<T>(
  ask: (from: Backend) => Promise<T>,
  key: string,
): { value?: T; error?: string } {
  const answer = useSignal<{ key?: string; value?: T; error?: string }>({});
  useEffect(() => {
    let current = true;
    if (backend.value) {
      ask(backend.value).then(
        (value) => current && (answer.value = { key, value }),
        (error) => current && (answer.value = { key, error: messageOf(error) }),
      );
    }
    return () => void (current = false);
  }, [key, revision.value]);
  return answer.value.key === key ? answer.value : {};
}
