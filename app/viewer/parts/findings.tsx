// What the result says, above the stepper: failures first.

import type { ShownDifference } from '../model/columns.ts';
import { linesOf, visible } from '../model/text.ts';
import type { Failure, TracedOrder, TraceError, Why } from '../trace_format.ts';

const MOST_MESSAGE_LINES = 14;

function Facts({ facts }: { facts: Failure['facts'] }) {
  return (
    <ul class="facts">
      {facts.map(({ label, text }, index) => (
        <li key={index}>
          <strong>{label === facts[index - 1]?.label ? 'and' : label}</strong> <span>{visible(text)}</span>
        </li>
      ))}
    </ul>
  );
}

const placeOf = ({ at }: TraceError) => `${at.file}:${at.line}`;

/** The error of a trace that a failure is about. */
export function errorOf(failure: Failure | undefined, errors: TraceError[] = []): TraceError | undefined {
  return failure?.at === undefined ? errors[0] : errors.find((error) => placeOf(error) === failure.at);
}

interface ErrorProps {
  error: TraceError;
  onShow(error: TraceError): void;
}

function ErrorPlace({ error, onShow }: ErrorProps) {
  return (
    <button type="button" class="link" title="Go to the failure" onClick={() => onShow(error)}>
      at {visible(placeOf(error))}
    </button>
  );
}

export function BriefError({ error, onShow }: ErrorProps) {
  return (
    <p class="failure brief">
      <span class="badge">error</span> <code class="message">{visible(error.message)}</code>{' '}
      <ErrorPlace error={error} onShow={onShow} />
    </p>
  );
}

interface FailureProps extends Omit<ErrorProps, 'error'> {
  failure?: Failure;
  error?: TraceError;
}

/** A failed test, or an error that nothing caught. */
export function FailureCard({ failure, error, onShow }: FailureProps) {
  const message = failure?.at === undefined ? (error ?? failure)?.message : failure.message;
  const [first, ...rest] = linesOf(message ?? '').filter((line) => line !== '');
  return (
    <section class="finding failure" aria-label="Failure">
      <div>
        <p class="verdict-line">
          <span class="badge">{failure?.verdict ?? 'error'}</span>
          {failure && <strong>{visible(failure.name)}</strong>}
        </p>
        <p>
          <code class="message">{visible(first ?? '')}</code>{' '}
          {error ? <ErrorPlace error={error} onShow={onShow} /> : failure?.at && `at ${visible(failure.at)}`}
        </p>
        {rest.length > 0 && (
          <details>
            <summary>The rest of the message</summary>
            <pre>
              {rest
                .slice(0, MOST_MESSAGE_LINES)
                .map((line) => visible(line))
                .join('\n')}
            </pre>
          </details>
        )}
      </div>
      {failure && failure.facts.length > 0 && <Facts facts={failure.facts} />}
    </section>
  );
}

export function OtherFailures({ failures, onPick }: { failures: Failure[]; onPick(failure: Failure): void }) {
  if (failures.length === 0) return null;
  return (
    <ul class="other-failures" aria-label="Other failures">
      {failures.map((failure, index) => (
        <li key={index}>
          <button type="button" class="button" onClick={() => onPick(failure)}>
            <span class="badge">{failure.verdict}</span> {visible(failure.name)}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Causes({ order: { heading, causes = [] } }: { order: TracedOrder }) {
  return (
    <section class="finding reasons" aria-label="Why this order">
      <p>
        <strong>{visible(heading ?? '')}</strong>
      </p>
      <Facts facts={causes.map((text) => ({ label: 'Cause', text }))} />
    </section>
  );
}

interface DifferencesProps {
  differences: ShownDifference[];
  onShow(difference: ShownDifference): void;
}

export function Differences({ differences, onShow }: DifferencesProps) {
  if (differences.length === 0) return null;
  return (
    <ol class="differences reasons" aria-label="Differences">
      {differences.map((difference) => (
        <li key={difference.number} class={difference.isChosen ? undefined : 'elsewhere'}>
          <button type="button" onClick={() => onShow(difference)}>
            <span class="mark">{difference.number}</span> <strong>{visible(difference.heading)}</strong>
          </button>{' '}
          {visible(difference.text)}
        </li>
      ))}
    </ol>
  );
}

export function WhyCard({ why: { heading, reason, certainty } }: { why: Why }) {
  return (
    <section class="finding why" aria-label="Why">
      <p>
        <strong>{visible(heading)}</strong> {visible(reason)}
      </p>
      <div>
        {linesOf(certainty).map((line, index) => (
          <p key={index}>{visible(line)}</p>
        ))}
      </div>
    </section>
  );
}
