/** A JPEG of the page, in base64. No page can capture itself, so a copy is drawn through SVG. */
export async function screenshot(): Promise<string> {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  const originals = [...document.documentElement.querySelectorAll("*")];
  copy.querySelectorAll<HTMLElement>("*").forEach((twin, i) => freeze(twin, originals[i]!));
  copy.querySelectorAll("script, meta, link, noscript").forEach((element) => element.remove());
  // XML admits no control characters, whatever a document holds.
  const markup = new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f]/g, "");
  const size = `width="${innerWidth}" height="${innerHeight}"`;
  const picture = new Image(innerWidth, innerHeight);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${markup}</foreignObject></svg>`;
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  return pixels(picture, "image/jpeg").split(",")[1]!;
}

/** Give the copy what markup does not hold: pixels, typed values and scroll positions. */
function freeze(twin: HTMLElement, original: Element): void {
  if (original instanceof HTMLCanvasElement || original instanceof HTMLImageElement) {
    const still = document.createElement("img");
    Object.assign(still.style, {
      width: `${original.clientWidth}px`,
      height: `${original.clientHeight}px`,
    });
    const broken = original instanceof HTMLImageElement && !original.naturalWidth;
    if (!broken) still.src = pixels(original, "image/png");
    twin.replaceWith(still);
  } else if (original instanceof HTMLInputElement) {
    twin.setAttribute("value", original.value);
    twin.toggleAttribute("checked", original.checked);
  } else if (original.scrollTop || original.scrollLeft) {
    twin.style.overflow = "hidden";
    for (const child of twin.children)
      (child as HTMLElement).style.translate = `${-original.scrollLeft}px ${-original.scrollTop}px`;
  }
}

function pixels(source: HTMLCanvasElement | HTMLImageElement, type: string): string {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: source.width || 1,
    height: source.height || 1,
  });
  canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL(type, 0.88);
}
