// How an address holds a script. People keep these links, so every version stays readable: see docs/viewer.md.

import type { InputType, Setup } from '../page_format.ts';
import { deflateJson, inflateJson } from './deflate.ts';
import { baseName } from './text.ts';

const VERSION = 1;
/** Firefox refuses an address of more than a megabyte. */
const LONGEST_PACKED = 500_000;
/** A short link can unpack to more than a tab can hold. */
const LONGEST_UNPACKED = 16_000_000;

const DAMAGED = 'This link is damaged, or was cut short when it was sent. Ask for it again.';
const TOO_LONG = 'The script in this link is too long to open.';
const TOO_NEW = 'This link was made by a later release of phaseloop, and cannot be opened here.';
const WITHOUT_SCRIPT = 'This address does not hold its script, which was too long for a link.';

export type Link = Partial<Setup>;

/** Empty if the script is too long for a link. */
export async function packScript({ file, source, inputs }: Setup): Promise<string> {
  const script = { file: baseName(file), source, inputs };
  if (JSON.stringify(script).length > LONGEST_UNPACKED) return '';
  const packed = await deflateJson(script);
  return packed.length <= LONGEST_PACKED ? packed : '';
}

export function linkFields({ hosts, inputType }: Setup, packed: string): Record<string, string> {
  return { v: `${VERSION}`, host: hosts.join(','), ...(inputType && { type: inputType }), z: packed };
}

async function unpackScript(packed: string): Promise<Link> {
  if (packed === '') throw new Error(WITHOUT_SCRIPT);
  const script = await inflateJson<Link | null>(packed, LONGEST_UNPACKED).catch((cause) => {
    throw new Error(cause instanceof RangeError ? TOO_LONG : DAMAGED, { cause });
  });
  const { file, source, inputs = [] } = script ?? {};
  const hasInputs = Array.isArray(inputs) && inputs.every((input) => typeof input === 'string');
  if (typeof file !== 'string' || typeof source !== 'string' || !hasInputs) throw new Error(DAMAGED);
  return { file: baseName(file) || undefined, source, inputs };
}

function readInputType(type: string | null): InputType | undefined {
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/** Rejects with a sentence for the user. */
export async function readLink(fields: URLSearchParams): Promise<Link> {
  const [version, packed, code] = ['v', 'z', 'code'].map((name) => fields.get(name));
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  if (version !== null && packed === null && code === null) throw new Error(DAMAGED);
  const script =
    packed === null ? { source: code ?? undefined, inputs: fields.getAll('input') } : await unpackScript(packed);
  // A number is the column of a report.
  const hosts = [...new Set(fields.get('host')?.split(','))].filter((name) => !/^\d*$/.test(name));
  return { ...script, hosts: hosts.length > 0 ? hosts : undefined, inputType: readInputType(fields.get('type')) };
}

/** `host` is for a link that names none. */
export function setupOf({ file = 'shared.js', source = '', inputType, hosts, inputs = [] }: Link, host: string): Setup {
  return { file, source, inputType, hosts: hosts ?? [host], inputs };
}
