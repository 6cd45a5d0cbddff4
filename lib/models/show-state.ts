import { showBytes } from '@/lib/text/strings';
import type { ModelState } from './tasks';

export function showState(state: ModelState): string {
  if (state.status === 'unavailable') return `unavailable. ${state.reason}`;
  if (state.status !== 'loading') return state.status === 'off' ? 'turned off' : 'ready';
  const { bytes = 0, of = 0 } = state.progress ?? {};
  return bytes === 0
    ? 'waiting to download'
    : `downloading, ${showBytes(bytes)}${of > 0 ? ` of ${showBytes(of)}` : ''}`;
}
