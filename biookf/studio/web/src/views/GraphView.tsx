import { visibleScene } from "../bundle/filters";
import { isSymmetric } from "../bundle/legend";
import { backend, focus, select, type Selection, selection, shown } from "../bundle/store";
import { isLink } from "../graph/frame";
import { Graph } from "../graph/Graph";
import type { Link, Point, Scene } from "../graph/scene";
import { Empty } from "../ui/parts";
import { NoMatch } from "./Filters";
import { Legend } from "./Legend";
import { matches } from "./Search";

export function GraphView() {
  const [now, scene] = [shown.value!, visibleScene.value];
  if (!now.scene.points.length) {
    return (
      <Empty title="This bundle has no nodes yet">
        {backend.value?.desk && (
          <p>
            Drop a PDF on this window to ingest it, or ask your agent to. To bring a paper with its
            claims:
          </p>
        )}
        <pre>bokf ingest paper.pdf --claims claims.csv</pre>
      </Empty>
    );
  }
  if (!scene.points.length) return <NoMatch />;
  return (
    <>
      <Graph
        scene={scene}
        subject={now.subject}
        chosen={chosenIn(scene, selection.value)}
        matches={matches.value}
        choose={(thing) => select(thing && selectionOf(thing))}
        open={(point) => focus(point.id)}
      />
      <Legend scene={now.scene} />
    </>
  );
}

function selectionOf(thing: Point | Link): Selection {
  return isLink(thing)
    ? { subject: thing.from.id, predicate: thing.predicate, object: thing.to.id }
    : { node: thing.id };
}

function chosenIn({ points, links }: Scene, chosen: Selection | null): Point | Link | null {
  if (!chosen) return null;
  if ("node" in chosen) return points.find((point) => point.id === chosen.node) ?? null;
  const joins = (a: Point, b: Point) => a.id === chosen.subject && b.id === chosen.object;
  const either = isSymmetric(chosen.predicate);
  return (
    links.find(
      ({ from, predicate, to }) =>
        predicate === chosen.predicate && (joins(from, to) || (either && joins(to, from))),
    ) ?? null
  );
}
