// The list of lessons, and the one that is open.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Verdict } from '../model/judge.ts';
import { readSelection } from '../model/selection.ts';
import { loadStored, saveStored, useStored } from '../model/stored.ts';
import { visible } from '../model/text.ts';
import { positionOfLine, START } from '../model/timeline.ts';
import type { Lesson } from '../page_format.ts';
import type { TracedRaces } from '../trace_format.ts';
import { CodeView } from './code.tsx';
import { Explorer } from './explorer.tsx';
import { KeysApply } from './keys.ts';
import { Alert } from './panel.tsx';
import { Prose } from './prose.tsx';
import { Question } from './question.tsx';
import { useReveal } from './reveal.ts';

/** The orders of a lesson's script on each of its hosts. */
export type AnswerSource = (lesson: Lesson, signal: AbortSignal) => Promise<TracedRaces[]>;

interface LessonProps {
  lesson: Lesson;
  notice: string | undefined;
  answersFor: AnswerSource;
  onPass(): void;
  onNext: (() => void) | undefined;
}

function LessonView({ lesson, notice, answersFor, onPass, onNext }: LessonProps) {
  const [answers, setAnswers] = useState<TracedRaces[]>();
  const [failure, setFailure] = useState<string>();
  const [verdicts, setVerdicts] = useState<Verdict[]>([]);
  const [selection, setSelection] = useState(() => readSelection(new URLSearchParams(), 'host'));
  const result = useMemo(() => answers && { hosts: answers }, [answers]);
  const screen = useRef<HTMLDivElement>(null);
  const isInView = () => (screen.current?.getBoundingClientRect().top ?? innerHeight) < innerHeight / 3;

  useEffect(() => {
    const request = new AbortController();
    answersFor(lesson, request.signal).then(setAnswers, (error: Error) => setFailure(error.message));
    return () => request.abort();
  }, [lesson]);

  const record = (host: number, verdict: Verdict) => {
    const all = [...verdicts];
    all[host] = verdict;
    setVerdicts(all);
    const trace = answers?.[host].orders[verdict.closest].trace;
    const position = trace && !verdict.right ? positionOfLine(trace, verdict.agreed) : START;
    setSelection({ ...selection, host, order: verdict.closest, schedule: undefined, position });
    if (all.filter(({ right }) => right).length === lesson.hosts.length) onPass();
  };

  const finished = answers !== undefined && verdicts.length === answers.length;
  return (
    <article class="lesson">
      <div class="exercise">
        <div class="prose">
          <h2 tabIndex={-1}>{visible(lesson.title)}</h2>
          <Alert text={notice} />
          <Prose text={lesson.introduction} />
          <div class="panel">
            <CodeView text={lesson.source} />
          </div>
        </div>
        <div class="questions">
          <Alert text={failure} />
          {answers?.slice(0, verdicts.length + 1).map((races, host) => (
            <Question key={races.host} races={races} onAnswer={(verdict) => record(host, verdict)} />
          ))}
        </div>
        {finished && (
          <div class="prose conclusion">
            <Prose text={lesson.conclusion} />
            {onNext && (
              <button type="button" class="button primary" onClick={onNext}>
                Next lesson
              </button>
            )}
          </div>
        )}
      </div>
      {finished && (
        <div class="screen" ref={screen}>
          <h2>Step through it</h2>
          <KeysApply.Provider value={isInView}>
            <Explorer
              result={result}
              selection={selection}
              withReplay={false}
              onSelect={(change) => setSelection((current) => ({ ...current, ...change }))}
            />
          </KeysApply.Provider>
        </div>
      )}
    </article>
  );
}

interface Props {
  lessons: Lesson[];
  open: string;
  answersFor: AnswerSource;
  onOpen(id: string): void;
}

const LAST_LESSON = 'lesson';

export const lastLesson = (lessons: Lesson[]) => {
  const last = loadStored(LAST_LESSON, '');
  return (lessons.find(({ id }) => id === last) ?? lessons[0]).id;
};

export function Course({ lessons, open, answersFor, onOpen }: Props) {
  const [passed, setPassed] = useStored<string[]>('passed', []);
  const index = Math.max(
    0,
    lessons.findIndex(({ id }) => id === open),
  );
  const [lesson, next] = lessons.slice(index);
  const list = useReveal<HTMLOListElement>([index]);
  const page = useRef<HTMLElement>(null);
  const shownBefore = useRef(index);
  useLayoutEffect(() => {
    // From the title, Tab goes on to the question and not through the list of lessons.
    if (shownBefore.current !== index) page.current?.querySelector('h2')?.focus();
    shownBefore.current = index;
    scrollTo(0, 0);
    saveStored(LAST_LESSON, lesson.id);
  }, [index]);
  return (
    <main class="course" ref={page}>
      <nav aria-label="Lessons">
        <p class="score">
          {lessons.filter(({ id }) => passed.includes(id)).length} of {lessons.length} passed
        </p>
        <ol ref={list}>
          {lessons.map(({ id, title }, place) => (
            <li key={id} data-reveal={place === index || undefined}>
              <button type="button" aria-current={place === index} onClick={() => onOpen(id)}>
                {passed.includes(id) ? (
                  <span class="number passed" role="img" aria-label="Passed:">
                    ✓
                  </span>
                ) : (
                  <span class="number">{place + 1}</span>
                )}
                {visible(title)}
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <LessonView
        key={lesson.id}
        lesson={lesson}
        notice={lesson.id === open ? undefined : `There is no lesson named '${open}', so this is the first one.`}
        answersFor={answersFor}
        onPass={() => setPassed((stored) => [...new Set([...stored, lesson.id])])}
        onNext={next && (() => onOpen(next.id))}
      />
    </main>
  );
}
