/** Input that cannot be used. Its message is for the user: the cause, and the remedy if there is one. */
export class Refusal extends Error {}

/**
 * Do the work, and `say` why if it is refused.
 * @returns {Promise<boolean>} Whether it was done.
 * @param {() => unknown} work
 * @param {(cause: string) => unknown} say
 */
export async function attempt(work, say) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
    return false;
  }
}
