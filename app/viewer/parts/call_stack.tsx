import { stackAt } from '../model/focus.ts';
import { tint } from '../model/stations.ts';
import { baseName, visible } from '../model/text.ts';
import type { Moment } from '../model/timeline.ts';
import type { Trace } from '../trace_format.ts';

const MOST_SHOWN = 5;

export function CallStack({ trace, moment }: { trace: Trace; moment: Moment }) {
  const { running } = moment;
  const frames = stackAt(trace, moment);
  const outermostName = running?.name ?? '';
  return (
    <div class="call-stack" style={tint(moment.station)}>
      <h3>Call stack</h3>
      <ol>
        {frames.slice(0, MOST_SHOWN).map(({ name, file, line }, depth) => (
          <li key={depth}>
            <code>{visible(name || (depth === frames.length - 1 ? outermostName : '(anonymous)'))}</code>
            <small>{file === trace.sources[0]?.file ? `line ${line}` : `${visible(baseName(file))}:${line}`}</small>
          </li>
        ))}
        {frames.length > MOST_SHOWN && <li class="vacant">and {frames.length - MOST_SHOWN} more</li>}
        {frames.length === 0 && running && (
          <li>
            <code>{visible(outermostName)}</code>
          </li>
        )}
        {!running && <li class="vacant">empty</li>}
      </ol>
    </div>
  );
}
