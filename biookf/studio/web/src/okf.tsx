/** The entry of the viewer for plain OKF bundles. */
import "./styles/shared.css";
import { isLink } from "./graph/frame";
import { Graph } from "./graph/Graph";
import { Detail } from "./okf/Detail";
import {
  type Bundle,
  bundle,
  byId,
  chosen,
  colorOf,
  listed,
  load,
  onlyType,
  query,
  scene,
  types,
} from "./okf/store";
import { Tree } from "./okf/Tree";
import { counted } from "./ui/format";
import { Icon, Logo, ThemeButton } from "./ui/Icon";
import { complain, Overlays } from "./ui/overlays";
import { mount, pageData } from "./ui/page";
import { Dot, Empty } from "./ui/parts";
import { coalesced, post, subscribe } from "./ui/server";

function Viewer() {
  const { name, concepts, errors } = bundle.value;
  const concept = byId.value.get(chosen.value ?? "");
  return (
    <>
      <nav class="sidebar" aria-label="Folders">
        <header>
          <Logo /> <b>OKF</b> <span class="quiet">Viewer</span>
        </header>
        <div class="content tree">
          {listed.value.length ? (
            <Tree concepts={listed.value} />
          ) : (
            <p class="quiet">Nothing matches.</p>
          )}
        </div>
      </nav>
      <div class="workspace">
        <header class="titlebar">
          <h1>{name}</h1>
          <span class="quiet grows">{counted(concepts.length, "concept")}</span>
          <div class="search">
            <Icon name="search" />
            <input
              id="search"
              aria-label="Search"
              placeholder="Search"
              onInput={(event) => (query.value = event.currentTarget.value)}
            />
          </div>
          <ThemeButton />
        </header>
        <TypeFilter />
        {errors.length > 0 && (
          <details class="notice bad" open={errors.length < 4}>
            <summary>{counted(errors.length, "file")} could not be loaded</summary>
            {errors.map(({ path, line, message }) => (
              <p>
                <code>{line ? `${path}:${line}` : path}</code> {message}
              </p>
            ))}
          </details>
        )}
        <div class="panes">
          <main>
            {concepts.length ? (
              <Links />
            ) : (
              <Empty title="No concepts yet">
                <p>
                  A concept is a Markdown file with a <code>type</code> in its frontmatter.
                </p>
              </Empty>
            )}
          </main>
          <div class="panels">{concept && <Detail concept={concept} />}</div>
        </div>
      </div>
      <Overlays />
    </>
  );
}

function TypeFilter() {
  return (
    <div class="toolbar types" role="group" aria-label="Type">
      {["", ...types.value].map((type) => (
        <button
          class="chip"
          aria-pressed={onlyType.value === type}
          onClick={() => (onlyType.value = onlyType.value === type ? "" : type)}
        >
          {type && <Dot color={colorOf(type)} />} {type || "All types"}
        </button>
      ))}
    </div>
  );
}

function Links() {
  const drawn = scene.value;
  return (
    drawn && (
      <Graph
        scene={drawn}
        subject={onlyType.value}
        chosen={drawn.points.find((point) => point.id === chosen.value) ?? null}
        matches={query.value.trim() ? new Set(listed.value.map((concept) => concept.id)) : null}
        choose={(thing) => (chosen.value = thing && (isLink(thing) ? thing.from : thing).id)}
      />
    )
  );
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") chosen.value = null;
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("search")?.focus();
});

const data = pageData<{ bundle: Bundle; live: boolean }>();
load(data.bundle).catch(complain);
if (data.live) subscribe(coalesced(() => post<Bundle>("/bundle").then(load).catch(complain)));
mount(<Viewer />);
