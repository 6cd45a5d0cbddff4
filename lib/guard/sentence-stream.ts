import { CLOSERS, CONTEXT_LENGTH, endsSentence } from '@/lib/text/split-sentences';
import { CITATION, readDraft } from './citations';
import { isTableRow, Layout, type PlacedDraft } from './layout';

/** Text that runs this long with no end of sentence is released as it is, for the check to withhold. */
const MAX_PENDING_LENGTH = 2000;
/** How far past a full stop its citations may reach. */
const MAX_TRAILER_LENGTH = 160;
const MAX_TAG_LENGTH = 24;

const REASONING_TAG = /[<[◁](\/?)(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)[>\]▷]$/i;
const STOP = /[.!?…。！？]/;
const AFTER_STOP = new RegExp(String.raw`^(.[${CLOSERS}]*)((?:,?\s*${CITATION})*\**)(\s*)(.*)$`, 'is');
const UNFINISHED_MARKER = /^,?\s*(?:\[\[[^\]]{0,40}\]?|[[【［〔][^\]】］〕]{0,60}|\([^)]{0,40}|[<◁]\/?[a-z]{0,12})$/i;

/**
 * Cuts a model's output into sentences while it is being written. It reads one character at a time, so the way that
 * the output is chunked cannot matter.
 *
 * A sentence with no citation waits for the next one that has any. It takes that one's citations if both are in one
 * paragraph, since models often cite once at its end, and it is dropped if it turns out to have been reasoning.
 */
export class SentenceStream {
  private readonly layout = new Layout();
  private pending = '';
  private isLineEmpty = true;
  /** Where in `pending` the full stop is that may yet prove to end a sentence. */
  private stopAt: number | undefined;
  /** The last characters of the reasoning block that we are inside. */
  private reasoning: string | undefined;
  private uncited: PlacedDraft[] = [];
  private paragraphStart = 0;
  private released: PlacedDraft[] = [];

  push(chunk: string): PlacedDraft[] {
    for (let index = 0; index < chunk.length; index += 1) this.read(chunk.charAt(index));
    return this.released.splice(0);
  }

  /** Of a reply that was cut, the last words count only if they end a sentence: half of one can say something else. */
  end({ isCut = false } = {}): PlacedDraft[] {
    if (!isCut || this.stopAt !== undefined) this.cut(this.pending.length);
    this.releaseUncited();
    return this.released.splice(0);
  }

  private read(character: string): void {
    if (this.reasoning !== undefined) {
      this.reasoning = (this.reasoning + character).slice(-MAX_TAG_LENGTH);
      if (REASONING_TAG.exec(this.reasoning)?.[1]) this.reasoning = undefined;
    } else if (character === '\n' || character === '\r') {
      this.endLine(character);
    } else {
      this.pending += character;
      this.isLineEmpty &&= character.trim() === '';
      if ('>]▷'.includes(character) && this.takeReasoningTag()) return;
      const undecided = isTableRow(this.pending) || this.settleStop();
      if (!undecided && STOP.test(character)) this.stopAt = this.pending.length - 1;
      if (this.pending.length >= MAX_PENDING_LENGTH) this.cut(this.pending.length);
    }
  }

  private endLine(character: string): void {
    this.cut(this.pending.length);
    this.paragraphStart = this.uncited.length;
    if (character === '\r') return;
    this.layout.endLine({ wasEmpty: this.isLineEmpty });
    this.isLineEmpty = true;
  }

  private takeReasoningTag(): boolean {
    const [tag, closes] = REASONING_TAG.exec(this.pending.slice(-MAX_TAG_LENGTH)) ?? [];
    if (!tag) return false;
    if (closes) {
      // Some chat templates put the opening tag in the prompt, so all that came before was reasoning.
      [this.pending, this.stopAt, this.uncited, this.paragraphStart] = ['', undefined, [], 0];
    } else {
      [this.pending, this.reasoning] = [`${this.pending.slice(0, -tag.length)} `, ''];
    }
    return true;
  }

  /** Cuts at the last full stop if it is now sure to end a sentence. True while a marker after it is unfinished. */
  private settleStop(): boolean {
    if (this.stopAt === undefined) return false;
    const trailer = this.pending.slice(this.stopAt);
    const [, stop = '', markers, space, next = ''] = AFTER_STOP.exec(trailer) ?? [];
    if (trailer.length > MAX_TRAILER_LENGTH) this.stopAt = undefined;
    if (this.stopAt === undefined || !next) return false;
    if (UNFINISHED_MARKER.test(next)) return true;

    const before = this.pending.slice(0, this.stopAt);
    const citedThenCapital = (markers || /[\]】]$/.test(before.slice(-1))) && /^\p{Lu}/u.test(next);
    const spaced = space || (/[。！？]/.test(stop) && !STOP.test(next));
    if (citedThenCapital || (spaced && endsSentence(before, stop, next))) this.cut(this.pending.length - next.length);
    else if (!spaced || next.length > CONTEXT_LENGTH) this.stopAt = undefined;
    return false;
  }

  private cut(at: number): void {
    const written = this.pending.slice(0, at);
    [this.pending, this.stopAt] = [this.pending.slice(at), undefined];
    if (isTableRow(written)) {
      this.releaseUncited();
      this.released.push(...this.layout.cellsOf(written));
      return;
    }
    const place = this.layout.placeOf(written);
    if (!place) return;
    const { text, cites } = readDraft(written);
    if (cites.length === 0) {
      // A lead-in claims nothing, so the reader need not hear that it was withheld.
      if (text && !text.endsWith(':')) this.uncited.push({ text, cites, place });
      return;
    }
    // Markers on a line of their own cite all that waits.
    for (const draft of this.uncited.slice(text ? this.paragraphStart : 0)) draft.cites = [...cites];
    this.releaseUncited();
    if (text) this.released.push({ text, cites, place });
  }

  private releaseUncited(): void {
    for (const draft of this.uncited.splice(0)) this.released.push(draft);
    this.paragraphStart = 0;
  }
}

/** The same, for a text that is already whole. */
export function readDrafts(text: string): PlacedDraft[] {
  const stream = new SentenceStream();
  return [...stream.push(text), ...stream.end()];
}
