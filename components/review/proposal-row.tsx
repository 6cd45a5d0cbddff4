import type { FormEvent, ReactNode } from 'react';
import { EvidenceQuote } from '@/components/capabilities/evidence-quote';
import { Outcome } from '@/components/forms/action-form';
import { Checkbox } from '@/components/forms/fields';
import { LocalTime } from '@/components/text/local-time';
import { RichText } from '@/components/text/rich-text';
import type { BoardEvidence, BoardProposal } from '@/lib/capabilities/board';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { briefQuote } from '@/lib/sources/parse/catalogue/line-quotes';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { quoteHref } from '@/lib/web/href';
import { ClaimFields } from './claim-fields';
import { RejectButtons } from './reject-buttons';
import type { RowState, ReviewersChoice } from './use-decisions';

export type Mode = 'reject' | 'correct' | null;

interface Props {
  proposal: BoardProposal;
  warnings: Record<string, string>;
  state: RowState;
  isCurrent: boolean;
  mode: Mode;
  selected: boolean;
  onToggle(): void;
  onMode(mode: Mode): void;
  onDecide(verdict: ReviewersChoice): void;
}

function Quote({ piece, warnings }: { piece: BoardEvidence; warnings: Props['warnings'] }): ReactNode {
  const quote = briefQuote(piece.quote);
  const [before, after] =
    quote === piece.quote ? [piece.before.replace(/^\S*\s/, '… '), piece.after.replace(/\s\S*$/, ' …')] : ['', ''];
  return (
    <div>
      <p dir="auto" className="font-serif text-base leading-snug text-muted">
        <RichText text={before + quote + after} marks={[{ start: before.length, end: before.length + quote.length }]} />
      </p>
      <p className="meta row mt-0.5">
        <a className="link" href={quoteHref(piece)}>
          {piece.publisher}
        </a>
        <LocalTime time={piece.date} show="day" />
        <span className="chip">{piece.tier} author</span>
        {piece.warnings.map((code) => (
          <span key={code} className="chip-warning">
            {warnings[code] ?? code}
          </span>
        ))}
      </p>
    </div>
  );
}

export function ProposalRow({
  proposal,
  warnings,
  state,
  isCurrent,
  mode,
  selected,
  onToggle,
  onMode,
  onDecide,
}: Props): ReactNode {
  const { id, field, present, isHistory, agree, conflicts, evidence } = proposal;
  const name = `${withoutMarkers(proposal.model)}, ${showField(proposal)}: ${showValue(proposal)}`;
  if (state.done)
    return (
      <li className="meta py-2 ps-3">
        {name} ·{' '}
        <span
          role={state.refused ? 'alert' : undefined}
          className={state.refused ? 'font-semibold text-accent' : 'text-ink'}
        >
          {state.done}
        </span>
      </li>
    );

  function correct(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    onDecide({ ...Object.fromEntries(new FormData(event.currentTarget)), verdict: 'corrected' } as ReviewersChoice);
  }
  return (
    <li
      id={id}
      tabIndex={-1}
      aria-label={name}
      aria-current={isCurrent}
      className={`grid scroll-my-32 gap-x-6 gap-y-3 border-s-2 py-4 ps-3 outline-none md:grid-cols-[15rem_minmax(0,1fr)_auto] ${isCurrent ? 'border-s-accent' : 'border-s-transparent'}`}
    >
      <div className="min-w-0">
        <Checkbox label={showField(proposal)} checked={selected} onChange={onToggle} />
        <p className="headline text-2xl">{showValue(proposal)}</p>
        <p className="meta mt-1">
          {present ? (
            <>
              Now {showValue({ field, value: present.value })}, as of <LocalTime time={present.asOf} show="day" />
            </>
          ) : (
            'No value yet'
          )}
        </p>
        {isHistory && (
          <p className="meta text-accent">
            This is older, so approving it adds it to the history and leaves the table as it is.
          </p>
        )}
        {agree.length > 1 && (
          <p className="meta">
            {agree.length} agree: {agree.join(', ')}
          </p>
        )}
        {conflicts.map(({ value, publishers }, index) => (
          <p key={index} className="meta text-accent">
            But {showValue({ field, value })} in {publishers.join(', ')}
          </p>
        ))}
      </div>
      <div className="min-w-0 space-y-3">
        {evidence.map((piece) => (
          <Quote key={piece.revisionId} piece={piece} warnings={warnings} />
        ))}
        {present?.evidence[0] && (
          <div className="border-s-2 ps-3">
            <p className="kicker">The table now says {showValue({ field, value: present.value })}</p>
            <EvidenceQuote piece={present.evidence[0]} />
          </div>
        )}
      </div>
      <div className="flex items-start gap-2">
        <button className="button" onClick={() => onDecide({ verdict: 'approved' })}>
          {isHistory ? 'Approve as history' : 'Approve'}
        </button>
        <button
          className="button-quiet"
          aria-expanded={mode === 'correct'}
          onClick={() => onMode(mode === 'correct' ? null : 'correct')}
        >
          Correct
        </button>
        <button
          className="button-quiet"
          aria-expanded={mode === 'reject'}
          onClick={() => onMode(mode === 'reject' ? null : 'reject')}
        >
          Reject
        </button>
      </div>
      {(mode || state.error) && (
        <div className="space-y-3 md:col-span-3">
          <Outcome error={state.error} />
          {mode === 'reject' && <RejectButtons onReject={(reason) => onDecide({ verdict: 'rejected', reason })} />}
          {(mode === 'correct' || (!mode && state.typed)) && (
            <form onSubmit={correct} className="space-y-3">
              <ClaimFields {...proposal} value={showValue(proposal)} {...state.typed} />
              <button className="button">Correct and approve</button>
            </form>
          )}
        </div>
      )}
    </li>
  );
}
