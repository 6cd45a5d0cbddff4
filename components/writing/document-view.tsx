import type { ReactNode } from 'react';
import { NamedText } from '@/components/entities/named-text';
import { Ledger } from '@/components/frame/ledger';
import type { EntityRef } from '@/lib/entities/entities';
import { type DocumentBlock, blocksOf, type Statement, type DocumentTable } from '@/lib/writing/document';
import { CitationMark } from './citation-card';

interface Props {
  statements: Statement[];
  /** Their first use in each statement leads to their pages. */
  names?: EntityRef[];
  /** The address at which a table can be saved, by its number. */
  csvOf?: (table: number) => string;
}

function Statements({ statements, names = [] }: Props): ReactNode {
  const written = names.map((entity) => ({ ...entity, written: entity.name }));
  return statements.map(({ text, citations, working }, place) => (
    <span key={place}>
      {place > 0 && ' '}
      <NamedText text={text} names={written} />
      {working && <span className="meta font-sans"> (worked out: {working})</span>}
      {citations.map((citation) => (
        <CitationMark key={citation.n} citation={citation} />
      ))}
    </span>
  ));
}

function TableView({ table: { columns, rows }, csv }: { table: DocumentTable; csv?: string }): ReactNode {
  return (
    <div className="font-sans">
      <Ledger
        label="The answer's table"
        columns={columns.map(
          (label) =>
            label || (
              <span key="" className="sr-only">
                Subject
              </span>
            ),
        )}
      >
        {rows.map(({ label, cells }) => (
          <tr key={label}>
            <th scope="row" dir="auto">
              {label}
            </th>
            {cells.map((cell, place) => (
              <td key={place} dir="auto">
                {cell ? <Statements statements={[cell]} /> : '–'}
              </td>
            ))}
          </tr>
        ))}
      </Ledger>
      {csv && (
        <a className="link tap meta" href={csv} download>
          Save as CSV
        </a>
      )}
    </div>
  );
}

function BlockView({ block, names, csv }: { block: DocumentBlock; names?: EntityRef[]; csv?: string }): ReactNode {
  if (block.kind === 'table') return <TableView table={block} csv={csv} />;
  if (block.kind === 'heading')
    return (
      <h3 dir="auto" className="headline pt-2 text-xl">
        {block.text}
      </h3>
    );
  if (block.kind === 'paragraph')
    return (
      <p dir="auto">
        <Statements statements={block.statements} names={names} />
      </p>
    );
  return (
    <ul className="list-disc space-y-1 ps-5">
      {block.items.map((statements, place) => (
        <li key={place} dir="auto">
          <Statements statements={statements} names={names} />
        </li>
      ))}
    </ul>
  );
}

export function DocumentView({ statements, names, csvOf }: Props): ReactNode {
  const blocks = blocksOf(statements);
  const tables: DocumentBlock[] = blocks.filter(({ kind }) => kind === 'table');
  return blocks.map((block, place) => (
    <BlockView key={place} block={block} names={names} csv={csvOf?.(tables.indexOf(block) + 1)} />
  ));
}
