/**
 * Whether two values would be written as the same JSON.
 * @type {(one: unknown, other: unknown) => boolean}
 */
export const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
