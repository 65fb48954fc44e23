// What the streams of Node 12 tell of their state, and readable-stream 3 does not.
import { detailOf } from 'native:surface';

const views = {
  Readable: { readableEnded: 'endEmitted', readableObjectMode: 'objectMode', readableEncoding: 'encoding' },
  Writable: {
    writableEnded: 'ending',
    writableFinished: 'finished',
    writableObjectMode: 'objectMode',
    writableCorked: 'corked',
  },
};

type Class = { prototype: Record<string, unknown> };

function addViews({ prototype }: Class, side: keyof typeof views): void {
  const state = `_${side.toLowerCase()}State`;
  for (const [name, field] of Object.entries(views[side])) {
    if (detailOf(`node:stream.${side}.prototype`, name) === undefined) continue;
    Object.defineProperty(prototype, name, {
      get() {
        return this[state]?.[field];
      },
      configurable: true,
    });
  }
}

export function addGetters(Readable: Class, Writable: Class, Duplex: Class): void {
  addViews(Readable, 'Readable');
  addViews(Writable, 'Writable');
  addViews(Duplex, 'Writable');
}
