/** A canvas that shows a scene, and can be panned and zoomed. */
import { select } from "d3-selection";
import { zoom, zoomIdentity, ZoomTransform } from "d3-zoom";
import { type Box, Camera, distance, distanceToCurve, type XY } from "./camera";
import { type Emphasis, type Frame, isLink, planFrame } from "./frame";
import { paintLabels } from "./labels";
import { paint, paletteOf } from "./paint";
import { type Link, otherEnd, type Point, type Scene } from "./scene";

/** With more points and links than this, a gesture moves the last picture and does not redraw. */
const HEAVY = 1500;
const REST_MS = 140;

export class Stage {
  scene: Scene = { points: [], links: [] };
  emphasis: Emphasis = { chosen: null, hovered: null, matches: null };
  frame: Frame | null = null;
  labels = new Map<Point, Box>();
  /** Until the user moves the view, it keeps the whole scene in sight. */
  fitted = true;

  private transform = zoomIdentity;
  private size = { width: 0, height: 0 };
  private request = 0;
  private rest = 0;
  private still: { picture: HTMLCanvasElement; camera: Camera } | null = null;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.01, 6])
    .clickDistance(4);
  private readonly resizing = new ResizeObserver(() => this.resize());

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly painted: (frame: Frame) => void,
  ) {
    this.zoom
      .filter(
        (event: MouseEvent) =>
          !event.button && !(event.type === "mousedown" && this.pointAt(offset(event))),
      )
      .on(
        "zoom",
        ({ transform, sourceEvent }: { transform: ZoomTransform; sourceEvent: unknown }) => {
          this.transform = transform;
          if (sourceEvent) this.fitted = false;
          if (sourceEvent && this.heavy) this.slide();
          else this.redraw();
        },
      );
    select(canvas).call(this.zoom).on("dblclick.zoom", null);
    this.resizing.observe(canvas);
    void document.fonts.load("12px Inter", "aα").then(() => this.redraw());
  }

  get camera(): Camera {
    const { x, y, k } = this.transform;
    return new Camera(x, y, k, this.size.width, this.size.height);
  }

  get heavy(): boolean {
    return this.scene.points.length + this.scene.links.length > HEAVY;
  }

  close(): void {
    this.resizing.disconnect();
    cancelAnimationFrame(this.request);
    clearTimeout(this.rest);
  }

  redraw(): void {
    if (this.still) return;
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.paintNow());
  }

  paintNow(): void {
    if (!this.size.width) return;
    cancelAnimationFrame(this.request);
    const [pen, palette] = [this.clear(), paletteOf(this.canvas)];
    this.frame = planFrame(this.scene, this.camera, this.emphasis);
    paint(pen, this.frame, palette);
    this.labels = paintLabels(pen, this.frame, palette);
    this.painted(this.frame);
  }

  fit(): void {
    this.fitted = true;
    this.show(this.scene.points, 1.5);
  }

  zoomBy(factor: number): void {
    this.fitted = false;
    this.zoom.scaleBy(select(this.canvas), factor);
  }

  panBy(x: number, y: number): void {
    this.fitted = false;
    this.zoom.translateBy(select(this.canvas), x / this.transform.k, y / this.transform.k);
  }

  /** Bring the selection into view, if it is not. */
  reveal(): void {
    const { chosen } = this.emphasis;
    const points = !chosen ? [] : isLink(chosen) ? [chosen.from, chosen.to] : [chosen];
    if (points.every((point) => this.camera.sees(point, -40))) return;
    this.show(points, this.transform.k);
  }

  pointAt(at: XY): Point | null {
    const camera = this.camera;
    const gap = (point: Point) => distance(camera.at(point), at) - camera.radius(point);
    return closest(this.frame?.points ?? [], gap, 3);
  }

  thingAt(at: XY): Point | Link | null {
    const camera = this.camera;
    const gap = (link: Link) =>
      distanceToCurve(camera.curve(link), at) + (link.kind === "claim" ? 0 : 3);
    return this.pointAt(at) ?? closest(this.frame?.links ?? [], gap, 6);
  }

  move(point: Point, to: XY): void {
    const [x, y] = this.transform.invert([to.x, to.y]);
    Object.assign(point.spot, { x, y, held: true });
    this.fitted = false;
    this.redraw();
  }

  private show(points: Point[], closest: number): void {
    const { width, height } = this.size;
    if (!points.length || !width) return this.redraw();
    const span = (axis: "x" | "y") => {
      const sorted = Float64Array.from(points, (point) => point.spot[axis]).sort();
      // A few strays must not shrink thousands to a speck.
      const strays = points.length > HEAVY ? Math.floor(points.length / 200) : 0;
      const [low, high] = [sorted[strays]!, sorted.at(-1 - strays)!];
      return { middle: (low + high) / 2, length: high - low || 1 };
    };
    const [x, y] = [span("x"), span("y")];
    const room = (length: number, margin: number) => Math.max(length - margin, length / 2);
    const k = Math.min(closest, room(width, 150) / x.length, room(height, 110) / y.length);
    this.zoom.transform(
      select(this.canvas),
      new ZoomTransform(k, width / 2 - k * x.middle, height / 2 - k * y.middle),
    );
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width) return;
    this.size = { width, height };
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    const near = this.surroundings();
    if (this.fitted && (!near.length || !this.frame)) this.fit();
    else if (this.fitted && !this.heavy) this.show(near, Math.max(this.transform.k, 0.7));
    this.reveal();
    this.paintNow();
  }

  /** What should stay in view when a panel takes room: the selection, and a point's neighbours. */
  private surroundings(): Point[] {
    const { chosen } = this.emphasis;
    if (!chosen || isLink(chosen)) return chosen ? [chosen.from, chosen.to] : [];
    return [
      chosen,
      ...chosen.links.filter((link) => link.kind === "claim").map((link) => otherEnd(link, chosen)),
    ];
  }

  private clear(): CanvasRenderingContext2D {
    const pen = this.canvas.getContext("2d")!;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.size.width, this.size.height);
    return pen;
  }

  private slide(): void {
    cancelAnimationFrame(this.request);
    if (!this.still && this.frame) {
      const picture = this.canvas.cloneNode() as HTMLCanvasElement;
      picture.getContext("2d")!.drawImage(this.canvas, 0, 0);
      this.still = { picture, camera: this.frame.camera };
    }
    if (!this.still) return;
    const { picture, camera: then } = this.still;
    const { x, y, k } = this.transform;
    const scale = k / then.k;
    this.clear().drawImage(
      picture,
      x - then.x * scale,
      y - then.y * scale,
      then.width * scale,
      then.height * scale,
    );
    clearTimeout(this.rest);
    this.rest = setTimeout(() => {
      this.still = null;
      this.redraw();
    }, REST_MS);
  }
}

export function offset(event: MouseEvent): XY {
  return { x: event.offsetX, y: event.offsetY };
}

export function closest<T>(things: T[], gap: (thing: T) => number, limit: number): T | null {
  let best = null;
  for (const thing of things) {
    const its = gap(thing);
    if (its < limit) [best, limit] = [thing, its];
  }
  return best;
}
