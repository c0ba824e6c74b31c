/** What the pointer and the keys do on a stage, besides the panning and zooming that d3 does. */
import { distance, type XY } from "./camera";
import { isLink } from "./frame";
import type { Link, Point } from "./scene";
import { closest, offset, type Stage } from "./stage";

export interface Reactions {
  choose(thing: Point | Link | null): void;
  /** A double click. */
  open?(point: Point): void;
  hover(thing: Point | Link | null, at: XY): void;
}

const DIRECTIONS: Record<string, XY> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function listen(stage: Stage, react: Reactions): void {
  const { canvas } = stage;
  let grip: { point: Point; from: XY } | null = null;
  let dragged = false;
  let clicked: Point | null = null;

  const hover = (thing: Point | Link | null, at: XY) => {
    canvas.style.cursor = thing ? "pointer" : "";
    react.hover(thing, at);
    if (thing === stage.emphasis.hovered || stage.heavy) return;
    stage.emphasis.hovered = thing;
    stage.redraw();
  };

  canvas.onpointerdown = (event) => {
    const point =
      event.pointerType === "touch" || event.button ? null : stage.pointAt(offset(event));
    grip = point && { point, from: offset(event) };
    dragged = false;
    if (grip) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const at = offset(event);
    dragged ||= grip !== null && distance(grip.from, at) > 4;
    if (grip && dragged) stage.move(grip.point, at);
    hover(event.buttons ? null : stage.thingAt(at), at);
  };
  canvas.onpointerup = () => (grip = null);
  canvas.onpointerleave = (event) => hover(null, offset(event));
  canvas.onclick = (event) => {
    // The first click opens a panel, which may move the point from under the second.
    if (event.detail > 1) return clicked && react.open?.(clicked);
    if (dragged) return;
    const thing = stage.thingAt(offset(event));
    clicked = thing && !isLink(thing) ? thing : null;
    hover(null, offset(event));
    react.choose(thing);
  };
  canvas.onkeydown = (event) => {
    const direction = DIRECTIONS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (direction && event.shiftKey) stage.panBy(-80 * direction.x, -80 * direction.y);
    else if (direction) react.choose(nextPoint(stage, direction));
    else if (event.key === "+" || event.key === "=") stage.zoomBy(1.3);
    else if (event.key === "-") stage.zoomBy(1 / 1.3);
    else if (event.key === "0") stage.fit();
    else return;
    event.preventDefault();
  };
}

/** The nearest point that lies that way from the selection; at first, the largest. */
function nextPoint({ scene, emphasis: { chosen } }: Stage, way: XY): Point | null {
  if (!chosen) return scene.points[0] ?? null;
  const from = isLink(chosen) ? chosen.from : chosen;
  const cost = ({ spot }: Point) => {
    const [dx, dy] = [spot.x - from.spot.x, spot.y - from.spot.y];
    const ahead = dx * way.x + dy * way.y;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * way.y - dy * way.x) : Infinity;
  };
  return closest(scene.points, cost, Infinity) ?? from;
}
