// Checkpoints as c2sp.org/tlog-checkpoint has them, signed as c2sp.org/signed-note has it. Pure.
import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { BroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import type { TreeHead } from './merkle';

const ED25519 = Buffer.of(1);
const KEY_ID_BYTES = 4;
const ORIGIN_DIGITS = 32;

const NOTE =
  /^(?<text>(?<origin>.+)\n(?<size>0|[1-9]\d{0,14})\n(?<root>[A-Za-z\d+/]{43}=)\n(?:.+\n)*)\n(?<signatures>(?:— \S+ \S+\n)+)$/;
const VERIFIER_KEY = /^(?<name>[^\s+]+)\+(?<id>[\da-f]{8})\+(?<key>[A-Za-z\d+/]{44})$/;

export interface Verifier {
  name: string;
  /** In hex. */
  id: string;
  /** The byte of its type, and then the public key. */
  key: Buffer;
}

export interface Checkpoint extends TreeHead {
  origin: string;
  /** What is signed. */
  text: string;
  signatures: { name: string; bytes: Buffer }[];
}

const keyIdOf = (name: string, key: Buffer): string =>
  sha256(Buffer.concat([Buffer.from(`${name}\n`), key])).slice(0, 2 * KEY_ID_BYTES);

/** A log is named after its key, so it keeps its name when the desk moves to another address. */
export function verifierOf(privateKey: KeyObject): Verifier {
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  const key = Buffer.concat([ED25519, Buffer.from(x, 'base64url')]);
  const name = `broadsheet/${sha256(key).slice(0, ORIGIN_DIGITS)}`;
  return { name, id: keyIdOf(name, key), key };
}

export const formatVerifier = ({ name, id, key }: Verifier): string => `${name}+${id}+${key.toString('base64')}`;

export function parseVerifier(given: string): Verifier {
  const { name = '', id = '', key: encoded = '' } = VERIFIER_KEY.exec(given.trim())?.groups ?? {};
  const key = Buffer.from(encoded, 'base64');
  if (key[0] === ED25519[0] && id === keyIdOf(name, key)) return { name, id, key };
  throw new BroadsheetError('invalid_input', "That is not a log's key. A key is one line, in the form NAME+ID+KEY.");
}

export function signCheckpoint({ size, root }: TreeHead, privateKey: KeyObject): string {
  const { name, id } = verifierOf(privateKey);
  const text = `${name}\n${size}\n${root.toString('base64')}\n`;
  const signature = Buffer.concat([Buffer.from(id, 'hex'), sign(null, Buffer.from(text), privateKey)]);
  return `${text}\n— ${name} ${signature.toString('base64')}\n`;
}

/** It checks no signature. A note that was copied out of a mail may have other line ends, and space around its lines. */
export function parseCheckpoint(note: string): Checkpoint {
  const lines = note.trim().split('\n');
  const groups = NOTE.exec(lines.map((line) => `${line.trim()}\n`).join(''))?.groups;
  if (!groups)
    throw new BroadsheetError(
      'invalid_input',
      'That is not a checkpoint. A checkpoint has a name, a size, a hash, an empty line and a signature.',
    );
  const { text = '', origin = '', size, root = '', signatures = '' } = groups;
  return {
    text,
    origin,
    size: Number(size),
    root: Buffer.from(root, 'base64'),
    signatures: [...signatures.matchAll(/^— (\S+) (\S+)$/gm)].map(([, name = '', encoded = '']) => ({
      name,
      bytes: Buffer.from(encoded, 'base64'),
    })),
  };
}

/** Signatures by other keys, such as a witness's, are ignored. */
export function isSignedBy({ origin, text, signatures }: Checkpoint, { name, id, key }: Verifier): boolean {
  const x = key.subarray(ED25519.length).toString('base64url');
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const own = signatures.filter((one) => one.name === name && one.bytes.toString('hex', 0, KEY_ID_BYTES) === id);
  return (
    origin === name &&
    own.length > 0 &&
    own.every(({ bytes }) => verify(null, Buffer.from(text), publicKey, bytes.subarray(KEY_ID_BYTES)))
  );
}
