import { RINGS, type Segment, stationOfQueue, tint } from '../model/stations.ts';
import { milliseconds } from '../model/text.ts';
import type { Moment, Stay } from '../model/timeline.ts';
import type { Queue, Trace } from '../trace_format.ts';

const INNER = 64;
const OUTER = 104;
const MIDDLE = (INNER + OUTER) / 2;
const GAP_DEGREES = 1.6;
/** How far each segment's leading edge juts out, which shows the direction of the loop. */
const TIP_DEGREES = 7;

function point(radius: number, degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

function outline(centre: number, span: number): string {
  const from = centre - span / 2 + GAP_DEGREES - TIP_DEGREES / 2;
  const to = from + span - 2 * GAP_DEGREES;
  return [
    `M${point(OUTER, from)}`,
    `A${OUTER},${OUTER} 0 0 1 ${point(OUTER, to)}`,
    `L${point(MIDDLE, to + TIP_DEGREES)}`,
    `L${point(INNER, to)}`,
    `A${INNER},${INNER} 0 0 0 ${point(INNER, from)}`,
    `L${point(MIDDLE, from + TIP_DEGREES)}Z`,
  ].join('');
}

/** The curve that a label follows: left to right, so in the lower half against the loop's direction. */
function baseline(centre: number, span: number): string {
  const direction = centre > 100 && centre < 260 ? -1 : 1;
  const [from, to] = [-direction, direction].map((side) => point(MIDDLE, centre + TIP_DEGREES / 2 + (side * span) / 2));
  return `M${from}A${MIDDLE},${MIDDLE} 0 0 ${direction > 0 ? 1 : 0} ${to}`;
}

interface ArcProps extends Segment {
  centre: number;
  span: number;
  active: boolean;
  waiting: number;
}

function Arc({ station, label, centre, span, active, waiting }: ArcProps) {
  const lines = label.split(' ');
  return (
    <g class={active ? 'arc active' : 'arc'} style={tint(station)} data-station={station}>
      <path class="band" d={outline(centre, span)} />
      <path id={`baseline-${station}`} d={baseline(centre, span)} fill="none" />
      {lines.map((line, row) => (
        <text key={line} dy={(row - (lines.length - 1) / 2) * 13}>
          <textPath href={`#baseline-${station}`} startOffset="50%">
            {line}
          </textPath>
        </text>
      ))}
      {waiting > 0 && (
        <g class="badge" transform={`translate(${point(OUTER + 2, centre + span / 3)})`}>
          <circle r="9.5" />
          <text>{waiting > 99 ? '99+' : waiting}</text>
        </g>
      )}
    </g>
  );
}

function turnLabel({ phase, iteration, what }: Moment): string {
  if (what.type === 'end') return 'ended';
  if (phase === 'exit') return 'exiting';
  return iteration === 0 ? (phase === 'timers' ? 'loop starts' : 'script') : `turn ${iteration.toLocaleString('en')}`;
}

interface Props {
  loop: Trace['loop'];
  moment: Moment;
  waiting: Map<Queue, Stay[]>;
}

export function Ring({ loop, moment, waiting }: Props) {
  const segments = RINGS[loop];
  const span = 360 / segments.length;
  const inLoop = moment.travelled >= 0 && moment.phase !== 'main' && moment.phase !== 'exit';
  const current = inLoop ? segments[moment.travelled % segments.length] : undefined;
  const waitingFor = ({ station }: Segment) =>
    [...waiting].reduce((sum, [queue, stays]) => sum + (stationOfQueue(queue) === station ? stays.length : 0), 0);
  const description = `${current ? `In ${current.label}` : 'Outside the loop'}, ${turnLabel(moment)}`;
  return (
    <svg
      class="ring"
      viewBox="-116 -116 232 232"
      role="img"
      aria-label={`${description}, at ${milliseconds(moment.time)}`}
    >
      {segments.map((segment, index) => (
        <Arc
          key={segment.station}
          {...segment}
          centre={index * span}
          span={span}
          active={segment === current}
          waiting={waitingFor(segment)}
        />
      ))}
      <path
        class={inLoop ? 'hand' : 'hand away'}
        d={`M0,${3 - INNER}l4.5,11h-9Z`}
        style={{ ...tint(current?.station ?? 'main'), rotate: `${Math.max(moment.travelled, 0) * span}deg` }}
      />
      <text class="clock" y="-5">
        {milliseconds(moment.time)}
      </text>
      <text class="turn" y="14">
        {turnLabel(moment)}
      </text>
    </svg>
  );
}
