import { isTaskQueue, queueLabel, STANDING_QUEUES, stationOfQueue, tint } from '../model/stations.ts';
import { count, milliseconds, visible } from '../model/text.ts';
import type { Stay, Timeline } from '../model/timeline.ts';
import type { Queue } from '../trace_format.ts';

const MOST_SHOWN = 5;

export function queuesOf({ trace, queues }: Timeline): Queue[] {
  const [first, ...rest] = STANDING_QUEUES[trace.loop];
  const used = [...queues.keys()];
  return [...new Set([first, ...used.filter(isTaskQueue), ...rest, ...used])];
}

interface Props {
  timeline: Timeline;
  index: number;
  waiting: Map<Queue, Stay[]>;
  onJump(moment: number): void;
}

interface TicketProps extends Omit<Props, 'waiting'> {
  stay: Stay;
  ahead: Stay | undefined;
}

function Ticket({ timeline, index, stay, ahead, onJump }: TicketProps) {
  const { work } = timeline.trace;
  const { name, queuedAt } = work[stay.work];
  // To save room, a run of equal names is named once.
  const repeatsName = ahead && queuedAt && work[ahead.work].name === name;
  const leaves = Number.isFinite(stay.until);
  const isDue = stay.due !== undefined && stay.due <= timeline.moments[index].time;
  return (
    <button
      type="button"
      class={stay.from === index ? 'ticket new' : 'ticket'}
      title={leaves ? 'Go to where it leaves this queue' : 'It never leaves this queue'}
      onClick={() => leaves && onJump(stay.until)}
    >
      {!repeatsName && <code>{visible(name)}</code>}
      {queuedAt && <small>line {queuedAt.line}</small>}
      {stay.due !== undefined && <small class={isDue ? 'due' : ''}>due {milliseconds(stay.due)}</small>}
      {stay.unref && <small>unref</small>}
    </button>
  );
}

export function Queues({ waiting, ...props }: Props) {
  const { trace, moments } = props.timeline;
  const moment = moments[props.index];
  return (
    <dl class="queues">
      {[...waiting].map(([queue, stays]) => {
        const station = stationOfQueue(queue);
        const own = stays.filter((stay) => !stay.folded);
        const active = moment.running !== undefined && moment.station === station && !isTaskQueue(queue);
        return (
          <div key={queue} class={active ? 'queue active' : 'queue'} style={tint(station)} data-queue={queue}>
            <dt>{queueLabel(queue, trace.loop)}</dt>
            <dd>
              {own.slice(0, MOST_SHOWN).map((stay, place) => (
                <Ticket key={stay.work} stay={stay} ahead={own[place - 1]} {...props} />
              ))}
              {own.length > MOST_SHOWN && <small>and {(own.length - MOST_SHOWN).toLocaleString('en')} more</small>}
              {own.length < stays.length && <small>{count(stays.length - own.length, 'folded callback')}</small>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
