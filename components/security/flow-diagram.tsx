import type { ReactNode } from 'react';

const PATHS = [
  {
    model: 'writes an answer',
    check: 'Each sentence must match the passage it cites',
    end: 'A reader, with citations',
  },
  {
    model: 'writes a summary',
    check: 'A strict form, then the same sentence check',
    end: 'A labelled summary of a story or a thread',
  },
  { model: 'lists facts', check: 'A strict form, a real quote, then a person', end: 'The table of models' },
];

const BOX = 'grid place-content-center rounded-sm border border-muted/60 px-2 py-2';

function Arrow(): ReactNode {
  return (
    <span aria-hidden="true" className="text-muted">
      ↓
    </span>
  );
}

export function FlowDiagram(): ReactNode {
  return (
    <figure className="grid gap-0.5 text-center text-xs sm:text-sm">
      <p className={`${BOX} border-dashed`}>A stranger&apos;s page</p>
      <Arrow />
      <p className={BOX}>Archived whole. In the working copy, links are held back and denied names removed.</p>
      <div className="grid grid-cols-4 gap-x-2 gap-y-0.5">
        <div className="row-span-8 grid grid-rows-[auto_1fr_auto_auto] gap-0.5">
          <Arrow />
          <p className={BOX}>Weight × recency × coverage, with no model</p>
          <Arrow />
          <p className={`${BOX} bg-card font-medium`}>The order of the front page</p>
        </div>
        <div className="col-span-3 grid gap-0.5">
          <Arrow />
          <p className={BOX}>Fenced in by markers, and the call put on record</p>
        </div>
        {PATHS.map(({ model, check, end }) => (
          <div key={model} className="row-span-7 grid grid-rows-subgrid">
            <Arrow />
            <p className={`${BOX} border-dashed border-accent! text-accent`}>The model {model}</p>
            <Arrow />
            <p className={BOX}>{check}</p>
            <Arrow />
            <p className={`${BOX} row-span-2 bg-card font-medium`}>{end}</p>
          </div>
        ))}
      </div>
      <figcaption className="meta mt-2 text-start">
        The dashed boxes are not trusted. Nothing leaves the model without passing a check that it has no part in.
      </figcaption>
    </figure>
  );
}
