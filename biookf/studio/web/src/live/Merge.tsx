/** Try a merge, decide its doubtful matches, then make it. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Page } from "../bundle/types";
import { Name } from "../panels/pieces";
import { counted } from "../ui/format";
import { Dialog, messageOf, toast } from "../ui/overlays";
import { Section, Some } from "../ui/parts";
import { act, remote } from "./remote";
import { type Base, shelf } from "./shelf";

interface Match {
  secondary: string;
  main: string;
  type: string;
  decision: string;
  reason: string;
}

interface Merged {
  changed: boolean;
  candidates: Match[];
  joined: Match[];
  new_nodes: string[];
  claims_added: number;
  contradictions: unknown[];
  conflicts: unknown[];
}

export function MergeDialog({ main }: { main: Base }) {
  const others = shelf.value.bases.filter((base) => base.path !== main.path);
  const other = useSignal<Base | undefined>(undefined);
  const trial = useSignal<{ plan?: Merged; error?: string }>({});
  const decided = useSignal(new Map<Match, string>());
  const merge = (dry_run: boolean) => {
    const decisions = [...decided.value].map(([match, decision]) => ({ ...match, decision }));
    return act<Merged>(main.id, "merge", { secondary: other.value!.path, decisions, dry_run });
  };
  const tryWith = async (id: string) => {
    const asked = (other.value = others.find((base) => base.id === id));
    [trial.value, decided.value] = [{}, new Map()];
    const outcome = await merge(true).then(
      (plan) => ({ plan }),
      (error) => ({ error: messageOf(error) }),
    );
    if (other.value === asked) trial.value = outcome;
  };
  const decide = (match: Match, decision: string) => {
    // A node can be joined to only one.
    const kept = [...decided.value].filter(
      ([m, d]) => !(decision === "join" && d === "join" && m.secondary === match.secondary),
    );
    decided.value = new Map([...kept, [match, decision]]);
  };
  const run = async () => toast(`Merged: ${summary(await merge(false))}.`);
  const { plan, error } = trial.value;
  const rows = (matches: Match[]) => (
    <Some of={matches} first={20}>
      {(match) => (
        <Pair
          match={match}
          bases={[other.value!.id, main.id]}
          decision={decided.value.get(match) ?? match.decision}
          decide={decide}
        />
      )}
    </Some>
  );
  return (
    <Dialog
      title={`Merge into ${main.name}`}
      wide
      submit={{ label: "Merge", run, disabled: !plan?.changed }}
      unsaved={() => decided.value.size > 0}
      hint="Undecided pairs stay apart. The other bundle is only read."
    >
      <select
        aria-label="Bundle to bring in"
        onChange={(event) => tryWith(event.currentTarget.value)}
      >
        <option disabled selected={!other.value}>
          {others.length
            ? "Choose the bundle to bring in"
            : "Add a second bundle in the sidebar first"}
        </option>
        {others.map((base) => (
          <option value={base.id}>
            {base.name} ({base.id})
          </option>
        ))}
      </select>
      {error && <p class="notice bad">{error}</p>}
      {other.value && !plan && !error && <i class="spinner" />}
      {plan && (
        <p class="notice">{plan.changed ? `${summary(plan)}.` : "That bundle has nothing new."}</p>
      )}
      {Boolean(plan?.candidates.length) && (
        <Section title="Doubtful matches" count={plan!.candidates.length}>
          {rows(plan!.candidates)}
        </Section>
      )}
      {Boolean(plan?.joined.length) && (
        <Section title="Will be joined" count={plan!.joined.length}>
          {rows(plan!.joined)}
        </Section>
      )}
    </Dialog>
  );
}

function summary({ new_nodes, claims_added, joined, contradictions, conflicts }: Merged): string {
  const trouble = [
    [contradictions.length, "contradiction"],
    [conflicts.length, "conflicting field"],
  ] as const;
  const parts = [
    counted(new_nodes.length, "new node"),
    counted(claims_added, "new claim"),
    `${counted(joined.length, "node")} joined`,
  ];
  return [
    ...parts,
    ...trouble.filter(([count]) => count).map(([count, noun]) => counted(count, noun)),
  ].join(", ");
}

function Pair(props: {
  match: Match;
  bases: [string, string];
  decision: string;
  decide: (match: Match, decision: string) => void;
}) {
  const { match, bases, decision, decide } = props;
  return (
    <div class="pair" role="group" aria-label={`${match.secondary} and ${match.main}`}>
      <Side kb={bases[0]} name={match.secondary} type={match.type} />
      <Side kb={bases[1]} name={match.main} type={match.type} />
      <div class="segments">
        <button
          type="button"
          aria-pressed={decision === "join"}
          onClick={() => decide(match, "join")}
        >
          Join
        </button>
        <button
          type="button"
          aria-pressed={decision === "apart"}
          onClick={() => decide(match, "apart")}
        >
          Keep apart
        </button>
      </div>
      <p class="reason">{match.reason}</p>
    </div>
  );
}

function Side({ kb, name, type }: { kb: string; name: string; type: string }) {
  const page = useSignal<Page | null>(null);
  useEffect(
    () =>
      void remote(kb)
        .node(name)
        .then(
          (node) => (page.value = node.page),
          () => null,
        ),
    [kb, name],
  );
  const { description, synonyms = [], xref = [] } = page.value ?? {};
  return (
    <div>
      <b>
        <Name of={name} type={page.value?.type ?? type} />
      </b>
      <p class="quiet">{[description, ...synonyms, ...xref].filter(Boolean).join(" · ")}</p>
    </div>
  );
}
