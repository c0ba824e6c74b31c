/** What the page answers when an agent asks through the `bokf_studio_*` tools. */
import { signal } from "@preact/signals";
import { clearFilters, provenance, visibleScene } from "../bundle/filters";
import { EXTERNAL } from "../bundle/legend";
import * as store from "../bundle/store";
import { mounted } from "../graph/Graph";
import { otherEnd, type Point } from "../graph/scene";
import { hits, query, search } from "../views/Search";
import { screenshot } from "./screenshot";
import { agentFocus, current, type Shelf, shelf, show, sidebarOpen } from "./shelf";
import { terminalOpen } from "./Terminal";

export interface Action {
  action: string;
  base: string | null;
  at: number;
}

export interface Question {
  command: keyof typeof ANSWERS;
  base?: string | null;
  node?: string | null;
  query?: string;
  shelf?: Shelf;
}

export const lastAction = signal<Action | null>(null);

export const ANSWERS = {
  state: async () => state(),
  graph: async () => (await settled(), graph()),
  screenshot: async () => (await settled(), screenshot()),
  reload: async () => (await store.refresh(), checkedState()),
  search: async (asked: Question) => (
    await store.whenLoaded(),
    await search(asked.query ?? ""),
    { ...state(), hits: hits.value }
  ),
  async select({ base, node, shelf: listing }: Question): Promise<object> {
    shelf.value = { ...shelf.value, bases: listing!.bases };
    if (base) agentFocus.value = base;
    await (base && base !== current.value?.id ? show(base) : store.whenLoaded());
    if (node) await selectNode(node);
    return checkedState();
  },
};

async function selectNode(node: string): Promise<void> {
  const from = store.backend.value;
  if (!from) throw new Error("The Studio shows no bundle. Give one as `base`.");
  const { page, edges } = await from.node(node);
  if (!page && !edges.length && !store.isDrawn(node)) {
    const likely = (await from.search(node)).nodes
      .slice(0, 3)
      .map((hit) => `\`${hit.identifier}\``);
    throw new Error(
      `No node is called \`${node}\`. ${likely.length ? `Did you mean ${likely.join(" or ")}?` : "Search for its identifier."}`,
    );
  }
  if (page && !store.isDrawn(node)) await store.refresh();
  void search("");
  await store.select({ node });
  if (visibleScene.value.points.some((point) => point.id === node)) return;
  clearFilters();
  provenance.value = true;
}

/** Frames do not come in a hidden tab, so the graph is drawn by hand. */
async function settled(): Promise<void> {
  await store.whenLoaded();
  await new Promise((resume) => setTimeout(resume, 150));
  mounted.stage?.paintNow();
}

/** The state once the lint has come, which an agent that has just opened a bundle wants. */
async function checkedState(): Promise<object> {
  if (store.problem.value) throw new Error(store.problem.value);
  await store.whenChecked();
  return state();
}

function state(): object {
  const [base, drawing, chosen, lint] = [
    current.value,
    store.shown.value?.drawing,
    store.selection.value,
    store.lint.value,
  ];
  const [node, edge] = !chosen ? [] : "node" in chosen ? [chosen.node] : [undefined, chosen];
  return {
    base: base?.id ?? null,
    baseName: drawing?.name ?? base?.name ?? null,
    basePath: base?.path ?? null,
    loading: store.loading.value,
    counts: drawing?.counts ?? { nodes: 0, edges: 0 },
    query: query.value,
    selectedNode: node === undefined ? null : { id: node, type: store.typeOf(node), label: node },
    selectedEdge: edge
      ? { predicate: edge.predicate, source: edge.subject, target: edge.object }
      : null,
    panelOpen: chosen !== null,
    sidebarCollapsed: !sidebarOpen.value,
    terminalOpen: terminalOpen.value,
    lint: lint && { errors: lint.errors, warnings: lint.warnings, infos: lint.infos },
    aiFocusKb: agentFocus.value,
    lastAgentAction: lastAction.value,
    bases: shelf.value.bases.map((one) => ({ node_count: 0, ...one })),
    view: store.view.value,
    around: store.shown.value?.centre ?? null,
  };
}

function graph(): object {
  const { points, links } = visibleScene.value;
  const { stage } = mounted;
  const most = points.reduce((degree, point) => Math.max(degree, point.links.length), 1);
  const hubOf = (point: Point) =>
    point.links
      .map((link) => otherEnd(link, point))
      .filter((other) => other.hub)
      .sort((a, b) => b.weight - a.weight)[0];
  return {
    nodes: points.map((point) => ({
      id: point.id,
      type: point.type,
      label: point.label,
      external: point.type === EXTERNAL,
      degree: point.links.length,
      centrality: point.links.length / most,
      radius: point.radius,
      hub: point.hub,
      hubParent: point.hub ? null : (hubOf(point)?.id ?? null),
      screen: stage && { ...stage.camera.at(point), label: stage.labels.get(point) ?? null },
    })),
    edges: links.map(({ from, to, predicate, symmetric, kind }) => ({
      source: from.id,
      target: to.id,
      predicate,
      symmetric,
      synthesized: kind === "implied",
    })),
  };
}
