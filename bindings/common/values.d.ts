declare module 'native:values' {
  /** The engine's number for an object's built-in class, and 0 for a primitive. */
  export function classId(value: unknown): number;
}
