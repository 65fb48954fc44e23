// The scripts that the playground can open, and what the user has changed about them.

import type { InputType, PlayDocument, Setup } from '../page_format.ts';
import { EXAMPLES, WELCOME } from './examples.ts';
import { baseName } from './text.ts';

export interface Entry {
  /** Its draft is stored under this. */
  key: string;
  title: string;
  /** Before any change. */
  original: Setup;
  /** Nothing but its draft holds it: it came in a link, or was put aside when its file changed. */
  isLoose?: boolean;
}

/** A stored format. */
export interface Draft {
  source?: string;
  host?: string;
  otherHosts?: string[];
  inputType?: InputType | '';
  inputs?: string[];
  /** The text that `source` was edited from. */
  editedFrom?: string;
  /** Set for a loose entry. */
  loose?: { title: string; file: string };
}

export type Drafts = Record<string, Draft>;

export const newKey = () => `loose.${Date.now().toString(36)}.${Math.random().toString(36).slice(2)}`;

/** The user's own script comes first. `ownSource` is what its file holds now. */
export function entriesOf(
  { script, host, lessons }: PlayDocument,
  ownSource: string | undefined,
  drafts: Drafts,
): Entry[] {
  const entry = (title: string, { file, source, inputType, hosts, inputs }: Setup): Entry => ({
    key: file,
    title,
    original: { file, source, inputType, hosts, inputs },
  });
  const own = script ?? WELCOME;
  const loose = Object.entries(drafts).flatMap(([key, { loose, source = '' }]) =>
    loose
      ? { key, title: loose.title, original: { file: loose.file, source, hosts: [host], inputs: [] }, isLoose: true }
      : [],
  );
  return [
    entry(script ? baseName(own.file) : 'Playground', {
      ...own,
      source: ownSource ?? own.source,
      hosts: [host],
      inputs: [],
    }),
    ...loose,
    ...EXAMPLES.map((example) => entry(example.title, example)),
    ...lessons.map((lesson) => entry(lesson.title, { ...lesson, hosts: lesson.hosts.slice(0, 1), inputs: [] })),
  ];
}

export function setupWith({ original }: Entry, draft: Draft = {}): Setup {
  return {
    file: original.file,
    source: draft.source ?? original.source,
    inputType: (draft.inputType ?? original.inputType) || undefined,
    hosts: draft.host ? [draft.host, ...(draft.otherHosts ?? [])] : original.hosts,
    inputs: draft.inputs ?? original.inputs,
  };
}

function draftOf(change: Partial<Setup>): Draft {
  const { source, hosts, inputs } = change;
  return {
    ...(source !== undefined && { source }),
    ...(hosts && { host: hosts[0], otherHosts: hosts.slice(1) }),
    ...(inputs && { inputs }),
    ...('inputType' in change && { inputType: change.inputType ?? '' }),
  };
}

export function revised(drafts: Drafts, { key, title, original, isLoose }: Entry, change: Partial<Setup>): Drafts {
  const first = isLoose ? { ...draftOf(original), loose: { title, file: original.file } } : {};
  const draft = { ...(drafts[key] ?? first), ...draftOf(change) };
  if (change.source !== undefined && !isLoose) draft.editedFrom = original.source;
  return { ...drafts, [key]: draft };
}

export function reverted(drafts: Drafts, { key, isLoose }: Entry): Drafts {
  const { [key]: { source: _source, editedFrom: _editedFrom, ...settings } = {}, ...others } = drafts;
  return isLoose ? others : { ...others, [key]: settings };
}

/** If the entry's text has changed under the user's edits, they move to an entry of their own, `asideKey`. */
export function withEditsAside(drafts: Drafts, entry: Entry, asideKey: string): Drafts {
  const draft = drafts[entry.key];
  if (draft?.editedFrom === undefined || draft.editedFrom === entry.original.source) return drafts;
  const rest = reverted(drafts, entry);
  if (draft.source === draft.editedFrom || draft.source === entry.original.source) return rest;
  const loose = { title: `${entry.title} (your edits)`, file: entry.original.file };
  return { ...rest, [asideKey]: { ...draftOf(setupWith(entry, draft)), loose } };
}
