import type { z } from 'zod';
import { repeatsText } from './repeats';

export type Checked<T> = { ok: true; value: T } | { ok: false; reason: string };

/** Local models wrap their JSON in reasoning and code fences. Any other prose around it is a fault. */
function unwrap(output: string): string {
  const answer = output.split(/<\/think(?:ing)?>/i).at(-1) ?? '';
  return answer
    .trim()
    .replace(/^```(?:json)?/i, '')
    .replace(/```$/, '');
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}

/** Guarantee 3: all of the output passes, or none of it is used. */
export function checkOutput<Schema extends z.ZodType>(
  output: string,
  schema: Schema,
  systemPrompt: string,
): Checked<z.output<Schema>> {
  const json = unwrap(output);
  if (repeatsText(json, systemPrompt)) return { ok: false, reason: 'repeats_system_prompt' };
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    return { ok: false, reason: 'not_json' };
  }
  const result = schema.safeParse(parsed);
  if (!result.success) return { ok: false, reason: `schema_${result.error.issues[0]?.code}` };
  // Once more after decoding, since JSON escapes can hide a leak, and so can spreading it over several fields.
  if (repeatsText(stringsIn(result.data).join(' '), systemPrompt))
    return { ok: false, reason: 'repeats_system_prompt' };
  return { ok: true, value: result.data };
}
