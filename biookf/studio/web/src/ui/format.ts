export function counted(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** `hazard_ratio` as prose. */
export function words(key: string): string {
  return key.replaceAll("_", " ");
}

export function figure(value: number): string {
  const extreme = value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9);
  return (extreme ? value.toExponential() : String(value)).replace(/^-/, "−");
}

export function grouped<T>(items: Iterable<T>, key: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.get(key(item))?.push(item) ?? groups.set(key(item), [item]);
  return [...groups];
}

/** For matching: without case, accents, spaces and punctuation, so that `il6` finds `IL-6`. */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]/gu, "");
}
