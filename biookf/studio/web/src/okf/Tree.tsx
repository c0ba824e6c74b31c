import { grouped } from "../ui/format";
import { Dot } from "../ui/parts";
import { chosen, colorOf, type Concept } from "./store";

export function ConceptRow({ concept }: { concept: Concept }) {
  return (
    <button
      class="row"
      aria-current={concept.id === chosen.value}
      title={concept.path}
      onClick={() => (chosen.value = concept.id)}
    >
      <span class="name">
        <Dot color={colorOf(concept.type)} />
        <span>{concept.title}</span>
      </span>
    </button>
  );
}

export function Tree({ concepts, depth = 0 }: { concepts: Concept[]; depth?: number }) {
  const folderOf = ({ path }: Concept) => path.split("/").slice(0, -1)[depth] ?? "";
  const groups = grouped(concepts, folderOf).sort(([a], [b]) => a.localeCompare(b));
  return (
    <>
      {groups.map(([folder, inside]) =>
        folder ? (
          <details key={folder} open>
            <summary>
              {folder} <span class="count">{inside.length}</span>
            </summary>
            <Tree concepts={inside} depth={depth + 1} />
          </details>
        ) : (
          inside.map((concept) => <ConceptRow key={concept.id} concept={concept} />)
        ),
      )}
    </>
  );
}
