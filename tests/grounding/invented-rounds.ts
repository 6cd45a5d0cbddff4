export const ROUNDS = [
  {
    title: 'Tramway raises a round',
    publisher: 'Daily Tensor',
    text: 'Tramway, a cloud startup, has raised $300 million at a valuation of $5 billion. It was valued at $2.1 billion last year. Its annual revenue is $40 million. It employs 200 people, of whom 50 work in sales.',
  },
  {
    title: 'Smewline raises a seed round',
    publisher: 'Wire',
    text: 'Smewline, an inference startup, raised $150 million in seed funding. The round values it at $800 million. It lost $20 million last year.',
  },
  {
    title: 'Larkspur closes funding',
    publisher: 'Wire',
    text: 'Larkspur has closed a $480 million funding round. The lab builds tools for teams.',
  },
];

export const TABLE = [
  'For Tramway, the round is $300 million.',
  'For Tramway, the valuation is $5 billion.',
  'For Smewline, the round is $150 million.',
  'For Smewline, the valuation is $800 million.',
  'For Larkspur, the round is $480 million.',
];
