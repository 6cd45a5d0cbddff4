// Each function lists the ways in which the present breaks with a recording. Additions break nothing.

const show = (value) => JSON.stringify(value);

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
