import { dark, switchTheme } from "./theme";

const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const FRAME =
  "M3.5 2.5h9a1.5 1.5 0 0 1 1.5 1.5v8a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 12V4a1.5 1.5 0 0 1 1.5-1.5z";

const PATHS = {
  alert: "M8 2.2 14.2 13H1.8zM8 6.5v3M8 11.2v.1",
  check: "m3 8.5 3.2 3.2L13 4.5",
  close: "m4 4 8 8M12 4l-8 8",
  dash: "M5 8h6",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  edit: "m10.5 2.8 2.7 2.7-7.4 7.4-3.3.6.6-3.3z",
  file: "M4 1.8h5l3.5 3.5v8.9H4zM9 1.8v3.5h3.5M6.2 8.5h4M6.2 11h4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  focus: `${circle(8, 8, 5.5)}${circle(8, 8, 1.6)}`,
  folder: "M2 4a1 1 0 0 1 1-1h3.2l1.5 1.8H13a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
  help: `${circle(8, 8, 6)}M6.3 6.4a1.75 1.75 0 1 1 2.5 1.6c-.5.3-.8.6-.8 1.2M8 11.3v.1`,
  merge: `${circle(4.5, 3.5, 1.5)}${circle(4.5, 12.5, 1.5)}${circle(12, 9, 1.5)}M4.5 5v6M4.5 5c0 3 3 4 6 4`,
  minus: "M3.5 8h9",
  moon: "M13.3 9.6A5.6 5.6 0 0 1 6.4 2.7a5.6 5.6 0 1 0 6.9 6.9z",
  person: `${circle(8, 5.3, 2.6)}M2.8 13.8c.5-2.6 2.6-3.6 5.2-3.6s4.7 1 5.2 3.6`,
  plus: "M3.5 8h9M8 3.5v9",
  search: `${circle(7, 7, 4.5)}m7.7 3.2 3.3 3.3`,
  sidebar: `${FRAME}M6.2 2.5v11`,
  spark: "M8 1.8 9.6 6.4 14.2 8 9.6 9.6 8 14.2 6.4 9.6 1.8 8l4.6-1.6z",
  sun: `${circle(8, 8, 2.7)}M8 1.5v1.3M8 13.2v1.3M1.5 8h1.3M13.2 8h1.3M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9`,
  terminal: `${FRAME}M4.8 6l2 2-2 2M8.5 10.2h2.7`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: {
  icon: IconName;
  label: string;
  onClick: () => unknown;
  pressed?: boolean;
}) {
  const { icon, label, onClick, pressed } = props;
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function ThemeButton() {
  return (
    <IconButton icon={dark.value ? "sun" : "moon"} label="Light or dark" onClick={switchTheme} />
  );
}

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M5 18 12 6l7 10z" fill="none" stroke="currentColor" stroke-width="1.3" />
      <circle cx="12" cy="6" r="4" fill="#2E8C84" />
      <circle cx="5" cy="18" r="3.4" fill="#6366A8" />
      <circle cx="19" cy="16" r="3.4" fill="#C45B6B" />
    </svg>
  );
}
