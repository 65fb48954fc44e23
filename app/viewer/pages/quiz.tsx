import { useState } from 'preact/hooks';
import { fragmentOf, useVisit } from '../model/address.ts';
import type { QuizDocument } from '../page_format.ts';
import { Course, lastLesson } from '../parts/course.tsx';
import { Header } from '../parts/header.tsx';

/** What `learn --html` writes. */
export function QuizPage({ content: { lessons, answers } }: { content: QuizDocument }) {
  const [visit, leaveFor] = useVisit();
  const [first] = useState(() => lastLesson(lessons));
  return (
    <>
      <Header title="Lessons">
        <span class="subject">Predict, then see</span>
      </Header>
      <Course
        lessons={lessons}
        open={visit.fields.get('lesson') ?? first}
        answersFor={async ({ id }) => answers[id]}
        onOpen={(lesson) => leaveFor(fragmentOf({ lesson }))}
      />
    </>
  );
}
