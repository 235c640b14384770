import { stemOf } from './words';

/** Words that people and programs use for one another. A word may be in several rows. */
const ROWS = `delete remove destroy purge erase cleanup strip
  check validate verify ensure
  save store persist update
  create add insert
  generate build create
  send dispatch deliver
  calculate compute
  login signin authenticate
  logout signout
  signup register registration
  authenticate auth
  authorize auth permission
  allow permit can permission
  ratelimit throttle
  ignore skip
  prevent block
  duplicate repeat
  settings config configuration
  image picture photo
  error exception
  email mail
  basket cart
  database db
  password passwd pwd
  message msg
  notify notification alert
  start init initialize
  fetch load retrieve`;

const IRREGULAR = `sent send, built build, kept keep, held hold, ran run, wrote write, written write, chosen choose,
  taken take, given give, hidden hide, shown show, thrown throw, caught catch, drawn draw, bought buy, sold sell, paid pay,
  found find, broken break, frozen freeze, bound bind, spent spend, lost lose`;

const GROUPS = [...ROWS.split('\n'), ...IRREGULAR.split(',')].map((row) => row.trim().split(' ').map(stemOf));

/** The stems that may stand in for one. */
export function synonymsOf(stem: string): string[] {
  const others = GROUPS.filter((group) => group.includes(stem)).flat();
  return [...new Set(others)].filter((other) => other !== stem);
}
