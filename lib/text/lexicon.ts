import { measureOf } from './amounts';
import { termsOf } from './terms';

// Each line is words that news writing swaps freely. A bar parts a meaning from its opposite.
const MEANINGS = `
release launch unveil introduce debut ship publish announce available rollout roll arrive offer | withdraw withdrawn withdrew retire discontinue deprecate cancel scrap shut
rise rose risen increase grow grew grown growth climb jump surge boost gain raise expand higher | fall fell fallen decrease drop decline cut reduce reduction lower shrink shrank slash
beat outperform surpass exceed ahead better top lead outscore best | trail lag behind worse underperform worst
win won victory | lose lost loss
approve approval pass adopt allow permit clear uphold upheld | reject block ban prohibit forbid bar dismiss veto
buy bought acquire acquisition purchase takeover | sell sold sale divest
hire recruit appoint join | fire layoff lay laid cut step resign quit leave left depart departure
fast faster quick quicker quickly speed | slow slower slowly
cheap cheaper affordable inexpensive | expensive costlier pricier dearer
large larger largest big bigger biggest | small smaller smallest tiny compact
long longer longest | short shorter shortest
start begin began begun resume | end stop halt pause suspend finish
open public publicly | closed proprietary private
profit profitable | loss unprofitable
support back endorse praise | oppose opposition criticize criticise object
confirm admit acknowledge | deny dispute
safe secure | unsafe dangerous insecure
require mandatory must need oblige mandate | optional voluntary
input | output
maximum max cap limit | minimum
early earlier | late later
cost price charge pay paid fee bill spend spent
make made maker develop developer create build built produce design
fund funding financing investment invest round raise secure
value valuation worth
score achieve reach get got hit result obtain earn record
support handle accept take process
use employ rely utilize run ran
company firm startup lab business vendor enterprise
staff employee worker workforce job people
user customer subscriber client people
sue lawsuit suit complaint case litigation
investigate investigation probe inquiry examine
flaw bug vulnerability weakness hole
fix patch resolve repair
outage downtime offline disruption unavailable
study paper research researcher audit analysis
find found discover show reveal identify
test benchmark evaluation evaluate trial
deal agreement contract partnership partner agree
chip processor accelerator gpu
chief ceo head boss lead led
law legislation bill act rule regulation
delay postpone push
cause due blame attribute
image photo picture
audio speech voice
fine penalty
year annual annually yearly
month monthly
week weekly
day daily
hour hourly
error mistake wrong incorrect
improve improvement better upgrade
window length
site facility plant campus
power electricity energy
file bring brought submit
work run support
ruling decision decide verdict judgment
add introduce bring gain | remove drop
automatic automatically | manual manually
reply response answer output
write generate produce
centre center
licence license
behaviour behavior
collect gather
check verify
replace succeed
cfo finance financial
main mainly mostly
use usage
`;

const senses = new Map<string, number[]>();
for (const [line, text] of MEANINGS.trim().split('\n').entries()) {
  for (const [side, words] of text.split('|').entries()) {
    for (const stem of termsOf(words)) senses.set(stem, [...(senses.get(stem) ?? []), 2 * line + side]);
  }
}

export function hasKnownSense(stem: string): boolean {
  return senses.has(stem);
}

export function areAlike(stem: string, other: string): boolean {
  if (measureOf(stem) && measureOf(stem) === measureOf(other)) return true;
  return stem === other || (senses.get(stem)?.some((sense) => senses.get(other)?.includes(sense)) ?? false);
}
