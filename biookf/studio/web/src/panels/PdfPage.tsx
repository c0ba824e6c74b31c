/** A page of a PDF, large enough to read, and scrolled to what is marked on it. */
import { useSignal } from "@preact/signals";

export function PdfPage({
  first,
  pages,
  url,
}: {
  first: number;
  pages: number;
  url: (page: number) => string;
}) {
  const page = useSignal(first);
  const whole = useSignal(false);
  const failed = useSignal(0);
  return (
    <>
      <nav class="pager">
        <button class="link" disabled={page.value <= 1} onClick={() => page.value--}>
          Previous
        </button>
        <span>
          Page {page} of {pages}
        </span>
        <button class="link" disabled={page.value >= pages} onClick={() => page.value++}>
          Next
        </button>
        <button class="link last" onClick={() => (whole.value = !whole.value)}>
          {whole.value ? "Enlarge" : "Whole page"}
        </button>
      </nav>
      {failed.value === page.value && (
        <p class="notice bad">
          This page cannot be drawn. The PDF may be damaged; its text is under Text.
        </p>
      )}
      <div class={`paper ${whole.value ? "whole" : ""}`} tabIndex={0}>
        <img
          key={page.value}
          src={url(page.value)}
          alt={`Page ${page.value} of the PDF`}
          onLoad={(event) => showMark(event.currentTarget)}
          onError={() => (failed.value = page.value)}
        />
      </div>
    </>
  );
}

/** The server draws the mark into the picture, so it is found by its yellow. */
function showMark(image: HTMLImageElement): void {
  const side = 200;
  const pen = new OffscreenCanvas(side, side).getContext("2d")!;
  pen.drawImage(image, 0, 0, side, side);
  const { data } = pen.getImageData(0, 0, side, side);
  const marked = [...Array(side * side).keys()].filter(
    (i) => Math.min(data[4 * i]!, data[4 * i + 1]!) > 225 && data[4 * i + 2]! < 60,
  );
  if (!marked.length) return;
  const middle = (places: number[]) => (Math.min(...places) + Math.max(...places) + 1) / 2 / side;
  const sheet = image.parentElement!;
  sheet.scrollTo(
    middle(marked.map((i) => i % side)) * image.width - sheet.clientWidth / 2,
    middle(marked.map((i) => Math.floor(i / side))) * image.height - sheet.clientHeight / 2,
  );
}
