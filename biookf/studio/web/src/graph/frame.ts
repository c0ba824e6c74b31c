/** Decide what one frame shows, and what stands out in it. */
import type { Camera } from "./camera";
import { type Link, otherEnd, type Point, type Scene } from "./scene";

/** More lines than this make a fog, and take too long without a GPU. */
export const LINK_BUDGET = 2500;

export interface Emphasis {
  /** The selected point or link. */
  chosen: Point | Link | null;
  hovered: Point | Link | null;
  /** The ids that a search has found. */
  matches: ReadonlySet<string> | null;
}

export interface Frame extends Emphasis {
  camera: Camera;
  points: Point[];
  links: Link[];
  /** How many links reach into view, drawn or not. */
  reaching: number;
  /** What stays bright while the rest fades; null if nothing fades. */
  lit: Set<Point | Link> | null;
  /** The opacity of the rest. */
  fade: number;
}

export function isLink(thing: Point | Link): thing is Link {
  return "from" in thing;
}

export function planFrame(scene: Scene, camera: Camera, emphasis: Emphasis): Frame {
  const points = scene.points.filter((point) => camera.sees(point));
  const lit = litBy(scene, emphasis);
  const fade =
    scene.links.length > LINK_BUDGET
      ? 0.13
      : emphasis.chosen && isLink(emphasis.chosen)
        ? 0.55
        : 0.28;
  const frame = { ...emphasis, camera, points, lit, fade };
  if (scene.links.length <= LINK_BUDGET) {
    return { ...frame, links: scene.links, reaching: scene.links.length };
  }
  const bright: Link[] = [];
  const inside: Link[] = [];
  const leaving: Link[] = [];
  for (const link of scene.links) {
    const [from, to] = [camera.sees(link.from), camera.sees(link.to)];
    if (lit?.has(link)) bright.push(link);
    else if (from || to) (from && to && link.kind === "claim" ? inside : leaving).push(link);
  }
  const near = shortest(inside, LINK_BUDGET);
  const far = shortest(leaving, near.length < LINK_BUDGET / 2 ? LINK_BUDGET / 8 : 0);
  const reaching = bright.length + inside.length + leaving.length;
  return { ...frame, links: [...far, ...near, ...shortest(bright, LINK_BUDGET / 5)], reaching };
}

function litBy(scene: Scene, { chosen, hovered, matches }: Emphasis): Set<Point | Link> | null {
  if (matches) return new Set(scene.points.filter((point) => matches.has(point.id)));
  const centre = chosen ?? (hovered && !isLink(hovered) ? hovered : null);
  if (!centre) return null;
  if (isLink(centre)) return new Set([centre, centre.from, centre.to]);
  const links = scene.links.filter((link) => link.from === centre || link.to === centre);
  return new Set([centre, ...links, ...links.map((link) => otherEnd(link, centre))]);
}

/** Short links show a graph's local shape; long ones only cross it. */
function shortest(links: Link[], count: number): Link[] {
  if (links.length <= count || !count) return links.slice(0, count);
  const length = ({ from, to }: Link) =>
    (from.spot.x - to.spot.x) ** 2 + (from.spot.y - to.spot.y) ** 2;
  const step = Math.ceil(links.length / 4000);
  const sample = Float64Array.from(
    links.filter((_, i) => i % step === 0),
    length,
  ).sort();
  const limit = sample[Math.floor(count / step)] ?? Infinity;
  return links.filter((link) => length(link) < limit).slice(0, count);
}
