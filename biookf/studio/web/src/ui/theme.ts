import { computed, effect, type Signal, signal } from "@preact/signals";

/** A setting that the browser keeps, where it is allowed to. */
export function remembered<T>(key: string, initial: T): Signal<T> {
  const setting = signal(initial);
  try {
    setting.value = JSON.parse(localStorage.getItem(key) ?? JSON.stringify(initial)) as T;
    effect(() => localStorage.setItem(key, JSON.stringify(setting.value)));
  } catch {
    // A page opened from a file may have no storage.
  }
  return setting;
}

const system = matchMedia("(prefers-color-scheme: dark)");
const systemDark = signal(system.matches);
system.onchange = () => (systemDark.value = system.matches);
const chosen = remembered<boolean | null>("dark", null);

export const dark = computed(() => chosen.value ?? systemDark.value);
effect(() => void (document.documentElement.dataset.theme = dark.value ? "dark" : "light"));

export function switchTheme(): void {
  chosen.value = dark.value === systemDark.value ? !dark.value : null;
}
