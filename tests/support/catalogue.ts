const entry = (id, name, input, more = {}) => [
  id,
  {
    id,
    name,
    family: name.split(' ')[0].toLowerCase(),
    release_date: '2026-03-05',
    open_weights: false,
    cost: { input, output: 5 * input },
    limit: { context: 200_000, output: 0 },
    modalities: { input: ['text', 'image'], output: ['text'] },
    ...more,
  },
];
const provider = (name, ...entries) => ({ name, models: Object.fromEntries(entries) });

/** An invented catalogue: two makers and a host. */
export const catalogue = (heronPrice = 3) =>
  JSON.stringify({
    larkspur: provider(
      'Larkspur',
      entry('grey-heron-4-5-20260305', 'Grey Heron 4.5', heronPrice),
      entry('grey-heron-4-5', 'Grey Heron 4.5 (latest)', heronPrice),
      entry('grey-heron-4', 'Grey Heron 4', 9, { release_date: '2025-01-10' }),
      entry('grey-heron-1', 'Grey Heron 1', 1, { status: 'deprecated' }),
    ),
    tidewater: provider(
      'Tidewater',
      entry('plover-3', 'Plover 3', 0.5, { open_weights: true, limit: { context: 1_000_000, output: 8000 } }),
    ),
    rackhouse: provider('Rackhouse', entry('tidewater/plover-3', 'Plover-3', 0.25)),
  });

/** The same in the shape of catalog.json, with a plan that bills by subscription. `more` are further models of Larkspur's. */
export const wholeCatalogue = (...more) => ({
  models: Object.fromEntries([
    entry('larkspur/grey-heron-4-5', 'Grey Heron 4.5', 3, {
      cost: undefined,
      benchmarks: [{ name: 'Pond Bench', score: 71.5, harness: 'Reed' }],
    }),
    ...more.map((name) => entry(`larkspur/${name}`, name, 1)),
  ]),
  providers: {
    'a-plan': provider('Larkspur Coding Plan', entry('grey-heron-4-5', 'Grey Heron 4.5', 0)),
    larkspur: provider('Larkspur', entry('grey-heron-4-5', 'Grey Heron 4.5', 3)),
    rackhouse: provider(
      'Rackhouse',
      entry('larkspur/grey-heron-4.5', 'Larkspur: Heron', 2, { limit: { context: 64_000, output: '1,500' } }),
    ),
  },
});

/** Larkspur's "Wader 10", "Wader 11" and so on. Each costs more and scores higher than the one before, and has two sellers. */
export function scoredCatalogue(count) {
  const spellings = [{ name: 'Pond-Bench 2.0' }, { name: 'Pond-Bench', version: '2.0' }, { name: 'pond bench v2' }];
  const numbers = Array.from({ length: count }, (_, index) => index + 10);
  const offers = (share) => numbers.map((n) => entry(`wader-${n}`, `Wader ${n}`, n * share));
  const models = numbers.map((n) =>
    entry(`larkspur/wader-${n}`, `Wader ${n}`, n, { benchmarks: [{ ...spellings[n % 3], score: n + 0.5 }] }),
  );
  return {
    models: Object.fromEntries(models),
    providers: {
      larkspur: provider('Larkspur', ...offers(1)),
      rackhouse: provider('Rackhouse', ...offers(0.5)),
      barnhost: provider('Barnhost', ...offers(2)),
    },
  };
}
