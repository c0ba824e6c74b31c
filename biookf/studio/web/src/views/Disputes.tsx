import { computed } from "@preact/signals";
import { filtering, passes } from "../bundle/filters";
import { disputes } from "../bundle/store";
import type { Dispute } from "../bundle/types";
import { ClaimCard } from "../panels/ClaimCard";
import { Forests } from "../panels/Forest";
import { NodeLink, Predicate } from "../panels/pieces";
import { counted } from "../ui/format";
import { Empty, Some } from "../ui/parts";
import { NoMatch } from "./Filters";

export const visibleDisputes = computed(() =>
  disputes.value?.filter(({ sides }) => sides.some((side) => side.claims.some(passes))),
);

export function DisputesView() {
  const found = visibleDisputes.value;
  if (!found)
    return (
      <div class="empty">
        <i class="spinner" />
      </div>
    );
  if (found.length)
    return (
      <div class="column disputes">
        <Some of={found} first={15}>
          {(dispute) => <Sides {...dispute} />}
        </Some>
      </div>
    );
  if (filtering.value) return <NoMatch />;
  return (
    <Empty title="No contradictions">
      <p>
        Claims appear here side by side when one denies what another asserts, or their directions or
        intervals are opposite.
      </p>
    </Empty>
  );
}

function Sides({ subject, predicate, object, reason, same_setting, sides }: Dispute) {
  return (
    <section>
      <h2>
        <NodeLink to={subject} /> <Predicate of={predicate} /> <NodeLink to={object} />
      </h2>
      <p class="reason">
        {reason}.{!same_setting && " The settings differ, so both may be true."}
      </p>
      <Forests claims={sides.flatMap((side) => side.claims)} />
      <div class="sides">
        {sides.map(({ stance, sources, claims }) => (
          <div>
            <h3>
              {stance} <span class="count">{counted(sources, "source")}</span>
            </h3>
            <Some of={claims} first={3}>
              {(claim) => <ClaimCard claim={claim} />}
            </Some>
          </div>
        ))}
      </div>
    </section>
  );
}
