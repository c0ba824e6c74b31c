/** A table of any length: only the rows in view exist. */
import { computed, signal, useSignal } from "@preact/signals";
import type { ComponentChild } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { filtering, visibleClaims } from "../bundle/filters";
import { selection, wantClaims } from "../bundle/store";
import type { Claim } from "../bundle/types";
import { effectOf, Name, Predicate, selectClaim, Verdict } from "../panels/pieces";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { isShortcut } from "../ui/page";
import { Empty } from "../ui/parts";
import { NoMatch } from "./Filters";

const ROW = 38;
const STEPS: Record<string, number> = {
  j: 1,
  k: -1,
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
};

interface Column {
  title: string;
  cell(claim: Claim): ComponentChild;
  /** Rows without one come last. */
  key(claim: Claim): string | number | undefined;
}

const COLUMNS: Record<string, Column> = {
  evidence: {
    title: "Evidence",
    cell: (c) => [
      <Verdict claim={c} brief />,
      c.reviewed && (
        <span class="sign good" title="Reviewed">
          <Icon name="person" />
        </span>
      ),
    ],
    key: (c) => c.evidence,
  },
  subject: { title: "Subject", cell: (c) => <Name of={c.subject} />, key: (c) => c.subject },
  verb: {
    title: "Predicate",
    cell: (c) => <Predicate of={c.predicate} />,
    key: (c) => c.predicate,
  },
  object: { title: "Object", cell: (c) => <Name of={c.object} />, key: (c) => c.object },
  effect: { title: "Effect", cell: effectOf, key: (c) => c.effect?.value },
  p: { title: "p", cell: (c) => c.data.p_value, key: (c) => pValue(c.data.p_value) },
  source: { title: "Source", cell: (c) => c.source, key: (c) => c.source || undefined },
  quote: {
    title: "Quote",
    cell: (c) => c.quotes && <Inline text={c.quotes[0]!.text} />,
    key: (c) => c.quotes?.[0]?.text,
  },
};

const order = signal({ by: "subject", way: 1 });

export const sortedClaims = computed(() => {
  const { by, way } = order.value;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const keyed = visibleClaims.value?.map((claim) => ({ claim, key: COLUMNS[by]!.key(claim) }));
  keyed?.sort(({ key: a }, { key: b }) => {
    if (a === b) return 0;
    if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
    return way * (typeof a === "number" ? a - Number(b) : compare(a, String(b)));
  });
  return keyed?.map((row) => row.claim) ?? null;
});

export const chosenId = computed(() =>
  selection.value && !("node" in selection.value) ? selection.value.id : undefined,
);

function pValue(text = ""): number | undefined {
  const value = parseFloat(text.replace(/^[<>≤≥=~ ]+/, ""));
  return isNaN(value) ? undefined : value;
}

export function ClaimsView() {
  const claims = sortedClaims.value;
  if (claims?.length !== 0) return <ClaimsTable claims={claims} />;
  return filtering.value ? (
    <NoMatch />
  ) : (
    <Empty title="No claims yet">
      <p>
        A claim is an edge that cites a source. <code>bokf add</code> takes a sheet of them.
      </p>
    </Empty>
  );
}

export function ClaimsTable({ claims }: { claims: Claim[] | null }) {
  const scroller = useRef<HTMLDivElement>(null);
  const top = useSignal(0);
  const current = claims?.findIndex((claim) => claim.id === chosenId.value) ?? -1;
  useEffect(wantClaims, [claims]);
  useLayoutEffect(() => {
    const step = (event: KeyboardEvent) => {
      const inPanel = event.key.length > 1 && (event.target as Element).closest(".panel");
      if (!claims || !STEPS[event.key] || !isShortcut(event) || inPanel) return;
      event.preventDefault();
      const from = claims.findLastIndex((claim) => claim.id === chosenId.value);
      const first = claims.findIndex((claim) => claim.id === chosenId.value);
      const to = (STEPS[event.key]! > 0 ? from : first) + STEPS[event.key]!;
      selectClaim(claims[Math.max(0, Math.min(claims.length - 1, to))]!);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, [claims]);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && current >= 0)
      box.scrollTop = Math.max(
        Math.min(box.scrollTop, current * ROW),
        (current + 4) * ROW - box.clientHeight,
      );
  }, [current]);
  if (!claims)
    return (
      <div class="empty">
        <i class="spinner" />
      </div>
    );
  const first = Math.max(0, Math.floor(top.value / ROW) - 8);
  return (
    <div
      class="table"
      role="grid"
      aria-label="Claims"
      aria-rowcount={claims.length + 1}
      tabIndex={0}
      ref={scroller}
      onScroll={(event) => (top.value = event.currentTarget.scrollTop)}
    >
      <Header />
      <div
        role="rowgroup"
        style={{ height: `${claims.length * ROW}px`, paddingTop: `${first * ROW}px` }}
      >
        {claims.slice(first, first + 16 + innerHeight / ROW).map((claim, i) => (
          <div
            role="row"
            aria-rowindex={first + i + 2}
            aria-selected={claim.id === chosenId.value}
            onClick={() => selectClaim(claim)}
          >
            {Object.entries(COLUMNS).map(([name, { cell }]) => (
              <span role="gridcell" data-column={name}>
                {cell(claim)}
              </span>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

function Header() {
  const { by, way } = order.value;
  return (
    <div role="row" class="head">
      {Object.entries(COLUMNS).map(([name, { title }]) => (
        <span
          role="columnheader"
          data-column={name}
          aria-sort={by !== name ? "none" : way > 0 ? "ascending" : "descending"}
        >
          <button
            aria-label={title}
            title={`Sort by ${title.toLowerCase()}`}
            onClick={() => (order.value = { by: name, way: by === name ? -way : 1 })}
          >
            {name === "evidence" ? <Icon name="check" /> : title}
          </button>
        </span>
      ))}
    </div>
  );
}
