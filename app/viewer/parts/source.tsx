import type { ComponentChildren } from 'preact';
import { marksAt } from '../model/focus.ts';
import { tint } from '../model/stations.ts';
import { baseName, visible } from '../model/text.ts';
import type { Moment } from '../model/timeline.ts';
import type { Trace } from '../trace_format.ts';
import { CodeView } from './code.tsx';
import { Panel } from './panel.tsx';

/** Puts an editor in place of the entry file. */
export interface Editing {
  text: string;
  tools: ComponentChildren;
  onEdit(text: string): void;
  /** What the user does to a page, as `--input` takes it. */
  inputs: string[];
  onInputs(inputs: string[]): void;
}

export function SourcePanel({ trace, moment, editing }: { trace: Trace; moment: Moment; editing?: Editing }) {
  const [entry] = trace.sources;
  const marks = marksAt(trace, moment);
  const shown = editing ? entry : (trace.sources.find(({ file }) => file === marks[0]?.file) ?? entry);
  const tools = (
    <>
      <span class="legend running">running</span>
      <span class="legend queued">queued it</span>
      {editing?.tools ?? <span class="file">{visible(baseName(shown?.file ?? ''))}</span>}
    </>
  );
  return (
    <Panel name="source" title="Source" tools={tools} style={tint(moment.station)}>
      <CodeView
        text={editing?.text ?? shown?.text ?? ''}
        marks={marks.filter(({ file }) => file === shown?.file)}
        onEdit={editing?.onEdit}
      />
    </Panel>
  );
}
