import { hide } from "../bundle/filters";
import { EXTERNAL, lookOf, REPORTED_IN } from "../bundle/legend";
import { backend, focus, reading, select, shown, typeOf, useAnswer, view } from "../bundle/store";
import type { Claim, Page, SourceFacts } from "../bundle/types";
import { grouped, words } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { Markdown, WebLink } from "../ui/Markdown";
import { Dot, Facts, Section, Some } from "../ui/parts";
import { effectOf, linksFrom, Name, Note, Panel, Predicate, selectClaim, Verdict } from "./pieces";

export function NodePanel({ name }: { name: string }) {
  const { value, error } = useAnswer((from) => from.node(name), name);
  const { page, edges = [] } = value ?? {};
  const type = page?.type ?? (value ? EXTERNAL : typeOf(name));
  const heading = (
    <span class="kind">
      <Dot {...lookOf(type)} /> {type}{" "}
      {page?.subtype && <span class="quiet">· {words(page.subtype)}</span>}
    </span>
  );
  const isolate = () => ((view.value = "Graph"), focus(name));
  return (
    <Panel
      label="Node"
      heading={heading}
      path={page?.path}
      tools={<IconButton icon="focus" label="Show only its neighbourhood (F)" onClick={isolate} />}
    >
      <h2 class={name.length > 60 ? "long" : ""}>{name}</h2>
      {error && <p class="notice bad">{error}</p>}
      {page === null && (
        <p class="notice">Edges name this node, but the bundle has no document for it.</p>
      )}
      {page && <About page={page} />}
      <Edges title="Edges" edges={edges.filter((edge) => edge.subject === name)} far="object" />
      <Edges title="Incoming" edges={edges.filter((edge) => edge.subject !== name)} far="subject" />
      {page && <Body page={page} />}
    </Panel>
  );
}

function About({ page }: { page: Page }) {
  const xrefs = [...new Set([...page.xref, ...(page.source?.xrefs ?? [])])];
  return (
    <>
      {page.source?.retracted && <p class="notice bad">This source has been retracted.</p>}
      {page.description && <p class="lead">{page.description}</p>}
      <Facts
        rows={[
          ["also called", page.synonyms.join(" · ")],
          [
            "ids",
            xrefs.length > 0 && (
              <span class="tags">
                {xrefs.map((xref) => (
                  <WebLink href={resolver(xref)}>{xref}</WebLink>
                ))}
              </span>
            ),
          ],
          ...Object.entries(page.fields),
        ]}
      />
      <Note of={page} text={page.note} />
      {page.source && <Source name={page.identifier} {...page.source} />}
    </>
  );
}

function resolver(xref: string): string {
  const [, prefix, id = ""] = /^([\w.]+):(.+)$/.exec(xref) ?? [];
  const escaped = encodeURIComponent(id).replaceAll("%2F", "/");
  if (prefix?.toLowerCase() === "doi") return `https://doi.org/${escaped}`;
  return prefix && !id.startsWith("//") ? `https://bioregistry.io/${prefix}:${escaped}` : xref;
}

function Source({ credibility, url, texts, figures, name }: SourceFacts & { name: string }) {
  const papers = backend.value?.papers;
  const { tier, ...rest } = credibility;
  const showClaims = () => {
    hide(
      "source",
      ["", ...shown.value!.drawing.names].filter((other) => other !== name),
    );
    view.value = "Claims";
  };
  return (
    <Section title="Source">
      <Facts
        rows={[
          [
            "credibility",
            <span class={`badge ${tier === "peer_reviewed" ? "good" : ""}`}>
              {words(tier ?? "not rated")}
            </span>,
          ],
          ...Object.entries(rest).map(([key, text]): [string, string] => [key, words(text)]),
          ["link", url && <WebLink href={url}>{url}</WebLink>],
        ]}
      />
      <p class="tags">
        {papers &&
          texts.map((file, i) => (
            <button class="button" title={file} onClick={() => (reading.value = { file })}>
              <Icon name="file" /> {i ? `Read text ${i + 1}` : "Read the text"}
            </button>
          ))}
        <button class="button" onClick={showClaims}>
          Show its claims
        </button>
      </p>
      <div class="figures">
        {papers &&
          figures.map((path) => (
            <a href={papers.picture(path)} target="_blank" title={path}>
              <img src={papers.picture(path)} alt={path.split("/").at(-1)} loading="lazy" />
            </a>
          ))}
      </div>
    </Section>
  );
}

function Edges({
  title,
  edges,
  far,
}: {
  title: string;
  edges: Claim[];
  far: "subject" | "object";
}) {
  const groups = grouped(edges, (edge) => edge.predicate);
  groups.sort(
    ([a], [b]) => Number(a === REPORTED_IN) - Number(b === REPORTED_IN) || a.localeCompare(b),
  );
  if (!edges.length) return null;
  return (
    <Section title={title} count={edges.length}>
      {groups.map(([predicate, members]) => (
        <div class="edges" key={predicate}>
          <Predicate of={predicate} />
          <Some of={grouped(members, (edge) => edge[far])} first={12}>
            {([other, claims]) => <EdgeRow other={other} claims={claims} />}
          </Some>
        </div>
      ))}
    </Section>
  );
}

function EdgeRow({ other, claims }: { other: string; claims: Claim[] }) {
  const claim = claims.find((one) => one.evidence === "failed") ?? claims[0]!;
  const provenance = claim.predicate === REPORTED_IN;
  return (
    <button class="row" onClick={() => (provenance ? select({ node: other }) : selectClaim(claim))}>
      <Name of={other} />
      <span class="quiet figure">{claims.length > 1 ? `×${claims.length}` : effectOf(claim)}</span>
      {!provenance && claim.evidence !== "unquoted" && <Verdict claim={claim} brief />}
    </button>
  );
}

function Body({ page }: { page: Page }) {
  const text = page.body.replace(/^\s*# (.*)/, (all, title: string) =>
    title.trim() === page.identifier ? "" : all,
  );
  return (
    <Section title="Document">
      <Markdown text={text} context={linksFrom(page.path)} />
      <p class="path">{page.path}</p>
    </Section>
  );
}
