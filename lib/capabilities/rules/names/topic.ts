import { unique } from '@/lib/collections';
import type { Line, Passage } from '../layout/passages';
import type { Mention } from './candidates';
import { modelsIn, modelsInHeading, type Cast } from './cast';
import { subjectOf } from './owners';

/** A name further into its sentence is seldom what the next sentence's "it" means. */
const MAX_SUBJECT_OFFSET = 80;

const A_DIGRESSION = /\b(?:by|in|for) (?:comparison|contrast)\b|\b(?:rival|competitor|predecessor|older)\b/i;
const A_COMPONENT = /\b(?:ViT|encoder|tokenizer|adapter)\b.*:$/i;

const namesOf = (mentions: Mention[]): string[] => unique(mentions.map(({ name }) => name));

/** The model that an article is about: the one in its title, or else the first that it speaks of. */
function mainModels(title: Line, passages: Passage[], cast: Cast): string[] {
  const titled = subjectOf(title.text, modelsInHeading(title.text, cast));
  if (titled.length > 0) return namesOf(titled);
  for (const { text } of passages.filter((passage) => passage.kind === 'sentence')) {
    const subject = subjectOf(text, modelsIn(text, cast));
    if (subject.length > 0) return namesOf(subject);
  }
  return [];
}

/** Follows what "it" or "the model" means as an article goes on. */
export class Topic {
  current: string[];
  readonly main: string[];
  /** The open sections that are headed by a model's name, outermost first. */
  private sections: { level: number; models: string[] }[] = [];
  /** A paragraph that opens with "it" means the subject of the one before, not whatever that one ended on. */
  private paragraph?: string[];
  /** Whether the present subject was only brought in for comparison. */
  private digressed = false;
  private previous: string[] = [];

  constructor(title: Line, passages: Passage[], cast: Cast) {
    this.current = this.main = mainModels(title, passages, cast);
  }

  openSection(level: number, text: string, mentions: Mention[]): void {
    this.sections = this.sections.filter((section) => section.level < level);
    const models = namesOf(subjectOf(text, mentions));
    if (models.length > 0) this.sections.push({ level, models });
    this.current = this.sections.at(-1)?.models ?? this.main;
    this.paragraph = undefined;
  }

  openParagraph(): void {
    this.current = this.paragraph ?? this.current;
    this.paragraph = undefined;
  }

  /** The models that a sentence with no name in it is about. */
  of(text: string): string[] {
    if (/^Both\b(?! the)/.test(text) && this.current.length === 1) return unique([...this.previous, ...this.current]);
    return /\bthe new (?:model|one)\b/i.test(text) && this.main.length === 1 && this.digressed
      ? this.main
      : this.current;
  }

  follow(text: string, mentions: Mention[]): void {
    const subject = subjectOf(text, mentions);
    // The list that follows gives the size of a part, not of the model.
    if (A_COMPONENT.test(text)) return void (this.current = []);
    if (!subject[0] || (subject[0].start > MAX_SUBJECT_OFFSET && !text.endsWith(':'))) return;
    if (!this.current.includes(subject[0].name)) this.previous = this.current;
    this.current = namesOf(subject);
    this.digressed = A_DIGRESSION.test(text.slice(0, subject[0].end + 20));
    this.paragraph ??= this.digressed ? this.previous : this.current;
  }
}
