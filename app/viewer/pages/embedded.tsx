// A link's script without the editor, for a frame in a blog or a slide. It leaves the user's own scripts alone.

import { useLayoutEffect, useState } from 'preact/hooks';
import { readLink, setupOf } from '../model/link.ts';
import { useLiveRun } from '../model/live_run.ts';
import { readSelection, selectionFields } from '../model/selection.ts';
import type { Setup } from '../page_format.ts';
import { Explorer } from '../parts/explorer.tsx';
import { Alert } from '../parts/panel.tsx';
import { addressWith } from '../parts/share.tsx';

const SCRIPT_FIELDS = ['v', 'host', 'type', 'z', 'code', 'input'];

function EmbeddedRun({ setup, fields }: { setup: Setup; fields: URLSearchParams }) {
  const [selection, setSelection] = useState(() => readSelection(fields, 'column'));
  const { result, activity, failure } = useLiveRun(setup, selection);
  const script = new URLSearchParams([...fields].filter(([name]) => SCRIPT_FIELDS.includes(name)));
  const moment = new URLSearchParams(selectionFields(selection, 'column'));
  return (
    <div class="screen embedded" aria-busy={activity !== undefined}>
      <main>
        <Alert text={failure} />
        <Explorer
          result={result}
          selection={selection}
          activity={activity}
          withReplay={false}
          onSelect={(change) => setSelection((current) => ({ ...current, ...change }))}
        />
        <a class="link origin" href={`${addressWith({})}${script}&${moment}`} target="_blank" rel="noreferrer">
          Edit this in phaseloop
        </a>
      </main>
    </div>
  );
}

export function Embedded({ host, fields }: { host: string; fields: URLSearchParams }) {
  const [setup, setSetup] = useState<Setup>();
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(() => {
    readLink(fields).then(
      (link) => (link.source === undefined ? setFailure('This link holds no script.') : setSetup(setupOf(link, host))),
      ({ message }: Error) => setFailure(message),
    );
  }, []);
  return setup ? <EmbeddedRun setup={setup} fields={fields} /> : <Alert text={failure} />;
}
