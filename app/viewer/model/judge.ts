import type { TracedOrder } from '../trace_format.ts';
import { linesOf, sharedLength } from './text.ts';

export interface Verdict {
  right: boolean;
  /** Index of the possible order that agrees with the prediction for longest. */
  closest: number;
  /** How many lines that order shares with the prediction. */
  agreed: number;
}

/** Any possible order is a right answer. */
export function judge(prediction: string[], orders: TracedOrder[]): Verdict {
  const verdicts = orders.map((order, closest) => {
    const lines = linesOf(order.stdout);
    const agreed = sharedLength(prediction, lines);
    return { right: agreed === lines.length && agreed === prediction.length, closest, agreed };
  });
  return (
    verdicts.find(({ right }) => right) ?? verdicts.reduce((best, next) => (next.agreed > best.agreed ? next : best))
  );
}

/** The lines to choose from: each as often as any order prints it, sorted so as not to give the answer away. */
export function choicesFor(orders: TracedOrder[]): string[] {
  const most = new Map<string, string[]>();
  for (const order of orders) {
    for (const [line, copies] of Map.groupBy(linesOf(order.stdout), (text) => text)) {
      if (copies.length > (most.get(line)?.length ?? 0)) most.set(line, copies);
    }
  }
  return [...most.values()].flat().sort();
}
