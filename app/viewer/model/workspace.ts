// Which script the playground has open. Nothing that opens one changes another's text.

import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { PlayDocument, Setup } from '../page_format.ts';
import type { Visit } from './address.ts';
import { type Drafts, type Entry, entriesOf, newKey, reverted, revised, setupWith, withEditsAside } from './drafts.ts';
import { ask, EngineContext } from './engine.ts';
import { type Link, readLink, setupOf } from './link.ts';
import { loadStored, saveStored, useStored } from './stored.ts';
import { baseName } from './text.ts';

/** Goes with each address that the playground writes, so that a reload opens the entry and not a copy of it. */
export interface TabState {
  open: string;
  isEdited: boolean;
}

export interface Notice {
  text: string;
  /** An entry that it offers to open. */
  aside?: string;
}

interface Opened {
  key: string;
  /** A link's script is stored only once the user changes something. */
  unsaved?: Entry;
  /** The address could not be opened, so its order and moment are those of some other script. */
  failed?: boolean;
}

export interface Workspace {
  entries: Entry[];
  entry: Entry;
  setup: Setup;
  tabState: TabState;
  addressFailed: boolean;
  notice?: Notice;
  open(key: string): void;
  revise(change: Partial<Setup>): void;
  revert(): void;
}

const DRAFTS = 'drafts';
const lastOpenKey = (entries: Entry[]) => `open.${entries[0].key}`;

function isSameSetup(a: Setup, b: Setup): boolean {
  const [ours, theirs] = [a, b].map(({ file, source, inputType, hosts, inputs }) =>
    JSON.stringify([baseName(file), source, inputType, hosts, inputs]),
  );
  return ours === theirs;
}

function entryForLink(link: Link, content: PlayDocument, entries: Entry[], drafts: Drafts): Opened {
  const original = setupOf(link, content.host);
  const same = entries.find((entry) => isSameSetup(setupWith(entry, drafts[entry.key]), original));
  if (same) return { key: same.key };
  // Only the user's own text gets at the user's folder.
  const own = entries[0].original;
  if (own.source === original.source && baseName(own.file) === original.file) original.file = own.file;
  const key = newKey();
  const title = `From a link (${new Date().toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })})`;
  return { key, unsaved: { key, title, original, isLoose: true } };
}

/** What the file of `play FILE` holds, read again whenever the user comes back to the page. */
function useOwnSource(
  { script }: PlayDocument,
  onFailure: (text: string) => void,
): [string | undefined, boolean, () => void] {
  const engine = useContext(EngineContext);
  const [source, setSource] = useState<string>();
  const reread = () => {
    if (!script?.isOnDisk) return;
    ask(engine, 'file', {}).then(
      (reply) => setSource(reply.source),
      ({ message }: Error) => {
        setSource((known) => known ?? script.source);
        onFailure(message);
      },
    );
  };
  useLayoutEffect(() => {
    reread();
    addEventListener('focus', reread);
    return () => removeEventListener('focus', reread);
  }, []);
  return [source, source !== undefined || !script?.isOnDisk, reread];
}

/** Undefined until the address and the file have been read. */
export function useWorkspace(content: PlayDocument, visit: Visit): Workspace | undefined {
  const [drafts, updateDrafts] = useStored<Drafts>(DRAFTS, {});
  const [opened, setOpened] = useState<Opened>();
  const [notice, setNotice] = useState<Notice>();
  const [ownSource, isRead, reread] = useOwnSource(content, (text) => setNotice({ text }));
  const listed = entriesOf(content, ownSource, drafts);
  const [own] = listed;

  useLayoutEffect(() => {
    if (!isRead || !content.script) return;
    const aside = newKey();
    const stored = loadStored<Drafts>(DRAFTS, {});
    const next = withEditsAside(stored, own, aside);
    if (next !== stored) updateDrafts(() => next);
    const text = `${own.title} has changed since you edited it here. This is the new text.`;
    if (aside in next) setNotice({ text, aside });
  }, [isRead, own.original.source]);

  useLayoutEffect(() => {
    if (!isRead) return;
    const usual = content.script ? own.key : loadStored(lastOpenKey(listed), own.key);
    const tab = visit.state as TabState | null;
    const isStored =
      listed.some(({ key }) => key === tab?.open) && (!tab?.isEdited || drafts[tab.open]?.source !== undefined);
    if (tab && isStored) return setOpened({ key: tab.open });
    const openLink = (link: Link) => {
      if (link.source !== undefined) return setOpened(entryForLink(link, content, listed, loadStored(DRAFTS, {})));
      const entry = listed.find(({ key }) => key === usual) ?? own;
      if (link.hosts) updateDrafts((stored) => revised(stored, entry, { hosts: link.hosts }));
      setOpened({ key: entry.key });
    };
    readLink(visit.fields).then(openLink, ({ message }: Error) => {
      setNotice({ text: message });
      setOpened({ key: usual, failed: true });
    });
  }, [isRead]);

  if (!opened) return undefined;
  const { unsaved } = opened;
  const entries = unsaved && !(unsaved.key in drafts) ? listed.toSpliced(1, 0, unsaved) : listed;
  const entry = entries.find(({ key }) => key === opened.key) ?? own;
  const setup = setupWith(entry, drafts[entry.key]);
  return {
    entries,
    entry,
    setup,
    tabState: { open: entry.key, isEdited: setup.source !== entry.original.source },
    addressFailed: opened.failed === true,
    notice,
    open(key) {
      saveStored(lastOpenKey(listed), key);
      setOpened({ ...opened, key });
      setNotice(undefined);
    },
    revise(change) {
      saveStored(lastOpenKey(listed), entry.key);
      updateDrafts((stored) => revised(stored, entry, change));
    },
    revert() {
      updateDrafts((stored) => reverted(stored, entry));
      if (entry.key === unsaved?.key) setOpened({ key: own.key });
      reread();
    },
  };
}
