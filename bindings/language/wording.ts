// The messages in which V8 quotes the source. `engine_messages.cpp` has their general form, and asks here for better.
import { executedColumn, sourceLine } from 'native:compiler';
import { rules } from 'native:host';
import { parseFrames } from './stack.ts';

const UNNAMED = '(intermediate value)';
const PATH = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$.]*`;

/** The expression that ends where `text` does, as V8 prints a callee: `a.b(...).c`. */
function expressionEnding(text: string): string | undefined {
  let flat = text.slice(-400).trimEnd();
  // Innermost first, so that each pair of brackets becomes one letter.
  for (let last = ''; last !== flat; ) [last, flat] = [flat, flat.replace(/\([^()]*\)/g, '\0')];
  const found = /(?<![.\p{ID_Continue}$\0])[\p{ID_Start}$_](?:[\p{ID_Continue}$.#\0]|\?\.|\[[\w$]+\])*$/u.exec(flat);
  return found?.[0].replace(/(\?\.)$/, '').replaceAll('\0', '(...)');
}

const firstMatch = (text: string, pattern: string): string[] => new RegExp(pattern, 'u').exec(text) ?? [];

function rewordCall(message: string, before: string): string | undefined {
  const callee = expressionEnding(before);
  if (!callee) return undefined;
  const isNew = /\bnew\s+$/.test(before.slice(0, -callee.length));
  return isNew ? `${callee} is not a constructor` : message.replace(UNNAMED, () => callee);
}

function rewordAt(message: string, line: string, before: string): string | undefined {
  if (/ is not a (function|constructor)$/.test(message)) return rewordCall(message, before);
  if (message.endsWith(' is not iterable')) {
    const [, iterable] = firstMatch(line, String.raw`(?:\bof\s|\.\.\.|\]\s*=)\s*(${PATH})(?![(\w$.])`);
    return iterable && `${iterable} is not iterable`;
  }
  if (message.startsWith('Cannot convert undefined') && !rules.oldestErrorWording) {
    const [, key, from] = firstMatch(line, String.raw`\{\s*(${PATH})[^{}]*\}\s*=\s*(${PATH})(?![(\w$.])`);
    const value = from === 'null' ? 'null' : 'undefined';
    return key && `Cannot destructure property '${key}' of '${from}' as it is ${value}.`;
  }
  if (message.startsWith('Cannot add property')) {
    const [, key] = firstMatch(line, String.raw`\.([\w$]+)\s*=[^=]`);
    return key && `Cannot add property ${key}, object is not extensible`;
  }
  const [, missing] = /^Cannot read properties of (\w+)$/.exec(message) ?? [];
  if (missing) {
    const [, index] = firstMatch(line.slice(before.length), String.raw`^\[['"]?(\d+|(?<=['"])\w+)`);
    if (!index) return undefined;
    return rules.legacyErrorWording
      ? `Cannot read property '${index}' of ${missing}`
      : `${message} (reading '${index}')`;
  }
  // The engine words an assignment to a constant as one to a read-only property.
  const [, name] = /^Cannot assign to read only property '([\w$]+)'/.exec(message) ?? [];
  const isVariable = name && line.split(/[^\w$.]+/).includes(name) && !line.includes(`.${name}`);
  return isVariable ? 'Assignment to constant variable.' : undefined;
}

export function rewordFromSource(message: string, backtrace: string): string {
  const [frame] = parseFrames(backtrace);
  if (message.startsWith('Class constructor')) return message.replace(' cannot', () => ` ${frame.name} cannot`);
  const line = frame && sourceLine(frame.file, frame.line)?.executed;
  if (!line) return message;
  const before = [...line].slice(0, executedColumn(frame.file, frame.line, frame.column) - 1).join('');
  return rewordAt(message, line, before) || message;
}
