import { useMemo } from 'preact/hooks';
import { useAddress } from '../model/address.ts';
import { asRaces } from '../model/orders.ts';
import { visible } from '../model/text.ts';
import { Explorer } from '../parts/explorer.tsx';
import { Header } from '../parts/header.tsx';
import type { TracedRaces, ViewerDocument } from '../trace_format.ts';

function hostsOf(content: ViewerDocument): TracedRaces[] {
  if (content.view === 'compare') return content.hosts;
  return [content.view === 'races' ? content.races : asRaces(content.trace)];
}

/** What `--html` writes for `explain`, `races` and `compare`. */
export function ReportPage({ content }: { content: ViewerDocument }) {
  const [address, go] = useAddress();
  const hosts = useMemo(() => hostsOf(content), [content]);
  const comparison = content.view === 'compare' ? content : undefined;
  return (
    <div class="screen">
      <Header title={content.file}>
        <span class="subject">
          {content.view} <code>{visible(content.file)}</code>
          {comparison?.same && (comparison.complete ? ' · the hosts agree' : ' · unknown whether the hosts agree')}
        </span>
      </Header>
      <main>
        <Explorer
          hosts={hosts}
          differences={comparison?.differences}
          file={content.file}
          selection={address}
          onSelect={go}
        />
      </main>
    </div>
  );
}
