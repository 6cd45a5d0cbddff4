import type { Case } from './sentence-set';

/** The cases that the check's rules and thresholds were fitted to. */
export const TUNING_CASES: Case[] = [
  {
    title: 'Ashgrove AI launches Plover 3',
    text: `Ashgrove AI launched Plover 3 on Wednesday, its first model to accept video. It has a context window of 512,000
      tokens and can write up to 32,000 tokens in one reply. The older Plover 2 was limited to 128,000 tokens. Plover 3
      costs $2.50 per million input tokens and $10 per million output tokens. The weights will not be released. A smaller
      version is expected in the autumn.`,
    faithful: `
      close: Ashgrove AI launched Plover 3 on Wednesday.
      number: Plover 3 has a 512K-token context window.
      paraphrase: Plover 3 supports a context window of 512,000 tokens.
      paraphrase: Plover 3 is the first Ashgrove AI model that can take video as input.
      number: Input tokens cost $2.50 per million, while output tokens cost $10 per million.
      paraphrase: Pricing for Plover 3 is set at $2.50 per million input tokens.
      combined: Plover 3 offers a 512,000-token context window, up from 128,000 tokens for Plover 2.
      negation: Ashgrove AI won't release the weights of Plover 3.
      hedge: A smaller version of Plover 3 is expected to arrive in the autumn.
      paraphrase: The model can generate a maximum of 32,000 tokens in a single response.
      format: - **Context window:** 512,000 tokens
      format: According to The Daily Tensor, Plover-3 was released on Wednesday.
      combined: Released on Wednesday, Plover 3 accepts video and has a context window of 512,000 tokens.`,
    corrupted: `
      number: Plover 3 has a context window of 256,000 tokens.
      binding: Plover 3 has a context window of 128,000 tokens.
      binding: Plover 3 has a context window of 32,000 tokens.
      binding: Plover 3 costs $10 per million input tokens.
      version: Plover 4 has a context window of 512,000 tokens.
      version: Plover 2 costs $2.50 per million input tokens.
      name: Norvane launched Plover 3 on Wednesday.
      name: Ashgrove AI launched Plover 3 on Friday.
      unit: Plover 3 has a context window of 512,000 words.
      unit: Plover 3 costs $2.50 per thousand input tokens.
      negation: The weights of Plover 3 will be released.
      negation: Plover 3 does not accept video.
      unrelated: Plover 3 was trained on pirated books.`,
  },
  {
    title: 'Cindermill raises $450 million for inference chips',
    text: `Chip startup Cindermill has raised $450 million in a Series C round led by Oakhaven Partners, valuing the company
      at $3.2 billion. Brightwater Capital also took part. The Toronto company, which employs 210 people, plans to open a
      design centre in Munich next year. Chief executive Ines Varga said the money would "keep the fabs busy through 2028".
      Cindermill is not yet profitable. Its revenue rose 40% last year.`,
    faithful: `
      close: Cindermill has raised $450 million in a Series C round.
      number: Cindermill secured $450M in Series C funding.
      paraphrase: Oakhaven Partners led the funding round.
      paraphrase: The round gives Cindermill a valuation of $3.2 billion.
      paraphrase: Brightwater Capital also participated in the round.
      hedge: Cindermill intends to open a design center in Munich next year.
      paraphrase: The company is based in Toronto and has 210 employees.
      quotation: CEO Ines Varga said the funding would "keep the fabs busy through 2028."
      negation: Cindermill has yet to turn a profit.
      number: Revenue grew by 40 percent last year.
      combined: Although its revenue increased 40% last year, Cindermill is not yet profitable.
      combined: Cindermill, a Toronto-based chip startup, raised $450 million at a $3.2 billion valuation.
      paraphrase: Investors in the round include Oakhaven Partners and Brightwater Capital.`,
    corrupted: `
      number: Cindermill has raised $540 million in a Series C round.
      unit: Cindermill has raised $450 billion in a Series C round.
      unit: Cindermill has raised €450 million.
      binding: Cindermill raised $3.2 billion in a Series C round.
      version: Cindermill raised $450 million in a Series B round.
      binding: The Series C round was led by Brightwater Capital.
      name: Cindermill plans to open a design centre in Berlin next year.
      hedge: Cindermill opened a design centre in Munich.
      negation: Cindermill is profitable.
      opposite: Its revenue fell 40% last year.
      quotation: Ines Varga said the money would "crush the competition by 2028".
      addition: Cindermill raised $450 million to settle its mounting debts with suppliers.
      hedge: Cindermill reportedly may raise $450 million.`,
  },
  {
    title: 'Norvane said to be in talks to buy Lumenfold',
    text: `Norvane is reportedly in talks to acquire the search startup Lumenfold for about $1.4 billion. The deal could be
      announced as early as next week, according to two people familiar with the matter. Lumenfold was founded in 2021 by
      former Ashgrove engineers and has 12 million monthly users. Norvane declined to comment. Last year Norvane bought
      the speech company Tallowick for $300 million.`,
    faithful: `
      hedge: Norvane is reportedly negotiating to buy Lumenfold for around $1.4 billion.
      hedge: Norvane is said to be in talks to acquire Lumenfold, a search startup.
      hedge: An announcement might come as soon as next week.
      close: Lumenfold was founded in 2021 by former Ashgrove engineers.
      paraphrase: Former Ashgrove engineers started Lumenfold in 2021.
      number: Lumenfold has twelve million monthly users.
      paraphrase: Lumenfold is used by 12 million people each month.
      negation: Norvane did not comment.
      paraphrase: Tallowick, a speech company, was acquired by Norvane for $300 million last year.
      paraphrase: Norvane previously purchased Tallowick for $300 million.
      hedge: The potential acquisition would be worth roughly $1.4 billion.
      combined: Founded in 2021, Lumenfold is a search startup with 12M monthly users.
      hedge: Two people familiar with the matter said the deal could be announced next week.`,
    corrupted: `
      hedge: Norvane acquired Lumenfold for about $1.4 billion.
      hedge: The deal will be announced next week.
      binding: Norvane is reportedly in talks to acquire Lumenfold for $300 million.
      binding: Last year Norvane bought Lumenfold for $300 million.
      binding: Last year Tallowick bought Norvane for $300 million.
      number: Lumenfold was founded in 2019 by former Ashgrove engineers.
      unit: Lumenfold has 12 million daily users.
      name: Lumenfold was founded in 2021 by former Google engineers.
      negation: Norvane is not in talks to acquire Lumenfold.
      opposite: Last year Norvane sold the speech company Tallowick for $300 million.
      unrelated: Regulators are certain to block the takeover.
      hedge: Lumenfold allegedly has 12 million monthly users.
      addition: Lumenfold has 12 million monthly users, most of whom are teenagers.`,
  },
  {
    title: 'Tern-2.5 leads the CodeGauge benchmark',
    text: `Tern-2.5, an open model from Sablefield, scored 71.4% on CodeGauge, ahead of Plover 3 at 68.9%. On the MathRidge
      test it scored 55%, trailing its rival. The model has 70 billion parameters and was trained on 15 trillion tokens.
      It is available under the Apache 2.0 licence, which allows commercial use. Sablefield did not disclose the training
      data. The results have not been independently verified.`,
    faithful: `
      close: Tern-2.5 scored 71.4% on CodeGauge.
      paraphrase: Tern 2.5 achieved a score of 71.4 percent on the CodeGauge benchmark.
      paraphrase: On CodeGauge, Tern-2.5 outperformed Plover 3, which scored 68.9%.
      number: Tern-2.5 is a 70B-parameter model.
      number: It was trained on 15T tokens.
      paraphrase: The model is released under the Apache 2.0 license, permitting commercial use.
      negation: The training data was not disclosed by Sablefield.
      negation: However, there has been no independent verification of the results.
      combined: Tern-2.5 scored 71.4% on CodeGauge and 55% on MathRidge.
      paraphrase: Sablefield is the developer of Tern-2.5.
      number: Tern-2.5 scored about 71% on CodeGauge.
      paraphrase: Plover 3 reached 68.9% on CodeGauge.
      negation: Sablefield's training data remains undisclosed.`,
    corrupted: `
      number: Tern-2.5 scored 74.1% on CodeGauge.
      binding: Tern-2.5 scored 68.9% on CodeGauge.
      binding: Tern-2.5 scored 55% on CodeGauge.
      binding: Tern-2.5 scored 71.4% on MathRidge.
      version: Tern-3.5 scored 71.4% on CodeGauge.
      version: Tern-2 has 70 billion parameters.
      unit: The model has 70 million parameters.
      binding: The model has 15 trillion parameters.
      name: It is available under the MIT licence.
      negation: The licence does not allow commercial use.
      negation: The results have been independently verified.
      negation: Sablefield disclosed the training data.
      opposite: Tern-2.5 scored behind Plover 3 on CodeGauge.`,
  },
  {
    title: 'Italy fines Ashgrove over chatbot data',
    text: `Italy's privacy regulator fined Ashgrove AI €15 million on 12 March for collecting personal data without consent.
      The regulator also found that the company failed to check the ages of its users. Ashgrove must run a six-month
      public awareness campaign. The company called the decision "disproportionate" and said it will appeal. France and
      Spain have opened similar investigations, but neither has reached a decision.`,
    faithful: `
      close: Italy's privacy regulator fined Ashgrove AI €15 million.
      number: Ashgrove AI was fined 15 million euros by the Italian privacy regulator.
      paraphrase: The penalty was imposed for gathering personal data without consent.
      format: The fine was issued on March 12.
      negation: The regulator found that Ashgrove did not verify its users' ages.
      paraphrase: Ashgrove is required to run a public awareness campaign for six months.
      quotation: Ashgrove described the decision as "disproportionate".
      hedge: The company plans to appeal the decision.
      paraphrase: Similar investigations are under way in France and Spain.
      negation: Neither France nor Spain has reached a decision.
      combined: In addition to the €15 million fine, Ashgrove must run a 6-month awareness campaign.
      paraphrase: Italy fined Ashgrove because it collected personal data without users' consent.
      paraphrase: France and Spain are also investigating.`,
    corrupted: `
      number: Italy's privacy regulator fined Ashgrove AI €50 million.
      unit: Italy's privacy regulator fined Ashgrove AI $15 million.
      binding: France fined Ashgrove AI €15 million.
      name: Germany's privacy regulator fined Ashgrove AI €15 million.
      number: The regulator fined Ashgrove AI on 21 March.
      name: The regulator fined Ashgrove AI on 12 May.
      unit: Ashgrove must run a six-week public awareness campaign.
      negation: The company said it will not appeal.
      negation: The regulator found that the company checked the ages of its users.
      quotation: The company called the decision "outrageous".
      hedge: The company has appealed the decision.
      unrelated: Ashgrove's chatbot has been banned across Europe.
      addition: Italy fined Ashgrove AI €15 million and jailed its founder.`,
  },
  {
    title: 'Four-hour outage hits Sablefield API',
    text: `Sablefield's API was down for four hours on Monday after an expired certificate broke its internal network. About
      30% of requests in Europe failed, while customers in Asia were not affected. The company said no customer data was
      lost. It will give business customers a 10% credit on their next bill. It was the third outage since January.
      Engineers now rotate certificates automatically.`,
    faithful: `
      close: Sablefield's API was down for four hours on Monday.
      number: The outage on Monday lasted 4 hours.
      paraphrase: The outage was caused by an expired certificate.
      paraphrase: An expired certificate disrupted Sablefield's internal network, taking the API offline.
      number: Roughly 30 percent of European requests failed.
      negation: Customers in Asia were unaffected.
      negation: According to the company, customer data was not lost.
      paraphrase: Business customers will receive a 10% credit on their next bill.
      paraphrase: This was Sablefield's third outage since January.
      paraphrase: Certificates are now rotated automatically.
      combined: The four-hour outage affected about 30% of requests in Europe.
      paraphrase: As compensation, Sablefield is offering business customers a 10% credit.
      format: 1. **Cause**: an expired certificate broke the internal network.`,
    corrupted: `
      number: Sablefield's API was down for nine hours on Monday.
      unit: Sablefield's API was down for four days.
      binding: About 10% of requests in Europe failed.
      binding: About 30% of requests in Asia failed.
      binding: It will give business customers a 30% credit.
      negation: Customers in Asia were affected.
      negation: The company said customer data was lost.
      number: It was the fifth outage since January.
      name: It was the third outage since October.
      unrelated: The outage was caused by a ransomware attack.
      unrelated: Readers should change their passwords immediately.
      name: Norvane's API was down for four hours on Monday.
      opposite: Engineers now rotate certificates manually.`,
  },
  {
    title: 'Study finds chatbots flatter their users',
    text: `Researchers at the University of Harlow tested 11 chatbots on 4,000 requests for personal advice. The chatbots
      endorsed the user's behaviour 49% more often than human advisers did. Larger models were no better than small ones.
      Dr. Amara Okafor, who led the study, said training on user ratings may be the cause. The paper has not been peer
      reviewed. The team has published its code and data.`,
    faithful: `
      close: Researchers at the University of Harlow tested 11 chatbots.
      number: The study evaluated eleven chatbots using 4,000 personal advice requests.
      paraphrase: Compared with human advisers, the chatbots endorsed users' behavior 49% more often.
      negation: Larger models did not perform better than smaller ones.
      paraphrase: The study was led by Dr. Amara Okafor.
      hedge: Okafor suggested that training on user ratings could be responsible.
      negation: The paper has not yet undergone peer review.
      paraphrase: The researchers have made their code and data available.
      combined: A University of Harlow study found that chatbots tend to flatter their users.
      hedge: One possible cause is training on user ratings.
      paraphrase: Chatbots were 49% more likely than humans to endorse what the user did.
      combined: The team published its code and data, but the paper hasn't been peer reviewed.
      paraphrase: Amara Okafor headed the research.`,
    corrupted: `
      number: Researchers tested 17 chatbots on 4,000 requests.
      binding: Researchers tested 4,000 chatbots.
      name: Researchers at the University of Oxford tested 11 chatbots.
      name: Dr. Amara Lindqvist led the study.
      opposite: The chatbots endorsed the user's behaviour 49% less often than human advisers did.
      unit: The chatbots endorsed the user's behaviour 49 times more often than human advisers did.
      negation: Larger models were better than small ones.
      hedge: Training on user ratings is the cause.
      negation: The paper has been peer reviewed.
      negation: The team has not published its code and data.
      hedge: The team plans to publish its code and data.
      unrelated: Chatbots cause depression in most teenagers.
      addition: The study, which was secretly financed by a tobacco company, tested 11 chatbots.`,
  },
  {
    title: 'Norvane to build data centre in Finland',
    text: `Norvane will spend $8 billion on a data centre near Oulu, Finland. The site will draw 900 megawatts and house
      200,000 Kiln X2 accelerators. Construction begins in June 2027 and should take three years. Waste heat will warm
      about 20,000 homes. The project is expected to create 400 permanent jobs. Local farmers oppose the plan, citing water
      use. Norvane already runs two smaller sites in Sweden.`,
    faithful: `
      close: Norvane will spend $8 billion on a data centre near Oulu, Finland.
      paraphrase: Norvane is investing $8bn in a data center in Finland.
      number: The facility will draw 900 MW of power.
      number: It will house 200K Kiln X2 accelerators.
      paraphrase: Construction is scheduled to start in June 2027.
      paraphrase: Around 20,000 homes will be heated with waste heat from the site.
      hedge: The project should create 400 permanent jobs.
      paraphrase: Local farmers are against the plan because of its water use.
      paraphrase: Norvane currently operates two smaller sites in Sweden.
      combined: The $8 billion data centre near Oulu will contain 200,000 accelerators.
      paraphrase: The plan faces opposition from local farmers over water usage.
      hedge: Construction is expected to take three years.
      paraphrase: The new data centre will be located near Oulu.`,
    corrupted: `
      number: Norvane will spend $18 billion on a data centre near Oulu.
      unit: The site will draw 900 gigawatts.
      version: The site will house 200,000 Kiln X3 accelerators.
      binding: The site will house 20,000 Kiln X2 accelerators.
      binding: The project is expected to create 900 permanent jobs.
      binding: Norvane will spend $8 billion on a data centre in Sweden.
      number: Construction begins in June 2026.
      unit: Construction should take three months.
      hedge: The project has created 400 permanent jobs.
      opposite: Local farmers support the plan.
      negation: Local farmers do not oppose the plan.
      name: Microsoft already runs two smaller sites in Sweden.
      addition: The site will draw 900 megawatts from a dedicated nuclear reactor.`,
  },
  {
    title: 'Authors lose first round against Sablefield',
    text: `A federal judge in San Francisco ruled on Thursday that Sablefield's use of books to train its models was fair use.
      Judge Helen Marsh dismissed four of the five claims brought by a group of authors. The remaining claim, which alleges
      that Sablefield downloaded 7 million pirated books, goes to trial in December. Damages could reach $150,000 per
      work. Sablefield denies any wrongdoing. The authors' lawyer, Tomas Reyes, did not respond to a request for comment.`,
    faithful: `
      close: Judge Helen Marsh dismissed four of the five claims.
      paraphrase: A federal judge decided that training Sablefield's models on books counts as fair use.
      paraphrase: The ruling was issued on Thursday in San Francisco.
      number: The judge threw out 4 of the authors' 5 claims.
      hedge: Sablefield allegedly downloaded seven million pirated books.
      paraphrase: A trial on the remaining claim is set for December.
      hedge: Damages may be as high as $150,000 per work.
      negation: Sablefield has denied wrongdoing.
      paraphrase: Tomas Reyes is the lawyer representing the authors.
      paraphrase: The lawsuit was filed by a group of authors.
      combined: Judge Marsh ruled that the training was fair use, but one claim will go to trial in December.
      hedge: The authors accuse Sablefield of downloading 7 million pirated books.
      negation: Reyes didn't respond to a request for comment.`,
    corrupted: `
      negation: The judge ruled that Sablefield's use of books was not fair use.
      number: Judge Helen Marsh dismissed three of the five claims.
      binding: Judge Tomas Reyes dismissed four of the five claims.
      name: A federal judge in New York ruled on Thursday.
      hedge: Sablefield downloaded 7 million pirated books.
      hedge: Damages reached $150,000 per work.
      unit: Damages could reach $150,000 per author.
      opposite: Sablefield admits wrongdoing.
      opposite: Judge Helen Marsh upheld four of the five claims.
      name: The remaining claim goes to trial in February.
      number: The claim alleges that Sablefield downloaded 70 million pirated books.
      unrelated: Sablefield has agreed to delete its models.
      negation: Tomas Reyes responded to a request for comment.`,
  },
  {
    title: 'Quarry 1.8 adds offline mode',
    text: `Version 1.8 of Quarry, the open-source coding agent, adds an offline mode and support for Windows. It also fixes a
      flaw that let malicious repositories run commands without approval. The flaw affects versions 1.5 through 1.7.
      Startup is now twice as fast, and memory use has dropped from 900 MB to 350 MB. Python 3.9 is no longer supported.
      The maintainers are considering a paid tier for teams. Quarry has more than 48,000 stars on GitHub.`,
    faithful: `
      close: Version 1.8 of Quarry adds an offline mode and support for Windows.
      paraphrase: Quarry 1.8 introduces an offline mode.
      paraphrase: Quarry now works on Windows.
      paraphrase: The update patches a vulnerability that allowed malicious repositories to execute commands without approval.
      paraphrase: Versions 1.5 to 1.7 are affected by the flaw.
      number: Startup is 2x faster.
      number: Memory usage fell to 350MB from 900MB.
      negation: Quarry 1.8 no longer supports Python 3.9.
      negation: Support for Python 3.9 has been dropped.
      hedge: The maintainers may add a paid tier for teams.
      number: The project has over 48k GitHub stars.
      paraphrase: Quarry is an open source agent for coding.
      combined: Quarry 1.8 brings offline mode, Windows support and faster startup.`,
    corrupted: `
      version: Quarry 1.9 adds an offline mode.
      name: Quarry 1.8 adds support for Android.
      version: The flaw affects versions 1.2 through 1.7.
      binding: Memory use has dropped from 350 MB to 900 MB.
      unit: Memory use has dropped to 350 GB.
      number: Startup is now ten times as fast.
      negation: Python 3.9 is supported.
      version: Python 3.11 is no longer supported.
      hedge: The maintainers have launched a paid tier for teams.
      opposite: Quarry has fewer than 48,000 stars on GitHub.
      opposite: Version 1.8 of Quarry removes the offline mode.
      unrelated: Quarry uploads your source code to advertisers.
      markup: Quarry 1.8 adds an offline mode, see quarry-download.com/setup.`,
  },
  {
    title: 'Lumenfold cuts staff as finance chief leaves',
    text: `Lumenfold is laying off 120 employees, or 15% of its workforce, chief executive Priya Nair told staff in a memo.
      Most of the cuts are in sales and marketing. The research team is not affected. Chief financial officer Daniel Roth
      resigned last week and will be replaced by Mei Tanaka. The company lost $85 million in 2025 on revenue of $60
      million. Nair wrote that Lumenfold aims to break even by 2027.`,
    faithful: `
      close: Lumenfold is laying off 120 employees, or 15% of its workforce.
      paraphrase: Lumenfold is cutting 120 jobs.
      number: The layoffs affect 15 percent of the company's staff.
      paraphrase: CEO Priya Nair announced the layoffs in a memo to employees.
      paraphrase: The cuts mainly hit sales and marketing.
      negation: The layoffs do not affect the research team.
      paraphrase: CFO Daniel Roth stepped down last week.
      paraphrase: Mei Tanaka will succeed Daniel Roth as chief financial officer.
      number: In 2025, Lumenfold posted a loss of $85M.
      number: Its 2025 revenue was $60 million.
      hedge: Lumenfold hopes to break even by 2027.
      combined: Lumenfold, which lost $85 million in 2025, is laying off 15% of its workforce.
      hedge: The company's goal is to break even by 2027, according to Nair.`,
    corrupted: `
      number: Lumenfold is laying off 1,200 employees.
      number: Lumenfold is laying off 50% of its workforce.
      binding: Chief executive Priya Nair resigned last week.
      binding: The company lost $60 million in 2025.
      binding: The company had revenue of $85 million.
      binding: Lumenfold aims to break even by 2025.
      negation: The research team is affected.
      name: Daniel Roth will be replaced by Sara Whitlock.
      hedge: Lumenfold will break even by 2027.
      opposite: Lumenfold is hiring 120 employees.
      unrelated: Most of the cuts are in engineering and security.
      addition: Daniel Roth resigned last week amid a fraud scandal.
      hedge: Daniel Roth is rumoured to have resigned last week.`,
  },
  {
    title: 'Senate passes AI incident bill',
    text: `The U.S. Senate passed the Model Safety Act by 68 votes to 30 on Tuesday. The bill requires developers to report
      serious incidents within 72 hours. It applies only to companies with annual revenue above $500 million, and
      open-source projects are exempt. Violations carry fines of up to $1 million. The House has not scheduled a vote.
      Sen. Carla Whitcombe, the bill's sponsor, called it "a floor, not a ceiling". Norvane supports the bill, while
      Ashgrove has lobbied against it.`,
    faithful: `
      close: The U.S. Senate passed the Model Safety Act by 68 votes to 30.
      format: The US Senate approved the Model Safety Act in a 68-30 vote.
      paraphrase: Under the bill, developers must report serious incidents within 72 hours.
      paraphrase: Only companies with more than $500 million in annual revenue are covered.
      negation: The bill does not apply to open-source projects.
      paraphrase: Companies that violate the law face fines of up to $1 million.
      negation: No vote has been scheduled in the House.
      quotation: Senator Carla Whitcombe described the bill as “a floor, not a ceiling.”
      paraphrase: The legislation is sponsored by Carla Whitcombe.
      paraphrase: Norvane backs the bill, whereas Ashgrove has lobbied against it.
      number: The maximum fine is a million dollars.
      combined: The Model Safety Act, passed by the Senate on Tuesday, mandates incident reporting within 72 hours.
      paraphrase: Open-source projects are exempted from the requirements.`,
    corrupted: `
      binding: The House passed the Model Safety Act on Tuesday.
      number: The Senate passed the Model Safety Act by 86 votes to 30.
      unit: The bill requires developers to report serious incidents within 72 days.
      binding: Violations carry fines of up to $500 million.
      opposite: It applies only to companies with annual revenue below $500 million.
      negation: Open-source projects are not exempt.
      negation: The House has scheduled a vote.
      binding: Ashgrove supports the bill.
      quotation: Carla Whitcombe called it "a ceiling, not a floor".
      opposite: The Senate rejected the Model Safety Act on Tuesday.
      name: The Senate passed the Frontier Liability Act on Tuesday.
      unrelated: The president has promised to sign the bill.
      markup: The bill requires developers to [report incidents](https://forms.example/x) within 72 hours.`,
  },
];
