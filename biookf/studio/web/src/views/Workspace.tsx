/** One bundle: its title bar, its views, and the panels beside them. */
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { visibleClaims } from "../bundle/filters";
import { backend, focus, problem, reading, selection, shown, view } from "../bundle/store";
import { EdgePanel } from "../panels/EdgePanel";
import { NodePanel } from "../panels/NodePanel";
import { Reader } from "../panels/Reader";
import { counted } from "../ui/format";
import { Icon, IconButton, ThemeButton } from "../ui/Icon";
import { Empty } from "../ui/parts";
import { ClaimsView } from "./ClaimsTable";
import { DisputesView, visibleDisputes } from "./Disputes";
import { Filters } from "./Filters";
import { GraphView } from "./GraphView";
import { LintPill } from "./LintPill";
import { LogView } from "./Log";
import { Search } from "./Search";
import { onShortcut, showKeys } from "./shortcuts";

export type Views = Record<string, { View: FunctionComponent; count?: () => number | undefined }>;

export const READING_VIEWS = {
  Graph: { View: GraphView },
  Claims: { View: ClaimsView, count: () => visibleClaims.value?.length },
  Contradictions: { View: DisputesView, count: () => visibleDisputes.value?.length },
  Log: { View: LogView },
} satisfies Views;

interface Props {
  views: Views;
  leading: ComponentChildren;
  tools?: ComponentChildren;
  /** Shown beside the tabs. */
  banner?: ComponentChildren;
  /** Shown while there is no bundle. */
  welcome?: ComponentChildren;
  /** Shown along the bottom. */
  children?: ComponentChildren;
}

export function Workspace({ views, leading, tools, banner, welcome, children }: Props) {
  const drawing = shown.value?.drawing;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onShortcut(event, Object.keys(views));
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  useEffect(() => void (drawing && (document.title = `${drawing.name} · BioOKF`)), [drawing?.name]);
  return (
    <div class="workspace">
      <header class="titlebar">
        {leading}
        <h1>{drawing?.name}</h1>
        <span class="quiet counts">
          {drawing &&
            `${counted(drawing.counts.nodes, "node")} · ${counted(drawing.counts.edges, "edge")}`}
        </span>
        <div class="grows">{banner}</div>
        {drawing && <Search />}
        <LintPill />
        {tools}
        <ThemeButton />
        <IconButton icon="help" label="Keys (?)" onClick={showKeys} />
      </header>
      {backend.value && <Tabs views={views} />}
      <div class="panes">
        <main>{backend.value ? <Main views={views} /> : welcome}</main>
        {drawing && <Panels />}
      </div>
      {children}
    </div>
  );
}

function Tabs({ views }: { views: Views }) {
  return (
    <div class="toolbar">
      <nav role="tablist">
        {Object.entries(views).map(([name, { count }]) => (
          <button
            role="tab"
            aria-selected={view.value === name}
            onClick={() => (view.value = name)}
          >
            {name}{" "}
            {Boolean(count?.()) && <span class="count">{count!()!.toLocaleString("en")}</span>}
          </button>
        ))}
      </nav>
      {view.value !== "Log" && <Filters />}
    </div>
  );
}

function Main({ views }: { views: Views }) {
  const now = shown.value;
  if (problem.value)
    return (
      <Empty title="This bundle cannot be shown">
        <p role="alert">{problem}</p>
      </Empty>
    );
  if (!now)
    return (
      <div class="empty">
        <i class="spinner" />
      </div>
    );
  const { View } = views[view.value]!;
  const { drawing, scene, centre } = now;
  return (
    <>
      {centre !== null && view.value !== "Log" && view.value !== "Contradictions" && (
        <p class="scope">
          <Icon name="focus" />
          <span class="grows">
            {scene.points.length.toLocaleString("en")} of {counted(drawing.counts.nodes, "node")},
            around <b>{centre}</b>.
          </span>
          {drawing.around === null ? (
            <button class="link" onClick={() => focus(null)}>
              Show all
            </button>
          ) : (
            <span class="quiet">Search, or double-click a node, to move.</span>
          )}
        </p>
      )}
      <View />
    </>
  );
}

function Panels() {
  const [chosen, source, papers] = [selection.value, reading.value, backend.value?.papers];
  return (
    <div class="panels">
      {chosen &&
        ("node" in chosen ? (
          <NodePanel key={chosen.node} name={chosen.node} />
        ) : (
          <EdgePanel {...chosen} />
        ))}
      {source && papers && <Reader papers={papers} {...source} />}
    </div>
  );
}
