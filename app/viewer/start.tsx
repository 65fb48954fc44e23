import { render } from 'preact';
import { type Engine, EngineContext } from './model/engine.ts';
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

/** A large document comes as a string: deflated, in base64. */
async function unpack(base64: string): Promise<PageDocument> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/** Shows the document in the element `#document`. The playground runs its scripts on `engine`. */
export function startPage(engine: Engine): void {
  const show = (content: PageDocument) =>
    render(
      <EngineContext.Provider value={engine}>
        <Page content={content} />
      </EngineContext.Provider>,
      document.body.appendChild(document.createElement('div')),
    );
  const embedded: PageDocument | string = JSON.parse(document.getElementById('document')?.textContent ?? '');
  if (typeof embedded === 'string') unpack(embedded).then(show);
  else show(embedded);
}
