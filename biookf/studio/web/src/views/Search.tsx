/** Names answer as they are typed; the ranked search of text and claims follows. */
import { computed, signal, useSignal } from "@preact/signals";
import { backend, select, type Selection, shown } from "../bundle/store";
import type { Hits } from "../bundle/types";
import { Name, Predicate } from "../panels/pieces";
import { folded } from "../ui/format";
import { Icon } from "../ui/Icon";
import { complain } from "../ui/overlays";

const PAUSE_MS = 120;
const NO_HITS: Hits = { nodes: [], claims: [] };

export const query = signal("");
const ranked = signal<Hits | null>(NO_HITS);
const listing = signal(false);
const foldedNames = computed(
  () =>
    shown.value?.scene.points.map(({ id, type }) => ({ identifier: id, type, key: folded(id) })) ??
    [],
);

const named = computed(() => {
  const wanted = folded(query.value);
  const rank = (key: string) => (key === wanted ? 0 : key.startsWith(wanted) ? 1 : 2);
  return wanted
    ? foldedNames.value
        .filter(({ key }) => key.includes(wanted))
        .sort((a, b) => rank(a.key) - rank(b.key))
    : [];
});

export const hits = computed((): Hits => {
  const { nodes, claims } = ranked.value ?? NO_HITS;
  const all = [
    ...named.value.slice(0, 5).map(({ identifier, type }) => ({ identifier, type })),
    ...nodes,
  ];
  return {
    nodes: [...new Map(all.map((hit) => [hit.identifier, hit])).values()].slice(0, 8),
    claims,
  };
});

/** The nodes that stay bright in the graph. */
export const matches = computed(() =>
  query.value.trim()
    ? new Set([...named.value, ...hits.value.nodes].map((hit) => hit.identifier))
    : null,
);

export async function search(text: string): Promise<void> {
  const from = backend.value;
  query.value = text;
  listing.value = true;
  ranked.value = text.trim() ? null : NO_HITS;
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  if (!from || !text.trim() || query.value !== text) return;
  const found = await from.search(text);
  if (query.value === text) ranked.value = found;
}

export function Search() {
  const cursor = useSignal(0);
  const { nodes, claims } = hits.value;
  const targets: Selection[] = [
    ...nodes.map((hit) => ({ node: hit.identifier })),
    ...claims.map(({ subject, predicate, object, id }) => ({ subject, predicate, object, id })),
  ];
  const leave = (target?: Selection) => {
    void search("");
    (document.querySelector<HTMLElement>("main canvas, main .table") ?? document.body).focus();
    document.getElementById("search")?.blur();
    if (target) void select(target);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: targets.length - 1 }[event.key];
    if (step !== undefined) cursor.value = (cursor.value + step) % targets.length || 0;
    else if (event.key === "Enter" && targets[cursor.value]) leave(targets[cursor.value]);
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  };
  const option = (place: number) =>
    ({
      id: `hit-${place}`,
      class: "row",
      role: "option",
      "aria-selected": place === cursor.value,
      onMouseDown: (event: Event) => (event.preventDefault(), leave(targets[place])),
    }) as const;
  const open = listing.value && query.value.trim() !== "";
  return (
    <div class="search menu leftwards">
      <Icon name="search" />
      <input
        id="search"
        role="combobox"
        aria-label="Search"
        aria-expanded={open}
        aria-controls="hits"
        aria-activedescendant={open ? `hit-${cursor.value}` : undefined}
        placeholder="Search"
        autocomplete="off"
        value={query.value}
        onInput={(event) => ((cursor.value = 0), search(event.currentTarget.value).catch(complain))}
        onFocus={() => (listing.value = true)}
        onBlur={() => (listing.value = false)}
        onKeyDown={onKeyDown}
      />
      <kbd>{/Mac/.test(navigator.userAgent) ? "⌘K" : "Ctrl K"}</kbd>
      {open && (
        <div class="sheet" id="hits" role="listbox">
          {nodes.length > 0 && <h3>Nodes</h3>}
          {nodes.map((hit, i) => (
            <div {...option(i)}>
              <Name of={hit.identifier} type={hit.type} />
              <span class="quiet">{hit.type}</span>
            </div>
          ))}
          {claims.length > 0 && <h3>Claims</h3>}
          {claims.map((hit, i) => (
            <div {...option(nodes.length + i)}>
              <span class="statement">
                {hit.subject} <Predicate of={hit.predicate} /> {hit.object}
              </span>
            </div>
          ))}
          {!targets.length && (
            <p class="quiet">{ranked.value ? "Nothing matches." : "Searching…"}</p>
          )}
        </div>
      )}
    </div>
  );
}
