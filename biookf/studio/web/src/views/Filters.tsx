import { useSignal } from "@preact/signals";
import type { ComponentChild } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { clearFilters, type Facet, filtering, hidden, hide, provenance } from "../bundle/filters";
import { claims, shown, view, wantClaims } from "../bundle/store";
import type { Evidence } from "../bundle/types";
import { EVIDENCE, Name } from "../panels/pieces";
import { folded, words } from "../ui/format";
import { Empty, Menu, Some } from "../ui/parts";

const claimLinks = () => shown.value?.scene.links.filter((link) => link.kind === "claim") ?? [];

const FACETS: Record<
  Facet,
  { title: string; values(): string[]; label(value: string): ComponentChild }
> = {
  type: {
    title: "Type",
    values: () => shown.value?.scene.points.map((point) => point.type) ?? [],
    label: (type) => <Name of={type} type={type} />,
  },
  predicate: {
    title: "Predicate",
    values: () => claimLinks().flatMap((link) => link.sources.map(() => link.predicate)),
    label: words,
  },
  source: {
    title: "Source",
    values: () => claimLinks().flatMap((link) => link.sources),
    label: (source) => source || "No source",
  },
  evidence: {
    title: "Evidence",
    values: () => claims.value?.map((claim) => claim.evidence) ?? [],
    label: (evidence) => EVIDENCE[evidence as Evidence].label,
  },
};

export function Filters() {
  return (
    <div class="filters">
      {filtering.value && (
        <button class="link small" onClick={clearFilters}>
          Clear
        </button>
      )}
      {(Object.keys(FACETS) as Facet[]).map((facet) => (
        <Menu
          label={FACETS[facet].title}
          kind={`leftwards ${hidden.value[facet].size ? "on" : ""}`}
        >
          <Choices facet={facet} />
        </Menu>
      ))}
      {view.value === "Graph" && (
        <label class="switch" title="Sources and reported_in edges (P)">
          <input
            type="checkbox"
            role="switch"
            checked={provenance.value}
            onChange={() => (provenance.value = !provenance.value)}
          />
          Provenance
        </label>
      )}
    </div>
  );
}

function Choices({ facet }: { facet: Facet }) {
  const { title, values, label } = FACETS[facet];
  const query = useSignal("");
  useEffect(() => void (facet === "evidence" && wantClaims()), []);
  const counts = useMemo(() => tally(values()), [shown.value, claims.value]);
  const all = counts.map(([value]) => value);
  const off = hidden.value[facet];
  const toggle = (value: string) =>
    hide(facet, off.has(value) ? [...off].filter((v) => v !== value) : [...off, value]);
  return (
    <div class="choices" role="group" aria-label={title}>
      {counts.length > 12 && (
        <input
          placeholder="Narrow the list"
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
      )}
      {!counts.length && <p class="quiet">{claims.value ? "No claims" : "Loading…"}</p>}
      <Some of={counts.filter(([value]) => folded(value).includes(folded(query.value)))} first={50}>
        {([value, count]) => (
          <div class="row" key={value}>
            <label title={value}>
              <input type="checkbox" checked={!off.has(value)} onChange={() => toggle(value)} />
              <span>{label(value)}</span>
            </label>
            <button
              class="link small"
              aria-label={`Only ${value}`}
              onClick={() =>
                hide(
                  facet,
                  all.filter((v) => v !== value),
                )
              }
            >
              only
            </button>
            <span class="quiet figure">{count.toLocaleString("en")}</span>
          </div>
        )}
      </Some>
      {off.size > 0 && (
        <button class="more" onClick={() => hide(facet, [])}>
          Show all
        </button>
      )}
    </div>
  );
}

function tally(values: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function NoMatch() {
  const showAll = () => (clearFilters(), (provenance.value = true));
  return (
    <Empty title="The filters leave nothing">
      <button class="button" onClick={showAll}>
        Show everything
      </button>
    </Empty>
  );
}
