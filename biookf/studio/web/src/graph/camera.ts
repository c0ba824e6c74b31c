/** Where things of the plane lie on the screen. */
import type { Link, Point } from "./scene";

export interface XY {
  x: number;
  y: number;
}

export interface Box extends XY {
  width: number;
  height: number;
}

/** A quadratic curve from the rim of one point to the rim of another. */
export interface Curve {
  start: XY;
  control: XY;
  end: XY;
}

export class Camera {
  /** Points shrink less than distances do, so that they can be seen from afar. */
  private readonly size: number;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly k: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.size = Math.min(k ** (k < 1 ? 0.62 : 0.4), 1.7);
  }

  at({ spot }: Point): XY {
    return { x: spot.x * this.k + this.x, y: spot.y * this.k + this.y };
  }

  radius(point: Point): number {
    return Math.max(point.radius * this.size, point.hub ? point.radius / 2.2 : 1.6);
  }

  sees({ spot }: Point, margin = 20): boolean {
    const [x, y] = [spot.x * this.k + this.x, spot.y * this.k + this.y];
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  curve(link: Link): Curve {
    const [a, b] = [this.at(link.from), this.at(link.to)];
    if (link.from === link.to) {
      const r = this.radius(link.from);
      const control = { x: a.x, y: a.y - r - 56 - 20 * link.bend };
      return {
        start: { x: a.x - r, y: a.y - r / 2 },
        control,
        end: { x: a.x + r, y: a.y - r / 2 },
      };
    }
    const aside = link.bend * Math.min(0.34, 46 / (distance(a, b) || 1));
    const control = {
      x: (a.x + b.x) / 2 - (b.y - a.y) * aside,
      y: (a.y + b.y) / 2 + (b.x - a.x) * aside,
    };
    return {
      start: towards(a, control, this.radius(link.from) + 2),
      control,
      end: towards(b, control, this.radius(link.to) + 2),
    };
  }
}

export function distance(a: XY, b: XY): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function towards(from: XY, to: XY, length: number): XY {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function along({ start, control, end }: Curve, t: number): XY {
  const mix = (axis: "x" | "y") =>
    (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t * t * end[axis];
  return { x: mix("x"), y: mix("y") };
}

export function distanceToCurve(curve: Curve, at: XY): number {
  let nearest = Infinity;
  for (let step = 0; step < 6; step++) {
    const [a, b] = [along(curve, step / 6), along(curve, (step + 1) / 6)];
    const length = distance(a, b) || 1;
    const reach = ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / length;
    nearest = Math.min(nearest, distance(at, towards(a, b, Math.max(0, Math.min(length, reach)))));
  }
  return nearest;
}
