'use client';

import { useState } from 'react';
import type { BoardProposal } from '@/lib/capabilities/board';
import type { Claim } from '@/lib/capabilities/fields';
import type { Reason } from '@/lib/capabilities/reasons';
import type { Action } from '@/lib/web/action-result';

export type ReviewersChoice =
  { verdict: 'approved' } | { verdict: 'rejected'; reason: Reason } | ({ verdict: 'corrected' } & Omit<Claim, 'quote'>);

export interface RowState {
  /** What became of it. Shown at once, before the server has answered. */
  done?: string;
  /** Somebody else got there first. */
  refused?: boolean;
  error?: string;
  /** A correction that was refused, to be mended and not typed again. */
  typed?: Omit<Claim, 'quote'>;
}

const DONE = { approved: 'Approved', rejected: 'Rejected', corrected: 'Corrected and approved' };

/** Sends decisions without making the reviewer wait, and takes a row back if its decision fails. */
export function useDecisions(action: Action<Record<string, string>>): {
  rows: Partial<Record<string, RowState>>;
  unsent: number;
  send(proposals: BoardProposal[], verdict: ReviewersChoice): Promise<void>;
} {
  const [rows, setRows] = useState<Partial<Record<string, RowState>>>({});
  const [unsent, setUnsent] = useState(0);

  async function send(proposals: BoardProposal[], verdict: ReviewersChoice): Promise<void> {
    const mark = (stateOf: (id: string) => RowState): void =>
      setRows((before) => ({ ...before, ...Object.fromEntries(proposals.map(({ id }) => [id, stateOf(id)])) }));
    const form = new FormData();
    for (const [name, value] of Object.entries(verdict)) form.set(name, value);
    for (const { id, evidence } of proposals)
      form.append('seen[]', [id, ...evidence.map(({ revisionId }) => revisionId)].join(' '));
    const typed = verdict.verdict === 'corrected' ? verdict : undefined;
    const isHistory = (id: string): boolean => proposals.some((proposal) => proposal.id === id && proposal.isHistory);
    const doneOf = (id: string): string =>
      verdict.verdict === 'approved' && isHistory(id) ? 'Added to the history' : DONE[verdict.verdict];
    mark((id) => ({ done: doneOf(id) }));
    setUnsent((count) => count + 1);
    const { data, error } = await action(null, form).catch(() => ({
      data: undefined,
      error: 'The server did not answer. Try again.',
    }));
    mark((id) => (error ? { error, typed } : data?.[id] ? { done: data[id], refused: true } : { done: doneOf(id) }));
    setUnsent((count) => count - 1);
  }
  return { rows, unsent, send };
}
