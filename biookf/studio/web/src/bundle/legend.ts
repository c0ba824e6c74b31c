import type { Point } from "../graph/scene";
import { pageData } from "../ui/page";
import type { Legend } from "./types";

export const { legend } = pageData<{ legend: Legend }>();
export const EXTERNAL = "External";
export const REPORTED_IN = "reported_in";

export function lookOf(type: string): Pick<Point, "color" | "shape"> {
  const known = Object.hasOwn(legend.types, type) ? legend.types[type] : undefined;
  if (known) return { color: known.color, shape: known.source ? "square" : "round" };
  return type === EXTERNAL
    ? { color: legend.external, shape: "pale" }
    : { color: legend.unknown, shape: "round" };
}

export function familyOf(type: string): string {
  return (
    legend.families[legend.types[type]?.family ?? ""] ??
    (type === EXTERNAL ? EXTERNAL : "Invalid type")
  );
}

export const isNegated = (predicate: string) => predicate.startsWith("not_");
export const isSymmetric = (predicate: string) => legend.symmetric.includes(predicate);
