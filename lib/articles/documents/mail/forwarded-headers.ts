// The headers that a mail program writes into the body when it forwards a message inline.
import { pattern } from '@/lib/text/patterns';
import { firstAddressIn } from './impersonal';

const FORWARD_PREFIX = /^\s*(?:\[[^\]]*\]\s*)?\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|vs|转发|転送)\s*[:：]/i;
const FORWARD_MARK = pattern`^[\s>-]*(?:begin )?forwarded message[\s:-]*$`;

/** In English, German, French, Spanish, Italian, Portuguese, Dutch, Chinese and Japanese. */
const LABELS = {
  from: ['from', 'von', 'de', 'da', 'van', '发件人', '差出人'],
  subject: ['subject', 'betreff', 'objet', 'sujet', 'asunto', 'oggetto', 'assunto', 'onderwerp', '主题', '件名'],
  date: 'date,sent,datum,gesendet,envoyé,fecha,enviado,enviado el,data,inviato,verzonden,日期,发送时间,送信日時'.split(
    ',',
  ),
  to: ['to', 'an', 'à', 'pour', 'para', 'a', 'aan', '收件人', '宛先'],
  copy: ['cc', 'kopie'],
  replyTo: ['reply-to', 'reply to', 'antwort an', 'répondre à', 'responder a', 'rispondi a', 'antwoord aan'],
  importance: ['importance', 'priority'],
  organisation: ['organization', 'organisation'],
};
type Field = keyof typeof LABELS;

const FIELDS = new Map(
  Object.entries(LABELS).flatMap(([field, labels]) => labels.map((label) => [label, field as Field] as const)),
);
const LABELLED = /^[\s>*]*([\p{L} -]{1,16}?)\s*[:：]\*?(.*)/su;
/** A header in plain text is wrapped at this column or later. */
const HEADER_WRAP = 72;
/** The headers follow the forwarder's note and signature, which take fewer lines than this. */
const LINES_SEARCHED = 100;

export interface ForwardedHeaders {
  senderName: string;
  sender: string;
  subject: string;
  date: string;
  recipient: string;
  /** The number of lines before the forwarded body. */
  end: number;
}

export const isForwardSubject = (subject: string): boolean => FORWARD_PREFIX.test(subject);

export const hasForwardMark = (lines: string[]): boolean =>
  lines.slice(0, LINES_SEARCHED).some((line) => FORWARD_MARK.test(line));

const unquoted = (line: string): string => line.replace(/^(?:> ?)+/, '');

function continues(above: string, line: string): boolean {
  const [word = ''] = line.trim().split(/\s/, 1);
  return word !== '' && (/^\s/.test(line) || /[<,;]$/.test(above) || above.length + word.length >= HEADER_WRAP);
}

function headersAt(lines: string[], start: number, isWrapped: boolean): ForwardedHeaders | null {
  const values = new Map<Field, string>();
  let last: Field | undefined;
  let end = start;
  for (; end < lines.length; end += 1) {
    const line = lines[end] ?? '';
    const [, label = '', value = ''] = LABELLED.exec(line) ?? [];
    const field = FIELDS.get(label.toLowerCase());
    if (field && !values.has(field)) {
      values.set(field, value);
      last = field;
    } else if (last && isWrapped && continues(lines[end - 1] ?? '', unquoted(line))) {
      values.set(last, `${values.get(last)} ${unquoted(line)}`);
    } else break;
  }
  const valueOf = (field: Field): string => (values.get(field) ?? '').replace(/\s+/g, ' ').trim();
  if (!valueOf('from') || !values.has('subject')) return null;
  return {
    senderName: valueOf('from')
      .replace(/\s*(?:<|\[mailto:).*/, '')
      .replace(/^["']|["']$/g, ''),
    sender: firstAddressIn(valueOf('from')),
    subject: valueOf('subject'),
    date: valueOf('date'),
    recipient: firstAddressIn(valueOf('to')),
    end,
  };
}

/** The first run of headers that names a sender and a subject. */
export function findForwardedHeaders(lines: string[], { isWrapped }: { isWrapped: boolean }): ForwardedHeaders | null {
  for (let start = 0; start < Math.min(lines.length, LINES_SEARCHED); start += 1) {
    const headers = headersAt(lines, start, isWrapped);
    if (headers) return headers;
  }
  return null;
}
