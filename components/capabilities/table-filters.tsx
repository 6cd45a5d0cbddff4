import type { ReactNode } from 'react';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import type { BenchmarkChoice } from '@/lib/capabilities/scores';
import { MAX_REQUESTS, MAX_TOKENS, USUAL_WORKLOAD } from '@/lib/capabilities/workload';
import type { Query } from '@/lib/web/page';

const CONTEXTS = { '': 'Any', 128000: '128K or more', 200000: '200K or more', 1000000: '1M or more' };
const MODALITIES = { '': 'Anything', image: 'Images', audio: 'Audio', video: 'Video', pdf: 'PDFs' };
const PRICES = { price: 'Input price up to', outputPrice: 'Output price up to' };
const WORKLOAD = [
  { name: 'requests', label: 'Requests', min: 1, max: MAX_REQUESTS },
  { name: 'inputTokens', label: 'Tokens in, each', min: 0, max: MAX_TOKENS },
  { name: 'outputTokens', label: 'Tokens out, each', min: 0, max: MAX_TOKENS },
] as const;
/** Only an address can set these. Each is then shown as a tick, which keeps it or takes it off. */
const FROM_ADDRESS: Record<string, (value: string) => string> = {
  lab: () => 'From one lab',
  notLab: () => 'Without one lab',
  reasoning: (value) => (value === 'no' ? 'No reasoning' : 'Reasoning'),
  releasedFrom: (day) => `Released from ${day}`,
  releasedBefore: (day) => `Released before ${day}`,
};

interface Props {
  query: Query;
  makers: string[];
  benchmarks: BenchmarkChoice[];
}

export function TableFilters({ query, makers, benchmarks }: Props): ReactNode {
  /** A value that an address gave is offered too, or else the next page would lose it. */
  function choice(label: string, name: string, choices: Record<string, string>, className: string): ReactNode {
    const given = query[name];
    const all = given && !Object.hasOwn(choices, given) ? { ...choices, [given]: given } : choices;
    return <Select label={label} name={name} choices={all} defaultValue={given} className={className} />;
  }
  const makerChoices = { '': 'Any', ...Object.fromEntries(makers.map((name) => [name, name])) };
  const benchmarkChoices = {
    '': 'None',
    ...Object.fromEntries(benchmarks.map(({ name, models }) => [name, `${name} (${models})`])),
  };
  return (
    <div role="search" aria-label="Models" className="mb-4 space-y-3">
      {(['sort', 'order'] as const).map(
        (name) => query[name] && <input key={name} type="hidden" name={name} value={query[name]} />,
      )}
      <div className="row items-end">
        <Field label="Name or licence" name="q" defaultValue={query.q} className="grow basis-36" />
        {choice('Maker', 'maker', makerChoices, 'w-36')}
        {choice('Takes', 'takes', MODALITIES, 'max-w-36')}
        {choice('Context window', 'context', CONTEXTS, 'max-w-40')}
        {Object.entries(PRICES).map(([name, label]) => (
          <Field
            key={name}
            label={label}
            name={name}
            type="number"
            min={0}
            step="any"
            defaultValue={query[name]}
            className="w-36"
          />
        ))}
      </div>
      <div className="row items-end">
        {(benchmarks.length > 0 || query.benchmark) &&
          choice('Benchmark', 'benchmark', benchmarkChoices, 'grow basis-56 sm:max-w-80')}
        {WORKLOAD.map((field) => (
          <Field
            key={field.name}
            {...field}
            type="number"
            placeholder={String(USUAL_WORKLOAD[field.name])}
            defaultValue={query[field.name]}
            className="w-36"
          />
        ))}
        <Checkbox
          label={query.open === 'no' ? 'No open weights' : 'Open weights'}
          name="open"
          value={query.open ?? 'on'}
          defaultChecked={Boolean(query.open)}
        />
        {Object.entries(FROM_ADDRESS).map(([name, labelOf]) => {
          const value = query[name];
          return value && <Checkbox key={name} label={labelOf(value)} name={name} value={value} defaultChecked />;
        })}
        <button className="button-quiet">Filter</button>
      </div>
    </div>
  );
}
