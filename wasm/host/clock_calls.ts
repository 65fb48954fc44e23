// The time and the time zone, as Emscripten's C library asks for them.

import type { Host } from './engine.ts';
import type { Memory } from './memory.ts';

const WALL_CLOCK = 0;
const TM_OFFSET = 36;

export function clockCalls(memory: Memory, { processorTime, onProgress }: Host) {
  const steadyTime = () => {
    onProgress?.();
    return performance.now();
  };
  return {
    emscripten_date_now: Date.now,
    emscripten_get_now: steadyTime,
    // In microseconds. It wraps round, as clock_t does.
    host_processor_time: () => (processorTime() * 1000) | 0,
    clock_time_get: (clock: number, _precision: bigint, result: number) => {
      const milliseconds = clock === WALL_CLOCK ? Date.now() : steadyTime();
      memory.view.setBigInt64(result, BigInt(Math.round(milliseconds * 1e6)), true);
    },
    // QuickJS reads only the offset, and a log only the time of day.
    _localtime_js: (seconds: bigint, tm: number) => {
      const date = new Date(Number(seconds) * 1000);
      const fields = [date.getSeconds(), date.getMinutes(), date.getHours(), date.getDate(), date.getMonth()];
      for (const [index, field] of [...fields, date.getFullYear() - 1900, date.getDay(), 0, 0].entries()) {
        memory.setWord(tm + 4 * index, field);
      }
      memory.setWord(tm + TM_OFFSET, Math.round(-60 * date.getTimezoneOffset()));
    },
    _gmtime_js: () => {},
    _tzset_js: () => {},
  };
}
