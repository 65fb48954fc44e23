// Coverage-guided fuzzing of the parsers that read what users type, under ASan and UBSan.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildFolder, root, step } from '../project.ts';

interface Target {
  /** Besides test/fuzz/NAME_fuzzer.cpp. */
  sources: string[];
  /** Inputs to start from, or a folder of them. */
  seeds: string[] | string;
}

const TARGETS: Record<string, Target> = {
  token: { sources: ['core/schedule/token.cpp', 'core/schedule/schedule.cpp'], seeds: ['v1c1-node24-s2p1.t1m1-8f3k'] },
  expectation: {
    sources: ['app/analysis/expectation.cpp', 'app/cli/text.cpp'],
    seeds: ['a, b c ...\0a\nb\nc\nd\n\0a\nc\n'],
  },
  input: {
    sources: ['phases/browser/page_options.cpp'],
    seeds: ['click #save @10ms\nkey a\nresize 800x600 @1s\nscroll 40\nhide'],
  },
  lesson: { sources: ['app/analysis/lessons/lesson.cpp', 'app/cli/text.cpp'], seeds: 'docs/lessons' },
};

const FLAGS = [
  '-std=c++23',
  '-O1',
  '-g',
  '-fsanitize=fuzzer,address,undefined',
  '-fno-sanitize-recover=all',
  '-D_GLIBCXX_ASSERTIONS',
];

/** Has clang use the pinned compiler's C++ library. */
function libraryFlags(): string[] {
  const ask = (question: string) => execFileSync('g++', [question], { encoding: 'utf8' }).trim();
  const gcc = dirname(ask('-print-libgcc-file-name'));
  const runtime = dirname(ask('-print-file-name=libstdc++.so'));
  const headers = ['include/c++', `include/c++/${ask('-dumpmachine')}`].map((folder) => `-isystem${join(gcc, folder)}`);
  return [
    `--gcc-install-dir=${gcc}`,
    `--sysroot=${ask('-print-sysroot')}`,
    ...headers,
    `-L${runtime}`,
    `-Wl,-rpath,${runtime}`,
  ];
}

function seededCorpus(folder: string, seeds: Target['seeds']): string {
  const corpus = join(folder, 'corpus');
  mkdirSync(corpus, { recursive: true });
  if (typeof seeds === 'string') cpSync(join(root, seeds), corpus, { recursive: true });
  else for (const [index, seed] of seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  return corpus;
}

/** Ends the process at the first finding, whose input libFuzzer saves beside the corpus. */
export function fuzzParsers(seconds: number): void {
  const compiler = process.env.FUZZ_CXX;
  if (!compiler || !existsSync(compiler)) {
    console.error('fuzz: set FUZZ_CXX to the path of a clang++ with libFuzzer; see docs/conformance.md');
    process.exit(2);
  }
  for (const [name, { sources, seeds }] of Object.entries(TARGETS)) {
    const folder = join(buildFolder, 'fuzz', name);
    const corpus = seededCorpus(folder, seeds);
    const fuzzer = join(folder, 'fuzzer');
    const files = [`test/fuzz/${name}_fuzzer.cpp`, ...sources].map((file) => join(root, file));
    step(compiler, [...FLAGS, ...libraryFlags(), `-I${root}`, ...files, '-o', fuzzer]);
    console.error(`fuzz: ${name}`);
    step(fuzzer, [
      `-max_total_time=${seconds}`,
      '-timeout=5',
      '-verbosity=0',
      '-print_final_stats=1',
      `-artifact_prefix=${folder}/`,
      corpus,
    ]);
  }
}
