import { currentContext, enterContext } from 'native:async_context';

/** The engine's own, whatever the script has put in the global. */
export const IntrinsicPromise = (async () => {})().constructor as PromiseConstructor;

/** Continues after a real `await`, so it costs what `await` costs on this host, and no patched `then` sees it. */
export async function whenSettled(
  operand: unknown,
  fulfilled: (value: unknown) => void,
  rejected: (error: unknown) => void,
): Promise<void> {
  const context = currentContext();
  let value: unknown;
  try {
    value = await operand;
  } catch (error) {
    enterContext(context);
    rejected(error);
    return;
  }
  enterContext(context);
  fulfilled(value);
}
