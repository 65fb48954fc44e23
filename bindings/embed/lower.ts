import { rewrite } from '../rewrite/pipeline.ts';
import { RUNTIME } from '../rewrite/rewriting.ts';

/**
 * Gives the async generators and `for await` loops of an embedded module V8's cost in jobs. `code` is the body of a
 * CommonJS wrapper, and its `require` takes final ids, such as "bindings/x/y.ts".
 */
export async function lowerAsyncIteration(code: string, id: string): Promise<string> {
  if (!/\basync\s*(function\s*)?\*|\bfor await\b/.test(code)) return code;
  const lowered = rewrite(code, 'commonjs', id, ['forAwait', 'asyncGenerators', 'yieldInLoopHead']);
  if (lowered === undefined || lowered === code) return code;
  return lowered.replace(
    /^("use strict";)?/,
    `$&const ${RUNTIME} = require("bindings/rewrite/runtime/index.ts").default;`,
  );
}
