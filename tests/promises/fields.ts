const LIMITS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];

function describe(choices, required) {
  const [only] = choices.length === 1 ? choices : [{}];
  // zod gives every integer the bounds of a safe one, which say nothing.
  const limits = LIMITS.filter((name) => Math.abs(only[name]) < Number.MAX_SAFE_INTEGER);
  return {
    types: [...new Set(choices.flatMap(({ type }) => type ?? 'any'))],
    required: required || undefined,
    values: only.enum,
    default: only.default,
    ...Object.fromEntries(limits.map((name) => [name, only[name]])),
  };
}

const choicesOf = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];

/** A JSON Schema, flattened to its fields by path, such as "items[].id". */
export function fieldsOf(schema = {}, path = '') {
  const children = choicesOf(schema).flatMap(({ properties = {}, required = [], items, additionalProperties }) => [
    ...Object.entries(properties).map(([name, inner]) => [
      path ? `${path}.${name}` : name,
      inner,
      required.includes(name),
    ]),
    ...(items ? [[`${path}[]`, items]] : []),
    ...(additionalProperties?.type ? [[`${path}.*`, additionalProperties]] : []),
  ]);
  return Object.assign(
    {},
    ...children.map(([name, inner, required]) => ({
      [name]: describe(choicesOf(inner), required),
      ...fieldsOf(inner, name),
    })),
  );
}
