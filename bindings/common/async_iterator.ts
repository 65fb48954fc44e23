const { getPrototypeOf } = Object;

/** What every built-in async iterator inherits from. */
export const asyncIteratorPrototype: object = getPrototypeOf(getPrototypeOf(async function* () {}).prototype);
