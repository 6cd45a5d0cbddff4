// The Merkle tree of RFC 9162, section 2.1. Pure.
import { createHash } from 'node:crypto';

export const HASH_BYTES = 32;

const hash = (...parts: Uint8Array[]): Buffer => createHash('sha256').update(Buffer.concat(parts)).digest();

export const leafHash = (leaf: string): Buffer => hash(Buffer.of(0), Buffer.from(leaf));
const nodeHash = (left: Buffer, right: Buffer): Buffer => hash(Buffer.of(1), left, right);

/** The leaves from `start` up to, but without, `end`. */
export interface LeafRange {
  start: number;
  end: number;
}

/** The full subtree of 2 ** `level` leaves that ends with the leaf at `last`. */
export interface Subtree {
  last: number;
  level: number;
}

/** The level of the largest full subtree that this many leaves can fill. */
const levelWithin = (count: number): number => count.toString(2).length - 1;

const splitOf = ({ start, end }: LeafRange): number => start + 2 ** levelWithin(end - start - 1);

/** The full subtrees that make up a node of the tree, from the left. */
export function subtreesOf({ start, end }: LeafRange): Subtree[] {
  const subtrees: Subtree[] = [];
  for (let next = start; next < end;) {
    const level = levelWithin(end - next);
    next += 2 ** level;
    subtrees.push({ last: next - 1, level });
  }
  return subtrees;
}

/** A node's hash, from the hashes of its `subtreesOf`. */
export function joinSubtrees(hashes: Buffer[]): Buffer {
  return hashes.length === 0 ? hash() : hashes.reduceRight((right, left) => nodeHash(left, right));
}

/** The nodes whose hashes prove that a tree of `size` leaves has the one at `index`, from that leaf upwards. */
export function inclusionRanges(index: number, size: number): LeafRange[] {
  const path: LeafRange[] = [];
  const node = { start: 0, end: size };
  while (node.end - node.start > 1) {
    const split = splitOf(node);
    path.unshift(index < split ? { start: split, end: node.end } : { start: node.start, end: split });
    if (index < split) node.end = split;
    else node.start = split;
  }
  return path;
}

/** The nodes whose hashes prove that the tree of `to` leaves begins with that of `from`. */
export function consistencyRanges(from: number, to: number): LeafRange[] {
  if (from === 0) return [];
  const path: LeafRange[] = [];
  const node = { start: 0, end: to };
  while (node.end > from) {
    const split = splitOf(node);
    path.unshift(from <= split ? { start: split, end: node.end } : { start: node.start, end: split });
    if (from <= split) node.end = split;
    else node.start = split;
  }
  // A node that starts at the first leaf is the older root, which the verifier has.
  return node.start === 0 ? path : [node, ...path];
}

export interface TreeHead {
  size: number;
  root: Buffer;
}

export function isIncluded({ size, root }: TreeHead, leaf: string, index: number, path: Buffer[]): boolean {
  const siblings = inclusionRanges(index, size);
  if (index >= size || path.length !== siblings.length) return false;
  const climb = (node: Buffer, sibling: Buffer, step: number): Buffer =>
    (siblings[step] as LeafRange).start < index ? nodeHash(sibling, node) : nodeHash(node, sibling);
  return path.reduce(climb, leafHash(leaf)).equals(root);
}

/** All of a tree that is needed to add to it: the hashes of its full subtrees. */
export class GrowingTree {
  constructor(
    public size = 0,
    private readonly subtrees: Buffer[] = [],
  ) {}

  /** Gives the hashes of the full subtrees that end with this leaf, from its own upwards, one after the other. */
  append(leaf: string): Buffer {
    let node = leafHash(leaf);
    const completed = [node];
    for (let before = this.size; before % 2 === 1; before = (before - 1) / 2) {
      node = nodeHash(this.subtrees.pop() as Buffer, node);
      completed.push(node);
    }
    this.subtrees.push(node);
    this.size += 1;
    return Buffer.concat(completed);
  }

  root(): Buffer {
    return joinSubtrees(this.subtrees);
  }
}
