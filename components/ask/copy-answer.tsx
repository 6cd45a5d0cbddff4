'use client';

import type { ReactNode } from 'react';
import type { Answer } from '@/lib/ask/answer';
import { answerAsHtml, answerAsMarkdown } from '@/lib/ask/answer-text';
import { CopyButton } from '../forms/copy-button';
import { useInBrowser } from '../text/use-in-browser';

export function CopyAnswer({ answer }: { answer: Answer }): ReactNode {
  const site = useInBrowser() ? location.origin : '';
  const markdown = answerAsMarkdown(answer, site);
  return (
    <>
      <CopyButton text={markdown} html={answerAsHtml(answer, site)} label="Copy as rich text" />
      <CopyButton text={markdown} label="Copy as Markdown" />
    </>
  );
}
