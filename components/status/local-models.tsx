import type { ReactNode } from 'react';
import { showState } from '@/lib/models/show-state';
import { type LocalModels, type Task, TASK_NAMES } from '@/lib/models/tasks';
import { Ledger } from '../frame/ledger';

const USES: Record<Task, [does: string, without: string]> = {
  embedding: ['Searching by meaning', 'Search goes by keywords, unless an endpoint embeds.'],
  entailment: ['Checking sentences and facts', 'They are checked by words only.'],
  reranking: ['Choosing sentences for answers', 'They are chosen by their words.'],
  reading: ['Telling whether a passage answers', 'Fewer unanswerable questions are refused.'],
  'large-entailment': [
    'Checking written sentences and drafts',
    'The smaller model checks them, and confirms fewer true ones.',
  ],
};

export function LocalModelStates({ models }: { models: LocalModels }): ReactNode {
  return (
    <Ledger label="Local models" columns={['Work', 'State']}>
      {TASK_NAMES.map((task) => {
        const state = models.state(task);
        const [does, without] = USES[task];
        return (
          <tr key={task}>
            <th scope="row" className="font-medium">
              {does}
              <span className="meta block font-normal wrap-anywhere">{models.nameOf(task)}</span>
            </th>
            <td>
              <span className="block first-letter:uppercase">{showState(state)}</span>
              {state.status === 'loading' && Boolean(state.progress?.of) && (
                <progress aria-label={does} value={state.progress?.bytes} max={state.progress?.of} />
              )}
              {state.status !== 'ready' && <span className="meta block">{without}</span>}
            </td>
          </tr>
        );
      })}
    </Ledger>
  );
}
