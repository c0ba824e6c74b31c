/** What the filters leave of the graph and of the claims. */
import { computed, effect, signal } from "@preact/signals";
import type { Link, Point, Scene } from "../graph/scene";
import { remembered } from "../ui/theme";
import { backend, claims, shown, typeOf } from "./store";
import type { Claim } from "./types";

export type Facet = "type" | "predicate" | "source" | "evidence";

const NONE = new Set<string>();
const NOTHING: Record<Facet, ReadonlySet<string>> = {
  type: NONE,
  predicate: NONE,
  source: NONE,
  evidence: NONE,
};

/** The values that are switched off. */
export const hidden = signal(NOTHING);
export const provenance = remembered("provenance", true);
export const filtering = computed(() => Object.values(hidden.value).some((values) => values.size));

export function hide(facet: Facet, values: Iterable<string>): void {
  hidden.value = { ...hidden.value, [facet]: new Set(values) };
}

export function clearFilters(): void {
  hidden.value = NOTHING;
}

effect(() => void (backend.value, clearFilters()));

export function passes(claim: Claim): boolean {
  const { type, predicate, source, evidence } = hidden.value;
  if (predicate.has(claim.predicate) || source.has(claim.source) || evidence.has(claim.evidence))
    return false;
  return !type.size || !(type.has(typeOf(claim.subject)) || type.has(typeOf(claim.object)));
}

export const visibleClaims = computed(() => {
  const now = shown.value;
  const near = now?.centre ? new Set(now.scene.points.map((point) => point.id)) : null;
  const inside = (claim: Claim) => !near || (near.has(claim.subject) && near.has(claim.object));
  return claims.value?.filter((claim) => inside(claim) && passes(claim)) ?? null;
});

export const visibleScene = computed((): Scene => {
  const scene = shown.value?.scene ?? { points: [], links: [] };
  if (!filtering.value && provenance.value) return scene;
  const { type, predicate, source, evidence } = hidden.value;
  const attested = evidence.size ? evidenceTest() : () => true;
  const typed = (link: Link) => !type.has(link.from.type) && !type.has(link.to.type);
  const sourced = (link: Link) => link.sources.some((name) => !source.has(name));
  const allowed = scene.links.filter((link) => typed(link) && sourced(link));
  const stated = allowed.filter(
    (link) => link.kind === "claim" && !predicate.has(link.predicate) && attested(link),
  );
  const claimed = endsOf(stated);
  // A filter on claims also takes away the nodes that it leaves without any.
  const narrowed = predicate.size + source.size + evidence.size > 0;
  const origins = allowed.filter(
    (link) => provenance.value && link.kind !== "claim" && (!narrowed || claimed.has(link.from)),
  );
  const cited = endsOf(origins);
  const stays = (point: Point) =>
    claimed.has(point) ||
    cited.has(point) ||
    (!narrowed && !type.has(point.type) && (provenance.value || !isMereSource(point)));
  return { points: scene.points.filter(stays), links: [...origins, ...stated] };
});

function endsOf(links: Link[]): Set<Point> {
  const ends = new Set<Point>();
  for (const link of links) ends.add(link.from).add(link.to);
  return ends;
}

function isMereSource(point: Point): boolean {
  return point.shape !== "round" && point.links.every((link) => link.kind !== "claim");
}

function evidenceTest(): (link: Link) => boolean {
  const triples = new Set(
    visibleClaims.value?.map((claim) => `${claim.subject}\0${claim.predicate}\0${claim.object}`),
  );
  const has = (a: Point, predicate: string, b: Point) =>
    triples.has(`${a.id}\0${predicate}\0${b.id}`);
  return ({ from, predicate, to, symmetric }) =>
    has(from, predicate, to) || (symmetric && has(to, predicate, from));
}
