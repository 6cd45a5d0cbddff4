import { parse } from 'tldts';
import { fragment, patternWith } from '@/lib/text/patterns';

/** Scripts that part words with spaces. In any other, the words around an address would be taken for part of it. */
const LETTER = fragment`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d`;
const NAME_AT_HOST = patternWith('gu')`[${LETTER}._%+-]{1,64}@[${LETTER}-]{1,63}(?:\.[${LETTER}-]{1,63}){1,6}`;
const VERSION = /^v?\d+\.\d/i;
/** Endings that no registry lists, and that private networks use. */
const PRIVATE_ENDING = /\.(?:internal|local|lan|corp|home|test|example|invalid)$/i;
/** It ends before the punctuation of its sentence. */
const LINK =
  /\b(https?:\/\/|www\.)([^\s/?#<>"，。、]*[^\s/?#<>"，。、.,;:!)\]])(?:[^\s<>"，。、]*[^\s<>"，。、.,;:!?)\]])?/gi;
const HIDDEN = '(an address)';

/** Whether mail could go there, as it cannot in "mAP@0.5", "whimbrel@2.1.0" or "logo@2x.png". */
function isMailHost(host: string): boolean {
  if (VERSION.test(host)) return false;
  const labels = host.split('.');
  // The next sentence may follow the address with no space.
  const starts = labels.slice(1).map((_, place) => labels.slice(0, place + 2).join('.'));
  return starts.some((start) => parse(start).isIcann || PRIVATE_ENDING.test(start));
}

export function firstAddressIn(text: string): string {
  return text.match(NAME_AT_HOST)?.[0] ?? '';
}

/**
 * Cuts every link to its site, since any part of one may name the subscriber, and takes out every address but the
 * sender's. Those of the `subscribers` go whatever they look like.
 */
export function impersonal(text: string, { sender, subscribers }: { sender: string; subscribers: string[] }): string {
  const isSender = (address: string): boolean => address.toLowerCase() === sender.toLowerCase();
  const unlinked = text.replace(LINK, '$1$2/');
  if (!unlinked.includes('@')) return unlinked;
  const cleaned = unlinked.replace(NAME_AT_HOST, (found) => {
    const isAddress = isMailHost(found.slice(found.indexOf('@') + 1)) || subscribers.includes(found.toLowerCase());
    return isAddress && !isSender(found) ? HIDDEN : found;
  });
  return subscribers
    .filter((address) => address.includes('@') && !sender.toLowerCase().includes(address))
    .reduce((rest, address) => rest.replaceAll(address, HIDDEN), cleaned);
}
