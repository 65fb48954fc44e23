// V8's messages for text that JSON.parse refuses. They name the first fault and its position.
import { rules } from 'native:host';

interface Fault {
  position: number;
  /** Empty where V8 calls the token unexpected. */
  problem: string;
}

const BLANK = /[ \t\r\n]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
const STRING_BODY = /"(?:[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Walks the text as a parser would, and throws its first Fault. */
class Scanner {
  readonly #text: string;
  #position = 0;

  constructor(text: string) {
    this.#text = text;
  }

  scanAll(): void {
    this.#value();
    if (this.#peek() !== undefined) this.#fail('Unexpected non-whitespace character after JSON');
  }

  #fail(problem = ''): never {
    throw { position: this.#position, problem } satisfies Fault;
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#position;
    const matches = pattern.test(this.#text);
    if (matches) this.#position = pattern.lastIndex;
    return matches;
  }

  #peek(): string | undefined {
    this.#skip(BLANK);
    return this.#text[this.#position];
  }

  #accept(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#position++;
    return true;
  }

  #value(): void {
    const first = this.#peek();
    const word = ['true', 'false', 'null'].find((candidate) => candidate[0] === first);
    if (first === '"') this.#string();
    else if (this.#accept('{')) this.#object();
    else if (this.#accept('[')) this.#array();
    else if (word) this.#word(word);
    else if (!this.#skip(NUMBER)) this.#fail(this.#accept('-') ? 'No number after minus sign in JSON' : '');
  }

  #word(word: string): void {
    for (const letter of word) {
      if (this.#text[this.#position] !== letter) this.#fail();
      this.#position++;
    }
  }

  #string(): void {
    this.#skip(STRING_BODY);
    const last = this.#text[this.#position];
    if (last === undefined) this.#fail('Unterminated string in JSON');
    if (last !== '"' && last !== '\\') this.#fail('Bad control character in string literal in JSON');
    this.#position++;
    if (last === '\\') this.#fail('Bad escaped character in JSON');
  }

  #object(): void {
    if (this.#accept('}')) return;
    let problem = "Expected property name or '}' in JSON";
    do {
      if (this.#peek() !== '"') this.#fail(problem);
      problem = 'Expected double-quoted property name in JSON';
      this.#string();
      if (!this.#accept(':')) this.#fail("Expected ':' after property name in JSON");
      this.#value();
    } while (this.#accept(','));
    if (!this.#accept('}')) this.#fail("Expected ',' or '}' after property value in JSON");
  }

  #array(): void {
    if (this.#accept(']')) return;
    do this.#value();
    while (this.#accept(','));
    if (!this.#accept(']')) this.#fail("Expected ',' or ']' after array element in JSON");
  }
}

/** The text around a position, as V8 quotes it. */
function surroundings(text: string, position: number): string {
  const reach = 10;
  if (text.length <= 2 * reach) return `"${text}"`;
  const start = position < reach ? '' : '...';
  const end = position < text.length - reach ? '...' : '';
  return `${start}"${text.slice(Math.max(0, position - reach), position + reach)}"${end}`;
}

function describe(text: string, { position, problem }: Fault): string {
  const token = text[position];
  if (token === undefined && (rules.terseJsonErrors || !problem)) return 'Unexpected end of JSON input';
  if (rules.terseJsonErrors) {
    const name = token === '"' ? 'string' : /\d/.test(token) ? 'number' : `token ${token}`;
    return `Unexpected ${name} in JSON at position ${position}`;
  }
  if (['undefined', 'NaN', 'Infinity', '[object Object]'].includes(text)) return `"${text}" is not valid JSON`;
  if (!problem) return `Unexpected token '${token}', ${surroundings(text, position)} is not valid JSON`;
  const lines = text.slice(0, position).split('\n');
  const place = rules.jsonErrorsOmitLine ? '' : ` (line ${lines.length} column ${lines[lines.length - 1].length + 1})`;
  return `${problem} at position ${position}${place}`;
}

/** `error` came from parsing `input`. If that is sound, it came from the reviver. */
export function rethrow(error: unknown, input: unknown): never {
  if (!(error instanceof SyntaxError)) throw error;
  const text = String(input);
  try {
    new Scanner(text).scanAll();
  } catch (fault) {
    if (!(fault instanceof Error)) throw new SyntaxError(describe(text, fault as Fault));
  }
  throw error;
}
