// The elements of a page. A click or a key here is not passed to anything: it becomes an input of the next run.

import { visible } from '../model/text.ts';
import type { PageElement, Trace } from '../trace_format.ts';
import { Panel } from './panel.tsx';
import type { Editing } from './source.tsx';

const PAUSE_BETWEEN_INPUTS_MS = 100;
const KEYS_FOR_THE_PLAYGROUND = ['Tab', 'Escape', 'Shift', 'Control', 'Alt', 'Meta', 'Dead', 'Unidentified'];

export function showsPage({ loop, steps, page = [] }: Trace, { text, inputs }: Editing): boolean {
  // An input that was refused leaves no run, and can be removed only here.
  if (steps.length === 0) return inputs.length > 0;
  return loop === 'browser' && (page.length > 0 || inputs.length > 0 || /key(down|up|press)/.test(text));
}

interface Input {
  action: string;
  at: number;
}

function parse(inputs: string[]): Input[] {
  let at = 0;
  return inputs.map((input) => {
    const [, action = input, amount, unit] = input.match(/^(.+) @([\d.]+)(ms|s)?$/) ?? [];
    at = amount ? Number(amount) * (unit === 's' ? 1000 : 1) : at + PAUSE_BETWEEN_INPUTS_MS;
    return { action, at };
  });
}

function Elements({ elements, onClick }: { elements: PageElement[]; onClick(selector: string): void }) {
  return (
    <ul class="elements">
      {elements.map(({ tag, selector, text, children }) => (
        <li key={selector} data-tag={tag}>
          <button type="button" title={`Click ${visible(selector)}`} onClick={() => onClick(selector)}>
            {text ? visible(text) : <small>{visible(/^#[\w-]+$/.test(selector) ? tag + selector : tag)}</small>}
          </button>
          {children.length > 0 && <Elements elements={children} onClick={onClick} />}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  elements: PageElement[];
  inputs: string[];
  onChange(inputs: string[]): void;
}

export function PagePanel({ elements, inputs: texts, onChange }: Props) {
  const inputs = parse(texts);
  const change = (next: Input[]) => onChange(next.map(({ action, at }) => `${action} @${at}ms`));
  const add = (action: string) =>
    change([...inputs, { action, at: Math.max(0, ...inputs.map(({ at }) => at)) + PAUSE_BETWEEN_INPUTS_MS }]);

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    // On an element, Enter and Space are the keyboard's way to click it.
    const isTaken = target instanceof HTMLInputElement ? !KEYS_FOR_THE_PLAYGROUND.includes(key) : /^\S$/u.test(key);
    if (!isTaken || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    add(`key ${key === ' ' ? 'Space' : key}`);
  };
  const keyField = (
    <input class="key-field" aria-label="Press a key" placeholder="Press a key" value="" onKeyDown={onKeyDown} />
  );
  return (
    <Panel name="page" title="Page" tools={keyField}>
      <div class="page-body">
        <fieldset aria-label="Elements" onKeyDown={onKeyDown}>
          <Elements elements={elements} onClick={(selector) => add(`click ${selector}`)} />
        </fieldset>
        {inputs.length === 0 && <small>A click or a key here becomes the run’s input.</small>}
        <ol class="inputs" aria-label="Inputs">
          {inputs.map(({ action, at }, index) => (
            <li key={index}>
              <code>{visible(action)}</code>
              <input
                type="number"
                min={0}
                aria-label={`Time of ${visible(action)}`}
                value={at}
                onChange={({ currentTarget }) =>
                  change(inputs.with(index, { action, at: Math.max(0, currentTarget.valueAsNumber || 0) }))
                }
              />
              <small>ms</small>
              <button
                type="button"
                aria-label={`Remove ${visible(action)}`}
                onClick={() => change(inputs.toSpliced(index, 1))}
              >
                ×
              </button>
            </li>
          ))}
        </ol>
      </div>
    </Panel>
  );
}
