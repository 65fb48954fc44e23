import { render } from 'preact';
import { inflateJson } from './model/deflate.ts';
import { type Engine, EngineContext } from './model/engine.ts';
import type { PageDocument } from './page_format.ts';
import { PlayPage } from './pages/play.tsx';
import { QuizPage } from './pages/quiz.tsx';
import { ReportPage } from './pages/report.tsx';

function Page({ content, isLocal }: { content: PageDocument; isLocal: boolean }) {
  switch (content.view) {
    case 'play':
      return <PlayPage content={content} isLocal={isLocal} />;
    case 'quiz':
      return <QuizPage content={content} />;
    default:
      return <ReportPage content={content} />;
  }
}

/**
 * Shows the document in the element `#document`. The playground runs its scripts on `engine`. `isLocal` says that no
 * other machine can open the page's address.
 */
export function startPage(engine: Engine, { isLocal = false } = {}): void {
  const show = (content: PageDocument) =>
    render(
      <EngineContext.Provider value={engine}>
        <Page content={content} isLocal={isLocal} />
      </EngineContext.Provider>,
      document.body.appendChild(document.createElement('div')),
    );
  const embedded: PageDocument | string = JSON.parse(document.getElementById('document')?.textContent ?? '');
  // A large one comes as a string.
  if (typeof embedded === 'string') inflateJson<PageDocument>(embedded).then(show);
  else show(embedded);
}
