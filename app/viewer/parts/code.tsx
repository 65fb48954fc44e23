// Source code with marked lines, on CodeMirror, which draws only what is in view.

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension, StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LineMark } from '../model/focus.ts';
import { visible } from '../model/text.ts';

const setMarks = StateEffect.define<LineMark[]>();

function marksWithin(marks: LineMark[], text: Text): LineMark[] {
  return marks.filter(({ line }) => line >= 1 && line <= text.lines);
}

function decorate(marks: LineMark[], text: Text): DecorationSet {
  const decorations = [...Map.groupBy(marksWithin(marks, text), ({ line }) => line)].map(([line, onLine]) => {
    const { kind, label } = onLine.find((mark) => mark.kind === 'error') ?? onLine[0];
    return Decoration.line({ class: `marked ${kind}`, attributes: { title: visible(label) } }).range(
      text.line(line).from,
    );
  });
  return Decoration.set(decorations, true);
}

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const marks = transaction.effects.find((effect) => effect.is(setMarks))?.value;
    return marks ? decorate(marks, transaction.newDoc) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const READING: Extension = [
  typescriptLanguage,
  syntaxHighlighting(classHighlighter),
  lineNumbers(),
  highlightSpecialChars(),
  markedLines,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'Source code', tabindex: '0' }),
];

const READ_ONLY: Extension = [EditorView.editable.of(false), EditorState.readOnly.of(true)];

/** Hands the keys back to the viewer. */
function leaveEditor(view: EditorView): boolean {
  view.contentDOM.blur();
  return true;
}

const EDITING: Extension = [
  history(),
  bracketMatching(),
  indentOnInput(),
  keymap.of([{ key: 'Escape', run: leaveEditor }, ...defaultKeymap, ...historyKeymap]),
];

/** Shows all the marks if they fit, and else the first. CodeMirror's `scrollIntoView` would also scroll the page. */
function scrollTopFor(view: EditorView, marks: LineMark[]): number {
  const { scrollDOM, state, defaultLineHeight: margin } = view;
  const blocks = marksWithin(marks, state.doc).map(({ line }) => view.lineBlockAt(state.doc.line(line).from));
  const { scrollTop, clientHeight } = scrollDOM;
  if (blocks.length === 0) return scrollTop;
  const all = { top: Math.min(...blocks.map((b) => b.top)), bottom: Math.max(...blocks.map((b) => b.bottom)) };
  const { top, bottom } = all.bottom - all.top + margin <= clientHeight ? all : blocks[0];
  const inView = top >= scrollTop && bottom + margin / 2 <= scrollTop + clientHeight;
  return inView ? scrollTop : Math.min(top, (top + bottom - clientHeight) / 2);
}

interface Props {
  text: string;
  marks?: LineMark[];
  /** Makes it an editor. */
  onEdit?(text: string): void;
}

export function CodeView({ text, marks = [], onEdit }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onEdit });
  latest.current.onEdit = onEdit;

  const editable = onEdit !== undefined;
  const createState = () => {
    const reportEdits = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      latest.current.text = state.doc.toString();
      latest.current.onEdit?.(latest.current.text);
    });
    latest.current.text = text;
    return EditorState.create({ doc: text, extensions: [READING, editable ? [EDITING, reportEdits] : READ_ONLY] });
  };

  useLayoutEffect(() => {
    view.current = new EditorView({ state: createState(), parent: parent.current ?? undefined });
    return () => view.current?.destroy();
  }, [editable]);

  useLayoutEffect(() => {
    if (text !== latest.current.text) view.current?.setState(createState());
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    editor.dispatch({ effects: setMarks.of(marks) });
    if (editable && editor.hasFocus) return;
    editor.requestMeasure({
      read: () => scrollTopFor(editor, marks),
      write: (top) => editor.scrollDOM.scrollTo({ top }),
    });
  }, [JSON.stringify(marks), editable || text]);

  return <div class="code" ref={parent} />;
}
