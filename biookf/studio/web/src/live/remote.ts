/** A bundle behind the Studio's server. */
import type { Backend } from "../bundle/types";
import { address, post } from "../ui/server";

export function route(kb: string, action: string): string {
  return `/bases/${encodeURIComponent(kb)}/${action}`;
}

export function act<T>(kb: string, action: string, keys?: object): Promise<T> {
  return post(route(kb, action), keys);
}

export function remote(kb: string): Backend {
  return {
    key: kb,
    drawing: (around) => act(kb, "drawing", { around }),
    claims: (around) => act(kb, "claims", { around }),
    node: (identifier) => act(kb, "node", { identifier }),
    topic: (triple) => act(kb, "topic", triple),
    disputes: () => act(kb, "disputes"),
    lint: () => act(kb, "lint"),
    log: () => act(kb, "log"),
    search: (query) => act(kb, "search", { query }),
    papers: {
      text: (file) => act(kb, "text", { file }),
      picture: (path) => address(route(kb, "picture"), { path }),
      pdfPage: (path, page, mark) =>
        address(route(kb, "picture"), { path, page: String(page), mark }),
    },
  };
}
