import type { CheckedSentence } from '@/lib/drafts/draft';

export interface CheckProgress {
  draft: string;
  sentences: CheckedSentence[];
  total?: number;
  running?: boolean;
  error?: string;
}
