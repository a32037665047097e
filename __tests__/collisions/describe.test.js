import { hotspotMessage } from '../../src/collisions/describe.ts';

const against = (rival, ...paths) => ({
  between: ['mine', rival],
  paths,
  files: [{ path: paths[0], places: [[{ line: 1 }, { line: 1 }]] }],
  numbers: [],
});

test('a further file is said of the only rival', () => {
  expect(hotspotMessage({ collisions: [against('one', 'a.ts', 'b.ts')] })).toMatch(/ They also collide in b\.ts\.$/);
});

test('a further file is not said of every rival', () => {
  const collisions = [against('one', 'a.ts', 'b.ts'), against('two', 'a.ts')];
  expect(hotspotMessage({ collisions })).toMatch(/ It also collides with one or more of them in b\.ts\.$/);
});
