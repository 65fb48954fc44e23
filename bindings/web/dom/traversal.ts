// TreeWalker and NodeIterator: https://dom.spec.whatwg.org/#traversal.
import { tagClasses } from '../../common/properties.ts';
import type { Node } from './node.ts';
import { following, links } from './tree.ts';

export type Filter = ((node: Node) => number) | { acceptNode(node: Node): number } | null;

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

class Traverser {
  readonly root: Node;
  readonly whatToShow: number;
  readonly filter: Filter;

  constructor(root: Node, whatToShow = 0xffffffff, filter: Filter = null) {
    this.root = root;
    this.whatToShow = whatToShow >>> 0;
    this.filter = filter;
  }
}

function judge({ whatToShow, filter }: Traverser, node: Node): number {
  if ((whatToShow & (1 << (node.nodeType - 1))) === 0) return SKIP;
  return filter ? Number(typeof filter === 'function' ? filter(node) : filter.acceptNode(node)) : ACCEPT;
}

type Direction = readonly [start: 'first' | 'last', step: 'next' | 'previous'];
const forwards = ['first', 'next'] as const;
const backwards = ['last', 'previous'] as const;

/** The first accepted node among `from` and its siblings, looking into those that are skipped. */
function amongSiblings(walker: TreeWalker, from: Node | null, direction: Direction): Node | null {
  for (let node = from; node; node = node[links][direction[1]]) {
    const verdict = judge(walker, node);
    if (verdict === ACCEPT) return node;
    const inner = verdict === SKIP && amongSiblings(walker, node[links][direction[0]], direction);
    if (inner) return inner;
  }
  return null;
}

function sibling(walker: TreeWalker, direction: Direction): Node | null {
  for (let node: Node | null = walker.currentNode; node && node !== walker.root; ) {
    const found = amongSiblings(walker, node[links][direction[1]], direction);
    node = node[links].parent;
    if (found || !node || node === walker.root || judge(walker, node) === ACCEPT) return found;
  }
  return null;
}

/** The node before `node` in tree order. It does not look into one that `isClosed`. */
function preceding(node: Node, root: Node, isClosed: (node: Node) => boolean): Node | null {
  if (node === root) return null;
  let before = node[links].previous;
  while (before?.[links].last && !isClosed(before)) before = before[links].last;
  return before ?? node[links].parent;
}

export class TreeWalker extends Traverser {
  currentNode = this.root;

  #move(node: Node | null): Node | null {
    this.currentNode = node ?? this.currentNode;
    return node;
  }
  parentNode(): Node | null {
    let node: Node | null = this.currentNode;
    do node = node === this.root ? null : node[links].parent;
    while (node && judge(this, node) !== ACCEPT);
    return this.#move(node);
  }
  firstChild(): Node | null {
    return this.#move(amongSiblings(this, this.currentNode[links].first, forwards));
  }
  lastChild(): Node | null {
    return this.#move(amongSiblings(this, this.currentNode[links].last, backwards));
  }
  nextSibling(): Node | null {
    return this.#move(sibling(this, forwards));
  }
  previousSibling(): Node | null {
    return this.#move(sibling(this, backwards));
  }
  nextNode(): Node | null {
    let node: Node | null = this.currentNode;
    let verdict = SKIP;
    while (node && verdict !== ACCEPT) {
      node = following(node, this.root, verdict === REJECT);
      if (node) verdict = judge(this, node);
    }
    return this.#move(node);
  }
  previousNode(): Node | null {
    let node: Node | null = this.currentNode;
    do node = preceding(node, this.root, (each) => judge(this, each) === REJECT);
    while (node && judge(this, node) !== ACCEPT);
    return this.#move(node);
  }
}

export class NodeIterator extends Traverser {
  referenceNode = this.root;
  pointerBeforeReferenceNode = true;

  #step(isBackwards: boolean): Node | null {
    const step = (from: Node) => (isBackwards ? preceding(from, this.root, () => false) : following(from, this.root));
    let node = this.pointerBeforeReferenceNode === isBackwards ? step(this.referenceNode) : this.referenceNode;
    while (node && judge(this, node) !== ACCEPT) node = step(node);
    if (node) Object.assign(this, { referenceNode: node, pointerBeforeReferenceNode: isBackwards });
    return node;
  }
  nextNode(): Node | null {
    return this.#step(false);
  }
  previousNode(): Node | null {
    return this.#step(true);
  }
}

tagClasses(TreeWalker, NodeIterator);
