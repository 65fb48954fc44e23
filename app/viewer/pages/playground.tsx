import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { rewriteAddress, type Visit } from '../model/address.ts';
import { EXAMPLES } from '../model/examples.ts';
import { linkFields, packScript } from '../model/link.ts';
import { useLiveRun } from '../model/live_run.ts';
import { readSelection, type Selection, selectionFields } from '../model/selection.ts';
import { useWorkspace, type Workspace } from '../model/workspace.ts';
import type { PlayDocument, Setup } from '../page_format.ts';
import { Explorer } from '../parts/explorer.tsx';
import { Header } from '../parts/header.tsx';
import { Alert } from '../parts/panel.tsx';
import { Settings } from '../parts/settings.tsx';
import { Share } from '../parts/share.tsx';

const NO_ORDER: Selection = { order: undefined, schedule: undefined, beside: undefined };

/** The script as a link holds it. Packing takes a moment, during which this is the script before. */
function usePackedScript(setup: Setup): { packed?: string; isCurrent: boolean } {
  const [done, setDone] = useState<{ script: string; packed: string }>();
  const script = JSON.stringify([setup.file, setup.source, setup.inputs]);
  useLayoutEffect(() => {
    let isCurrent = true;
    packScript(setup).then((packed) => isCurrent && setDone({ script, packed }));
    return () => {
      isCurrent = false;
    };
  }, [script]);
  return { packed: done?.packed, isCurrent: done?.script === script };
}

function Introduction({ open, onOpen }: { open: string; onOpen(key: string): void }) {
  return (
    <section class="introduction" aria-label="Introduction">
      <p>
        <strong>See every order your JavaScript can run in, and why.</strong> Paste a script, or try:
      </p>
      <div class="examples">
        {EXAMPLES.map(({ file, title }) => (
          <button key={file} type="button" aria-pressed={file === open} onClick={() => onOpen(file)}>
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}

interface Props {
  content: PlayDocument;
  visit: Visit;
  modes: ComponentChildren;
  isLocal: boolean;
}

function OpenPlayground({ content, visit, modes, isLocal, workspace }: Props & { workspace: Workspace }) {
  const { entry, setup, tabState, notice } = workspace;
  const [selection, setSelection] = useState(() =>
    readSelection(workspace.addressFailed ? new URLSearchParams() : visit.fields, 'column'),
  );
  const select = (change: Selection) => setSelection((current) => ({ ...current, ...change }));
  const { result, activity, failure } = useLiveRun(setup, selection);

  const { packed, isCurrent } = usePackedScript(setup);
  const fields: Record<string, string> | undefined =
    packed === undefined ? undefined : { ...linkFields(setup, packed), ...selectionFields(selection, 'column') };
  useLayoutEffect(() => {
    if (fields) rewriteAddress(fields, tabState);
  }, [JSON.stringify([fields, tabState])]);

  const revise = (change: Partial<Setup>) => {
    workspace.revise(change);
    select(change.hosts ? { ...NO_ORDER, host: 0 } : NO_ORDER);
  };
  const open = (key: string) => {
    workspace.open(key);
    select({ ...NO_ORDER, host: 0, position: undefined });
  };
  const revert = () => {
    if (!confirm(entry.isLoose ? 'Delete this script?' : 'Discard your changes to this script?')) return;
    workspace.revert();
    select(NO_ORDER);
  };

  const tools = (
    <>
      <span class="activity">{activity && `${activity}…`}</span>
      {(tabState.isEdited || entry.isLoose) && (
        <button type="button" class="link" onClick={revert}>
          {entry.isLoose ? 'Delete' : 'Revert'}
        </button>
      )}
    </>
  );
  const editing = {
    text: setup.source,
    tools,
    onEdit: (source: string) => revise({ source }),
    inputs: setup.inputs,
    onInputs: (inputs: string[]) => revise({ inputs }),
  };
  const aside = notice?.aside;
  const ranInBrowser =
    /^node/.test(setup.hosts[0]) && result?.hosts[0].orders[0]?.trace?.loop === 'browser' && !activity;
  return (
    <div class="screen" aria-busy={activity !== undefined}>
      <Header
        title={entry.title}
        tools={
          <Share
            setup={setup}
            fields={isCurrent ? { ...fields, ahead: fields?.ahead ?? '1' } : undefined}
            isLocal={isLocal}
          />
        }
      >
        {modes}
        <Settings menu={content.hosts} workspace={workspace} onOpen={open} onRevise={revise} />
      </Header>
      <main>
        {!content.script && <Introduction open={entry.key} onOpen={open} />}
        <Alert text={notice?.text}>
          {aside && (
            <button type="button" class="link" onClick={() => open(aside)}>
              Open your edits
            </button>
          )}
        </Alert>
        <Alert text={failure} />
        {ranInBrowser && <p class="incomplete">This is an HTML page, so it runs in a browser.</p>}
        <Explorer result={result} selection={selection} activity={activity} editing={editing} onSelect={select} />
      </main>
    </div>
  );
}

export function Playground(props: Props) {
  const workspace = useWorkspace(props.content, props.visit);
  return workspace ? <OpenPlayground {...props} workspace={workspace} /> : null;
}
