import { render } from 'preact';
import type { PageDocument } from './page_format.ts';
import { PlayPage } from './pages/play.tsx';
import { QuizPage } from './pages/quiz.tsx';
import { ReportPage } from './pages/report.tsx';

function Page({ content }: { content: PageDocument }) {
  switch (content.view) {
    case 'play':
      return <PlayPage content={content} />;
    case 'quiz':
      return <QuizPage content={content} />;
    default:
      return <ReportPage content={content} />;
  }
}

const embedded = document.getElementById('document')?.textContent ?? '';
render(<Page content={JSON.parse(embedded)} />, document.body.appendChild(document.createElement('div')));
