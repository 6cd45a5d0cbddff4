import type { ReactNode } from 'react';
import type { Citation } from '@/lib/writing/document';
import { METHODS } from '@/lib/ask/answer-text';
import { type CheckedSentence, draftWithCitations, NEAREST, UNCHECKED } from '@/lib/drafts/draft';
import { groupBy } from '@/lib/core/collections';
import type { Verdict } from '@/lib/grounding/check-sentence';
import { briefQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import { quoteHref } from '@/lib/web/href';
import { CitationSource } from '../writing/citation-card';
import { CopyButton } from '../forms/copy-button';
import { Section } from '../frame/sheet';
import { RichText } from '../text/rich-text';
import type { CheckProgress } from './progress';

const LOOKS: Record<Verdict | 'unchecked', { label: string; rule: string; words: string }> = {
  supported: { label: 'Supported', rule: 'border-ink', words: 'text-ink' },
  contradicted: { label: 'Contradicted', rule: 'border-accent bg-card', words: 'text-accent' },
  unsupported: { label: 'No source found', rule: 'border-dashed', words: '' },
  unchecked: { label: 'Not checked', rule: 'border-dotted', words: 'text-muted' },
};

const lookOf = ({ verdict, unchecked }: CheckedSentence) => LOOKS[unchecked ? 'unchecked' : verdict];

function Quotes({ citations }: { citations: Citation[] }): ReactNode {
  return citations.map((citation) => (
    <div key={citation.n}>
      <blockquote dir="auto" className="font-serif text-base text-muted">
        “<RichText text={briefQuote(citation.quote)} />”
      </blockquote>
      <p className="meta row">
        <a dir="auto" className="link" href={quoteHref(citation)}>
          <RichText text={citation.title} />
        </a>
        <CitationSource citation={citation} />
      </p>
    </div>
  ));
}

function Sentence({ sentence }: { sentence: CheckedSentence }): ReactNode {
  const { text, readAs, unchecked, citations, outweighed, nearest } = sentence;
  const { label, rule, words } = lookOf(sentence);
  return (
    <li className={`space-y-1.5 border-s-2 px-4 py-2 ${rule}`}>
      <p className={`kicker ${words}`}>{label}</p>
      <p dir="auto" className="copy">
        {text}
      </p>
      {unchecked && <p className="meta">{UNCHECKED[unchecked]}</p>}
      {readAs && <p className="meta">Read as: {readAs}</p>}
      <Quotes citations={citations} />
      {outweighed && <p className="meta font-semibold">An older source says otherwise:</p>}
      {outweighed && <Quotes citations={outweighed} />}
      {nearest.length > 0 && <p className="meta font-semibold">{NEAREST}</p>}
      <Quotes citations={nearest} />
    </li>
  );
}

export function CheckedDraft({ draft, sentences, total = sentences.length, running }: CheckProgress): ReactNode {
  const counts = [...groupBy(sentences, lookOf)].map(([{ label }, { length }]) => `${label}: ${length}`);
  const method = sentences.some(({ checkedBy }) => checkedBy === 'words') ? 'words' : 'meaning';
  return (
    <Section title="What the archive says">
      <p role="status" className="meta">
        {sentences.length < total && `${running ? 'Checking:' : 'Stopped at'} ${sentences.length} of ${total}. `}
        {counts.join(' · ')}. Checked {METHODS[method]}, which can err: read the quotes.
      </p>
      <ol className="space-y-4">
        {sentences.map((sentence) => (
          <Sentence key={sentence.start} sentence={sentence} />
        ))}
      </ol>
      {!running && <CopyButton text={draftWithCitations(draft, sentences)} label="Copy with citations" />}
    </Section>
  );
}
