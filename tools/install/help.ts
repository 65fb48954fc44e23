// The man page and the completions are made from the program's own --help, so they cannot fall behind it.

import { execFileSync } from 'node:child_process';

export interface Option {
  /** Such as `-e` and `--eval`. */
  flags: string[];
  /** The name of the value that it takes, if any. */
  value?: string;
  /** The values to complete. */
  choices: string[];
  description: string;
}

export interface Command {
  name: string;
  description: string;
  options: Option[];
}

/** The entries of a help text's lists: a term indented by two, then a description that may run over several lines. */
function entries(help: string): { term: string; description: string }[] {
  const joined = help
    .replace(/, +--/g, ', --')
    .replace(/^ {3,12}--/gm, '  --')
    .replace(/\n {13,}/g, '  ');
  return [...joined.matchAll(/^ {2}(\S.*?) {2,}(\S.*)$/gm)].map(([, term, description]) => ({
    term,
    description: description.replace(/\s+/g, ' ').trim(),
  }));
}

function optionsIn(help: string): Option[] {
  return entries(help)
    .filter(({ term }) => term.startsWith('-'))
    .map(({ term, description }) => {
      const words = term.split(/,? +/);
      const flags = words.filter((word) => word.startsWith('-'));
      const listed = term.match(/\{(.*)\}/)?.[1].split(',');
      const byDefault = term.match(/ \[(.*)\]/)?.[1];
      return {
        flags,
        value: listed?.join('|') ?? words[flags.length],
        choices: flags.includes('--host')
          ? (description.match(/node\d*|chromium|firefox|browser/g) ?? [])
          : (listed ?? []),
        description: byDefault ? `${description} (default ${byDefault})` : description,
      };
    });
}

export function readHelp(program: string): Command[] {
  const help = (...args: string[]) => execFileSync(program, [...args, '--help'], { encoding: 'utf8' });
  return entries(help())
    .filter(({ term }) => /^[a-z]+$/.test(term))
    .map(({ term, description }) => ({ name: term, description, options: optionsIn(help(term)) }));
}
