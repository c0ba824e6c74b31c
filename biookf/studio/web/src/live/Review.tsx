/** The claims that no person has accepted. A decision moves on at once, and is saved in turn. */
import { computed, signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { filtering, visibleClaims } from "../bundle/filters";
import { backend, claims, refresh, select, view } from "../bundle/store";
import type { Claim } from "../bundle/types";
import { selectClaim } from "../panels/pieces";
import { words } from "../ui/format";
import { Dialog, dialog, messageOf, toast } from "../ui/overlays";
import { isShortcut } from "../ui/page";
import { Empty } from "../ui/parts";
import { chosenId, ClaimsTable, sortedClaims } from "../views/ClaimsTable";
import { act } from "./remote";

/** Claims whose decisions the fetched claims may not show yet. */
const pending = signal<string[]>([]);
const waits = (claim: Claim) => !claim.reviewed && !pending.value.includes(claim.id);
const queue = computed(() => sortedClaims.value?.filter(waits) ?? null);
export const waiting = computed(() => visibleClaims.value?.filter(waits).length);

let saving: Promise<unknown> = Promise.resolve();
let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

export function accept(kb: string, claim: Claim): void {
  decide(claim, "Accepted", () => act(kb, "accept", { claim: claim.id, digest: claim.digest }));
}

export function askToReject(kb: string, claim: Claim): void {
  const run = async (form: FormData) =>
    decide(claim, "Rejected", () =>
      act(kb, "reject", { claim: claim.id, reason: form.get("reason") }),
    );
  dialog.value = (
    <Dialog
      title="Reject this claim"
      submit={{ label: "Reject", run }}
      hint="It is removed. The log keeps it in full."
    >
      <p>{stated(claim)}</p>
      <input name="reason" aria-label="Reason" placeholder="Why?" required pattern=".*\S.*" />
    </Dialog>
  );
}

function stated({ subject, predicate, object }: Claim): string {
  return `${subject} ${words(predicate)} ${object}`;
}

function decide(claim: Claim, verb: string, save: () => Promise<unknown>): void {
  const place =
    view.value === "Review" ? (queue.value?.findIndex((other) => other.id === claim.id) ?? -1) : -1;
  const release = () => (pending.value = pending.value.filter((id) => id !== claim.id));
  pending.value = [...pending.value, claim.id];
  if (place >= 0) moveTo(queue.value![place] ?? queue.value![0]);
  const saved = async () => {
    toast(`${verb}: ${stated(claim)}`);
    await refresh();
    const stale = claims.value;
    const stop = claims.subscribe((fetched) => fetched !== stale && (release(), stop()));
  };
  const failed = (error: unknown) => (
    release(),
    toast(`${stated(claim)}: ${messageOf(error)}`, "bad")
  );
  unsaved++;
  saving = saving
    .then(save)
    .then(() => void saved(), failed)
    .finally(() => unsaved--);
}

function moveTo(claim: Claim | undefined): void {
  if (claim) selectClaim(claim);
  else void select(null);
}

function onKey(event: KeyboardEvent): void {
  const verdict = ({ a: "accept", r: "reject" } as const)[event.key as "a" | "r"];
  const claim = verdict && queue.value?.find((one) => one.id === chosenId.value);
  if (!claim || event.repeat || !isShortcut(event)) return;
  event.preventDefault();
  backend.value?.desk?.[verdict](claim);
}

export function ReviewView() {
  const left = queue.value;
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useEffect(() => {
    if (left?.length && !left.some((claim) => claim.id === chosenId.value)) moveTo(left[0]);
  }, [left === null]);
  if (left?.length === 0) {
    return (
      <Empty title="Nothing waits for review">
        <p>
          {filtering.value
            ? "The filters may hide some claims."
            : "New and edited claims will appear here."}
        </p>
      </Empty>
    );
  }
  const total = visibleClaims.value?.length ?? 0;
  const done = total - (left?.length ?? 0);
  return (
    <>
      <div class="scope review">
        <div class="meter">
          <i class="good" style={{ flexGrow: done }} />
          <i style={{ flexGrow: total - done }} />
        </div>
        <span class="grows">
          {done.toLocaleString("en")} of {total.toLocaleString("en")} reviewed
        </span>
        <span class="quiet">
          <kbd>A</kbd> accept <kbd>R</kbd> reject <kbd>J</kbd>
          <kbd>K</kbd> move
        </span>
      </div>
      <ClaimsTable claims={left} />
    </>
  );
}
