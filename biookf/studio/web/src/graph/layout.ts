import type { Job, Progress } from "./layout.worker";
import type { Scene } from "./scene";

const script = URL.createObjectURL(new Blob([LAYOUT_WORKER], { type: "text/javascript" }));
let running: { worker: Worker; release: () => void } | null = null;

/** Find places for the points that have none. Resolves once there is something to show. */
export function arrange(scene: Scene, moved: () => void): Promise<void> {
  if (scene.points.every((point) => point.spot.placed)) return Promise.resolve();
  running?.worker.terminate();
  running?.release();
  const worker = new Worker(script);
  const spots = scene.points.map((point) => point.spot);
  worker.postMessage(jobFor(scene));
  return new Promise((release, fail) => {
    running = { worker, release };
    worker.onerror = () => fail(new Error("The layout could not run in this browser."));
    worker.onmessage = ({ data }: MessageEvent<Progress>) => {
      spots.forEach((spot, i) => {
        if (spot.held) return;
        Object.assign(spot, { x: data.places[2 * i], y: data.places[2 * i + 1], placed: true });
      });
      if (data.done) worker.terminate();
      release();
      moved();
    };
  });
}

function jobFor({ points, links }: Scene): Job {
  const place = new Map(points.map((point, i) => [point, i]));
  const ends = new Int32Array(3 * links.length);
  links.forEach(({ from, to, kind }, i) => {
    ends[3 * i] = place.get(from)!;
    ends[3 * i + 1] = place.get(to)!;
    ends[3 * i + 2] = Number(kind === "claim");
  });
  return {
    places: Float64Array.from(
      points.flatMap(({ spot }) => (spot.placed ? [spot.x, spot.y] : [NaN, NaN])),
    ),
    radii: Float64Array.from(points, (point) => point.radius),
    links: ends,
  };
}
