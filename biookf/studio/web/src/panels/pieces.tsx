/** How nodes and claims are named wherever they appear. */
import type { ComponentChildren } from "preact";
import { isNegated, isSymmetric, lookOf } from "../bundle/legend";
import { backend, isDrawn, nodeAt, select, typeOf } from "../bundle/store";
import type { Claim, Effect, Evidence, Page, Triple } from "../bundle/types";
import { figure, words } from "../ui/format";
import { Icon, IconButton, type IconName } from "../ui/Icon";
import type { Context } from "../ui/Markdown";
import { Dot } from "../ui/parts";

export const EVIDENCE: Record<Evidence, { label: string; icon: IconName; tone: string }> = {
  found: { label: "Quote found", icon: "check", tone: "good" },
  failed: { label: "Fails against its source", icon: "alert", tone: "bad" },
  uncheckable: { label: "Cannot be checked", icon: "help", tone: "warn" },
  unquoted: { label: "No quote", icon: "dash", tone: "" },
};

const ABBREVIATIONS = new Map([
  ["odds_ratio", "OR"],
  ["hazard_ratio", "HR"],
  ["relative_risk", "RR"],
  ["risk_ratio", "RR"],
  ["incidence_rate_ratio", "IRR"],
  ["log2_fold_change", "log₂FC"],
  ["correlation_r", "r"],
  ["beta", "β"],
]);

export function selectClaim({ subject, predicate, object, id }: Triple & { id?: string }): void {
  void select({ subject, predicate, object, id });
}

export function estimate({ value, interval }: Effect): string {
  return (
    figure(value) +
    (interval ? ` (${interval.map(figure).join(interval[0] < 0 ? " to " : "–")})` : "")
  );
}

export function effectOf({ effect, data }: Claim): string {
  if (!effect) return "";
  return [ABBREVIATIONS.get(effect.metric) ?? words(effect.metric), estimate(effect), data.unit]
    .filter(Boolean)
    .join(" ");
}

export function Name({ of, type = typeOf(of) }: { of: string; type?: string }) {
  return (
    <span class="name" title={`${of} (${type})`}>
      <Dot {...lookOf(type)} />
      <span>{of}</span>
    </span>
  );
}

export function NodeLink({ to }: { to: string }) {
  return (
    <button class="link plain" onClick={() => select({ node: to })}>
      <Name of={to} />
    </button>
  );
}

export function Predicate({ of }: { of: string }) {
  return (
    <span class={`predicate ${isNegated(of) ? "negated" : ""}`}>
      {words(of)} <span aria-hidden="true">{isSymmetric(of) ? "↔" : "→"}</span>
    </span>
  );
}

export function Verdict({ claim, brief }: { claim: Claim; brief?: boolean }) {
  const doubted = claim.evidence === "found" && claim.objections;
  const { label, icon, tone } = doubted
    ? ({ label: "Found, with doubts", icon: "alert", tone: "warn" } as const)
    : EVIDENCE[claim.evidence];
  return (
    <span class={`${brief ? "sign" : "badge"} ${tone}`} title={label} role="img" aria-label={label}>
      <Icon name={icon} />
      {!brief && label}
    </span>
  );
}

export function Panel(props: {
  label: string;
  heading: ComponentChildren;
  tools?: ComponentChildren;
  path?: string;
  children: ComponentChildren;
}) {
  const { label, heading, tools, path, children } = props;
  const desk = backend.value?.desk;
  return (
    <aside class="panel" aria-label={label}>
      <header>
        <div class="grows">{heading}</div>
        {tools}
        {desk && path && (
          <IconButton icon="edit" label="Edit the document" onClick={() => desk.editPage(path)} />
        )}
        {desk && path && (
          <IconButton
            icon="folder"
            label="Reveal in the file manager"
            onClick={() => desk.reveal(path)}
          />
        )}
        <IconButton icon="close" label="Close (Esc)" onClick={() => select(null)} />
      </header>
      <div class="content">{children}</div>
    </aside>
  );
}

export function Note({ of, text }: { of: Page | Claim; text?: string | null }) {
  const desk = backend.value?.desk;
  const edit = desk && (
    <button class="link small" onClick={() => desk.editNote(of)}>
      {text ? "Edit note" : "Add a note"}
    </button>
  );
  return text ? (
    <p class="note">
      {text} {edit}
    </p>
  ) : (
    <p>{edit}</p>
  );
}

/** Links in a document of the bundle select the nodes that they lead to. */
export function linksFrom(path: string): Context {
  return {
    path,
    picture: backend.value?.papers?.picture,
    follow(target) {
      const node = target.name ?? nodeAt(target.path ?? "");
      return node && isDrawn(node) ? () => select({ node }) : null;
    },
  };
}
