/** What makes a small drawing hard to read: lines that cross, and points that lie on lines. */
import type { XY } from "./camera";

type Line = { source: XY; target: XY };
type Moving = XY & { vx?: number; vy?: number };

const CLEARANCE = 42;

export function clutter(points: XY[], lines: Line[]): number {
  let total = 0;
  lines.forEach((line, i) => {
    for (let j = 0; j < i; j++)
      total += Number(straddles(line, lines[j]!) && straddles(lines[j]!, line));
    for (const point of points) total += 2 * Number(Math.abs(beside(line, point)) < CLEARANCE / 2);
  });
  return total;
}

/** A force that moves points off the lines that pass them. */
export function forceClear(points: Moving[], lines: Line[]): (alpha: number) => void {
  return (alpha) => {
    // Earlier, it would keep points from crossing a line to where they belong.
    if (alpha > 0.08) return;
    for (const line of lines) {
      const [dx, dy] = [line.target.x - line.source.x, line.target.y - line.source.y];
      for (const point of points) {
        const gap = beside(line, point);
        if (Math.abs(gap) >= CLEARANCE) continue;
        const push =
          (0.06 * (gap < 0 ? -1 : 1) * (CLEARANCE - Math.abs(gap))) / Math.sqrt(dx * dx + dy * dy);
        point.vx = (point.vx ?? 0) - dy * push;
        point.vy = (point.vy ?? 0) + dx * push;
      }
    }
  };
}

/** The signed distance of a point from a line; infinite if it is at or past an end. */
function beside(line: Line, point: XY): number {
  const { source, target } = line;
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const share = ((point.x - source.x) * dx + (point.y - source.y) * dy) / (dx * dx + dy * dy);
  return share > 0.01 && share < 0.99 ? side(line, point) / Math.sqrt(dx * dx + dy * dy) : Infinity;
}

function side({ source, target }: Line, { x, y }: XY): number {
  return (target.x - source.x) * (y - source.y) - (target.y - source.y) * (x - source.x);
}

function straddles(line: Line, other: Line): boolean {
  return side(line, other.source) * side(line, other.target) < 0;
}
