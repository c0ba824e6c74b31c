/** Documents come in by being dropped on the window, or chosen. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { select } from "../bundle/store";
import { Icon } from "../ui/Icon";
import { complain, toast } from "../ui/overlays";
import { post } from "../ui/server";
import { route } from "./remote";
import { current } from "./shelf";

interface Ingested {
  sources: { identifier: string; reused: boolean; warnings?: string[] }[];
  errors: string[];
}

async function ingest(files: File[]): Promise<void> {
  const kb = current.value?.id;
  if (!kb) return complain("Start or add a bundle first, for the document to go into.");
  for (const file of files) {
    const done = toast(`Ingesting ${file.name}…`, "busy");
    const result = await post<Ingested>(route(kb, "upload"), file, { name: file.name })
      .catch(complain)
      .finally(done);
    if (!result) continue;
    [...result.errors, ...result.sources.flatMap((source) => source.warnings ?? [])].forEach(
      complain,
    );
    toast(
      result.sources.every((source) => source.reused)
        ? `The bundle already has ${file.name}.`
        : `Ingested ${file.name}.`,
    );
    if (kb === current.value?.id) void select({ node: result.sources[0]!.identifier });
  }
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => ingest([...(input.files ?? [])]);
  input.click();
}

export function DropZone() {
  const depth = useSignal(0);
  useLayoutEffect(() => {
    const on = (
      name: "dragenter" | "dragleave" | "dragover" | "drop",
      react: (files: FileList) => unknown,
    ) =>
      addEventListener(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        react(event.dataTransfer.files);
      });
    on("dragenter", () => depth.value++);
    on("dragleave", () => depth.value--);
    on("dragover", () => null);
    on("drop", (files) => ((depth.value = 0), ingest([...files])));
  }, []);
  if (depth.value <= 0) return null;
  return (
    <div class="drop">
      <Icon name="file" />
      <h2>
        {current.value ? `Drop to ingest into ${current.value.name}` : "Start a bundle first"}
      </h2>
    </div>
  );
}
