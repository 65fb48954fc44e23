// A generated program as a tree, so that it can be printed and shrunk.

/** A statement. Each `@name` in its text stands for a callback body: a log of that name, then nested steps. */
export interface Step {
  text: string;
  bodies: Step[][];
}

export interface Program {
  steps: Step[];
  /** Declarations by the name that they declare; only those in use are printed. */
  helpers: Record<string, string>;
}

export const BODY = /@(\w+)/g;

function printSteps(steps: Step[], indent: string): string {
  const inner = `${indent}  `;
  return steps
    .map(({ text, bodies }) => {
      let next = 0;
      const filled = text.replace(
        BODY,
        (_, name) => `\n${inner}console.log('${name}');\n${printSteps(bodies[next++], inner)}${indent}`,
      );
      return `${indent}${filled}\n`;
    })
    .join('');
}

export function print({ steps, helpers }: Program): string {
  let source = printSteps(steps, '');
  // Backwards, since a helper may use those declared before it.
  for (const [name, declaration] of Object.entries(helpers).reverse()) {
    if (new RegExp(`\\b${name}[.([]`).test(source)) source = `${declaration}\n${source}`;
  }
  return source;
}

/** Every way to drop one step, or to put one of its bodies in its place; the largest cuts come first. */
function* smaller(steps: Step[]): Generator<Step[]> {
  for (const index of steps.keys()) yield steps.toSpliced(index, 1);
  for (const [index, step] of steps.entries()) {
    for (const [slot, body] of step.bodies.entries()) {
      if (body.length > 0) yield steps.toSpliced(index, 1, ...body);
      for (const cut of smaller(body)) yield steps.with(index, { ...step, bodies: step.bodies.with(slot, cut) });
    }
  }
}

/** Cuts a program down until no single cut leaves it failing. */
export async function shrink(program: Program, fails: (source: string) => Promise<boolean>): Promise<Program> {
  for (const steps of smaller(program.steps)) {
    const candidate = { ...program, steps };
    if (await fails(print(candidate))) return shrink(candidate, fails);
  }
  return program;
}
