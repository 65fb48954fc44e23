// The ways to pass on what the playground shows.

import { useContext, useState } from 'preact/hooks';
import { fragmentOf } from '../model/address.ts';
import { ask, EngineContext } from '../model/engine.ts';
import { baseName, visible } from '../model/text.ts';
import type { Setup } from '../page_format.ts';
import { Copyable, copy } from './copyable.tsx';

/** The page's own address, with other fields. */
export const addressWith = (fields: Record<string, string>) => location.href.split('#')[0] + fragmentOf(fields);

function frameFor(fields: Record<string, string>): string {
  const source = addressWith({ embed: '', ...fields }).replaceAll('&', '&amp;');
  return `<iframe src="${source}" title="phaseloop" width="100%" height="640" style="border: 0"></iframe>`;
}

function download(name: string, html: string): void {
  const href = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props {
  setup: Setup;
  /** Those of a link to this script and moment. Absent while the script is being packed. */
  fields: Record<string, string> | undefined;
  /** The page is served to this machine alone. */
  isLocal: boolean;
}

export function Share({ setup, fields, isLocal }: Props) {
  const engine = useContext(EngineContext);
  const [status, setStatus] = useState('');
  const link = fields?.z ? addressWith(fields) : undefined;

  const share = async () => setStatus(link && (await copy(link)) ? 'The link is copied.' : '');
  const save = async () => {
    setStatus('Saving…');
    try {
      const name = `${baseName(setup.file).replace(/\.\w+$/, '')}.orders.html`;
      download(name, (await ask(engine, 'report', setup)).html);
      setStatus(`Saved as ${name}.`);
    } catch (error) {
      setStatus((error as Error).message);
    }
  };
  return (
    <>
      <button type="button" class="button primary" popovertarget="share" disabled={!fields} onClick={share}>
        Share
      </button>
      <div id="share" class="popover share" popover="auto">
        {fields && link ? (
          <>
            <Copyable label="Link" what="the link" class="share-link" text={link} />
            <p>
              It holds the script, the order and the moment.{' '}
              {isLocal ? 'It works on this machine, while this playground is running.' : 'Nothing is sent to a server.'}
            </p>
            {!isLocal && (
              <Copyable label="Embed" what="the code to embed" class="share-frame" text={frameFor(fields)} />
            )}
          </>
        ) : (
          <p>This script is too long for a link.</p>
        )}
        <p>
          <button type="button" class="button" onClick={save}>
            Save as a page
          </button>{' '}
          One file with every order, which works offline.
        </p>
        <p role="status">{visible(status)}</p>
      </div>
    </>
  );
}
