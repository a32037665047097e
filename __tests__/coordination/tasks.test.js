import { REST, sinceLastRest } from '../../src/coordination/tasks.ts';

test('tries count for as long as work is handed out, however long that is, and start again after a rest', () => {
  const handouts = [10, 9.5, 9, 8.5, 2].map((time) => ({ at: time * REST }));
  expect(sinceLastRest(handouts, 10.9 * REST)).toEqual(handouts.slice(0, 4));
  expect(sinceLastRest(handouts, 11 * REST)).toEqual([]);
});
