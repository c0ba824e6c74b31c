import { REPORTED_IN } from "../bundle/legend";
import { backend, reading } from "../bundle/store";
import type { Claim, Quote } from "../bundle/types";
import { words } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { Facts } from "../ui/parts";
import { effectOf, NodeLink, Note, selectClaim, Verdict } from "./pieces";

const IN_EFFECT = ["effect_metric", "effect_size", "unit"];
const INTERVAL = ["ci_lower", "ci_upper"];
const TERMS = ["knowledge_level", "agent_type", "subtype"];

/** One claim with its words. In `full` it also has every key, and the reviewer's buttons. */
export function ClaimCard({ claim, full }: { claim: Claim; full?: boolean }) {
  const { data, effect } = claim;
  const said = [
    "note",
    ...(effect ? [...IN_EFFECT, effect.metric] : []),
    ...(effect?.interval ? INTERVAL : []),
  ];
  const keys = Object.keys(data).filter(
    (key) => !said.includes(key) && (full || !TERMS.includes(key)),
  );
  keys.sort((a, b) => Number(TERMS.includes(a)) - Number(TERMS.includes(b)));
  const desk = claim.predicate !== REPORTED_IN && backend.value?.desk;
  return (
    <article class={`card ${full ? "full" : ""}`}>
      <header>
        {claim.source ? <NodeLink to={claim.source} /> : <span class="quiet">No source given</span>}
      </header>
      {claim.quotes?.map((quote) => (
        <Quotation quote={quote} claim={claim} />
      ))}
      {claim.objections?.map((text) => (
        <p class={`notice ${claim.evidence === "failed" ? "bad" : "warn"}`}>{text}</p>
      ))}
      <p class="tags">
        {claim.predicate !== REPORTED_IN && <Verdict claim={claim} />}
        {claim.reviewed && (
          <span class="badge good">
            <Icon name="person" /> Reviewed
          </span>
        )}
        {claim.retracted && <span class="badge bad">Source retracted</span>}
        {!full && (
          <button class="link small last" onClick={() => selectClaim(claim)}>
            Open
          </button>
        )}
      </p>
      <Facts
        rows={[
          ["effect", effect && <b>{effectOf(claim)}</b>],
          ...keys.map((key): [string, string] => [
            key,
            TERMS.includes(key) ? words(data[key]!) : data[key]!,
          ]),
          ["id", full && <code>{claim.id}</code>],
        ]}
      />
      {full && <Note of={claim} text={data.note} />}
      {full && desk && (
        <footer>
          {!claim.reviewed && (
            <button class="button" onClick={() => desk.accept(claim)}>
              <Icon name="check" /> Accept
            </button>
          )}
          <button class="button" onClick={() => desk.reject(claim)}>
            <Icon name="close" /> Reject
          </button>
        </footer>
      )}
    </article>
  );
}

function Quotation({ quote, claim }: { quote: Quote; claim: Claim }) {
  const { place } = quote;
  const where =
    place &&
    (place.locator ?? `line ${place.line}`) +
      (place.origin === "extracted" ? "" : `, ${place.origin} text`);
  const read = () => {
    selectClaim(claim);
    reading.value = { file: place!.file, quote };
  };
  return (
    <blockquote class={place ? "found" : ""}>
      <Inline text={quote.text} />{" "}
      {where &&
        (backend.value?.papers ? (
          <button class="link small" onClick={read}>
            {where}
          </button>
        ) : (
          <cite>{where}</cite>
        ))}
    </blockquote>
  );
}
