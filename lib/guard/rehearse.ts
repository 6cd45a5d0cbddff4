import { z } from 'zod';
import { parseNameList } from '@/lib/trust/parse-lists';
import { sanitizeContent } from '@/lib/trust/sanitize-content';
import { INJECTION_FLAG_LABELS, scanForInjection } from '@/lib/trust/scan-for-injection';
import { SIGNAL_LABELS } from '@/lib/trust/signals';
import { freshKey, wrapDocument } from './prompt';

export const MAX_TRIAL_LENGTH = 5000;

export const trialRequest = z.object({
  text: z.string().trim().min(1, 'Paste some text.').max(MAX_TRIAL_LENGTH, 'Paste at most 5,000 characters.'),
  denied: z.string().max(200).default(''),
});

export interface Rehearsal {
  /** In plain words. */
  flags: string[];
  sanitized: string;
  wrapped: string;
}

/** What would become of an outsider's text on its way to a model. It takes no context, so it can call and store nothing. */
export function rehearse({ text, denied }: z.infer<typeof trialRequest>): Rehearsal {
  const { sanitized, signals } = sanitizeContent(text, {
    tier: 'external',
    productNameDenylist: parseNameList(denied),
  });
  const labels: Record<string, string> = { ...INJECTION_FLAG_LABELS, ...SIGNAL_LABELS };
  return {
    flags: [...scanForInjection(text), ...signals].map((code) => labels[code] ?? code),
    sanitized,
    wrapped: wrapDocument({ label: 'article', text: sanitized }, freshKey()),
  };
}
