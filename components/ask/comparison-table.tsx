import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import type { AnswerSentence, Citation } from '@/lib/ask/answer';
import { groupBy, unique } from '@/lib/core/collections';
import { CitationMark } from './citation-card';

interface Cell {
  model: string;
  field: string;
  value: string;
  citations: Citation[];
}

/** An approved value is kept as the line "Model · Field: value". */
export function cellsOf(sentences: AnswerSentence[]): Cell[] {
  const parts = sentences.map(({ text }) => /^(.+?) · (.+?): (.+)$/.exec(text));
  return sentences.slice(0, parts.includes(null) ? parts.indexOf(null) : undefined).map(({ citations }, place) => {
    const [, model = '', field = '', value = ''] = parts[place] ?? [];
    return { model, field, value, citations };
  });
}

export function ComparisonTable({ cells }: { cells: Cell[] }): ReactNode {
  const models = unique(cells.map(({ model }) => model));
  return (
    <div className="mb-4 font-sans">
      <Ledger label="Approved values" columns={['Approved value', ...models]}>
        {[...groupBy(cells, ({ field }) => field)].map(([field, own]) => (
          <tr key={field}>
            <th scope="row">{field}</th>
            {models
              .map((model) => own.find((cell) => cell.model === model))
              .map((cell, place) => (
                <td key={place}>
                  {cell?.value ?? '–'}
                  {cell?.citations.map((citation) => (
                    <CitationMark key={citation.n} citation={citation} />
                  ))}
                </td>
              ))}
          </tr>
        ))}
      </Ledger>
    </div>
  );
}
