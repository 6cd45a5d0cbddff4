import type { Field } from '../../fields';

const YES = /^(?:yes|y|true|supported|available|open|[✓✔✅☑]\ufe0f?)$/i;
const NO = /^(?:no|n|false|unsupported|not (?:supported|available)|closed|[✗✘❌✕]\ufe0f?)$/i;

const TOPICS: Partial<Record<Field, RegExp>> = {
  open_weights:
    /\bweights?\b|\bopen[- ]?sourc|\ban open\b|\bopen models?\b|\bclosed[- ]source|\bproprietary\b|\bcheckpoints?\b/i,
  tool_use: /\btools?\b|\bfunction[- ]call|\bcalls? functions/i,
  reasoning: /\breason(?:s|ing)?\b|\bthink(?:s|ing)\b|\bchain[- ]of[- ]thought/i,
};
const DENIED_BEFORE =
  /(?:\b(?:no|not|non|never|neither|nor|without|cannot|lacks?)\b|n['’]t\b)(?! only)[^,;:.|]{0,40}$/i;
const DENIED_AFTER = /^[^,;.|]{0,25}?(?:\b(?:is|are|was|were|will|has|have)(?: not|n['’]t)\b|won['’]t|\bunsupported)/i;
const CLOSED = /\b(?:closed|proprietary|private|withh[eo]ld\w*|API[- ]only)\b/i;
const ANSWER_AFTER = /^[^:|]{0,20}[:|][\s*]*([^\s|.,*]+(?: supported| available)?)/;

export function parseBoolean(written: string): boolean | null {
  const word = written.trim().replace(/\.$/, '');
  return YES.test(word) ? true : NO.test(word) ? false : null;
}

/** What a passage says of a yes-or-no field, or null if it doesn't bring the matter up. */
export function statedBoolean(field: Field, text: string): boolean | null {
  const topic = TOPICS[field]?.exec(text);
  if (!topic) return null;
  const after = text.slice(topic.index + topic[0].length);
  const answer = parseBoolean(ANSWER_AFTER.exec(after)?.[1] ?? '');
  if (answer !== null) return answer;
  if (field === 'open_weights' && CLOSED.test(text.slice(Math.max(0, topic.index - 20), topic.index + 35)))
    return false;
  return !DENIED_BEFORE.test(text.slice(0, topic.index)) && !DENIED_AFTER.test(after);
}
