import { Fragment, type ReactNode } from 'react';
import type { Block } from '@/lib/articles/blocks';
import { Ledger } from '../frame/ledger';
import { RichText } from '../text/rich-text';
import { rangesOfQuote } from '../text/segments';
import { LinkChip } from './link-chip';

interface Props {
  blocks: Block[];
  quote?: string;
  /** Where a signed-in reader can look up the quarantined addresses. */
  linksHref?: string;
}

type Item = Extract<Block, { kind: 'item' }>;

const INDENTS = ['', 'ms-6', 'ms-12'];

/** Runs of list items become lists. */
function grouped(blocks: Block[]): (Exclude<Block, Item> | Item[])[] {
  const groups: (Exclude<Block, Item> | Item[])[] = [];
  for (const block of blocks) {
    const last = groups.at(-1);
    if (block.kind !== 'item') groups.push(block);
    else if (Array.isArray(last) && (block.depth > 0 || last[0]?.ordered === block.ordered)) last.push(block);
    else groups.push([block]);
  }
  return groups;
}

/** Made of plain strings only, so it can load nothing from anyone. */
export function ArticleBody({ blocks, quote, linksHref }: Props): ReactNode {
  const rich = ({ text, links }: Pick<Item, 'text' | 'links'>): ReactNode => (
    <RichText
      text={text}
      links={links}
      marks={rangesOfQuote(text, quote)}
      chip={linksHref ? (link) => <LinkChip {...link} linksHref={linksHref} /> : undefined}
    />
  );
  function draw(block: Exclude<Block, Item> | Item[]): ReactNode {
    if (Array.isArray(block)) {
      const items = block.map((item, index) => (
        <li
          key={index}
          dir="auto"
          className={item.depth > 0 ? `block ${INDENTS[Math.min(item.depth, 2)]} before:me-2 before:content-['–']` : ''}
        >
          {rich(item)}
        </li>
      ));
      return block[0]?.ordered ? (
        <ol className="list-decimal space-y-1.5 ps-7">{items}</ol>
      ) : (
        <ul className="list-disc space-y-1.5 ps-7">{items}</ul>
      );
    }
    if (block.kind === 'table') {
      const [head = [], ...rows] = block.rows;
      const isQuoted = (row: string[]): boolean => Boolean(quote?.includes(row.join(' | ')));
      return (
        <div className="font-sans">
          <Ledger label={`Table: ${head.join(', ')}`} columns={head.map((text) => rich({ text }))}>
            {rows.map((row, index) => (
              <tr key={index} className={isQuoted(row) ? 'bg-mark' : ''}>
                {row.map((text, cell) => (
                  <td key={cell}>{rich({ text })}</td>
                ))}
              </tr>
            ))}
          </Ledger>
        </div>
      );
    }
    if (block.kind === 'code') return <pre className="bg-card p-4 text-sm whitespace-pre-wrap">{rich(block)}</pre>;
    if (block.kind === 'quote')
      return (
        <blockquote dir="auto" className="border-s-2 ps-5 text-muted">
          {rich(block)}
        </blockquote>
      );
    if (block.kind !== 'heading')
      return (
        <p dir="auto" className="whitespace-pre-line">
          {rich(block)}
        </p>
      );
    return block.level === 2 ? (
      <h2 dir="auto" className="headline pt-3 text-2xl">
        {rich(block)}
      </h2>
    ) : (
      <h3 dir="auto" className="headline pt-2 text-xl">
        {rich(block)}
      </h3>
    );
  }
  const groups = grouped(blocks);
  const textOf = (block: Block): string =>
    block.kind === 'table' ? block.rows.map((row) => `| ${row.join(' | ')} |`).join('\n') : block.text;
  const quoted = quote
    ? groups.findIndex((group) => [group].flat().some((block) => rangesOfQuote(textOf(block), quote).length > 0))
    : -1;
  return (
    <div data-article className="copy space-y-5 sm:text-xl sm:leading-[1.55]">
      {groups.map((group, index) =>
        index === quoted ? (
          <div key={index} id="quote" className="scroll-mt-32">
            {draw(group)}
          </div>
        ) : (
          <Fragment key={index}>{draw(group)}</Fragment>
        ),
      )}
    </div>
  );
}
