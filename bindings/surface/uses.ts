// What happens when a script uses a placeholder. `recorded.hpp` explains the kinds.
import { noteGap, profileName } from 'native:host';
import { notify } from '../common/notices.ts';
import { unsupported } from '../common/unsupported.ts';

type Owners = typeof import('./owners.ts');
const owners = () => require('./owners.ts') as Owners;

export interface Member {
  owner: string;
  name: string;
  kind: '(' | ':' | '>' | '?' | '*' | '@' | '#' | '!';
  detail: string;
}

interface Attributed {
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: unknown): void;
  removeAttribute(name: string): void;
}

const isGlobal = ({ owner }: Member) => /^(globalThis|worker|WorkerGlobalScope\.prototype)$/.test(owner);
const pathOf = (member: Member) => (isGlobal(member) ? member.name : `${member.owner}.${member.name}`);
const nameOf = (member: Member) => pathOf(member).replace('node:', '');

export function call(member: Member): never {
  throw unsupported(nameOf(member));
}

const handlerProperties = {};

/** A handler works like any other. If phaseloop never fires its event, whatever would cause that event is refused. */
function handlerProperty(name: string): object {
  const { defineEventHandler } = require('../common/event_target.ts') as typeof import('../common/event_target.ts');
  if (!(name in handlerProperties)) defineEventHandler(handlerProperties, name.slice('on'.length));
  return handlerProperties;
}

/** Libraries read many properties that they never use, so the script goes on. */
function readLackedValue(member: Member): unknown {
  const name = nameOf(member);
  noteGap('unsupported', name);
  notify(
    `${name} exists on ${profileName}, but phaseloop does not support it; it reads as ${member.detail || undefined}`,
  );
  return member.detail ? JSON.parse(member.detail) : undefined;
}

export function read(member: Member, self: Attributed): unknown {
  const { kind, name, detail } = member;
  switch (kind) {
    case '(':
    case ':':
      return owners().valueAt(pathOf(member), detail, kind === '(') ?? call(member);
    case '>':
      noteGap('unsupported', nameOf(member));
      return owners().valueAt(pathOf(member), detail, false) ?? call(member);
    case '?':
      return readLackedValue(member);
    case '*':
      return Reflect.get(handlerProperty(name), name, self);
    case '!':
      return self.getAttribute(detail) !== null;
    default:
      return self.getAttribute(detail) ?? (kind === '@' ? '' : null);
  }
}

/** For a handler, or a property that stands for an attribute. */
export function write({ kind, name, detail }: Member, self: Attributed, value: unknown): void {
  if (kind === '*') Reflect.set(handlerProperty(name), name, value, self);
  else if (kind === '!' ? !value : kind === '#' && (value ?? null) === null) self.removeAttribute(detail);
  else self.setAttribute(detail, kind === '!' ? '' : value);
}

/** The value is kept, but has none of its effects. To assign to a global only replaces it. */
export function noteWrite(member: Member): void {
  if (!isGlobal(member)) noteGap('ignored', `setting ${nameOf(member)}`);
}
