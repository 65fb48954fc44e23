// The program's advice names flags. The playground has controls instead.

import type { Trace } from '../trace_format.ts';
import type { Result } from './result.ts';

const REWORDINGS: [RegExp, string][] = [
  [/Try --host node\./g, 'Choose Node 24 in the Host menu.'],
  [/Try --host browser\./g, 'Choose a browser in the Host menu.'],
  [/Name (?:the file|it) \.mjs, or .*/g, 'Choose ES module in the Type menu.'],
  [/or name the file \.cjs/g, 'or choose CommonJS in the Type menu'],
  [/give it markup with --body, or run an \.html file/g, 'paste the whole HTML page instead'],
  [/--input: /g, ''],
  [/than --max-runs allows/g, 'than the playground tries'],
  [/(?:[,;] (?:and |or more than )?)(?:explain )?--[a-z][^.]*\./g, '.'],
  // Any other sentence with a flag in it is advice that cannot be followed here.
  [/(?<=\.) (?:[^.]* )?\(?--[a-z][^.]*\./g, ''],
];

function reword(text: string): string {
  return REWORDINGS.reduce((reworded, [pattern, words]) => reworded.replace(pattern, words), text);
}

/** An error's message may be the script's own text, so only this one sentence of the program's is looked for. */
const rewordError = (text: string) =>
  text.replaceAll('Pass --allow-effects to let every run start it.', 'The playground starts none.');

export function rewordTrace(trace: Trace): void {
  trace.notices = trace.notices.map(reword);
  for (const error of trace.errors ?? []) error.message = rewordError(error.message);
  for (const { stderr, during = [] } of trace.steps) {
    if (!stderr) continue;
    for (const event of during) {
      if (event.type !== 'print' || event.stream !== 'stderr') continue;
      event.text = rewordError(event.text).replace(/^(?:Hint|phaseloop): .*/gm, reword);
    }
  }
}

export function rewordResult(result: Result): Result {
  for (const races of result.hosts) {
    races.whyIncomplete &&= reword(races.whyIncomplete);
    for (const { trace } of races.orders) if (trace) rewordTrace(trace);
  }
  for (const part of result.comparison?.differences.flatMap(({ parts }) => parts) ?? []) part.text = reword(part.text);
  return result;
}
