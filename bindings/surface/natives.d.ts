/** `recorded.hpp` says what an owner and a detail are. */
declare module 'native:surface' {
  /** Gives `object` a placeholder for each member of `owner` that it lacks, and takes away what the host lacks. */
  export function conform<Target extends object>(object: Target, owner: string): Target;
  /** The same for the value of a lazy property, once it is made. */
  export function conformMember(object: object, name: string, value: unknown): void;
  /** The owner that an object was conformed to, or the empty string. */
  export function ownerOf(object: object): string;
  export function detailOf(owner: string, name: string): string | undefined;
}
