/** A bundle inside an exported page. */
import { folded } from "../ui/format";
import { isSymmetric, REPORTED_IN } from "./legend";
import type { Backend, Claim, Dispute, Drawing, Lint, Page, Triple } from "./types";

export interface Export {
  drawing: Drawing;
  pages: Page[];
  edges: Claim[];
  disputes: Dispute[];
  lint: Lint;
  log: string;
}

export function embedded({ drawing, pages, edges, disputes, lint, log }: Export): Backend {
  const claims = edges.filter((edge) => edge.predicate !== REPORTED_IN);
  const findPages = finder(pages, (p) => [
    p.identifier,
    ...p.synonyms,
    ...p.xref,
    p.subtype,
    p.description,
    p.body,
  ]);
  const findClaims = finder(claims, (c) => [
    c.subject,
    c.predicate,
    c.object,
    ...(c.quotes ?? []).map((q) => q.text),
  ]);
  return {
    key: "export",
    drawing: async () => drawing,
    claims: async () => claims,
    disputes: async () => disputes,
    lint: async () => lint,
    log: async () => ({ text: log, commits: [] }),
    node: async (name) => ({
      page: pages.find((page) => page.identifier === name) ?? null,
      edges: edges.filter((edge) => edge.subject === name || edge.object === name),
    }),
    topic: async (triple) => edges.filter((edge) => sameTopic(edge, triple)),
    search: async (query) => ({
      nodes: findPages(query),
      claims: findClaims(query),
    }),
  };
}

function sameTopic(a: Triple, b: Triple): boolean {
  const forwards = a.subject === b.subject && a.object === b.object;
  const backwards = a.subject === b.object && a.object === b.subject && isSymmetric(a.predicate);
  return (
    (forwards || backwards) && a.predicate.replace(/^not_/, "") === b.predicate.replace(/^not_/, "")
  );
}

/** Finds the first few items that have every word of a query. */
function finder<T>(items: T[], texts: (item: T) => (string | null)[]): (query: string) => T[] {
  let index: string[] | undefined;
  return (query) => {
    index ??= items.map((item) =>
      texts(item)
        .map((text) => folded(text ?? ""))
        .join(" "),
    );
    const terms = query.split(/\s+/).map(folded).filter(Boolean);
    return items
      .filter((_, i) => terms.length && terms.every((term) => index![i]!.includes(term)))
      .slice(0, 8);
  };
}
