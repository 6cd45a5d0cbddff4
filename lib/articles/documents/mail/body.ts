// A message's body as lines, so that one set of rules serves plain text and HTML.
import { HTML, PLAIN_TEXT } from '@/lib/sources/parse/item';
import { parseHtml } from '@/lib/sources/parse/parse-html';
import { isHidden, removeWhere } from '../../extract/remove-hidden';
import { type BodyLine, findFooter } from './footer';
import { unwrapText } from './unwrap-text';

export interface MailBody {
  contentType: typeof HTML | typeof PLAIN_TEXT;
  lines(): string[];
  /** Drops the forwarder's lines, and the quoting that their program put around the rest. */
  dropForwarding(lineCount: number): void;
  /** What is left to read, without its footer and with each text passed through `clean`. */
  finish(leavingLinks: string, clean: (text: string) => string): string;
}

/** How a newsletter hides the line that a mail program shows beside its subject. */
const PREHEADER_STYLE = /(^|;)\s*(max-height\s*:\s*0(px)?|opacity\s*:\s*0|mso-hide\s*:\s*all)\s*(;|!|$)/i;
const ENDS_LINE = /^(?:br|hr|p|div|tr|li|h[1-6]|table|blockquote|pre|center|section|footer|header)$/;

export function plainBody(source: string): MailBody {
  let lines = source.split(/\r\n?|\n/);
  return {
    contentType: PLAIN_TEXT,
    lines: () => lines,
    dropForwarding(lineCount) {
      const isQuoted = lines[lineCount - 1]?.startsWith('>');
      lines = lines.slice(lineCount).map((line) => (isQuoted ? line.replace(/^> ?/, '') : line));
    },
    finish(leavingLinks, clean) {
      const whole = unwrapText(lines).map((text) => ({
        text,
        links: [...text.matchAll(/https?:\/\/[^\s<>]+/g)].map(({ 0: url, index }) => ({ url, at: index })),
      }));
      const cuts = findFooter(whole, leavingLinks);
      return clean(whole.map((line) => line.text.slice(0, cuts.get(line)).trimEnd()).join('\n'));
    },
  };
}

interface HtmlLine extends BodyLine {
  nodes: Node[];
}

function linesOf(root: Element): HtmlLine[] {
  const lines: HtmlLine[] = [];
  let line: HtmlLine = { text: '', links: [], nodes: [] };
  function endLine(): void {
    if (line.text.trim()) lines.push(line);
    line = { text: '', links: [], nodes: [] };
  }
  function visit(node: Node): void {
    if (node.nodeName === '#text') {
      line.text += node.textContent;
      line.nodes.push(node);
      return;
    }
    const element = node as Element;
    const isBlock = ENDS_LINE.test(element.localName);
    if (isBlock) endLine();
    const url = element.getAttribute('href');
    if (url) line.links.push({ url, at: line.text.length });
    element.childNodes.forEach(visit);
    if (isBlock) endLine();
  }
  visit(root);
  endLine();
  return lines;
}

function cutLine({ nodes }: HtmlLine, length: number): void {
  let room = length;
  for (const node of nodes) {
    const kept = (node.textContent ?? '').slice(0, room);
    node.textContent = kept;
    room -= kept.length;
  }
}

function isUnread(element: Element): boolean {
  return element.localName === 'img' || isHidden(element) || PREHEADER_STYLE.test(element.getAttribute('style') ?? '');
}

export function htmlBody(source: string): MailBody {
  const { body } = parseHtml(source);
  removeWhere(body, isUnread);
  // An entity parts a text into several nodes, which would hide an address.
  body.normalize();
  return {
    contentType: HTML,
    lines: () => linesOf(body).map(({ text }) => text.replace(/\s+/g, ' ').trim()),
    dropForwarding(lineCount) {
      for (const line of linesOf(body).slice(0, lineCount)) cutLine(line, 0);
      for (const quote of body.querySelectorAll('blockquote[type="cite"]')) {
        const plain = body.ownerDocument.createElement('div');
        for (const child of [...quote.childNodes]) plain.append(child);
        quote.replaceWith(plain);
      }
    },
    finish(leavingLinks, clean) {
      const lines = linesOf(body);
      for (const [line, length] of findFooter(lines, leavingLinks)) cutLine(line, length);
      for (const node of lines.flatMap(({ nodes }) => nodes)) node.textContent = clean(node.textContent ?? '');
      for (const link of body.querySelectorAll('[href]')) link.removeAttribute('href');
      return `<div>${body.innerHTML}</div>`;
    },
  };
}
