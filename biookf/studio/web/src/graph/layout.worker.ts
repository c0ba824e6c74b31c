/** Runs the forces off the page's thread, and reports the places as they improve. */
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { clutter, forceClear } from "./clutter";
import { seed } from "./seed";

export interface Job {
  /** An x and a y for each point; NaN for one that needs a place. The others do not move. */
  places: Float64Array;
  radii: Float64Array;
  /** Three numbers a link: its ends, and 1 if it is a claim. */
  links: Int32Array;
}

export interface Progress {
  places: Float64Array;
  done: boolean;
}

interface Body {
  x: number;
  y: number;
  fx?: number;
  fy?: number;
  radius: number;
  claims: number[];
  others: number[];
}

interface Spring {
  source: Body;
  target: Body;
  claim: boolean;
}

const SPACING = 100;
const SMALL = 120;
const LARGE = 1500;
const GOLDEN_ANGLE = 2.399963;

onmessage = ({ data: job }: MessageEvent<Job>) => {
  const count = job.radii.length;
  report(count <= SMALL && job.links.length / 3 <= 8 * SMALL ? clearest(job) : inSteps(job), true);
};

function report(bodies: Body[], done: boolean): void {
  postMessage({ places: Float64Array.from(bodies.flatMap((body) => [body.x, body.y])), done });
}

/** A small graph is cheap enough to be laid out several times, and the clearest is kept. */
function clearest(job: Job): Body[] {
  const tries = job.places.every(isNaN)
    ? Math.min(8, Math.ceil((2 * SMALL) / job.radii.length))
    : 1;
  const layouts = Array.from({ length: tries }, (_, attempt) => {
    const bodies = start(job, attempt);
    const lines = springs(bodies).filter((spring) => spring.claim);
    simulate(bodies, 200).force("clear", forceClear(bodies, lines)).tick(200);
    return { bodies, cost: clutter(bodies, lines) };
  });
  return layouts.sort((a, b) => a.cost - b.cost)[0]!.bodies;
}

function inSteps(job: Job): Body[] {
  const bodies = start(job, 0);
  const [ticks, pause] = bodies.length > LARGE ? [70, 2500] : [250, 400];
  if (bodies.length > LARGE) report(bodies, false);
  const simulation = simulate(bodies, ticks);
  for (let tick = 0, due = performance.now() + pause; tick < ticks; tick++) {
    simulation.tick();
    if (performance.now() < due) continue;
    report(bodies, false);
    due = performance.now() + pause;
  }
  return bodies;
}

function start({ places, radii, links }: Job, attempt: number): Body[] {
  const bodies = Array.from(radii, (radius, i): Body => {
    const [x, y] = [places[2 * i]!, places[2 * i + 1]!];
    return { x, y, radius, claims: [], others: [], ...(isNaN(x) ? {} : { fx: x, fy: y }) };
  });
  for (let i = 0; i < links.length; i += 3) {
    const kind = links[i + 2] ? "claims" : "others";
    bodies[links[i]!]![kind].push(links[i + 1]!);
    bodies[links[i + 1]!]![kind].push(links[i]!);
  }
  const fresh = bodies.every((body) => body.fx === undefined);
  const seeded = fresh ? seed(bodies.map((body) => body.claims)) : null;
  const reach = (SPACING / 4) * Math.sqrt(bodies.length);
  bodies.forEach((body, i) => {
    if (body.fx !== undefined) return;
    const [x, y] = seeded ? seeded.map((axis) => axis[i]! * reach) : amongFriends(body, bodies);
    const scatter =
      SPACING / 3 + (seeded ? reach * (0.33 + attempt / 5) * ((i * 0.754877) % 1) : 0);
    body.x = x! + scatter * Math.cos(i * (GOLDEN_ANGLE + attempt));
    body.y = y! + scatter * Math.sin(i * (GOLDEN_ANGLE + attempt));
  });
  return bodies;
}

function amongFriends(body: Body, bodies: Body[]): number[] {
  const friends = (body.claims.length ? body.claims : body.others).map((i) => bodies[i]!);
  const placed = friends.filter((friend) => !isNaN(friend.x));
  const mean = (axis: "x" | "y") => placed.reduce((sum, b) => sum + b[axis], 0) / placed.length;
  return placed.length ? [mean("x"), mean("y")] : [0, 0];
}

/** Provenance pulls only on what no claim holds, so that a paper is not the centre of everything. */
function springs(bodies: Body[]): Spring[] {
  return bodies.flatMap((source, i) => {
    const spring = (j: number, claim: boolean) => ({ source, target: bodies[j]!, claim });
    const loose = (j: number) => !source.claims.length || !bodies[j]!.claims.length;
    return [
      ...[...new Set(source.claims)].filter((j) => j > i).map((j) => spring(j, true)),
      ...source.others.filter((j) => j > i && loose(j)).map((j) => spring(j, false)),
    ];
  });
}

function simulate(bodies: Body[], ticks: number) {
  const large = bodies.length > LARGE;
  const pull = forceLink<Body, Spring>(springs(bodies))
    .distance((s) => (s.claim ? SPACING * 0.7 + s.source.radius + s.target.radius : SPACING * 1.5))
    .strength(({ source, target, claim }) =>
      claim
        ? 0.8 / Math.min(source.claims.length, target.claims.length)
        : 0.15 / Math.sqrt(Math.max(source.others.length, target.others.length)),
    );
  const room = forceCollide<Body>((body) => body.radius + 26);
  return forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("pull", pull)
    .force(
      "push",
      forceManyBody()
        .strength(large ? -240 : -520)
        .theta(large ? 1.4 : 0.9),
    )
    .force("room", large ? null : room)
    .force("x", forceX().strength(0.05))
    .force("y", forceY().strength(0.075));
}
