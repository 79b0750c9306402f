import type {
  ContestReport,
  ContestSubmission,
  ProblemStanding,
  Standing,
} from '../../model/judge-result.ts';
import { showClock } from '../contest-text.ts';
import { showPoints, showScore } from '../judge-text.ts';
import { columnsOf, showCount } from '../terminal.ts';
import { submissionDetails } from './judge.ts';
import { type Content, html } from './markup.ts';
import { badge, note, page, section, table, verdictBadge } from './page.ts';

function problemCell(
  { problem, score, tries, wrongTries, timeMs }: ProblemStanding,
  { submissions }: Standing,
): Content {
  if (tries === 0) return '-';
  const isSolved = submissions.some((each) => each.problem === problem && each.verdict === 'AC');
  const details = [timeMs !== undefined && showClock(timeMs), wrongTries > 0 && `+${wrongTries}`].filter(
    Boolean,
  );
  return html`${badge(showPoints(score), isSolved ? 'good' : score > 0 ? 'warn' : 'bad')}<small>${details.join(' ')}</small>`;
}

function submission(each: ContestSubmission): Content {
  const time = each.timeMs !== undefined && ` at ${showClock(each.timeMs)}`;
  return html`<details><summary>${verdictBadge(each.verdict)} ${each.problem}: ${each.name}${time}</summary>${submissionDetails(each)}</details>`;
}

export function contestHtml({ results, problems, sandbox, warnings }: ContestReport): string {
  const rows = results.map((standing, index) => [
    standing.rank,
    html`<a href="#contestant-${index}">${standing.contestant}</a>`,
    html`<b>${showPoints(standing.score)}</b>`,
    showClock(standing.penaltyMs),
    ...standing.problems.map((problem) => problemCell(problem, standing)),
  ]);
  const count = results.reduce((sum, { submissions }) => sum + submissions.length, 0);
  const summary = `Contestants: ${showCount(results.length)} · submissions: ${showCount(count)} · sandbox: ${sandbox}`;
  return page('Contest', summary, warnings, [
    // A scoreboard is read down its columns, so on a phone it scrolls and does not stack.
    section('Scoreboard', [
      table(columnsOf(['#', 'contestant'], ['score', 'penalty', ...problems]), rows, false),
      note('+n: wrong tries, 4 minutes each.'),
    ]),
    results.map((standing, index) =>
      section(html`<span id="contestant-${index}">${standing.contestant}</span>`, [
        note(`Rank ${standing.rank}, ${showScore(standing)}`),
        standing.submissions.map(submission),
      ]),
    ),
  ]);
}
