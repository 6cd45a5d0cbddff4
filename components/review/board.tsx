'use client';

import { useState, type ReactNode } from 'react';
import { useKeys } from '@/components/keyboard/use-keys';
import type { BoardProposal } from '@/lib/capabilities/board';
import { REASONS, type Reason } from '@/lib/capabilities/reasons';
import { groupBy } from '@/lib/core/collections';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import type { Action } from '@/lib/web/action-result';
import { ProposalRow, type Mode } from './proposal-row';
import { RejectButtons } from './reject-buttons';
import { useDecisions, type ReviewersChoice } from './use-decisions';

interface Props {
  proposals: BoardProposal[];
  /** The names that a correction can choose from. */
  models: string[];
  /** How many more wait behind these. */
  more: number;
  /** Where those are, under the same filter. */
  moreHref: string;
  action: Action<Record<string, string>>;
  warnings: Record<string, string>;
}

const KEYS = {
  'j k': 'move',
  a: 'approve',
  A: 'approve the whole model',
  'r 1–5': 'reject, with a reason',
  e: 'correct',
  x: 'select',
};
const REASON_CODES = Object.keys(REASONS) as Reason[];

export function Board({ proposals, models, more, moreHref, action, warnings }: Props): ReactNode {
  const { rows, unsent, send } = useDecisions(action);
  const [currentId, setCurrentId] = useState(proposals[0]?.id);
  const [selected, setSelected] = useState<string[]>([]);
  const [mode, setMode] = useState<Mode>(null);
  const open = proposals.filter(({ id }) => !rows[id]?.done);
  const current = open.find(({ id }) => id === currentId) ?? open[0];
  const chosen = open.filter(({ id }) => selected.includes(id));

  function moveTo(proposal: BoardProposal | undefined): void {
    setMode(null);
    if (!proposal) return;
    setCurrentId(proposal.id);
    document.getElementById(proposal.id)?.focus();
  }

  function decide(targets: BoardProposal[], verdict: ReviewersChoice): void {
    const left = open.filter((proposal) => !targets.includes(proposal));
    moveTo(
      left.find((proposal) => proposals.indexOf(proposal) > proposals.indexOf(targets[0] as BoardProposal)) ?? left[0],
    );
    void send(targets, verdict);
  }

  const toggle = (id: string): void =>
    setSelected(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);

  useKeys((key) => {
    if (!current) return false;
    const targets = chosen.length > 0 ? chosen : [current];
    const reason = mode === 'reject' && REASON_CODES[Number(key) - 1];
    if (reason) decide(targets, { verdict: 'rejected', reason });
    else if (key === 'j' || key === 'k') moveTo(open[open.indexOf(current) + (key === 'j' ? 1 : -1)]);
    else if (key === 'a') decide(targets, { verdict: 'approved' });
    else if (key === 'A')
      decide(
        open.filter(({ modelId }) => modelId === current.modelId),
        { verdict: 'approved' },
      );
    else if (key === 'r' || key === 'e') setMode(key === 'r' ? 'reject' : 'correct');
    else if (key === 'x') toggle(current.id);
    else if (key === 'Escape') setMode(null);
    else return false;
    return true;
  });

  return (
    <>
      <div className="row sticky top-0 z-10 min-h-14 justify-between border-y bg-paper py-2">
        {chosen.length > 0 ? (
          <div className="row">
            <button className="button" onClick={() => decide(chosen, { verdict: 'approved' })}>
              Approve {chosen.length} selected
            </button>
            <RejectButtons onReject={(reason) => decide(chosen, { verdict: 'rejected', reason })} />
          </div>
        ) : (
          <p className="meta row max-sm:hidden">
            {Object.entries(KEYS).map(([keys, does]) => (
              <span key={keys}>
                <kbd>{keys}</kbd> {does}
              </span>
            ))}
          </p>
        )}
        <p role="status" className="meta">
          {unsent > 0 ? 'Saving …' : `${proposals.length - open.length} of ${proposals.length} decided`}
        </p>
      </div>
      {[...groupBy(proposals, ({ modelId }) => modelId)].map(([modelId, group]) => (
        <section key={modelId} className="mt-6">
          <div className="row border-b border-ink pb-1">
            <h2 dir="auto" className="headline text-2xl">
              {withoutMarkers(group[0].model)}
            </h2>
            <a className="meta link" href={`/capabilities/${modelId}`}>
              Rename or merge
            </a>
          </div>
          <ul className="divide-y">
            {group.map((proposal) => (
              <ProposalRow
                key={proposal.id}
                {...{ proposal, warnings }}
                state={rows[proposal.id] ?? {}}
                isCurrent={proposal === current}
                mode={proposal === current && (mode === 'correct' || chosen.length === 0) ? mode : null}
                selected={selected.includes(proposal.id)}
                onToggle={() => toggle(proposal.id)}
                onMode={(next) => {
                  setCurrentId(proposal.id);
                  setMode(next);
                }}
                onDecide={(verdict) => decide([proposal], verdict)}
              />
            ))}
          </ul>
        </section>
      ))}
      {unsent === 0 && (more > 0 || open.length === 0) && (
        <p className="mt-6">
          {more > 0 ? (
            <a className="button" href={moreHref}>
              Load the next, of {more} more
            </a>
          ) : (
            <a className="button" href="/capabilities">
              All done. See the table
            </a>
          )}
        </p>
      )}
      <datalist id="models">
        {models.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
