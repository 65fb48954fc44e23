import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

/** Commands that run in a new folder with these files. */
export function inFolder(files) {
  const cwd = temporaryFolder(files);
  return {
    json: (...args) => phaseloopJson(args, { cwd }),
    async text(...args) {
      const result = await phaseloop(args, { cwd });
      return { ...result, words: result.stdout.replace(/\s+/g, ' ') };
    },
  };
}

export const outputs = ({ orders }) => orders.map(({ stdout }) => stdout.trim().replaceAll('\n', ' ')).sort();
