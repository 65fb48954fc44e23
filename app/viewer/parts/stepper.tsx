// One run, at one moment.

import { useMemo, useState } from 'preact/hooks';
import { LOOK_AHEAD_KEY } from '../model/selection.ts';
import { saveStored } from '../model/stored.ts';
import { visible } from '../model/text.ts';
import { buildTimeline, momentAt, type Position, waitingAt } from '../model/timeline.ts';
import type { Detail, Trace } from '../trace_format.ts';
import { CallStack } from './call_stack.tsx';
import { Narration } from './narration.tsx';
import { Output, type ShownColumn } from './output.tsx';
import { PagePanel, showsPage } from './page_panel.tsx';
import { Paints } from './paints.tsx';
import { Panel, Switch } from './panel.tsx';
import { Queues, queuesOf } from './queues.tsx';
import { Ring } from './ring.tsx';
import { type Editing, SourcePanel } from './source.tsx';
import { Transport } from './transport.tsx';

type Switches = Detail & { lookAhead: boolean };

interface Props {
  trace: Trace;
  /** Shown in place of what happens, while the trace is a blank one. */
  waiting?: string;
  position: Position;
  switches: Switches;
  fork: Position | undefined;
  columns: ShownColumn[];
  editing?: Editing;
  onMove(position: Position): void;
  onSwitch(change: Partial<Switches>): void;
}

export function Stepper({ trace, waiting, position, switches, fork, columns, editing, onMove, onSwitch }: Props) {
  const { emptyPhases, internals, lookAhead } = switches;
  const [playing, setPlaying] = useState(false);
  const timeline = useMemo(() => buildTimeline(trace, { emptyPhases, internals }), [trace, emptyPhases, internals]);
  const hasInternals = useMemo(() => trace.steps.some((step) => step.inside !== undefined), [trace]);

  const index = momentAt(timeline, position);
  const moment = timeline.moments[index];
  const stays = new Map(queuesOf(timeline).map((queue) => [queue, waitingAt(timeline, queue, index)]));
  const onJump = (target: number) => {
    const { step, part } = timeline.moments[target];
    if (!waiting) onMove({ step, part });
  };
  const shared = { timeline, index, onJump };
  const onLookAhead = (on: boolean) => {
    saveStored(LOOK_AHEAD_KEY, on);
    onSwitch({ lookAhead: on });
  };
  const hasPage = editing !== undefined && showsPage(trace, editing);
  const tools = (
    <>
      {hasInternals && <Switch label="Unfold" checked={internals} onChange={(on) => onSwitch({ internals: on })} />}
      {trace.loop === 'node' && (
        <Switch label="Every phase" checked={emptyPhases} onChange={(on) => onSwitch({ emptyPhases: on })} />
      )}
    </>
  );

  return (
    <div class="stepper" style={{ '--columns': Math.min(Math.max(columns.length, hasPage ? 2 : 1), 3) }}>
      {trace.notices.map((notice) => (
        <p key={notice} class="notice" role="status">
          {visible(notice)}
        </p>
      ))}
      <Narration trace={trace} moment={moment} quiet={playing} instead={waiting} />
      <div class="stage">
        <SourcePanel trace={trace} moment={moment} editing={editing} />
        <Panel name="loop" title={`${trace.hostLabel} loop`} tools={tools}>
          <div class="machine">
            <Ring loop={trace.loop} moment={moment} waiting={stays} />
            <CallStack trace={trace} moment={moment} />
          </div>
          <Queues {...shared} waiting={stays} />
        </Panel>
        <div class="results">
          {hasPage && <PagePanel elements={trace.page ?? []} inputs={editing.inputs} onChange={editing.onInputs} />}
          <Output {...shared} columns={columns} lookAhead={lookAhead} onLookAhead={onLookAhead} />
          {timeline.paints.length > 0 && <Paints {...shared} />}
        </div>
      </div>
      <Transport {...shared} fork={fork && momentAt(timeline, fork)} playing={playing} onPlay={setPlaying} />
    </div>
  );
}
