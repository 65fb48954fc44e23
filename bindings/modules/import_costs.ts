// The promise jobs that Node's loader spends on one `import()`, counted on each release.
import { profileName } from 'native:host';

export interface ImportCosts {
  /** From the call to the evaluation of a module that imports nothing and needs no read from the pool. */
  loading: number;
  /** More of those for each level of imports. */
  perLevel: number;
  /** And for each level that has a `data:` URL. */
  perDataLevel: number;
  /** From an evaluation that ends at once to the settling of the promise. */
  settling: number;
  /** From the end of an evaluation that awaited to the settling of the promise. */
  settlingAfterAwait: number;
  /** From the call to the settling, for a module that was loaded before. */
  again: number;
  /** From the call to the rejection, for a module that cannot be loaded. */
  failing: number;
}

const COSTS: Record<string, ImportCosts | undefined> = {
  node18: { loading: 15, perLevel: 11, perDataLevel: 1, settling: 5, settlingAfterAwait: 5, again: 8, failing: 4 },
  node20: { loading: 11, perLevel: 9, perDataLevel: 1, settling: 4, settlingAfterAwait: 4, again: 7, failing: 3 },
  node26: { loading: 1, perLevel: 0, perDataLevel: 0, settling: 4, settlingAfterAwait: 5, again: 5, failing: 4 },
};

const NODE_24: ImportCosts = {
  loading: 5,
  perLevel: 2,
  perDataLevel: 0,
  settling: 5,
  settlingAfterAwait: 5,
  again: 7,
  failing: 4,
};

export const importCosts = COSTS[profileName] ?? NODE_24;
