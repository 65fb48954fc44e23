import { useAddress } from '../model/address.ts';
import type { QuizDocument } from '../page_format.ts';
import { Course } from '../parts/course.tsx';
import { Header } from '../parts/header.tsx';

/** What `learn --html` writes. */
export function QuizPage({ content: { lessons, answers } }: { content: QuizDocument }) {
  const [address, go] = useAddress();
  return (
    <>
      <Header title="Lessons">
        <span class="subject">Predict, then see</span>
      </Header>
      <Course
        lessons={lessons}
        open={address.lesson}
        answersFor={async ({ id }) => answers[id]}
        onOpen={(lesson) => go({ lesson })}
      />
    </>
  );
}
