import { InputError } from '../model/errors.ts';
import { parseDuration } from '../model/units.ts';

export interface RosterTime {
  readonly ms: number;
  /** A point on the calendar or the clock, and not a time since the start. */
  readonly isMoment: boolean;
}

const CLOCK = /^(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*([ap]m)?$/i;
const DATED = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ]+(.*?)\s*(Z|[+-]\d\d:?\d\d)?$/i;
/** Always day first. With slashes the order could be either, so those are refused. */
const DOTTED_DATE = /^(\d\d)\.(\d\d)\.(\d{4})/;
/** A spreadsheet may save a date as a count of days since 1900, which must not pass for minutes. */
const SERIAL_DATES_FROM = 30_000;

function clockTime(text: string): RosterTime | undefined {
  const [, hours, minutes, seconds = '0', half] = CLOCK.exec(text) ?? [];
  if (hours === undefined || (half && Number(hours) > 12)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const ms = Math.round(((hour * 60 + Number(minutes)) * 60 + Number(seconds.replace(',', '.'))) * 1000);
  return { ms, isMoment: half !== undefined };
}

function datedTime(text: string): RosterTime | undefined {
  const [, year, month, day, clock = '', zone = 'Z'] =
    DATED.exec(text.replace(DOTTED_DATE, '$3-$2-$1')) ?? [];
  const time = clockTime(clock);
  const midnight = Date.parse(`${year}-${month}-${day}T00:00${zone.toUpperCase()}`);
  return time && !Number.isNaN(midnight) ? { ms: midnight + time.ms, isMoment: true } : undefined;
}

/** A bare number is minutes, as on a scoreboard. 1,200 is left alone, since its comma could be of either kind. */
function elapsedTime(text: string): RosterTime | undefined {
  if (/^\d{1,3}[.,]\d{3}$/.test(text) && !text.startsWith('0')) return undefined;
  const amount = text.replace(',', '.');
  if (Number(amount) >= SERIAL_DATES_FROM) return undefined;
  if (/^0+(\.0*)? ?(m?s|m|min|h)?$/i.test(amount)) return { ms: 0, isMoment: false };
  try {
    return { ms: Math.round(parseDuration(/\d$/.test(amount) ? `${amount}m` : amount)), isMoment: false };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The time in a roster's cell, or what is wrong with it. */
export function parseRosterTime(cell: string): RosterTime | string {
  const text = cell.replace(/\s+/g, ' ');
  return (
    (text.length < 60 && (clockTime(text) ?? datedTime(text) ?? elapsedTime(text))) ||
    `"${text.slice(0, 40)}" is not a time such as 75 (minutes), 1:15:00, 90s or 2024-05-04 14:15`
  );
}
