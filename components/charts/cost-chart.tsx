import type { ReactNode } from 'react';
import { showCost, showValue } from '@/lib/capabilities/show-value';
import type { CostPoint } from '@/lib/capabilities/table';
import { shorten } from '@/lib/text/strings';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

const WIDTH = 760;
const HEIGHT = 400;
const LEFT = 56;
const RIGHT = 110;
const TOP = 30;
const BOTTOM = 44;
/** The room that a model's name takes. */
const LABEL_WIDTH = 110;
const LABEL_HEIGHT = 12;

/** A logarithmic axis from the round number below the values to the one above. */
function logAxis(values: number[], from: number, to: number): { ticks: number[]; place(value: number): number } {
  const least = Math.min(...values);
  const most = Math.max(...values);
  const rounds = Array.from({ length: 22 }, (_, power) =>
    (most / least > 300 ? [1] : [1, 2, 5]).map((step) => Number(`${step}e${power - 7}`)),
  ).flat();
  const low = rounds.findLast((round) => round < least) ?? least / 2;
  const high = rounds.find((round) => round > most) ?? most * 2;
  return {
    ticks: rounds.filter((round) => round >= low && round <= high),
    place: (value) => from + ((to - from) * Math.log(value / low)) / Math.log(high / low),
  };
}

function linearAxis(values: number[], from: number, to: number): ReturnType<typeof logAxis> {
  const spread = Math.max(...values) - Math.min(...values) || Math.max(...values);
  const step = 10 ** Math.floor(Math.log10(spread / 1.01));
  const low = Math.floor(Math.min(...values) / step) * step;
  const high = (Math.floor(Math.max(...values) / step) + 1) * step;
  return {
    ticks: Array.from({ length: Math.round((high - low) / step) + 1 }, (_, index) =>
      Number((low + index * step).toPrecision(6)),
    ),
    place: (value) => from + ((to - from) * (value - low)) / (high - low),
  };
}

/** Whether no other point is both cheaper and higher. */
const isUnbeaten = (point: CostPoint, points: CostPoint[]): boolean =>
  !points.some(({ cost, value }) => cost <= point.cost && value > point.value);

/** The names that have room, the unbeaten models' first. Any other is left to its point's tooltip. */
function withRoomForName<Placed extends CostPoint & { cx: number; cy: number }>(points: Placed[]): Placed[] {
  const unbeaten = points.filter((point) => isUnbeaten(point, points));
  const named: Placed[] = [];
  for (const point of new Set([...unbeaten.sort((a, b) => b.value - a.value), ...points])) {
    const isClear = ({ cx, cy }: Placed): boolean =>
      Math.abs(cy - point.cy) > LABEL_HEIGHT || Math.abs(cx - point.cx) > LABEL_WIDTH;
    if (named.every(isClear)) named.push(point);
  }
  return named;
}

interface Props {
  points: CostPoint[];
  /** Without one, the points' values are context windows. */
  benchmark?: string;
  /** In words. */
  workload: string;
}

export function CostChart({ points, benchmark, workload }: Props): ReactNode {
  const field = benchmark ? 'benchmark' : 'context_window';
  const x = logAxis(
    points.map(({ cost }) => cost),
    LEFT,
    WIDTH - RIGHT,
  );
  const y = (benchmark ? linearAxis : logAxis)(
    points.map(({ value }) => value),
    HEIGHT - BOTTOM,
    TOP,
  );
  const placed = points.map((point) => ({ ...point, cx: x.place(point.cost), cy: y.place(point.value) }));
  const named = withRoomForName(placed);
  return (
    <div
      role="region"
      aria-label={`${benchmark ?? 'Context window'} against cost`}
      tabIndex={0}
      className="overflow-x-auto"
    >
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} className="max-w-4xl min-w-[36rem] fill-muted text-[11px]">
        <text y={LABEL_HEIGHT}>{benchmark ?? 'Context window, in tokens'}</text>
        {y.ticks.map((tick) => (
          <g key={tick}>
            <line x1={LEFT} x2={WIDTH - RIGHT} y1={y.place(tick)} y2={y.place(tick)} className="stroke-rule" />
            <text x={LEFT - 8} y={y.place(tick) + 4} textAnchor="end">
              {showValue({ field, value: tick })}
            </text>
          </g>
        ))}
        {x.ticks.map((tick) => (
          <text key={tick} x={x.place(tick)} y={HEIGHT - BOTTOM + 18} textAnchor="middle">
            {showCost(tick)}
          </text>
        ))}
        <text x={(LEFT + WIDTH - RIGHT) / 2} y={HEIGHT - 4} textAnchor="middle">
          {`Cost of ${workload}`}
        </text>
        {placed.map((point) => (
          <a key={point.id} href={`/capabilities/${point.id}`}>
            <title>{`${withoutMarkers(point.name)}: ${showValue({ field, value: point.value })} for ${showCost(point.cost)}`}</title>
            <circle cx={point.cx} cy={point.cy} r="4.5" className="fill-accent" />
            {named.includes(point) && (
              <text x={point.cx + 8} y={point.cy + 4} className="fill-ink">
                {shorten(withoutMarkers(point.name), 20)}
              </text>
            )}
          </a>
        ))}
      </svg>
    </div>
  );
}
