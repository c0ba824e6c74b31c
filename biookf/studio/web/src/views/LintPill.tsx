import { backend, lint, nodeAt, select } from "../bundle/store";
import type { Finding, Lint } from "../bundle/types";
import { counted, grouped } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Menu, Some } from "../ui/parts";

const TONES = { error: "bad", warn: "warn", info: "" };

export function LintPill() {
  const report = lint.value;
  if (!report) return null;
  const { errors, warnings } = report;
  const counts = [
    errors && counted(errors, "error"),
    warnings && counted(warnings, "warning"),
  ].filter(Boolean);
  const label = (
    <>
      <Icon name={counts.length ? "alert" : "check"} /> {counts.join(", ") || "Lint passes"}
    </>
  );
  return (
    <Menu label={label} kind={`lint leftwards ${errors ? "bad" : warnings ? "warn" : "good"}`}>
      <EvidenceBar {...report.evidence} />
      {grouped(report.findings, (finding) => `${finding.severity} ${finding.rule}`).map(
        ([key, findings]) => (
          <details key={key} open={findings[0]!.severity === "error"}>
            <summary>
              <span class={`badge ${TONES[findings[0]!.severity]}`}>{findings[0]!.severity}</span>
              <code>{findings[0]!.rule}</code>
              <span class="count">{findings.length.toLocaleString("en")}</span>
            </summary>
            <Some of={findings} first={10}>
              {(finding) => <FindingRow {...finding} />}
            </Some>
          </details>
        ),
      )}
    </Menu>
  );
}

function EvidenceBar({ claims, found, failed, uncheckable, unquoted, reviewed }: Lint["evidence"]) {
  const parts = [
    [found, "found", "good"],
    [failed, "failed", "bad"],
    [uncheckable, "uncheckable", "warn"],
    [unquoted, "unquoted", ""],
  ] as const;
  const present = parts.filter(([count]) => count);
  return (
    <div class="evidence">
      <p>
        <b>{counted(claims, "claim")}</b>{" "}
        <span class="quiet">
          {[...present, [reviewed, "reviewed"]]
            .map(([n, word]) => `${n.toLocaleString("en")} ${word}`)
            .join(" · ")}
        </span>
      </p>
      <div class="meter">
        {present.map(([count, , tone]) => (
          <i class={tone} style={{ flexGrow: count }} />
        ))}
      </div>
    </div>
  );
}

function FindingRow({ message, hint, path, line }: Finding) {
  const go = () => {
    const node = nodeAt(path ?? "");
    if (node) void select({ node });
    else if (path?.endsWith(".md") && !path.startsWith("raw/")) backend.value?.desk?.editPage(path);
  };
  return (
    <button class="row finding" onClick={go}>
      <span>
        {message}. <span class="quiet">{hint}</span>
      </span>
      {path && <span class="path">{line ? `${path}:${line}` : path}</span>}
    </button>
  );
}
