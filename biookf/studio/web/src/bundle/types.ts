/** The shapes that `biookf/operations` gives, and what the views need from whoever serves them. */

export interface Legend {
  families: Record<string, string>;
  types: Record<string, { family: string; color: string; source: boolean }>;
  symmetric: string[];
  external: string;
  unknown: string;
}

/** See `drawing` in `biookf/operations/drawing.py`. */
export interface Drawing {
  name: string;
  counts: { nodes: number; edges: number };
  around: string | null;
  partial: boolean;
  names: string[];
  types: string[];
  paths: string[];
  predicates: string[];
  edges: number[];
  implied: number[];
}

export interface Triple {
  subject: string;
  predicate: string;
  object: string;
}

export interface Place {
  file: string;
  start: number;
  end: number;
  line: number;
  locator: string | null;
  origin: string;
}

export interface Quote {
  text: string;
  place?: Place;
}

export interface Effect {
  metric: string;
  value: number;
  interval: [number, number] | null;
  /** The value that means no effect. */
  neutral: number | null;
}

export type Evidence = "found" | "failed" | "uncheckable" | "unquoted";

export interface Claim extends Triple {
  id: string;
  source: string;
  path: string;
  evidence: Evidence;
  data: Record<string, string>;
  quotes?: Quote[];
  objections?: string[];
  effect?: Effect;
  digest?: string;
  reviewed?: true;
  retracted?: true;
}

export interface Dispute extends Triple {
  sides: { stance: string; sources: number; claims: Claim[] }[];
  reason: string;
  same_setting: boolean;
}

export interface SourceFacts {
  credibility: Record<string, string>;
  retracted: boolean;
  url: string;
  xrefs: string[];
  texts: string[];
  figures: string[];
}

export interface Page {
  identifier: string;
  type: string;
  subtype: string | null;
  description: string | null;
  synonyms: string[];
  xref: string[];
  note: string | null;
  body: string;
  path: string;
  fields: Record<string, string>;
  source: SourceFacts | null;
}

export interface Finding {
  severity: "error" | "warn" | "info";
  rule: string;
  subject: string;
  message: string;
  path: string | null;
  line: number | null;
  hint: string;
}

export interface Lint {
  errors: number;
  warnings: number;
  infos: number;
  findings: Finding[];
  evidence: Record<Evidence | "claims" | "reviewed", number>;
}

export interface Commit {
  commit_sha: string;
  kind: string;
  summary: string;
  delta: string | null;
  timestamp: string;
}

export interface Hits {
  nodes: { identifier: string; type: string }[];
  claims: (Triple & { id: string })[];
}

/** A bundle behind a server, or inside an exported page, which lacks the optional parts. */
export interface Backend {
  key: string;
  drawing(around: string | null): Promise<Drawing>;
  claims(around: string | null): Promise<Claim[]>;
  node(identifier: string): Promise<{ page: Page | null; edges: Claim[] }>;
  topic(triple: Triple): Promise<Claim[]>;
  disputes(): Promise<Dispute[]>;
  lint(): Promise<Lint>;
  log(): Promise<{ text: string; commits: Commit[] }>;
  search(query: string): Promise<Hits>;
  papers?: Papers;
  desk?: Desk;
}

export interface Papers {
  text(file: string): Promise<{ title: string; text: string; pdf: boolean }>;
  picture(path: string): string;
  pdfPage(file: string, page: number, mark: string): string;
}

/** What changes a bundle, or reaches beyond the page. Each speaks to the user itself. */
export interface Desk {
  editPage(path: string): void;
  editNote(of: Page | Claim): void;
  reveal(path: string): void;
  accept(claim: Claim): void;
  reject(claim: Claim): void;
}
