/** The local server. The token from the page's address goes with every request. */
import { toast } from "./overlays";

const token = new URLSearchParams(location.search).get("token") ?? "";
const STOPPED = "The server has stopped. Start it again, and open the address that it prints.";

export function address(path: string, query: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...query, token })}`;
}

export async function post<T>(
  path: string,
  body: object = {},
  query?: Record<string, string>,
): Promise<T> {
  const request = { method: "POST", body: body instanceof File ? body : JSON.stringify(body) };
  const response = await fetch(address(path, query), request).catch(() => null);
  if (!response || response.status === 403) throw new Error(STOPPED);
  if (response.status === 500)
    throw new Error("The server failed. The terminal that started it shows why.");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer as T;
}

export function socket(path: string, query?: Record<string, string>): WebSocket {
  return new WebSocket(`ws://${location.host}${address(path, query)}`);
}

/** Hear the server's events, also after the connection has dropped, as it may over a sleep. */
export function subscribe<T>(
  hear: (event: T, line: WebSocket) => void,
  dismiss?: () => void,
): void {
  const line = socket("/events");
  line.onopen = () => (dismiss?.(), (dismiss = undefined));
  line.onmessage = ({ data }) => hear(JSON.parse(data) as T, line);
  line.onclose = () => {
    dismiss ??= toast(STOPPED, "bad");
    setTimeout(() => subscribe(hear, dismiss), 3000);
  };
  onfocus = () => line.readyState === WebSocket.OPEN && line.send('{"focused": true}');
}

/** Run `work` now, or if it is running once more after that, however often it is asked for. */
export function coalesced(work: () => Promise<unknown>): () => Promise<void> {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
