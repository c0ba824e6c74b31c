/** A plain OKF bundle, as `view_data` in `biookf/operations/okf.py` gives it. */
import { computed, signal } from "@preact/signals";
import { moves } from "../graph/Graph";
import { arrange } from "../graph/layout";
import { type Link, makePoint, makeScene, type Scene, type Spots } from "../graph/scene";

export interface Concept {
  id: string;
  path: string;
  title: string;
  type: string;
  description: string;
  tags: string[];
  status: string;
  trust: string;
  stale: boolean;
  metadata: Record<string, unknown>;
  sources: Record<string, unknown>[];
  body: string;
  links: string[];
  backlinks: string[];
}

export interface Bundle {
  name: string;
  concepts: Concept[];
  errors: { path: string; line: number | null; message: string }[];
}

const COLORS = [
  "#2E8C84",
  "#6366A8",
  "#C45B6B",
  "#D98C5A",
  "#5B93C9",
  "#B79A52",
  "#A66BB0",
  "#62B889",
  "#D98AA0",
  "#7A828E",
];

export const bundle = signal<Bundle>({ name: "", concepts: [], errors: [] });
export const chosen = signal<string | null>(null);
export const query = signal("");
export const onlyType = signal("");
export const byId = computed(
  () => new Map(bundle.value.concepts.map((concept) => [concept.id, concept])),
);
export const types = computed(() =>
  [...new Set(bundle.value.concepts.map((concept) => concept.type))].sort(),
);

const whole = signal<Scene | null>(null);
const spots: Spots = new Map();
const colors = new Map<string, string>();

export const listed = computed(() => {
  const wanted = query.value.trim().toLowerCase();
  const mentions = ({ title, id, type, description, tags, body }: Concept) =>
    [title, id, type, description, ...tags, body].some((text) =>
      text.toLowerCase().includes(wanted),
    );
  return bundle.value.concepts.filter(
    (concept) => (!onlyType.value || concept.type === onlyType.value) && mentions(concept),
  );
});

export const scene = computed(() => {
  const all = whole.value;
  if (!all || !onlyType.value) return all;
  const kept = (point: { type: string }) => point.type === onlyType.value;
  return {
    points: all.points.filter(kept),
    links: all.links.filter(({ from, to }) => kept(from) && kept(to)),
  };
});

/** Types are free text, so each takes the next colour, and keeps it while the page is open. */
export function colorOf(type: string): string {
  if (!colors.has(type))
    colors.set(type, COLORS[colors.size] ?? `hsl(${(colors.size * 137.5) % 360} 38% 55%)`);
  return colors.get(type)!;
}

export async function load(next: Bundle): Promise<void> {
  const point = ({ id, title, type }: Concept) =>
    makePoint({ id, label: title, type, color: colorOf(type), shape: "round" }, spots);
  const points = new Map(next.concepts.map((concept) => [concept.id, point(concept)]));
  const plain = {
    predicate: "",
    kind: "claim",
    negated: false,
    symmetric: false,
    bend: 0,
  } as const;
  const links = next.concepts.flatMap(({ id, links }) =>
    links.map((to): Link => ({
      ...plain,
      from: points.get(id)!,
      to: points.get(to)!,
      sources: [""],
    })),
  );
  const made = makeScene([...points.values()], links);
  bundle.value = next;
  await arrange(made, () => moves.value++);
  whole.value = made;
}
