import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, words } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { dark } from "../ui/theme";
import type { XY } from "./camera";
import { isLink } from "./frame";
import { listen, type Reactions } from "./input";
import type { Link, Point, Scene } from "./scene";
import { Stage } from "./stage";

/** The stage on the page, if there is one. */
export const mounted: { stage: Stage | null } = { stage: null };
/** Counts the times that the layout has moved points. */
export const moves = signal(0);

interface Props extends Omit<Reactions, "hover"> {
  scene: Scene;
  /** When this changes, the view is fitted anew. */
  subject: unknown;
  chosen: Point | Link | null;
  matches: ReadonlySet<string> | null;
}

export function Graph(props: Props) {
  const { scene, subject, chosen, matches } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const tip = useSignal<{ thing: Point | Link; at: XY } | null>(null);
  const thinned = useSignal("");

  useLayoutEffect(() => {
    const stage = new Stage(canvas.current!, ({ links, reaching, points }) => {
      if (stage.heavy) tip.value = null;
      stage.canvas.dataset.drawn = String(points.length);
      thinned.value =
        links.length < reaching
          ? `${links.length.toLocaleString("en")} of ${counted(reaching, "link")}`
          : "";
    });
    listen(stage, {
      choose: (thing) => latest.current.choose(thing),
      open: (point) => latest.current.open?.(point),
      hover: (thing, at) => (tip.value = thing && { thing, at }),
    });
    mounted.stage = stage;
    return () => {
      stage.close();
      mounted.stage = null;
    };
  }, []);

  const onStage = (work: (stage: Stage) => void, when: unknown[]) =>
    useLayoutEffect(() => work(mounted.stage!), when);
  onStage(
    (stage) => {
      Object.assign(stage, { scene, emphasis: { chosen, matches, hovered: null } });
      const lost =
        stage.fitted &&
        !chosen &&
        !stage.heavy &&
        !scene.points.every((point) => stage.camera.sees(point, -10));
      if (lost) stage.fit();
      stage.redraw();
    },
    [scene, chosen, matches, dark.value],
  );
  onStage((stage) => stage.fit(), [subject]);
  onStage((stage) => (stage.fitted && !chosen ? stage.fit() : stage.redraw()), [moves.value]);
  onStage((stage) => stage.reveal(), [chosen && title(chosen)]);

  return (
    <div class="graph">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="Graph. The arrow keys move from node to node."
      />
      <div class="zoom">
        <IconButton icon="plus" label="Zoom in (+)" onClick={() => mounted.stage?.zoomBy(1.4)} />
        <IconButton
          icon="minus"
          label="Zoom out (−)"
          onClick={() => mounted.stage?.zoomBy(1 / 1.4)}
        />
        <IconButton icon="fit" label="Fit (0)" onClick={() => mounted.stage?.fit()} />
      </div>
      {thinned.value && (
        <p class="thinned">
          Drawing the shortest {thinned}. Zoom in, or double-click a node, for more.
        </p>
      )}
      {tip.value && <Tip {...tip.value} />}
      <p class="unseen" aria-live="polite">
        {chosen && title(chosen)}
      </p>
    </div>
  );
}

function title(thing: Point | Link): string {
  return isLink(thing)
    ? `${thing.from.label} ${words(thing.predicate) || "→"} ${thing.to.label}`
    : thing.label;
}

function Tip({ thing, at }: { thing: Point | Link; at: XY }) {
  const { width, height } = mounted.stage!.camera;
  const side = at.x > width / 2 ? { right: `${width - at.x + 12}px` } : { left: `${at.x + 14}px` };
  const level =
    at.y > height - 90 ? { bottom: `${height - at.y + 12}px` } : { top: `${at.y + 14}px` };
  const detail = !isLink(thing)
    ? `${thing.type} · ${counted(thing.links.length, "link")}`
    : thing.kind === "implied"
      ? "Implied by a claim's source"
      : thing.sources.length > 1
        ? counted(thing.sources.length, "claim")
        : thing.sources[0];
  return (
    <div class="tip" role="tooltip" style={{ ...side, ...level }}>
      <b>{title(thing)}</b>
      <span>{detail}</span>
    </div>
  );
}
