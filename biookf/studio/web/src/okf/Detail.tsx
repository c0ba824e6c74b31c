import type { ComponentChild } from "preact";
import { words } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { type Context, Markdown, WebLink } from "../ui/Markdown";
import { Dot, Facts, Section } from "../ui/parts";
import { bundle, byId, chosen, colorOf, type Concept } from "./store";
import { ConceptRow } from "./Tree";

const TONES = new Map([
  ["stable", "good"],
  ["draft", "warn"],
  ["deprecated", "bad"],
  ["human-reviewed", "good"],
]);

function follow(path = ""): (() => void) | null {
  const target = bundle.value.concepts.find((concept) => concept.path === path.replace(/^\//, ""));
  return target ? () => (chosen.value = target.id) : null;
}

export function Detail({ concept }: { concept: Concept }) {
  const { title, type, description, status, trust, stale, tags, metadata, sources, body, path } =
    concept;
  const context: Context = { path, follow: (target) => follow(target.path) };
  return (
    <aside class="panel reader" aria-label="Concept" key={concept.id}>
      <header>
        <span class="kind grows">
          <Dot color={colorOf(type)} /> {type}
        </span>
        <IconButton icon="close" label="Close (Esc)" onClick={() => (chosen.value = null)} />
      </header>
      <div class="content">
        <h2>{title}</h2>
        <p class="tags">
          {[status, trust].map((word) => (
            <span class={`badge ${TONES.get(word) ?? ""}`}>{word}</span>
          ))}
          {stale && <span class="badge bad">stale</span>}
        </p>
        {description && <p class="lead">{description}</p>}
        <Facts
          rows={[
            ["tags", tags.join(" · ")],
            ...Object.entries(metadata).map(([key, value]): [string, ComponentChild] => [
              key,
              shown(value),
            ]),
          ]}
        />
        <Section title="Document">
          <Markdown text={body} context={context} />
          <p class="path">{path}</p>
        </Section>
        {sources.length > 0 && (
          <Section title="Sources" count={sources.length}>
            {sources.map((source) => (
              <div class="card">{shown(source)}</div>
            ))}
          </Section>
        )}
        {(
          [
            ["Links to", concept.links],
            ["Backlinks", concept.backlinks],
          ] as const
        ).map(
          ([heading, ids]) =>
            ids.length > 0 && (
              <Section title={heading} count={ids.length}>
                {ids.map((id) => (
                  <ConceptRow concept={byId.value.get(id)!} />
                ))}
              </Section>
            ),
        )}
      </div>
    </aside>
  );
}

/** Frontmatter of any shape. */
function shown(value: unknown): ComponentChild {
  if (Array.isArray(value)) {
    return value.map((item, i) =>
      typeof item === "object" ? (
        <div class="item">{shown(item)}</div>
      ) : (
        [i > 0 && " · ", shown(item)]
      ),
    );
  }
  if (value && typeof value === "object") {
    return Object.entries(value).map(([key, item]) => (
      <div>
        <span class="quiet">{words(key)}</span> {shown(item)}
      </div>
    ));
  }
  const text = String(value ?? "");
  const go = follow(text);
  return go ? (
    <button class="link" onClick={go}>
      {text}
    </button>
  ) : (
    <WebLink href={text}>{text}</WebLink>
  );
}
