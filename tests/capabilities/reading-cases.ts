/** Each fact is written "model: field (qualifier) value". */
export type Case = [behaviour: string, text: string, facts: string[]];

const VALUES_IN_PROSE: Case[] = [
  [
    'reads a window and an output limit',
    'Heron 2 can hold half a million tokens and generate up to 8K tokens.',
    ['Heron 2: context_window 500000', 'Heron 2: max_output_tokens 8000'],
  ],
  [
    'reads a scale that has no number',
    'Heron 2 keeps its million-token context window.',
    ['Heron 2: context_window 1000000'],
  ],
  [
    'takes the total and not the active parameters',
    'Heron 2 activates 3B parameters of its 30B parameters.',
    ['Heron 2: parameters 30000000000'],
  ],
  [
    'takes the new value of a change',
    'Heron 2 extends the context length from 16K to 64K tokens.',
    ['Heron 2: context_window 64000'],
  ],
  [
    'reads prices in cents and per thousand',
    'Heron 2 costs 50 cents per million input tokens. Output is $0.002 per 1,000 tokens.',
    ['Heron 2: input_price 0.5', 'Heron 2: output_price 2'],
  ],
  [
    'reads a pair of prices as input and output',
    'Heron 2 is $3/$15 per million tokens.',
    ['Heron 2: input_price 3', 'Heron 2: output_price 15'],
  ],
  [
    'qualifies a batch price',
    'In a batch, Heron 2 costs $1 per million input tokens.',
    ['Heron 2: input_price (batch) 1'],
  ],
  [
    'qualifies a reseller’s price',
    'Heron 2 costs $4 per million input tokens on Groq.',
    ['Heron 2: input_price (Groq) 4'],
  ],
  [
    'qualifies a score by its benchmark',
    'The Heron 2 model scores 71.5% on GPQA Diamond.',
    ['Heron 2: benchmark (GPQA Diamond) 71.5'],
  ],
  [
    'tells the weights’ licence from the code’s',
    'Heron 2 is out. The code is under MIT, but the weights are under CC BY-NC 4.0.',
    ['Heron 2: license CC-BY-NC-4.0'],
  ],
  [
    'reads the maker, dates and abilities',
    'Larkspur released Heron 2, a reasoning model, on 3 March 2025. It accepts text and images, and supports tool use. Its knowledge cutoff is June 2024.',
    [
      'Heron 2: developer Larkspur',
      'Heron 2: reasoning true',
      'Heron 2: release_date 2025-03-03',
      'Heron 2: input_modalities image,text',
      'Heron 2: tool_use true',
      'Heron 2: knowledge_cutoff 2024-06',
    ],
  ],
  [
    'reads a sentence that is wrapped over lines',
    'Heron 2 has 9 billion\nparameters.',
    ['Heron 2: parameters 9000000000'],
  ],
  [
    'quotes part of a sentence that is too long',
    `Heron 2, ${'after much delay, '.repeat(40)}has 9B parameters.`,
    ['Heron 2: parameters 9000000000'],
  ],
];

const WHOSE_VALUE: Case[] = [
  [
    'follows "it" past a comparison',
    'Heron 2 is faster than Osprey 4. It has 8B parameters.',
    ['Heron 2: parameters 8000000000'],
  ],
  [
    'gives an old value to the old model',
    'Heron 2 has a 64K context window, up from 8K in Heron 1.',
    ['Heron 2: context_window 64000', 'Heron 1: context_window 8000'],
  ],
  [
    'gives a value to the name that it precedes',
    'Heron 2 beat the 70B-parameter Osprey 4 with just 8B parameters.',
    ['Osprey 4: parameters 70000000000', 'Heron 2: parameters 8000000000'],
  ],
  [
    'pairs a list of models with a list of values',
    'Heron 2 and Heron 2 Mini have 70B and 8B parameters.',
    ['Heron 2: parameters 70000000000', 'Heron 2 Mini: parameters 8000000000'],
  ],
  [
    'shares a value between "both"',
    'Heron Small is out. So is Heron Grand. Both have a 32K context window.',
    ['Heron Small: context_window 32000', 'Heron Grand: context_window 32000'],
  ],
  [
    'takes "the replacement" for the later version',
    'The Heron 1 model gives way to the Heron 2 model. The replacement has 8B parameters.',
    ['Heron 2: parameters 8000000000'],
  ],
  [
    'keeps the sizes of a family apart',
    'Heron 2 comes in 1B and 8B sizes. The Heron 2 8B model is best.',
    ['Heron 2: parameters (1B) 1000000000', 'Heron 2 8B: parameters 8000000000'],
  ],
  [
    'knows a model with no version by its description',
    'Its new model, Skylark, has a 32K context window.',
    ['Skylark: context_window 32000'],
  ],
  [
    'does not take an entry’s label for a model',
    '# Heron-2\n\n- Efficiency: The model has 8B parameters.',
    ['Heron-2: parameters 8000000000'],
  ],
  [
    'does not take a firm for a model',
    'Heron 2 is out. The Larkspur model has 8B parameters.',
    ['Heron 2: parameters 8000000000'],
  ],
  [
    'resolves a short name to the full one',
    'We tried Grey Heron 2 today. Heron 2 has 8B parameters.',
    ['Grey Heron 2: parameters 8000000000'],
  ],
];

const LISTS_AND_TABLES: Case[] = [
  [
    'gives a spec list to the model in its heading',
    '# Heron-2\n\n- **Parameters**: 30B total, 3B active\n- Active parameters: 3B\n\n# Heron-1\n\n- Context length: 8,192\n- License: MIT',
    ['Heron-2: parameters 30000000000', 'Heron-1: context_window 8192', 'Heron-1: license MIT'],
  ],
  [
    'reads a model from each row',
    '| Provider | Model | Context | Input ($/1M tokens) |\n|---|---|---|---|\n| OpenRouter | `lab/heron-2` | 64k | $2 |\n| Larkspur | heron-1 | N/A | 1.50 |',
    ['heron-2: context_window 64000', 'heron-2: input_price (OpenRouter) 2', 'heron-1: input_price 1.5'],
  ],
  [
    'reads a model from each column',
    '| | Heron 2 | Heron 1 |\n| Total parameters | 9B | 7B |\n| MMLU | 70.1 | - |',
    ['Heron 2: parameters 9000000000', 'Heron 1: parameters 7000000000', 'Heron 2: benchmark (MMLU) 70.1'],
  ],
  [
    'reads a table of two columns and no header',
    '# Heron-2\n\n| Layers | 40 |\n| Context length | 8K |',
    ['Heron-2: context_window 8000'],
  ],
  [
    'takes the rate from the header',
    '| Model | Output ($/1K tokens) |\n|---|---|\n| heron-2 | 0.015 |',
    ['heron-2: output_price 15'],
  ],
];

const NO_FACTS = [
  ['a rumour', 'Heron 3 is rumoured to have 2 trillion parameters.'],
  ['a promise', 'For Heron 2, a 2M-token context window is coming next year.'],
  ['a denial', 'Heron 2 does not have a 1M-token context window.'],
  ['training data and speed', 'Heron 2 was trained on 15 trillion tokens and reads 4,000 tokens per second.'],
  ['a subscription', 'The Heron 2 model costs $20 a month for unlimited input tokens.'],
  ['a price in euros', 'Heron 2 costs €2 per million input tokens.'],
  ['what one request used', 'I asked Heron 2 and got back 4,000 output tokens.'],
  ['the licence of something else', 'Heron 2 is a model. The exam is published under Apache 2.0.'],
  ['the size of a part', 'Heron 2 adds a vision encoder with 400M parameters.'],
  ['a gadget', 'Larkspur released Pebble 9, a phone with AI that takes photos and tops the benchmarks.'],
];

export const CASES: Case[] = [
  ...VALUES_IN_PROSE,
  ...WHOSE_VALUE,
  ...LISTS_AND_TABLES,
  ...NO_FACTS.map(([what, text]): Case => [`proposes nothing from ${what}`, text, []]),
];
