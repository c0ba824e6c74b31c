/** What lies over the page: one dialog, and a few messages. */
import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, IconButton } from "./Icon";

type Tone = "good" | "bad" | "busy";

export const dialog = signal<VNode | null>(null);
const toasts = signal<{ text: string; tone: Tone }[]>([]);

/** Good news goes by itself; the rest stays until it is dismissed, by the user or the result. */
export function toast(text: string, tone: Tone = "good"): () => void {
  const entry = { text, tone };
  const dismiss = () => void (toasts.value = toasts.value.filter((other) => other !== entry));
  toasts.value = [
    ...toasts.value.filter((other) => other.tone !== "good" && other.text !== text),
    entry,
  ];
  if (tone === "good") setTimeout(dismiss, 3500);
  return dismiss;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function complain(error: unknown): void {
  toast(messageOf(error), "bad");
}

export function Overlays() {
  return (
    <>
      {dialog.value}
      <div class="toasts" role="status">
        {toasts.value.map((entry) => (
          <div class={`toast ${entry.tone}`}>
            {entry.tone === "busy" ? (
              <i class="spinner" />
            ) : (
              <Icon name={entry.tone === "good" ? "check" : "alert"} />
            )}
            <span>{entry.text}</span>
            {entry.tone === "bad" && (
              <IconButton
                icon="close"
                label="Dismiss"
                onClick={() => (toasts.value = toasts.value.filter((t) => t !== entry))}
              />
            )}
          </div>
        ))}
      </div>
    </>
  );
}

interface Props {
  title: string;
  wide?: boolean;
  /** With this it is a form, which stays open and shows the error if `run` fails. */
  submit?: { label: string; run: (form: FormData) => Promise<unknown>; disabled?: boolean };
  /** Whether closing would lose work, and so needs a second try. */
  unsaved?: () => boolean;
  hint?: string;
  children: ComponentChildren;
}

export function Dialog({ title, wide, submit, unsaved, hint, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const problem = useSignal("");
  const busy = useSignal(false);
  useLayoutEffect(() => {
    element.current!.showModal();
    element.current!.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }, []);
  const close = () => element.current?.close();
  const cancel = (event?: Event) => {
    const warning = "Your changes are not saved. Close again to discard them.";
    event?.preventDefault();
    if (unsaved?.() && problem.value !== warning) problem.value = warning;
    else close();
  };
  const send = (event: Event) => {
    event.preventDefault();
    if (!submit || submit.disabled || busy.value) return;
    busy.value = true;
    submit
      .run(new FormData(element.current!.querySelector("form")!))
      .then(close, (error) => (problem.value = messageOf(error)))
      .finally(() => (busy.value = false));
  };
  const quickSend = (event: KeyboardEvent) =>
    (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key) && send(event);
  return (
    <dialog
      ref={element}
      class={wide ? "wide" : ""}
      aria-label={title}
      onClose={() => (dialog.value = null)}
      onCancel={cancel}
    >
      <form onSubmit={send} onKeyDown={quickSend}>
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={cancel} />
        </header>
        <div class="content">{children}</div>
        {problem.value && (
          <p class="notice bad" role="alert">
            {problem}
          </p>
        )}
        {submit && (
          <footer>
            <span class="quiet">{hint}</span>
            <button type="button" class="button" onClick={cancel}>
              Cancel
            </button>
            <button class="button primary" disabled={busy.value || submit.disabled}>
              {submit.label}
            </button>
          </footer>
        )}
      </form>
    </dialog>
  );
}
