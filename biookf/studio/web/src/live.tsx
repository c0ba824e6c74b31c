/** The entry of the Studio. */
import "@xterm/xterm/css/xterm.css";
import "./styles/shared.css";
import "./styles/live.css";
import { refresh } from "./bundle/store";
import { type Action, ANSWERS, lastAction, type Question } from "./live/agent";
import { Banner } from "./live/Banner";
import { chooseFiles, DropZone } from "./live/Drop";
import { MergeDialog } from "./live/Merge";
import { act } from "./live/remote";
import { ReviewView, waiting } from "./live/Review";
import {
  agentFocus,
  current,
  restock,
  type Shelf,
  shelf,
  sidebarOpen,
  toggleSidebar,
} from "./live/shelf";
import { Sidebar, Welcome } from "./live/Sidebar";
import { TerminalDrawer, terminalOpen, toggleTerminal } from "./live/Terminal";
import { IconButton } from "./ui/Icon";
import { complain, dialog, messageOf, Overlays, toast } from "./ui/overlays";
import { mount, pageData } from "./ui/page";
import { coalesced, subscribe } from "./ui/server";
import { READING_VIEWS, Workspace } from "./views/Workspace";

type News =
  | { event: "hello"; shelf: Shelf; action: Action | null }
  | { event: "shelf"; shelf: Shelf }
  | { event: "changed"; path: string }
  | { event: "action"; action: Action }
  | ({ event: "ask"; id: number } & Question);

const { Log, ...first } = READING_VIEWS;
const VIEWS = { ...first, Review: { View: ReviewView, count: () => waiting.value }, Log };
const { terminal } = pageData<{ terminal: boolean }>();
const catchUp = coalesced(refresh);
let greeted = false;

function hear(news: News, line: WebSocket): void {
  if ("shelf" in news && news.event !== "ask") restock(news.shelf!);
  if (news.event === "hello") {
    if (greeted) void catchUp();
    [greeted, lastAction.value] = [true, news.action];
  } else if (news.event === "changed" && news.path === current.value?.path) {
    void catchUp();
  } else if (news.event === "action") {
    lastAction.value = news.action;
    agentFocus.value = news.action.base ?? agentFocus.value;
  } else if (news.event === "ask") {
    const reply = (answer: object) => line.send(JSON.stringify({ id: news.id, ...answer }));
    ANSWERS[news.command](news).then(
      (result) => reply({ result }),
      (error) => reply({ error: messageOf(error) }),
    );
  }
}

async function download(kb: string): Promise<void> {
  const done = toast("Exporting…", "busy");
  const page = await act<string>(kb, "export").finally(done);
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: `${kb}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Tools() {
  const base = current.value;
  return (
    <>
      {base && <IconButton icon="file" label="Ingest a document" onClick={chooseFiles} />}
      {base && (
        <IconButton
          icon="merge"
          label="Merge another bundle into this one"
          onClick={() => (dialog.value = <MergeDialog main={base} />)}
        />
      )}
      {base && (
        <IconButton
          icon="download"
          label="Export as one HTML file"
          onClick={() => download(base.id).catch(complain)}
        />
      )}
      {terminal && (
        <IconButton
          icon="terminal"
          label="Terminal (Ctrl `)"
          pressed={terminalOpen.value}
          onClick={toggleTerminal}
        />
      )}
    </>
  );
}

function Studio() {
  const leading = (
    <IconButton icon="sidebar" label="Show or hide the bundles" onClick={toggleSidebar} />
  );
  return (
    <>
      {sidebarOpen.value && <Sidebar />}
      <Workspace
        views={VIEWS}
        leading={leading}
        tools={<Tools />}
        banner={<Banner />}
        welcome={<Welcome />}
      >
        {terminal && <TerminalDrawer />}
      </Workspace>
      <DropZone />
      <Overlays />
    </>
  );
}

restock(shelf.value);
subscribe(hear);
mount(<Studio />);
