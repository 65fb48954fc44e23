import type { ComponentChildren } from 'preact';
import { useContext } from 'preact/hooks';
import { FIRST, type Selection, useAddress } from '../model/address.ts';
import { EngineContext, fetchRaces } from '../model/engine.ts';
import { useLiveRun } from '../model/live_run.ts';
import { useStored } from '../model/stored.ts';
import { baseName, visible } from '../model/text.ts';
import type { InputType, PlayDocument, Script } from '../page_format.ts';
import { CodeView } from '../parts/code.tsx';
import { type AnswerSource, Course } from '../parts/course.tsx';
import { Explorer } from '../parts/explorer.tsx';
import { Header } from '../parts/header.tsx';
import { Panel } from '../parts/panel.tsx';

const WELCOME: Script = {
  file: 'playground.js',
  source: `// Edit me. Each change runs at once.
console.log('start');

setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

async function greet() {
  await null;
  console.log('await');
}
greet();

process.nextTick(() => console.log('tick'));
console.log('end');
`,
};

interface Example extends Script {
  title: string;
  host: string;
}

function galleryOf({ script, host, lessons }: PlayDocument): Example[] {
  const own = script ? { ...script, title: baseName(script.file), host } : { ...WELCOME, title: 'Playground', host };
  return [own, ...lessons.map((lesson) => ({ ...lesson, host: lesson.hosts[0] }))];
}

/** What the user has changed about an example. */
interface Draft {
  source?: string;
  host?: string;
  inputType?: InputType;
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

function Choice({ label, value, options, onChange }: ChoiceProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([name, text]) => (
          <option key={name} value={name}>
            {visible(text)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface PlaygroundProps {
  content: PlayDocument;
  modes: ComponentChildren;
  selection: Selection;
  onSelect(change: Partial<Selection>): void;
}

function Playground({ content, modes, selection, onSelect }: PlaygroundProps) {
  const gallery = galleryOf(content);
  const [openFile, setOpenFile] = useStored(`open.${gallery[0].file}`, gallery[0].file);
  const [drafts, setDrafts] = useStored<Record<string, Draft>>('drafts', {});
  const example = gallery.find(({ file }) => file === openFile) ?? gallery[0];
  const script = { ...example, ...drafts[example.file] };
  const { hosts, activity, failure } = useLiveRun(script, script.host);

  const revise = (change: Draft) => {
    setDrafts({ ...drafts, [example.file]: { ...drafts[example.file], ...change } });
    onSelect({ order: 0 });
  };
  const open = (file: string) => {
    setOpenFile(file);
    onSelect(FIRST);
  };
  const revert = () => {
    const { source: _discarded, ...kept } = drafts[example.file];
    if (confirm('Discard your changes to this script?')) setDrafts({ ...drafts, [example.file]: kept });
  };

  const tools = (
    <>
      <span class="activity">{activity && `${activity}…`}</span>
      {script.source !== example.source && (
        <button type="button" class="link" onClick={revert}>
          Revert
        </button>
      )}
    </>
  );
  const editing = { text: script.source, tools, onEdit: (source: string) => revise({ source }) };
  return (
    <div class="screen" aria-busy={activity !== undefined}>
      <Header title={example.title}>
        {modes}
        <Choice
          label="Script"
          value={example.file}
          options={gallery.map(({ file, title }) => [file, title])}
          onChange={open}
        />
        <Choice
          label="Host"
          value={script.host}
          options={content.hosts.map(({ name, label }) => [name, label])}
          onChange={(host) => revise({ host })}
        />
        <Choice
          label="Type"
          value={script.inputType ?? ''}
          options={[
            ['', 'Automatic'],
            ['commonjs', 'CommonJS'],
            ['module', 'ES module'],
          ]}
          onChange={(type) => revise({ inputType: (type || undefined) as InputType | undefined })}
        />
      </Header>
      <main>
        {failure && (
          <p class="notice" role="alert">
            {visible(failure)}
          </p>
        )}
        {hosts ? (
          <Explorer hosts={hosts} editing={editing} selection={selection} onSelect={onSelect} />
        ) : (
          <Panel name="source" title="Source" tools={tools}>
            <CodeView text={editing.text} onEdit={editing.onEdit} />
          </Panel>
        )}
      </main>
    </div>
  );
}

/** What `phaseloop play` serves. */
export function PlayPage({ content }: { content: PlayDocument }) {
  const [address, go] = useAddress();
  const engine = useContext(EngineContext);
  const search: AnswerSource = (lesson, signal) =>
    Promise.all(lesson.hosts.map((host) => fetchRaces(engine, lesson, host, signal)));
  const learning = address.lesson !== null;
  const modes = (
    <fieldset class="tabs" aria-label="Mode">
      <button type="button" aria-pressed={!learning} onClick={() => go({ ...FIRST, lesson: null })}>
        Playground
      </button>
      <button
        type="button"
        aria-pressed={learning}
        onClick={() => go({ ...FIRST, lesson: address.lesson ?? content.lessons[0].id })}
      >
        Lessons
      </button>
    </fieldset>
  );
  if (!learning) return <Playground content={content} modes={modes} selection={address} onSelect={go} />;
  return (
    <>
      <Header title="Lessons">{modes}</Header>
      <Course lessons={content.lessons} open={address.lesson} answersFor={search} onOpen={(lesson) => go({ lesson })} />
    </>
  );
}
