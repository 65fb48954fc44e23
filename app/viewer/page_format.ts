// The documents that the page can be given, beyond those that `--html` embeds.

import type { TracedRaces, ViewerDocument } from './trace_format.ts';

export type InputType = 'commonjs' | 'module';

/** A script to run. With no `inputType`, its file name and syntax decide. */
export interface Script {
  file: string;
  source: string;
  inputType?: InputType;
}

/** All that decides what the playground runs. */
export interface Setup extends Script {
  /** As `--host` takes them. There is at least one. */
  hosts: string[];
  /** As `--input` takes them. */
  inputs: string[];
}

export interface Lesson extends Script {
  id: string;
  title: string;
  /** Markdown, shown before the question. */
  introduction: string;
  /** Markdown, shown once the question is answered. */
  conclusion: string;
  /** The learner predicts the script once for each. */
  hosts: string[];
}

/** What `learn --html` embeds. `answers` holds, by lesson id, the orders on each of that lesson's hosts. */
export interface QuizDocument {
  view: 'quiz';
  lessons: Lesson[];
  answers: Record<string, TracedRaces[]>;
}

export interface PlayDocument {
  view: 'play';
  /** What the command line named. */
  script: (Script & { isOnDisk: boolean }) | null;
  host: string;
  hosts: { name: string; label: string }[];
  lessons: Lesson[];
}

export type PageDocument = ViewerDocument | QuizDocument | PlayDocument;
