/** The engine's own, whatever the script has put in the global. */
export const IntrinsicPromise = (async () => {})().constructor as PromiseConstructor;

/** Continues after a real `await`, so it costs what `await` costs on this host, and no patched `then` sees it. */
export async function whenSettled(
  operand: unknown,
  fulfilled: (value: unknown) => void,
  rejected: (error: unknown) => void,
): Promise<void> {
  let value: unknown;
  try {
    value = await operand;
  } catch (error) {
    rejected(error);
    return;
  }
  fulfilled(value);
}
