import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { rewriteAddress, useVisit } from '../model/address.ts';
import { resultOf } from '../model/result.ts';
import { readSelection, type Selection, selectionFields } from '../model/selection.ts';
import { visible } from '../model/text.ts';
import { Explorer } from '../parts/explorer.tsx';
import { Header } from '../parts/header.tsx';
import type { ViewerDocument } from '../trace_format.ts';

/** What `--html` writes for `explain`, `races` and `compare`. */
export function ReportPage({ content }: { content: ViewerDocument }) {
  const [visit] = useVisit();
  const result = useMemo(() => resultOf(content), [content]);
  const [selection, setSelection] = useState(() => readSelection(visit.fields, 'host'));
  useLayoutEffect(() => setSelection(readSelection(visit.fields, 'host')), [visit]);

  const select = (change: Selection) => {
    // A file's orders keep their numbers, so its address needs no token.
    const next = { ...selection, ...change, schedule: undefined };
    setSelection(next);
    rewriteAddress(selectionFields(next, 'host'));
  };
  return (
    <div class="screen">
      <Header title={content.file}>
        <span class="subject">
          {content.view} <code>{visible(content.file)}</code>
        </span>
      </Header>
      <main>
        <Explorer result={result} selection={selection} onSelect={select} />
      </main>
    </div>
  );
}
