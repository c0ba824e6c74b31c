/** A forest plot for each metric in which several claims give an effect. Nothing is pooled. */
import type { Claim, Effect } from "../bundle/types";
import { figure, grouped, words } from "../ui/format";
import { estimate, selectClaim } from "./pieces";

export function Forests({ claims, chosen }: { claims: Claim[]; chosen?: Claim }) {
  const measured = claims.filter((claim) => claim.effect);
  const metric = ({ effect, data }: Claim) =>
    words(effect!.metric) + (data.unit ? ` (${data.unit})` : "");
  const plots = grouped(measured, metric).filter(([, rows]) => rows.length > 1);
  return (
    <>
      {plots.map(([title, rows]) => (
        <Forest title={title} rows={rows} chosen={chosen} />
      ))}
    </>
  );
}

function Forest({ title, rows, chosen }: { title: string; rows: Claim[]; chosen?: Claim }) {
  const { neutral } = rows[0]!.effect!;
  const { at, ticks, logarithmic } = axis(
    rows.map((row) => row.effect!),
    neutral,
  );
  const largest = Math.max(...rows.map(sampleSize));
  return (
    <figure class="forest" aria-label={`Forest plot: ${title}`}>
      <figcaption>
        {title}
        {logarithmic && <span class="quiet"> · log scale</span>}
      </figcaption>
      {rows
        .toSorted((a, b) => a.effect!.value - b.effect!.value)
        .map((claim) => {
          const { value, interval } = claim.effect!;
          const side =
            largest && sampleSize(claim) ? 5 + 6 * Math.sqrt(sampleSize(claim) / largest) : 7;
          const label = [claim.source || "No source", claim.data.qualifiers]
            .filter(Boolean)
            .join(" · ");
          return (
            <button
              class={`row ${claim.predicate.startsWith("not_") ? "negated" : ""}`}
              aria-current={claim === chosen}
              title={label}
              onClick={() => selectClaim(claim)}
            >
              <span class="label">{label}</span>
              <svg aria-hidden="true">
                {neutral !== null && (
                  <line class="neutral" x1={at(neutral)} x2={at(neutral)} y1="0" y2="100%" />
                )}
                {interval && <line x1={at(interval[0])} x2={at(interval[1])} y1="50%" y2="50%" />}
                <rect
                  x={at(value)}
                  y="50%"
                  width={side}
                  height={side}
                  rx="1"
                  transform={`translate(${-side / 2} ${-side / 2})`}
                />
              </svg>
              <span class="figure">{estimate(claim.effect!)}</span>
            </button>
          );
        })}
      <div class="row axis">
        <span />
        <svg aria-hidden="true">
          <line x1="0" x2="100%" y1="0.5" y2="0.5" />
          {ticks.map((tick) => [
            <line x1={at(tick)} x2={at(tick)} y1="0" y2="4" />,
            <text x={at(tick)} y="15">
              {figure(tick)}
            </text>,
          ])}
        </svg>
      </div>
    </figure>
  );
}

function sampleSize(claim: Claim): number {
  return Math.max(Number(claim.data.sample_size?.replaceAll(",", "")) || 0, 0);
}

/** Ratios go on a log scale, on which halving and doubling are equally far from 1. */
function axis(effects: Effect[], neutral: number | null) {
  const values = [
    ...effects.flatMap((effect) => [effect.value, ...(effect.interval ?? [])]),
    ...(neutral === null ? [] : [neutral]),
  ];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const logarithmic = neutral === 1 && least > 0;
  const scaled = logarithmic ? Math.log : (value: number) => value;
  const share = (value: number) =>
    0.06 + (0.88 * (scaled(value) - scaled(least))) / (scaled(most) - scaled(least) || 1);
  const rounded = (digits: number) =>
    [least, most].map((value) => Number(value.toPrecision(digits)));
  const ticks = neutral === null ? [] : [neutral];
  const usual = logarithmic ? [0.5, 2, 0.25, 4, 0.1, 10, 1.5] : [];
  for (const tick of [...usual, ...rounded(1), ...rounded(2), ...rounded(3)]) {
    if (
      Math.abs(share(tick) - 0.5) <= 0.5 &&
      ticks.every((other) => Math.abs(share(other) - share(tick)) > 0.2)
    )
      ticks.push(tick);
  }
  return { at: (value: number) => `${100 * share(value)}%`, ticks, logarithmic };
}
