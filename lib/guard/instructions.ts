declare const written: unique symbol;

/** Words of our own for a system prompt. */
export type Instructions = string & { readonly [written]: true };

/** A tag that takes no substitutions, so that text from outside cannot become an instruction without a type error. */
export function instructions(parts: TemplateStringsArray): Instructions {
  return parts.join('').trim() as Instructions;
}
