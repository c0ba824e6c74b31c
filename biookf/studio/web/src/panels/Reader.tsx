/** The source beside a claim: its text, or the PDF's page, with the quote marked. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { reading, useAnswer } from "../bundle/store";
import type { Papers, Quote } from "../bundle/types";
import { IconButton } from "../ui/Icon";
import { Markdown, marked } from "../ui/Markdown";
import { PdfPage } from "./PdfPage";
import { linksFrom } from "./pieces";

const prefersPdf = signal(false);

export function Reader({ papers, file, quote }: { papers: Papers; file: string; quote?: Quote }) {
  const { value, error } = useAnswer(() => papers.text(file), file);
  const content = useRef<HTMLDivElement>(null);
  const place = quote?.place;
  const pdf = Boolean(value?.pdf) && prefersPdf.value;
  const text = useMemo(
    () => value && <Markdown text={marked(value.text, place)} context={linksFrom(file)} />,
    [value?.text, place?.start, place?.end],
  );
  const toMark = () => content.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  useLayoutEffect(toMark, [text, pdf]);
  const page = Number(/^page (\d+)/.exec(place?.locator ?? "")?.[1] ?? 1);
  const pages = Number(value?.text.match(/(?<=<!-- page )\d+/g)?.at(-1) ?? 1);
  return (
    <aside class="panel reader" aria-label="Source">
      <header>
        <span class="kind grows" title={file}>
          <span>{value?.title}</span>
        </span>
        {value?.pdf && (
          <div class="segments">
            <button aria-pressed={!pdf} onClick={() => (prefersPdf.value = false)}>
              Text
            </button>
            <button aria-pressed={pdf} onClick={() => (prefersPdf.value = true)}>
              PDF
            </button>
          </div>
        )}
        <IconButton icon="close" label="Close the source" onClick={() => (reading.value = null)} />
      </header>
      {place && place.origin !== "extracted" && (
        <p class="notice warn">
          This is {place.origin} text. It was not extracted from the original.
        </p>
      )}
      {pdf ? (
        <PdfPage
          key={`${file} ${place?.start}`}
          first={page}
          pages={pages}
          url={(n) => papers.pdfPage(file, n, quote?.text ?? "")}
        />
      ) : (
        <div class="content" ref={content} tabIndex={0}>
          {error ? <p class="notice bad">{error}</p> : text}
        </div>
      )}
    </aside>
  );
}
