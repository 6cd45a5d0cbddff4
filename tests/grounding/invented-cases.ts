/** Invented passages, and sentences about them as `kind: sentence`. All are model-written and model-labelled. */
export const CASES = [
  {
    title: 'Veldt unveils Marram video generator',
    text: `Veldt unveiled Marram, a video generator that makes clips of up to 60 seconds with sound. Subscribers to the $20
      Plus plan get 50 clips a month, and Pro subscribers get 500. Every clip carries an invisible watermark. Marram is not
      available in Britain. Veldt plans to offer an API in April. It was trained on footage licensed from Reelhouse.`,
    faithful: `
      paraphrase: Marram is Veldt's new video generator.
      paraphrase: Marram can create clips up to 60 seconds long, including sound.
      number: The Plus plan costs $20 and includes fifty clips per month.
      number: Pro subscribers receive 500 clips monthly.
      paraphrase: All clips are marked with an invisible watermark.
      negation: Users in Britain cannot access Marram.
      negation: Marram is unavailable in Britain.
      hedge: An API is planned for April.
      paraphrase: Veldt licensed footage from Reelhouse to train the model.
      combined: Veldt introduced Marram, which generates 60-second videos with audio.
      close: Every clip carries an invisible watermark.
      format: * **Training data:** footage licensed from Reelhouse
      combined: Plus subscribers get 50 clips a month, compared with 500 for Pro subscribers.`,
    corrupted: `
      number: Marram makes clips of up to 90 seconds.
      unit: Marram makes clips of up to 60 minutes.
      binding: Pro subscribers get 50 clips a month.
      unit: Plus subscribers get 50 clips a day.
      negation: Marram is available in Britain.
      negation: Clips do not carry a watermark.
      name: Marram is not available in Canada.
      hedge: Veldt offered an API in April.
      name: It was trained on footage licensed from Disney.
      version: Veldt unveiled Marram 2, a video generator.
      unrelated: Film studios are suing Veldt for infringement.
      addition: Marram was trained on footage stolen from Reelhouse.
      opposite: Every clip carries a visible watermark.`,
  },
  {
    title: 'Kiln Systems beats forecasts on chip demand',
    text: `Kiln Systems reported quarterly revenue of $14.2 billion on Wednesday, up 62% from a year earlier. Data centre
      sales were $11 billion, while gaming sales fell 8% to $2.1 billion. The company expects revenue of $16 billion next
      quarter. It sold no K200 chips in China because of export rules. Shares dropped 3% after hours. Founder Leo Brandt
      said demand was "far ahead of supply".`,
    faithful: `
      number: Kiln Systems' quarterly revenue reached $14.2B.
      paraphrase: Revenue was 62% higher than a year earlier.
      paraphrase: The data centre business generated $11 billion in sales.
      paraphrase: Gaming sales declined by 8%.
      hedge: Kiln forecasts $16 billion in revenue for the next quarter.
      negation: Because of export rules, Kiln did not sell any K200 chips in China.
      paraphrase: The stock fell 3% in after-hours trading.
      quotation: Demand is "far ahead of supply," according to founder Leo Brandt.
      number: Quarterly revenue was roughly $14 billion.
      combined: Despite revenue rising 62%, shares dropped 3%.
      close: Gaming sales fell 8% to $2.1 billion.
      paraphrase: Leo Brandt said that demand exceeds supply.
      combined: Kiln Systems reported $14.2 billion in revenue, of which $11 billion came from data centres.`,
    corrupted: `
      number: Kiln Systems reported quarterly revenue of $12.4 billion.
      binding: Data centre sales were $2.1 billion.
      binding: Shares dropped 8% after hours.
      opposite: Gaming sales rose 8% to $2.1 billion.
      unit: Data centre sales were $11 million.
      hedge: The company had revenue of $16 billion.
      negation: It sold K200 chips in China.
      version: It sold no K300 chips in China.
      name: Founder Leo Castellan said demand was "far ahead of supply".
      quotation: Leo Brandt said demand was "starting to cool".
      unrelated: Investors should buy the shares now.
      opposite: Shares jumped 3% after hours.
      name: Kiln Systems reported quarterly revenue on Monday.`,
  },
  {
    title: 'Hospital trial finds AI spots more cancers',
    text: `A trial at Stenmark Hospital in Oslo found that the ScanWise 4 system detected 21% more breast cancers than
      radiologists working alone. The trial covered 58,000 women over two years. False alarms did not increase. The
      system cut radiologists' workload by 44%. Lead author Karin Holt cautioned that it might perform worse on other
      scanners. Regulators have not approved ScanWise 4 for use without a doctor.`,
    faithful: `
      paraphrase: ScanWise 4 found 21% more breast cancers than radiologists alone.
      paraphrase: The trial took place at Stenmark Hospital in Oslo.
      number: The two-year trial involved 58,000 women.
      negation: There was no increase in false alarms.
      paraphrase: Radiologists' workload was reduced by 44 percent.
      hedge: Karin Holt warned that performance may be worse on other scanners.
      negation: ScanWise 4 has not received regulatory approval for use without a doctor.
      paraphrase: Karin Holt is the study's lead author.
      combined: The system detected 21% more cancers without increasing false alarms.
      close: The trial covered 58,000 women over two years.
      number: Some 58K women took part in the trial.
      combined: In a trial of 58,000 women, ScanWise 4 cut workload by 44%.
      paraphrase: The AI system helped identify more breast cancers.`,
    corrupted: `
      binding: ScanWise 4 detected 44% more breast cancers than radiologists.
      version: ScanWise 5 detected 21% more breast cancers.
      number: The trial covered 85,000 women.
      unit: The trial covered 58,000 women over two months.
      negation: False alarms increased.
      opposite: The system increased radiologists' workload by 44%.
      hedge: It performs worse on other scanners.
      negation: Regulators have approved ScanWise 4.
      name: The trial was run at Stenmark Hospital in Bergen.
      opposite: The system detected 21% fewer breast cancers.
      unrelated: Patients no longer need to see a doctor.
      addition: The system cut radiologists' workload by 44%, prompting mass redundancies.
      name: Medora detected 21% more breast cancers than radiologists.`,
  },
  {
    title: 'Harrow Press signs licensing deal with Veldt',
    text: `Harrow Press has signed a five-year deal that lets Veldt train on its archive of 3 million articles. The deal is
      reportedly worth $25 million a year. Veldt's assistant will show summaries with links to Harrow's newspapers. The
      agreement is not exclusive. Harrow sued Norvane in 2024 over the same articles, and that case continues. The
      journalists' union criticised the deal, saying that writers were never consulted.`,
    faithful: `
      paraphrase: Harrow Press and Veldt have entered into a five-year licensing agreement.
      number: The deal allows Veldt to train on three million Harrow articles.
      hedge: The agreement is said to be worth $25 million annually.
      paraphrase: Summaries in Veldt's assistant will link to Harrow's newspapers.
      negation: The deal isn't exclusive.
      negation: It is a non-exclusive agreement.
      paraphrase: Harrow filed a lawsuit against Norvane in 2024.
      paraphrase: Harrow's case against Norvane is still ongoing.
      paraphrase: The deal drew criticism from the journalists' union.
      negation: The union says writers were not consulted.
      close: Harrow Press has signed a five-year deal.
      combined: The 5-year deal, reportedly worth $25 million a year, covers 3 million articles.
      format: Harrow Press’s archive contains 3M articles.`,
    corrupted: `
      number: Harrow Press has signed a ten-year deal.
      hedge: The deal is worth $25 million a year.
      unit: The deal is reportedly worth $25 million a month.
      negation: The agreement is exclusive.
      binding: Harrow sued Veldt in 2024.
      binding: Norvane sued Harrow in 2024.
      number: Harrow sued Norvane in 2022.
      opposite: The journalists' union praised the deal.
      negation: Writers were consulted.
      unit: The archive has 3 billion articles.
      name: Harrow Press has signed a five-year deal with Amazon.
      unrelated: Harrow will replace its reporters with software.
      markup: The agreement is <b>not</b> exclusive.`,
  },
];
