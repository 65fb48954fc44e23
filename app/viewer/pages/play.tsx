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
  if (visit.fields.has('embed')) return <Embedded key={visit.number} host={content.host} fields={visit.fields} />;

  const lesson = visit.fields.get('lesson');
  const openLesson = (id: string) => leaveFor(fragmentOf({ lesson: id }));
  const learn = () => {
    if (lesson === null) playground.current = openLesson(lastLesson(content.lessons));
  };
  const play = () => lesson !== null && leaveFor(`#${playground.current?.fields ?? ''}`, playground.current?.state);
  const modes = (
    <fieldset class="tabs" aria-label="Mode">
      <button type="button" aria-pressed={lesson === null} onClick={play}>
        Playground
      </button>
      <button type="button" aria-pressed={lesson !== null} onClick={learn}>
        Lessons
      </button>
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
