// Doing less while the user is still busy.

/** Runs the last of a burst of actions, once it has been quiet. */
export class Debouncer {
  /** @type {(() => void) | null} */
  #action = null;
  #timer = 0;

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  after(milliseconds, action) {
    this.cancel();
    this.#action = action;
    this.#timer = window.setTimeout(() => this.flush(), milliseconds);
  }

  flush() {
    const action = this.#action;
    this.cancel();
    action?.();
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#action = null;
  }
}

/**
 * Resolves early if the signal aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export function pause(milliseconds, signal) {
  return new Promise((wake) => {
    setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake, { once: true });
  });
}

/** Work of which only the newest matters. */
export class Latest {
  #controller = new AbortController();

  /** Aborts the work so far, and returns the signal of the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  /**
   * Aborts the work so far, and starts this. Work that was aborted does not fail.
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(error: unknown) => void} onFailure
   */
  async run(work, onFailure) {
    const signal = this.next();
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) onFailure(error);
    }
  }
}

/**
 * Runs the task one at a time and with pauses between, and always once more after the last call.
 * @param {number} milliseconds
 * @param {() => Promise<void>} task
 */
export function throttled(milliseconds, task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await Promise.allSettled([task(), pause(milliseconds)]);
    }
    running = false;
  };
}
