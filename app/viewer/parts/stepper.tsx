// One run, at one moment.

import { useMemo, useState } from 'preact/hooks';
import { visible } from '../model/text.ts';
import { buildTimeline, momentAt, type Position, waitingAt } from '../model/timeline.ts';
import type { Trace } from '../trace_format.ts';
import { CallStack } from './call_stack.tsx';
import { Narration } from './narration.tsx';
import { type Column, Output, Paints } from './output.tsx';
import { Panel, Switch } from './panel.tsx';
import { Queues, queuesOf } from './queues.tsx';
import { Ring } from './ring.tsx';
import { type Editing, SourcePanel } from './source.tsx';
import { Transport } from './transport.tsx';

interface Props {
  trace: Trace;
  position: Position;
  fork: Position | undefined;
  columns: Column[];
  editing?: Editing;
  onMove(position: Position): void;
}

export function Stepper({ trace, position, fork, columns, editing, onMove }: Props) {
  const [emptyPhases, setEmptyPhases] = useState(false);
  const [internals, setInternals] = useState(false);
  const [playing, setPlaying] = useState(false);
  const timeline = useMemo(() => buildTimeline(trace, { emptyPhases, internals }), [trace, emptyPhases, internals]);
  const hasInternals = useMemo(() => trace.steps.some((step) => step.inside !== undefined), [trace]);

  const index = momentAt(timeline, position);
  const moment = timeline.moments[index];
  const waiting = new Map(queuesOf(timeline).map((queue) => [queue, waitingAt(timeline, queue, index)]));
  const onJump = (target: number) => {
    const { step, part } = timeline.moments[target];
    onMove({ step, part });
  };
  const shared = { timeline, index, onJump };
  const switches = (
    <>
      {hasInternals && <Switch label="Unfold" checked={internals} onChange={setInternals} />}
      {trace.loop === 'node' && <Switch label="Every phase" checked={emptyPhases} onChange={setEmptyPhases} />}
    </>
  );

  return (
    <div class="stepper" style={{ '--columns': Math.min(columns.length, 3) }}>
      {trace.notices.map((notice) => (
        <p key={notice} class="notice" role="status">
          {visible(notice)}
        </p>
      ))}
      <Narration trace={trace} moment={moment} quiet={playing} />
      <div class="stage">
        <SourcePanel trace={trace} moment={moment} editing={editing} />
        <Panel name="loop" title={`${trace.hostLabel} loop`} tools={switches}>
          <div class="machine">
            <Ring loop={trace.loop} moment={moment} waiting={waiting} />
            <CallStack trace={trace} moment={moment} />
          </div>
          <Queues {...shared} waiting={waiting} />
        </Panel>
        <div class="results">
          <Output {...shared} columns={columns} />
          {trace.loop === 'browser' && <Paints {...shared} />}
        </div>
      </div>
      <Transport {...shared} fork={fork && momentAt(timeline, fork)} playing={playing} onPlay={setPlaying} />
    </div>
  );
}
