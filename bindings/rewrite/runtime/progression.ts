// What a loop gets by adding an arithmetic progression of whole numbers to a double, rounding included: summing up
// to a billion prints 499999999067109000 on V8, not the exact 499999999500000000.
//
// While the total stays between two powers of two, it is a multiple of one unit, and how a term rounds depends only
// on the term modulo two units and on whether the total is an even multiple. Both repeat, so whole periods of the
// progression add amounts that themselves form a progression.

/** The largest count up to `limit` for which `holds`, which is true of 0 and turns false at most once. */
function largest(limit: number, holds: (count: number) => boolean): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = low + Math.ceil((high - low) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function exactSum(first: bigint, difference: bigint, count: number): bigint {
  const terms = BigInt(count);
  return first * terms + (difference * terms * (terms - 1n)) / 2n;
}

/** The distance between doubles of this size, and at least 1. */
function unitOf(total: bigint): number {
  const bits = (total < 0n ? -total : total).toString(2).length;
  return 2 ** Math.max(0, bits - 53);
}

/** Adds terms that all have one sign. */
function sumOneWay(start: number, first: number, difference: number, count: number): number {
  let total = start;
  let done = 0;
  const addPlainly = (terms: number): void => {
    const end = Math.min(count, done + terms);
    for (; done < end; done++) total += first + difference * done;
  };
  while (done < count) {
    const from = BigInt(total);
    const unit = unitOf(from);
    const staysInRange = (sum: bigint): boolean => unitOf(sum) === unit && (unit === 1 || sum < 0n === from < 0n);
    if (unit === 1) {
      const after = (terms: number): bigint =>
        from + exactSum(BigInt(first + difference * done), BigInt(difference), terms);
      const terms = largest(count - done, (candidate) => staysInRange(after(candidate)));
      total = Number(after(terms));
      done += terms;
      addPlainly(1);
      continue;
    }
    // One period settles whether the total is even at the start of each, and the next shows what a period adds.
    const period = 4 * unit;
    addPlainly(period);
    const settled = BigInt(total);
    addPlainly(period);
    const measured = BigInt(total);
    if (!staysInRange(measured)) continue;
    const growth = BigInt(difference) * BigInt(period) ** 2n;
    const after = (periods: number): bigint => measured + exactSum(measured - settled + growth, growth, periods);
    // The last period in range is added plainly: a total that shrinks may round to the range's edge from outside it.
    const periods = largest(Math.floor((count - done) / period), (candidate) => staysInRange(after(candidate))) - 1;
    if (periods <= 0) continue;
    total = Number(after(periods));
    done += periods * period;
  }
  return total;
}

export function sumOfProgression(start: number, first: number, difference: number, count: number): number {
  const beforeTurn = largest(count, (terms) => first + difference * (terms - 1) < 0 === first < 0);
  const turned = sumOneWay(start, first, difference, beforeTurn);
  return sumOneWay(turned, first + difference * beforeTurn, difference, count - beforeTurn);
}
