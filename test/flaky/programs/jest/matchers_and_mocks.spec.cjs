const { note, raise, sleep } = require('../support.cjs');

test('errors are equal by message', () => expect(Object.assign(new Error('x'), { code: 1 })).toEqual(new Error('x')));
test('toThrow compares messages', () => expect(() => JSON.parse('{')).not.toThrow(new Error('x')));
test('toThrow takes an empty string', () => expect(raise).toThrow(''));
test('toThrow names the wrong error', () => expect(raise).toThrow('other'));
test('objects differ', () => expect({ a: [1] }).toEqual({ a: [2] }));
test('has no chai matchers', () => void expect(1).to.equal(1));
test('mockReset drops the implementation', () => expect(jest.fn(() => 1).mockReset()()).toBeUndefined());
test('an arrow can be a constructor', () => expect(new (jest.fn(() => ({ a: 1 })))().a).toBe(1));
test('restoreAllMocks undoes spies and properties', () => {
  const object = { method: () => 1, property: 1 };
  jest.spyOn(object, 'method').mockReturnValue(2);
  jest.replaceProperty(object, 'property', 2);
  jest.restoreAllMocks();
  expect([object.method(), object.property]).toEqual([1, 1]);
});
test('counts assertions', () => {
  expect.assertions(2);
  expect(1).toBe(1);
});
test('knows its name', () => note(`${expect.getState().currentTestName} in ${process.env.NODE_ENV}`));
test('awaits rejections', () => expect(sleep(1).then(raise)).rejects.toThrow('purpose'));
test.each([[1, 2], 3])('mixed table %#', (row) => note(JSON.stringify(row)));
test.each([{ user: { name: 'Ada' } }])('greets $user.name', (_row, done) => done());
