import { useContext, useRef } from 'preact/hooks';
import { fragmentOf, useVisit, type Visit } from '../model/address.ts';
import { ask, EngineContext } from '../model/engine.ts';
import type { PlayDocument } from '../page_format.ts';
import { type AnswerSource, Course, lastLesson } from '../parts/course.tsx';
import { Header } from '../parts/header.tsx';
import { Embedded } from './embedded.tsx';
import { Playground } from './playground.tsx';

/** What `phaseloop play` serves, and the site. */
export function PlayPage({ content, isLocal }: { content: PlayDocument; isLocal: boolean }) {
  const engine = useContext(EngineContext);
  const [visit, leaveFor] = useVisit();
  const playground = useRef<Visit>(null);
  const isChangingMode = useRef(false);
  if (visit.fields.has('embed')) return <Embedded key={visit.number} host={content.host} fields={visit.fields} />;

  const lesson = visit.fields.get('lesson');
  const openLesson = (id: string) => leaveFor(fragmentOf({ lesson: id }));
  const changeMode = () => {
    isChangingMode.current = true;
    if (lesson === null) playground.current = openLesson(lastLesson(content.lessons));
    else leaveFor(`#${playground.current?.fields ?? ''}`, playground.current?.state);
  };
  // Each mode draws its own header, so the button that was pressed is gone.
  const takeFocus = (button: HTMLElement | null) => {
    if (!button || !isChangingMode.current) return;
    isChangingMode.current = false;
    button.focus();
  };
  const mode = (name: string, isOpen: boolean) => (
    <button type="button" aria-pressed={isOpen} {...(isOpen ? { ref: takeFocus } : { onClick: changeMode })}>
      {name}
    </button>
  );
  const modes = (
    <fieldset class="tabs" aria-label="Mode">
      {mode('Playground', lesson === null)}
      {mode('Lessons', lesson !== null)}
    </fieldset>
  );
  if (lesson === null)
    return <Playground key={visit.number} content={content} visit={visit} modes={modes} isLocal={isLocal} />;

  const search: AnswerSource = async ({ file, source, hosts }, signal) => {
    const answers = [];
    for (const host of hosts)
      answers.push((await ask(engine, 'lesson', { file, source, hosts: [host] }, signal)).races);
    return answers;
  };
  return (
    <>
      <Header title="Lessons">{modes}</Header>
      <Course lessons={content.lessons} open={lesson} answersFor={search} onOpen={openLesson} />
    </>
  );
}
