import { showBytes } from '@/lib/text/strings';
import type { ModelState } from './tasks';

export function showState(state: ModelState): string {
  if (state.status === 'unavailable') return `unavailable. ${state.reason}`;
  if (state.status === 'off') return state.reason ? `not in use. ${state.reason}` : 'turned off';
  if (state.status === 'ready') return 'ready';
  if (!state.progress) return 'waiting its turn';
  const { bytes, of, isDownloading } = state.progress;
  if (!isDownloading) return 'verifying its files';
  return `downloading, ${showBytes(bytes)}${of > 0 ? ` of ${showBytes(of)}` : ''}`;
}
