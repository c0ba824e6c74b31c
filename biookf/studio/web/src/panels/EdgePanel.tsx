import { useEffect } from "preact/hooks";
import { REPORTED_IN } from "../bundle/legend";
import { backend, reading, useAnswer } from "../bundle/store";
import type { Triple } from "../bundle/types";
import { Section, Some } from "../ui/parts";
import { ClaimCard } from "./ClaimCard";
import { Forests } from "./Forest";
import { NodeLink, Panel, Predicate } from "./pieces";

export function EdgePanel({ subject, predicate, object, id }: Triple & { id?: string }) {
  const triple = { subject, predicate, object };
  const topic = JSON.stringify([subject, predicate.replace(/^not_/, ""), object]);
  const { value: claims, error } = useAnswer((from) => from.topic(triple), topic);
  const alike = claims?.filter((claim) => claim.predicate === predicate) ?? [];
  const chosen = alike.find((claim) => claim.id === id) ?? alike[0];
  const quote = chosen?.quotes?.find((one) => one.place);

  useEffect(() => {
    const open = chosen?.quotes?.some(
      (one) =>
        one.place?.start === reading.value?.quote?.place?.start &&
        one.text === reading.value?.quote?.text,
    );
    if (claims && !open)
      reading.value = quote && backend.value?.papers ? { file: quote.place!.file, quote } : null;
  }, [chosen?.id, quote?.place?.start, Boolean(claims)]);

  const others = [
    ["Also stated", alike.filter((claim) => claim !== chosen)],
    [
      predicate.startsWith("not_") ? "But asserted" : "But denied",
      claims?.filter((claim) => !alike.includes(claim)) ?? [],
    ],
  ] as const;
  const provenance = predicate === REPORTED_IN;
  return (
    <Panel
      label="Edge"
      heading={<span class="kind">{provenance ? "Provenance" : "Claim"}</span>}
      path={chosen?.path}
    >
      <h2 class="triple">
        <NodeLink to={subject} />
        <Predicate of={predicate} />
        <NodeLink to={object} />
      </h2>
      {error && <p class="notice bad">{error}</p>}
      {claims && !chosen && (
        <p class="notice">
          {provenance
            ? "No document states this edge. It follows from a claim that cites this source."
            : "The bundle no longer has this claim."}
        </p>
      )}
      <Forests claims={claims ?? []} chosen={chosen} />
      {chosen && <ClaimCard claim={chosen} full />}
      {others.map(
        ([title, some]) =>
          some.length > 0 && (
            <Section title={title} count={some.length}>
              <Some of={some} first={8}>
                {(claim) => <ClaimCard claim={claim} />}
              </Some>
            </Section>
          ),
      )}
    </Panel>
  );
}
