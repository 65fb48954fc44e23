// Escape sequences that move a terminal's cursor and clear its lines.
type Output = NodeJS.WritableStream | null | undefined;
type Callback = (error?: Error | null) => void;

function send(output: Output, sequence: string, callback?: Callback): boolean {
  if (output && sequence) return callback ? output.write(sequence, callback) : output.write(sequence);
  if (callback) process.nextTick(callback, null);
  return true;
}

function move(distance: number, back: string, forward: string): string {
  return distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}` : '';
}

export function cursorTo(output: Output, x: number, y?: number | Callback, callback?: Callback): boolean {
  if (typeof y === 'function') return cursorTo(output, x, undefined, y);
  const sequence = typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
  return send(output, typeof x === 'number' ? sequence : '', callback);
}

export function moveCursor(output: Output, right: number, down: number, callback?: Callback): boolean {
  return send(output, move(right, 'D', 'C') + move(down, 'A', 'B'), callback);
}

export function clearLine(output: Output, direction: number, callback?: Callback): boolean {
  return send(output, `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback);
}

export function clearScreenDown(output: Output, callback?: Callback): boolean {
  return send(output, '\x1b[0J', callback);
}
