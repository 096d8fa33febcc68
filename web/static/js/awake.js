// Keeps the screen on. A browser allows that only over HTTPS or on localhost, and lets go when the page is hidden.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** Call it as often as you like. */
export async function stayAwake() {
  if (document.hidden || (await lock)?.released === false) return;
  lock = navigator.wakeLock?.request("screen").catch(() => undefined);
}
