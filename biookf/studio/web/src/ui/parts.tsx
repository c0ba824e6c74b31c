/** Small pieces that many views use. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { words } from "./format";
import { Icon, Logo } from "./Icon";

type Children = { children?: ComponentChildren };

export function Dot({ color, shape = "round" }: { color: string; shape?: string }) {
  return <i class={`dot ${shape}`} style={{ background: color }} />;
}

export function Empty({ title, children }: Children & { title: string }) {
  return (
    <div class="empty">
      <Logo />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Section({
  title,
  count,
  action,
  children,
}: Children & { title: string; count?: number; action?: ComponentChildren }) {
  return (
    <section>
      <h3>
        {title} {count !== undefined && <span class="count">{count.toLocaleString("en")}</span>}
        {action}
      </h3>
      {children}
    </section>
  );
}

export function Facts({ rows }: { rows: [string, ComponentChildren][] }) {
  const filled = rows.filter(([, value]) => value);
  if (!filled.length) return null;
  return (
    <dl class="facts">{filled.map(([key, value]) => [<dt>{words(key)}</dt>, <dd>{value}</dd>])}</dl>
  );
}

/** A long list, a part at a time. */
export function Some<T>({
  of,
  first = 25,
  children,
}: {
  of: T[];
  first?: number;
  children: (item: T) => ComponentChildren;
}) {
  const shown = useSignal(first);
  const left = of.length - shown.value;
  return (
    <>
      {of.slice(0, shown.value).map(children)}
      {left > 0 && (
        <button class="more" onClick={() => (shown.value *= 4)}>
          {left.toLocaleString("en")} more
        </button>
      )}
    </>
  );
}

/** A button with a sheet under it, which a click elsewhere or Escape closes. */
export function Menu({
  label,
  kind = "",
  children,
}: Children & { label: ComponentChildren; kind?: string }) {
  const open = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const leave = (event: Event) =>
      root.current?.contains(event.target as Node) || (open.value = false);
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, leave, true);
    return () => events.forEach((name) => removeEventListener(name, leave, true));
  }, []);
  const escape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open.value) return;
    event.preventDefault();
    open.value = false;
    root.current?.querySelector("button")?.focus();
  };
  return (
    <div class={`menu ${kind}`} ref={root} onKeyDown={escape}>
      <button class="chip" aria-expanded={open.value} onClick={() => (open.value = !open.value)}>
        {label} <Icon name="down" />
      </button>
      {open.value && <div class="sheet">{children}</div>}
    </div>
  );
}
