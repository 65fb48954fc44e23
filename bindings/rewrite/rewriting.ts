import type {
  AnyNode,
  ArrowFunctionExpression,
  FunctionDeclaration,
  FunctionExpression,
  LabeledStatement,
} from 'acorn';
import MagicString from 'magic-string';

/** The global through which rewritten code reaches `runtime/index.ts`. */
export const RUNTIME = '__phaseloop';

/** How excerpt.cpp begins the comment that stands for code which it left out. */
const CUT = '/*@phaseloop-cut ';

export type FunctionNode = FunctionDeclaration | FunctionExpression | ArrowFunctionExpression;

/**
 * A pass is called for every node, after that node's children, so what it puts around a node lands outside
 * what was put around the children. Parentheses are nodes (`ParenthesizedExpression`).
 */
export type Pass = (node: AnyNode, rewriting: Rewriting) => void;

export function isFunction(node: AnyNode): node is FunctionNode {
  return (
    node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression'
  );
}

/** One source being edited. No edit adds or removes a line, so positions in stacks and traces stay true. */
export class Rewriting {
  readonly source: string;
  /** The path or URL that stacks show for this source. */
  readonly fileName: string;
  readonly passNames: readonly string[];
  /** From the program down to the parent of the node being visited. */
  readonly ancestors: AnyNode[] = [];
  readonly #editor: MagicString;

  constructor(source: string, fileName: string, passNames: readonly string[]) {
    this.source = source;
    this.fileName = fileName;
    this.passNames = passNames;
    this.#editor = new MagicString(source);
  }

  get parent(): AnyNode | undefined {
    return this.ancestors.at(-1);
  }

  get enclosingFunction(): FunctionNode | undefined {
    return this.ancestors.findLast(isFunction);
  }

  /** The labels on the node being visited, outermost first. */
  get labels(): LabeledStatement[] {
    const unlabelled = this.ancestors.findLastIndex(({ type }) => type !== 'LabeledStatement');
    return this.ancestors.slice(unlabelled + 1) as LabeledStatement[];
  }

  /** Whether no code was left out between two positions. */
  isWhole(start: number, end: number): boolean {
    return !this.source.slice(start, end).includes(CUT);
  }

  /** Adds text that belongs to what starts at `position`, ahead of text added there earlier. */
  prefix(position: number, text: string): void {
    this.#editor.prependRight(position, text);
  }

  /** Adds text that belongs to what ends at `position`, behind text added there earlier. */
  suffix(position: number, text: string): void {
    this.#editor.appendLeft(position, text);
  }

  wrap(range: { start: number; end: number }, before: string, after: string): void {
    this.prefix(range.start, before);
    this.suffix(range.end, after);
  }

  /** Replaces keywords and punctuation: a range that holds no edited node. Its line ends are kept. */
  replace(start: number, end: number, text: string): void {
    const lineEnds = this.source.slice(start, end).replace(/[^\n]/g, '');
    this.#editor.update(start, end, text + lineEnds);
  }

  /** Removes a node and returns its edited text, for the caller to put elsewhere. */
  take(node: AnyNode): string {
    const text = this.#editor.slice(node.start, node.end);
    this.#editor.overwrite(node.start, node.end, ' ');
    return text;
  }

  /** Where the next token starts, past white space and comments. */
  tokenAfter(position: number): number {
    const blank = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
    blank.lastIndex = position;
    blank.exec(this.source);
    return blank.lastIndex;
  }

  toString(): string {
    return this.#editor.toString();
  }
}
