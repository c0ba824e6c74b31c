import { type Link, makePoint, makeScene, type Scene, type Spots } from "../graph/scene";
import { isNegated, isSymmetric, lookOf, REPORTED_IN } from "./legend";
import type { Drawing } from "./types";

/** A link for each triple, however many sources state it. With `centre`, only its neighbours. */
export function sceneOf(drawing: Drawing, centre: string | null, spots: Spots): Scene {
  const { names, types, predicates, edges, implied } = drawing;
  const near = centre === null ? null : neighbours(drawing, names.indexOf(centre));
  const points = names.map((id, i) =>
    near && !near.has(i)
      ? null
      : makePoint({ id, label: id, type: types[i]!, ...lookOf(types[i]!) }, spots),
  );
  const links: Link[] = [];
  const join = (
    a: number,
    b: number,
    predicate: string,
    kind: Link["kind"],
    symmetric: boolean,
  ) => {
    const [from, to] = [points[a], points[b]];
    if (!from || !to) return undefined;
    links.push({
      from,
      to,
      predicate,
      kind,
      negated: isNegated(predicate),
      symmetric,
      sources: [],
      bend: 0,
    });
    return links.at(-1);
  };
  const symmetry = predicates.map(isSymmetric);
  const known = predicates.map(() => new Map<number, Link | undefined>());
  for (let i = 0; i < edges.length; i += 4) {
    const [a, verb, b] = [edges[i]!, edges[i + 1]!, edges[i + 2]!];
    const [predicate, symmetric] = [predicates[verb]!, symmetry[verb]!];
    const key = symmetric && b < a ? b * names.length + a : a * names.length + b;
    const link =
      known[verb]!.get(key) ??
      join(a, b, predicate, predicate === REPORTED_IN ? "provenance" : "claim", symmetric);
    known[verb]!.set(key, link);
    link?.sources.push(names[edges[i + 3]!] ?? "");
  }
  for (let i = 0; i < implied.length; i += 2) {
    join(implied[i]!, implied[i + 1]!, REPORTED_IN, "implied", false)?.sources.push(
      names[implied[i + 1]!]!,
    );
  }
  return makeScene(
    points.filter((point) => point !== null),
    links,
  );
}

/** A partial drawing is a neighbourhood already, but also names the sources that it merely cites. */
function neighbours({ edges, partial }: Drawing, centre: number): Set<number> {
  const near = new Set([centre]);
  for (let i = 0; i < edges.length; i += 4) {
    if (partial || edges[i] === centre || edges[i + 2] === centre || edges[i + 3] === centre)
      near.add(edges[i]!).add(edges[i + 2]!);
  }
  return near;
}
