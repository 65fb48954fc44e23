// What `Error.prepareStackTrace` is given: https://v8.dev/docs/stack-trace-api
import { describeFrame, type Frame } from './stack.ts';

class CallSite {
  readonly #frame: Frame;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  getFileName(): string {
    return this.#frame.file;
  }

  getScriptNameOrSourceURL(): string {
    return this.#frame.file;
  }

  getLineNumber(): number {
    return this.#frame.line;
  }

  getColumnNumber(): number {
    return this.#frame.column;
  }

  getFunctionName(): string | null {
    return this.#frame.name || null;
  }

  toString(): string {
    return describeFrame(this.#frame);
  }
}

/** The engine does not record these. Each answer is the one V8 gives for a plain call in strict code. */
const FIXED_ANSWERS = {
  getThis: undefined,
  getFunction: undefined,
  getEvalOrigin: undefined,
  getTypeName: null,
  getMethodName: null,
  getPromiseIndex: null,
  isToplevel: true,
  isEval: false,
  isNative: false,
  isConstructor: false,
  isAsync: false,
  isPromiseAll: false,
};
for (const [method, answer] of Object.entries(FIXED_ANSWERS)) {
  Object.defineProperty(CallSite.prototype, method, { value: () => answer });
}

/** On Node, frames of its own lie under every script, and packages that look for their caller count on that. */
const HOST_FRAMES: Frame[] = Array(3).fill({ name: '', file: 'node:internal/main', line: 1, column: 1 });

export function callSites(frames: Frame[], limit: number): CallSite[] {
  return [...frames, ...HOST_FRAMES].slice(0, limit).map((frame) => new CallSite(frame));
}
