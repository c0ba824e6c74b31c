import { signal } from "@preact/signals";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { socket } from "../ui/server";
import { dark } from "../ui/theme";
import { current } from "./shelf";

interface Tab {
  number: number;
  kb: string;
}

export const terminalOpen = signal(false);
const tabs = signal<Tab[]>([]);
const front = signal<Tab | undefined>(undefined);
const height = signal(260);
let opened = 0;

export function toggleTerminal(): void {
  terminalOpen.value = !terminalOpen.value;
  if (terminalOpen.value && !tabs.value.length) addTab();
}

function addTab(): void {
  front.value = { number: ++opened, kb: current.value?.id ?? "" };
  tabs.value = [...tabs.value, front.value];
}

function closeTab(tab: Tab): void {
  tabs.value = tabs.value.filter((other) => other !== tab);
  if (front.value === tab) front.value = tabs.value.at(-1);
  terminalOpen.value &&= tabs.value.length > 0;
}

export function TerminalDrawer() {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) =>
      event.ctrlKey && event.code === "Backquote" && (event.stopPropagation(), toggleTerminal());
    addEventListener("keydown", onKey, true);
  }, []);
  return (
    <div class="drawer" hidden={!terminalOpen.value} style={{ height: `${height.value}px` }}>
      <div
        class="grip"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.buttons &&
          (height.value = Math.max(100, innerHeight - Math.max(200, event.clientY)))
        }
      />
      <header>
        {tabs.value.map((tab) => (
          <span key={tab.number} aria-current={tab === front.value}>
            <button onClick={() => (front.value = tab)}>
              {tab.number} · {tab.kb || "shell"}
            </button>
            <IconButton
              icon="close"
              label={`Close terminal ${tab.number}`}
              onClick={() => closeTab(tab)}
            />
          </span>
        ))}
        <IconButton icon="plus" label="New terminal" onClick={addTab} />
        <div class="grows" />
        <IconButton icon="down" label="Hide the terminal (Ctrl `)" onClick={toggleTerminal} />
      </header>
      {tabs.value.map((tab) => (
        <Shell key={tab.number} tab={tab} visible={terminalOpen.value && tab === front.value} />
      ))}
    </div>
  );
}

function Shell({ tab, visible }: { tab: Tab; visible: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const terminal = useRef<Terminal>(null);
  useLayoutEffect(() => {
    const fontFamily = getComputedStyle(element.current!).fontFamily;
    terminal.current = new Terminal({
      fontFamily,
      fontSize: 12.5,
      lineHeight: 1.2,
      minimumContrastRatio: 4.5,
      scrollback: 10_000,
    });
    return connect(terminal.current, element.current!, tab);
  }, []);
  useLayoutEffect(() => {
    const color = (name: string) => getComputedStyle(element.current!).getPropertyValue(name);
    terminal.current!.options.theme = {
      background: color("--surface"),
      foreground: color("--ink"),
      cursor: color("--accent"),
      selectionBackground: "#8884",
    };
  }, [dark.value]);
  useEffect(() => void (visible && terminal.current!.focus()), [visible]);
  return <div class="shell" ref={element} hidden={!visible} />;
}

function connect(terminal: Terminal, element: HTMLElement, tab: Tab): () => void {
  const fit = new FitAddon();
  const line = socket("/terminal", { kb: tab.kb });
  const ready = new Promise((resolve) => (line.onopen = resolve));
  const send = (message: object) => void ready.then(() => line.send(JSON.stringify(message)));
  const resizing = new ResizeObserver(() => {
    if (!element.clientHeight) return;
    fit.fit();
    send({ rows: terminal.rows, cols: terminal.cols });
  });
  terminal.loadAddon(fit);
  terminal.open(element);
  terminal.onData((input) => send({ input }));
  line.binaryType = "arraybuffer";
  line.onmessage = ({ data }) => terminal.write(new Uint8Array(data));
  line.onclose = () => closeTab(tab);
  resizing.observe(element);
  return () => {
    resizing.disconnect();
    line.close();
    terminal.dispose();
  };
}
