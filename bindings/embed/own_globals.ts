// Our modules and the packages that they use count on globals that older releases of Node lack, or a script has deleted.

const owners: Record<string, string> = {
  'bindings/common/abort.ts': 'AbortController AbortSignal',
  'bindings/common/base64.ts': 'atob btoa',
  'bindings/common/blob.ts': 'Blob',
  'bindings/common/dom_exception.ts': 'DOMException',
  'bindings/common/event.ts': 'Event',
  'bindings/common/event_target.ts': 'EventTarget',
  'bindings/common/performance.ts': 'performance',
  'bindings/common/structured_clone.ts': 'structuredClone',
  'bindings/common/text_coding.ts': 'TextDecoder TextEncoder',
  'bindings/common/web_streams.ts': 'ReadableStream WritableStream TransformStream',
  'native:host': 'queueMicrotask',
};

const ownerOf = new Map(Object.entries(owners).flatMap(([id, names]) => names.split(' ').map((name) => [name, id])));

/** For esbuild's `define`, which leaves alone a name that the module declares. */
export const markedGlobals = Object.fromEntries(Array.from(ownerOf.keys(), (name) => [name, `$global_${name}`]));

/** Has each marked global fall back on the module that implements it, unless the code only asks whether it exists. */
export function withOwnGlobals(code: string): string {
  return code
    .replaceAll('typeof $global_', 'typeof ')
    .replace(/\$global_(\w+)/g, (_, name) => `(globalThis.${name} ?? require("${ownerOf.get(name)}").${name})`);
}
