import { useMemo } from "preact/hooks";
import { EXTERNAL, familyOf, legend, lookOf } from "../bundle/legend";
import type { Scene } from "../graph/scene";
import { grouped } from "../ui/format";
import { Dot, Menu } from "../ui/parts";

const ARROW = "M2 7h26M34 7l-7-3v6z";
const LINES = [
  ["Claim", "", ARROW],
  ["Several sources", "thick", ARROW],
  ["Symmetric", "", "M4 7h28M2 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M30 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0"],
  ["Tested and refuted", "negated", `${ARROW}M12 12l4-10M17 12l4-10`],
  ["Provenance", "faint", "M2 7h32"],
  ["Implied provenance", "faint dotted", "M2 7h32"],
];

/** A strip under the graph, so that it hides no node; the whole legend opens from it. */
export function Legend({ scene }: { scene: Scene }) {
  const present = useMemo(() => new Set(scene.points.map((point) => point.type)), [scene]);
  const families = grouped(new Set([...Object.keys(legend.types), EXTERNAL, ...present]), familyOf);
  return (
    <footer class="legend">
      <Menu label="Legend" kind="upwards">
        <div class="key">
          {families.map(([family, types]) => (
            <div>
              <h3>{family}</h3>
              {types.map((type) => (
                <p class={present.has(type) ? "" : "quiet"}>
                  <Dot {...lookOf(type)} /> {type}
                </p>
              ))}
            </div>
          ))}
          <div>
            <h3>Edges</h3>
            {LINES.map(([label, kind, path]) => (
              <p>
                <svg class={kind} viewBox="0 0 36 14">
                  <path d={path} />
                </svg>{" "}
                {label}
              </p>
            ))}
          </div>
        </div>
      </Menu>
      <div class="families">
        {families.map(([family, types]) => {
          const here = types.filter((type) => present.has(type));
          return (
            here.length > 0 && (
              <span>
                {here.map((type) => (
                  <span title={type}>
                    <Dot {...lookOf(type)} />
                  </span>
                ))}{" "}
                {family}
              </span>
            )
          );
        })}
      </div>
    </footer>
  );
}
