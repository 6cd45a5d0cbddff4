import { createHash, generateKeyPairSync } from 'node:crypto';
import { expect, it } from 'vitest';
import {
  formatVerifier,
  isSignedBy,
  parseCheckpoint,
  parseVerifier,
  signCheckpoint,
  verifierOf,
} from '@/lib/archive/log/checkpoint';
import {
  consistencyRanges,
  GrowingTree,
  inclusionRanges,
  isIncluded,
  joinSubtrees,
  subtreesOf,
} from '@/lib/archive/log/merkle';
import { MTH, PATH, PROOF } from './rfc-9162';

const drawn = (seed, what, below) => createHash('sha256').update(`${seed} ${what}`).digest().readUInt32BE() % below;

function grow(size, seed) {
  const leaves = Array.from({ length: size }, (_, index) => `leaf ${drawn(seed, index, 1000)}`);
  const tree = new GrowingTree();
  const stored = leaves.map((leaf) => tree.append(leaf));
  const hashOf = (node) =>
    joinSubtrees(subtreesOf(node).map(({ last, level }) => stored[last].subarray(32 * level, 32 * (level + 1))));
  return { leaves, root: tree.root(), hashOf };
}

function expectAsInRfc({ leaves, root, hashOf }, index) {
  const size = leaves.length;
  const path = inclusionRanges(index, size).map(hashOf);
  expect(path, `leaf ${index} of ${size}`).toEqual(PATH(index, leaves));
  expect(consistencyRanges(index + 1, size).map(hashOf), `${index + 1} to ${size}`).toEqual(PROOF(index + 1, leaves));
  expect(isIncluded({ size, root }, leaves[index], index, path)).toBe(true);
  expect(isIncluded({ size, root }, 'another leaf', index, path)).toBe(false);
  expect(isIncluded({ size, root }, leaves[index], size, path)).toBe(false);
  expect(isIncluded({ size, root }, leaves[index], index, [...path, root])).toBe(false);
}

it('gives the root and every proof of the RFC for each small tree', () => {
  for (let size = 0; size <= 33; size += 1) {
    const tree = grow(size, size);
    expect(tree.root).toEqual(MTH(tree.leaves));
    for (let index = 0; index < size; index += 1) expectAsInRfc(tree, index);
  }
});

it('gives the proofs of the RFC for seeded larger trees', () => {
  for (let seed = 0; seed < 25; seed += 1) {
    const size = 1 + drawn(seed, 'size', 1100);
    expectAsInRfc(grow(size, seed), drawn(seed, 'index', size));
  }
});

it('needs a logarithmic number of rows for a proof', () => {
  for (let seed = 0; seed < 200; seed += 1) {
    const size = 2 + drawn(seed, 'size', 2 ** 30);
    const index = drawn(seed, 'index', size);
    for (const nodes of [inclusionRanges(index, size), consistencyRanges(index, size)])
      expect(nodes.flatMap(subtreesOf).length).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(size)));
  }
});

it('accepts a checkpoint only as its key signed it, also from a mail or with a witness', () => {
  const [own, other] = [1, 2].map(() => generateKeyPairSync('ed25519').privateKey);
  const head = { size: 7, root: grow(7, 1).root };
  const note = signCheckpoint(head, own);
  const key = formatVerifier(verifierOf(own));
  const holds = (text) => isSignedBy(parseCheckpoint(text), parseVerifier(key));
  expect(parseCheckpoint(note)).toMatchObject(head);
  expect([note, ` ${note.replaceAll('\n', ' \r\n')}`, `${note}— witness.example AAAAAAAA\n`].map(holds)).not.toContain(
    false,
  );
  expect([note.replace('\n7\n', '\n8\n'), signCheckpoint(head, other)].map(holds)).toEqual([false, false]);
  expect(() => parseCheckpoint(note.split('\n\n')[0])).toThrow('not a checkpoint');
  expect(() => parseVerifier(`x${key}`)).toThrow("not a log's key");
});
