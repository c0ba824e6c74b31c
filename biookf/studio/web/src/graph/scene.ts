/** What is drawn, whatever it stands for. */

/** A place in the plane. It outlives scenes, so that the layout stays put when the data changes. */
export interface Spot {
  x: number;
  y: number;
  placed: boolean;
  /** The user put it there. */
  held?: boolean;
}

export interface Point {
  id: string;
  label: string;
  type: string;
  color: string;
  shape: "round" | "square" | "pale";
  spot: Spot;
  links: Link[];
  /** Its ties, in which provenance counts for little. */
  weight: number;
  radius: number;
  hub: boolean;
}

export interface Link {
  from: Point;
  to: Point;
  predicate: string;
  kind: "claim" | "provenance" | "implied";
  negated: boolean;
  symmetric: boolean;
  /** One entry for each edge that the link stands for. */
  sources: string[];
  /** How far it curves aside, to keep clear of others between the same points. */
  bend: number;
}

export interface Scene {
  points: Point[];
  links: Link[];
}

export type Spots = Map<string, Spot>;
type Look = Pick<Point, "id" | "label" | "type" | "color" | "shape">;

export function makePoint({ id, label, type, color, shape }: Look, spots: Spots): Point {
  const spot = spots.get(id) ?? { x: 0, y: 0, placed: false };
  spots.set(id, spot);
  return { id, label, type, color, shape, spot, links: [], weight: 0, radius: 0, hub: false };
}

export function otherEnd(link: Link, point: Point): Point {
  return link.from === point ? link.to : link.from;
}

/** Join up points and links, size the points, and order them heaviest first. */
export function makeScene(points: Point[], links: Link[]): Scene {
  for (const link of links) {
    for (const end of link.from === link.to ? [link.from] : [link.from, link.to]) {
      end.links.push(link);
      end.weight += link.kind === "claim" ? 1 : 0.15;
    }
  }
  points.forEach(fanOut);
  const ranked = points.toSorted((a, b) => b.weight - a.weight);
  const heaviest = Math.max(ranked[0]?.weight ?? 0, 8);
  const hubs = Math.min(Math.ceil(points.length / 10), 24);
  ranked.forEach((point, rank) => {
    point.radius = 5 + 13 * Math.sqrt(point.weight / heaviest);
    point.hub = rank < hubs && point.weight >= 3;
  });
  return { points: ranked, links };
}

function fanOut(point: Point): void {
  const byEnd = new Map<Point, Link[]>();
  for (const link of point.links) {
    const other = otherEnd(link, point);
    if (other.id >= point.id) byEnd.get(other)?.push(link) ?? byEnd.set(other, [link]);
  }
  for (const parallel of byEnd.values()) {
    if (parallel.length === 1) continue;
    parallel.forEach((link, place) => {
      link.bend = (place - (parallel.length - 1) / 2) * (link.from === point ? 1 : -1);
    });
  }
}
