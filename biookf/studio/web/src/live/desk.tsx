/** Editing. Each save presents the hash that was read, so a file that has changed is refused. */
import type { Claim, Desk, Page } from "../bundle/types";
import { complain, Dialog, dialog, toast } from "../ui/overlays";
import { act, remote } from "./remote";
import { accept, askToReject } from "./Review";

interface PageText {
  text: string;
  sha256: string;
}

export function deskFor(kb: string): Desk {
  return {
    editPage: (path) => void editPage(kb, path).catch(complain),
    editNote: (of) => void editNote(kb, of).catch(complain),
    reveal: (path) => void act(kb, "reveal", { path }).catch(complain),
    accept: (claim) => accept(kb, claim),
    reject: (claim) => askToReject(kb, claim),
  };
}

async function editPage(kb: string, path: string): Promise<void> {
  const { text, sha256 } = await act<PageText>(kb, "read_page", { path });
  // A text area knows only one kind of line end.
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const save = (typed: string) =>
    act(kb, "write_page", { path, text: typed.replaceAll("\n", newline), expected: sha256 });
  dialog.value = <Editor title={path} text={text} save={save} wide />;
}

async function editNote(kb: string, of: Page | Claim): Promise<void> {
  const [identifier, claim] = "id" in of ? [of.subject, of.id] : [of.identifier, null];
  // The note is read after the hash, so that it is never older than the hash says.
  const { sha256 } = await act<PageText>(kb, "read_page", { path: of.path });
  const { page, edges } = await remote(kb).node(identifier);
  const text = claim ? edges.find((edge) => edge.id === claim)?.data.note : page?.note;
  const save = (note: string) => act(kb, "set_note", { identifier, claim, note, expected: sha256 });
  dialog.value = (
    <Editor
      title={claim ? "Note on this claim" : `Note on ${identifier}`}
      text={text ?? ""}
      save={save}
    />
  );
}

function Editor({
  title,
  text,
  save,
  wide,
}: {
  title: string;
  text: string;
  save: (text: string) => Promise<unknown>;
  wide?: boolean;
}) {
  const field = () => document.querySelector<HTMLTextAreaElement>("dialog textarea")!;
  const unsaved = () => field().value !== text.replace(/\r\n?/g, "\n");
  const run = async () =>
    unsaved() && (await save(field().value), toast("Saved, logged and committed."));
  return (
    <Dialog
      title={title}
      wide={wide}
      unsaved={unsaved}
      submit={{ label: "Save", run }}
      hint="It is checked, logged and committed."
    >
      <textarea
        aria-label="Text"
        class={wide ? "code" : ""}
        rows={5}
        spellcheck={!wide}
        defaultValue={text}
      />
    </Dialog>
  );
}
