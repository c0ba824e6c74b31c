/** Draw a frame's links and points. */
import { along, type Curve, distance, towards, type XY } from "./camera";
import type { Frame } from "./frame";
import type { Link, Point } from "./scene";

const COLORS = ["canvas", "ink", "muted", "line-strong", "wire", "accent", "bad"] as const;
export type Palette = Record<(typeof COLORS)[number], string>;
type Pen = CanvasRenderingContext2D;

export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    COLORS.map((name) => [name, style.getPropertyValue(`--${name}`)]),
  ) as Palette;
}

export function paint(pen: Pen, frame: Frame, palette: Palette): void {
  pen.lineCap = "butt";
  for (const bright of [false, true]) {
    const now = (thing: Point | Link) => Boolean(frame.lit?.has(thing)) === bright;
    for (const link of frame.links) if (now(link)) paintLink(pen, link, frame, palette);
    for (const point of frame.points.toReversed())
      if (now(point)) paintPoint(pen, point, frame, palette);
  }
  pen.globalAlpha = 1;
}

function paintLink(pen: Pen, link: Link, frame: Frame, palette: Palette): void {
  const curve = frame.camera.curve(link);
  const active = link === frame.chosen || link === frame.hovered;
  const lit = active || Boolean(frame.lit?.has(link));
  const claim = link.kind === "claim";
  const crowded = frame.links.length > 600 && !(lit && (frame.lit?.size ?? 0) < 200);
  const strength = claim
    ? crowded
      ? 0.4
      : frame.links.length > 150
        ? 0.6
        : 0.9
    : link.kind === "provenance"
      ? 0.3
      : 0.36;
  pen.globalAlpha = active
    ? 1
    : Math.min(1, strength * (lit && !crowded ? 1.6 : lit ? 1 : frame.lit ? frame.fade : 1));
  const color = link.negated
    ? palette.bad
    : active
      ? palette.accent
      : lit && claim
        ? palette.muted
        : palette.wire;
  pen.strokeStyle = pen.fillStyle = color;
  const width = claim && !crowded ? Math.min(0.7 + 0.55 * link.sources.length, 3.2) : 1;
  pen.lineWidth = width + (active ? 1 : 0);
  const span = distance(curve.start, curve.end);
  const marked = claim && (!crowded || frame.camera.k > 0.45) && span > 14;
  const head = Math.min(5.5 + 1.6 * pen.lineWidth, span / 2.5);
  const end = marked && !link.symmetric ? towards(curve.end, curve.control, head - 1) : curve.end;
  pen.setLineDash(link.kind === "implied" && !crowded ? [2, 4] : []);
  pen.beginPath();
  pen.moveTo(curve.start.x, curve.start.y);
  pen.quadraticCurveTo(curve.control.x, curve.control.y, end.x, end.y);
  pen.stroke();
  pen.setLineDash([]);
  if (!marked) return;
  if (link.negated) strikeThrough(pen, curve);
  if (link.symmetric)
    for (const tip of [curve.start, curve.end]) knob(pen, towards(tip, curve.control, 2));
  else arrowhead(pen, curve, head);
}

function arrowhead(pen: Pen, { control, end }: Curve, length: number): void {
  const back = towards(end, control, length);
  const [dx, dy] = [(end.y - back.y) * 0.42, (back.x - end.x) * 0.42];
  pen.beginPath();
  pen.moveTo(end.x, end.y);
  pen.lineTo(back.x + dx, back.y + dy);
  pen.lineTo(back.x - dx, back.y - dy);
  pen.fill();
}

function knob(pen: Pen, { x, y }: XY): void {
  pen.beginPath();
  pen.arc(x, y, 1.9 + pen.lineWidth / 2, 0, 2 * Math.PI);
  pen.fill();
}

function strikeThrough(pen: Pen, curve: Curve): void {
  const middle = along(curve, 0.5);
  const angle = Math.atan2(curve.end.y - curve.start.y, curve.end.x - curve.start.x) + 1.15;
  const [dx, dy] = [6 * Math.cos(angle), 6 * Math.sin(angle)];
  pen.lineWidth = 1.6;
  pen.beginPath();
  for (const side of [curve.start, curve.end]) {
    const { x, y } = towards(middle, side, 2.4);
    pen.moveTo(x - dx, y - dy);
    pen.lineTo(x + dx, y + dy);
  }
  pen.stroke();
}

function paintPoint(pen: Pen, point: Point, frame: Frame, palette: Palette): void {
  const at = frame.camera.at(point);
  const radius = frame.camera.radius(point);
  const alpha = frame.lit && !frame.lit.has(point) ? frame.fade : 1;
  const active = point === frame.chosen || point === frame.hovered;
  pen.fillStyle = point.color;
  if (radius > 3 && (point.hub || active)) {
    pen.globalAlpha = 0.18 * alpha;
    outline(pen, point, at, radius + 5);
    pen.fill();
  }
  pen.globalAlpha = point.shape === "pale" ? 0.35 * alpha : alpha;
  outline(pen, point, at, radius);
  pen.fill();
  pen.globalAlpha = alpha;
  if (point.shape === "pale" && radius > 3) {
    pen.strokeStyle = palette.wire;
    pen.lineWidth = 1;
    pen.setLineDash([2.5, 2.5]);
    pen.stroke();
    pen.setLineDash([]);
  }
  if (point === frame.chosen) {
    pen.strokeStyle = palette.accent;
    pen.lineWidth = 2;
    outline(pen, point, at, radius + 5);
    pen.stroke();
  }
}

function outline(pen: Pen, point: Point, { x, y }: XY, radius: number): void {
  pen.beginPath();
  const half = radius * 0.9;
  if (point.shape === "square") pen.roundRect(x - half, y - half, 2 * half, 2 * half, half * 0.45);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
}
