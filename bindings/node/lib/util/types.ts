import { boxedKinds, isProxy, type Kind, kindOf } from '../../../common/kinds.ts';

const is =
  (...kinds: Kind[]) =>
  (value: unknown): boolean =>
    kinds.includes(kindOf(value));
const tagOf = (value: unknown) => (value as Record<symbol, string> | undefined)?.[Symbol.toStringTag];
const isFunctionTagged = (word: string) => (value: unknown) =>
  typeof value === 'function' && Boolean(tagOf(value)?.includes(word));
const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)?.get;

const types: Record<string, (value: unknown) => boolean> = {
  isAnyArrayBuffer: is('ArrayBuffer', 'SharedArrayBuffer'),
  isArgumentsObject: is('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: isFunctionTagged('Async'),
  isBoxedPrimitive: is(...boxedKinds),
  isGeneratorFunction: isFunctionTagged('Generator'),
  isGeneratorObject: (value) => kindOf(value) === 'Generator' || tagOf(value) === 'AsyncGenerator',
  isModuleNamespaceObject: (value) => tagOf(value) === 'Module' && Object.getPrototypeOf(value) === null,
  isNativeError: is('Error'),
  isProxy,
  // No value of these kinds can exist here.
  isCryptoKey: () => false,
  isExternal: () => false,
  isKeyObject: () => false,
};

const namedAlike =
  'ArrayBuffer DataView Date Map MapIterator Promise RegExp Set SetIterator SharedArrayBuffer TypedArray WeakMap WeakSet';
for (const kind of namedAlike.split(' ')) types[`is${kind}`] = is(kind as Kind);
for (const kind of boxedKinds) types[`is${kind}Object`] = is(kind);
for (const element of 'BigInt64 BigUint64 Float16 Float32 Float64 Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32'.split(
  ' ',
)) {
  types[`is${element}Array`] = (value) => typedArrayName?.call(value) === `${element}Array`;
}

export default types;
