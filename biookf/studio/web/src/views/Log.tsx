import { useSignal } from "@preact/signals";
import { useAnswer } from "../bundle/store";
import type { Commit } from "../bundle/types";
import { linksFrom } from "../panels/pieces";
import { grouped } from "../ui/format";
import { Markdown } from "../ui/Markdown";
import { Empty, Section } from "../ui/parts";

export function LogView() {
  const { value, error } = useAnswer((from) => from.log(), "log");
  const written = useSignal(false);
  if (!value) return error ? <p class="notice bad">{error}</p> : null;
  const { commits, text } = value;
  if (!commits.length && !text) return <Empty title="Nothing is logged yet" />;
  const day = (commit: Commit) =>
    new Date(commit.timestamp).toLocaleDateString("en", { dateStyle: "long" });
  return (
    <div class="column log">
      {commits.length > 0 && (
        <div class="segments">
          <button aria-pressed={!written.value} onClick={() => (written.value = false)}>
            Latest commits
          </button>
          <button aria-pressed={written.value} onClick={() => (written.value = true)}>
            log.md
          </button>
        </div>
      )}
      {written.value || !commits.length ? (
        <Markdown text={text} context={linksFrom("log.md")} />
      ) : (
        grouped(commits, day).map(([date, some]) => (
          <Section title={date}>
            {some.map((commit) => (
              <Entry {...commit} />
            ))}
          </Section>
        ))
      )}
    </div>
  );
}

function Entry({ kind, summary, delta, timestamp, commit_sha }: Commit) {
  return (
    <div class="entry">
      <time class="quiet figure">
        {new Date(timestamp).toLocaleTimeString([], { timeStyle: "short" })}
      </time>
      <span class="badge">{kind}</span>
      <p>
        {summary}
        {delta && <span class="quiet">{delta}</span>}
      </p>
      <code>{commit_sha.slice(0, 8)}</code>
    </div>
  );
}
