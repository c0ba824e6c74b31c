import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { lastAction } from "./agent";
import { current, shelf } from "./shelf";

const SHOWN_MS = 8000;

/** What an agent has just done. */
export function Banner() {
  const last = lastAction.value;
  const expired = useSignal<unknown>(null);
  useEffect(() => {
    const timer = setTimeout(() => (expired.value = last), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [last]);
  const fresh = last && expired.value !== last && Date.now() - last.at < SHOWN_MS;
  const elsewhere =
    last?.base !== current.value?.id && shelf.value.bases.find((base) => base.id === last?.base);
  return (
    <div class="banner" role="status">
      {fresh && (
        <p title={last.action}>
          <Icon name="spark" />
          <span>
            {last.action}
            {elsewhere && <span class="quiet"> in {elsewhere.name}</span>}
          </span>
        </p>
      )}
    </div>
  );
}
