// Each function lists the ways in which the present breaks with a recording. Additions break nothing.

const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
const show = (value) => JSON.stringify(value);

/** Lists are compared in any order. "(any)" and "(any number)" stand for values that may change. */
export function lostFrom(old, now, path = '') {
  if (now === undefined) return [`${path} is gone`];
  if (old === '(any)' || old === `(any ${typeOf(now)})` || old === now) return [];
  if (typeOf(old) !== typeOf(now) || typeof old !== 'object') return [`${path} was ${show(old)}, and is ${show(now)}`];
  if (!Array.isArray(old)) return Object.keys(old).flatMap((name) => lostFrom(old[name], now[name], `${path}.${name}`));

  const unmatched = [...now];
  return old.flatMap((item, index) => {
    const losses = unmatched.map((candidate) => lostFrom(item, candidate, `${path}[${index}]`));
    const match = losses.findIndex(({ length }) => length === 0);
    if (match < 0) return losses.sort((a, b) => a.length - b.length)[0] ?? [`${path} has lost ${show(item)}`];
    unmatched.splice(match, 1);
    return [];
  });
}

const allows = (types, type) =>
  types.includes(type) || types.includes('any') || (type === 'integer' && types.includes('number'));

function eachField(old, now, faultsOf) {
  return Object.keys(old).flatMap((name) =>
    (now[name] ? faultsOf(old[name], now[name]) : ['is gone']).filter(Boolean).map((fault) => `${name} ${fault}`),
  );
}

/** Whatever could be sent must still be taken, and mean the same. */
export function narrowedInput(old, now) {
  const isTighter = (limit, was, is) =>
    limit.startsWith('min') ? is > (was ?? -Infinity) : limit.startsWith('max') && is < (was ?? Infinity);
  const parentOf = (name) => name.replace(/(^|\.)[^.]+$/, '');
  const demanded = Object.keys(now).filter(
    (name) => now[name].required && !old[name]?.required && (!parentOf(name) || old[parentOf(name)]),
  );
  return [
    ...demanded.map((name) => `${name} is now required`),
    ...eachField(old, now, (was, is) => [
      !was.types.every((type) => allows(is.types, type)) && `takes only ${is.types}`,
      is.values && !was.values?.every((value) => is.values.includes(value)) && `takes only ${is.values}`,
      'default' in was && show(was.default) !== show(is.default) && 'has another default',
      ...Object.keys(is).map((limit) => isTighter(limit, was[limit], is[limit]) && `has a tighter ${limit}`),
    ]),
  ];
}

/** Whatever could be counted on must still be given. */
export function weakenedOutput(old, now) {
  return eachField(old, now, (was, is) => [
    !is.types.every((type) => allows(was.types, type)) && `may now be ${is.types}`,
    was.required && !is.required && 'may now be absent',
  ]);
}
