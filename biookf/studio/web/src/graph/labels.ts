/** Write as many names as fit, the most important first, none over another. */
import { along, type Box, type Camera, towards, type XY } from "./camera";
import { type Frame, isLink } from "./frame";
import type { Palette } from "./paint";
import type { Link, Point } from "./scene";

const HEIGHT = 14;
const LINE_LENGTH = 24;
const MOST_TRIED = 400;

export function paintLabels(
  pen: CanvasRenderingContext2D,
  frame: Frame,
  palette: Palette,
): Map<Point, Box> {
  const { camera, lit } = frame;
  const bright = (thing: Point | Link) => !lit || lit.has(thing);
  const first = [frame.chosen, frame.hovered].filter((thing) => thing !== null);
  const urgent = first.flatMap((thing) => (isLink(thing) ? [thing.from, thing.to] : [thing]));
  const crowded = frame.points.length > MOST_TRIED;
  const leading = [...new Set([...urgent, ...frame.points.filter(bright)])].slice(
    0,
    crowded ? 70 : MOST_TRIED,
  );
  const faded = crowded ? [] : frame.points.filter((point) => !leading.includes(point));
  const discs = [...leading, ...faded].map((point) =>
    around(camera.at(point), camera.radius(point) * 0.9),
  );
  const taken: Box[] = [];
  const boxes = new Map<Point, Box>();

  const write = (
    lines: string[],
    options: (width: number, height: number) => XY[],
    avoid: Box[],
    owner?: XY,
  ) => {
    const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 4;
    const height = HEIGHT * lines.length;
    const box = options(width, height)
      .map((corner) => ({ ...corner, width, height }))
      .find((b) => within(b, camera) && !taken.some(overlaps(b)) && !avoid.some(overlaps(b)));
    if (!box) return null;
    taken.push(box);
    const flush = !owner ? 0.5 : owner.x < box.x ? 0 : owner.x > box.x + width ? 1 : 0.5;
    lines.forEach((line, row) => {
      const place = [
        line,
        box.x + 2 + flush * (width - 4 - pen.measureText(line).width),
        box.y + HEIGHT * (row + 0.5) + 0.5,
      ] as const;
      pen.strokeText(...place);
      pen.fillText(...place);
    });
    return box;
  };

  const name = (point: Point, avoid: Box[]) => {
    const strong = point.hub || urgent.includes(point);
    pen.font = strong ? "600 12.5px Inter, sans-serif" : "450 11.5px Inter, sans-serif";
    pen.fillStyle = point.shape === "round" || strong ? palette.ink : palette.muted;
    const places = beside(camera.at(point), camera.radius(point) + (strong ? 6 : 3));
    const sides = (w: number, h: number) =>
      crowded ? places(w, h) : offTheLinks(point, camera, places(w, h), w, h);
    const lines = wrapped(point.label);
    const place = (clearOf: Box[]) => write(lines, sides, clearOf, camera.at(point));
    const box =
      place(discs) ??
      (avoid.length < discs.length ? place(avoid) : null) ??
      (strong ? place([]) : null);
    if (box) boxes.set(point, box);
  };

  const predicate = (link: Link) => {
    pen.font = "500 10.5px Inter, sans-serif";
    pen.fillStyle = link.negated
      ? palette.bad
      : first.includes(link)
        ? palette.accent
        : palette.muted;
    const stops = (link.negated ? [0.28, 0.72] : [0.5, 0.36, 0.64]).map((t) =>
      along(camera.curve(link), t),
    );
    const centred = (w: number, h: number) =>
      stops.map(({ x, y }) => ({ x: x - w / 2, y: y - h / 2 }));
    write([link.predicate.replaceAll("_", " ")], centred, discs.slice(0, leading.length));
  };

  Object.assign(pen, { textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
  pen.strokeStyle = palette.canvas;
  for (const point of leading) name(point, discs.slice(0, leading.length));
  const spacious = frame.links.length < 300 && camera.k > 1.45;
  const told = frame.links.filter(
    (link) => link.kind === "claim" && (lit ? lit.has(link) : spacious),
  );
  for (const link of new Set([...first.filter(isLink), ...(lit && told.length > 60 ? [] : told)]))
    if (link.predicate) predicate(link);
  pen.globalAlpha = frame.fade + 0.16;
  for (const point of faded) name(point, discs);
  pen.globalAlpha = 1;
  return boxes;
}

/** At most two lines. The tooltip and the panel have the whole name. */
function wrapped(label: string): string[] {
  if (label.length <= LINE_LENGTH) return [label];
  const space = label.lastIndexOf(" ", Math.min(LINE_LENGTH, label.length / 2 + 5));
  const cut = space > 4 ? space : LINE_LENGTH;
  const rest = label.slice(cut).trim();
  return [
    label.slice(0, cut),
    rest.length > LINE_LENGTH ? `${rest.slice(0, LINE_LENGTH - 1).trim()}…` : rest,
  ];
}

function beside({ x, y }: XY, gap: number) {
  return (width: number, height: number): XY[] => [
    { x: x - width / 2, y: y + gap },
    { x: x - width / 2, y: y - gap - height },
    { x: x + gap, y: y - height / 2 },
    { x: x - gap - width, y: y - height / 2 },
    { x: x - gap, y: y + gap },
    { x: x + gap - width, y: y + gap },
    { x: x - gap, y: y - gap - height },
    { x: x + gap - width, y: y - gap - height },
  ];
}

/** The same corners, those first whose boxes cover the fewest of the point's own claims. */
function offTheLinks(
  point: Point,
  camera: Camera,
  corners: XY[],
  width: number,
  height: number,
): XY[] {
  const from = camera.at(point);
  const claims = point.links.filter((link) => link.kind === "claim").slice(0, 30);
  const probes = claims.flatMap((link) =>
    [8, 18, 34].map((gap) =>
      around(towards(from, camera.curve(link).control, camera.radius(point) + gap), 2),
    ),
  );
  const covered = new Map(
    corners.map((corner) => [corner, probes.filter(overlaps({ ...corner, width, height })).length]),
  );
  return corners.toSorted((a, b) => covered.get(a)! - covered.get(b)!);
}

function around({ x, y }: XY, radius: number): Box {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

function within(box: Box, { width, height }: { width: number; height: number }): boolean {
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
}

function overlaps(a: Box) {
  return (b: Box) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
