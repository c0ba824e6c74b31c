import { counted } from "../ui/format";
import { Icon, IconButton, Logo } from "../ui/Icon";
import { complain, Dialog, dialog } from "../ui/overlays";
import { Empty } from "../ui/parts";
import { agentFocus, type Base, choose, current, shelf } from "./shelf";

export function Sidebar() {
  const { bases, problem } = shelf.value;
  return (
    <nav class="sidebar" aria-label="Bundles">
      <header>
        <Logo /> <b>BioOKF</b> <span class="quiet">Studio</span>
      </header>
      <h3>
        Bundles <IconButton icon="plus" label="Add a bundle" onClick={() => askForFolder(false)} />
      </h3>
      {problem && <p class="notice bad">{problem}</p>}
      <div class="content">
        {bases.map((base) => (
          <Entry key={base.id} {...base} />
        ))}
      </div>
    </nav>
  );
}

function Entry({ id, name, path, node_count, edge_count, updated, problem }: Base) {
  const counts =
    node_count === undefined
      ? "Counting…"
      : `${counted(node_count, "node")} · ${counted(edge_count ?? 0, "edge")}`;
  return (
    <button
      class="row base"
      title={`${id}\n${problem ?? path}`}
      aria-current={id === current.value?.id}
      onClick={() => choose(id).catch(complain)}
    >
      <b>{name}</b>
      <span class="quiet">
        <span>{problem ? "Cannot be read" : counts}</span>
        {updated && <time title={updated}>{shortDate(updated)}</time>}
      </span>
      {id === agentFocus.value && (
        <span class="badge agent" title="An agent or a command works in this bundle">
          <Icon name="spark" /> Agent
        </span>
      )}
    </button>
  );
}

function shortDate(heading: string): string {
  const date = new Date(`${heading.slice(0, 10)}T12:00`);
  const thisYear = date.getFullYear() === new Date().getFullYear();
  return isNaN(date.getTime())
    ? ""
    : date.toLocaleDateString("en", { month: "short", [thisYear ? "day" : "year"]: "numeric" });
}

function askForFolder(fresh: boolean): void {
  const run = (form: FormData) => choose(String(form.get("folder")).trim(), form.has("create"));
  dialog.value = (
    <Dialog title="Add a bundle" submit={{ label: "Add", run }}>
      <input
        name="folder"
        aria-label="Folder"
        placeholder="The folder's path, such as ~/kb"
        required
        pattern=".*\S.*"
        spellcheck={false}
      />
      <label>
        <input type="checkbox" name="create" defaultChecked={fresh} /> Start a new bundle there
      </label>
    </Dialog>
  );
}

export function Welcome() {
  return (
    <Empty title="Welcome to BioOKF Studio">
      <p>
        A bundle is a folder of Markdown in which every claim cites its source. Start one and drop a
        paper on this window, or add one that you have.
      </p>
      <p class="tags">
        <button class="button primary" onClick={() => askForFolder(true)}>
          Start a bundle
        </button>
        <button class="button" onClick={() => askForFolder(false)}>
          Add a folder
        </button>
      </p>
      <p class="quiet">
        Bundles that you or an agent make with <code>bokf</code> appear here by themselves.
      </p>
    </Empty>
  );
}
