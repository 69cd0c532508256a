// The screen that covers the game while it loads, and after it has stopped.

const [notice, progress, message, cause, reload] = ["notice", "progress", "message", "cause", "reload"].map(
  (id) => document.getElementById(id),
);
let stopped = false;

reload.addEventListener("click", () => location.reload());

/** Without a fraction, the bar only shows that something is happening. */
export function showProgress(text, fraction) {
  if (stopped) return;
  message.textContent = text;
  if (fraction === undefined) progress.removeAttribute("value");
  else progress.value = fraction;
}

export function showGame() {
  notice.hidden = !stopped;
}

/** Only the first call counts: later failures follow from it. */
export function showStop(text, error = "") {
  if (stopped) return;
  stopped = true;
  message.textContent = text;
  message.role = "alert";
  cause.textContent = error.message ?? error;
  [notice.hidden, progress.hidden, reload.hidden] = [false, true, false];
  document.exitPointerLock?.();
  reload.focus();
}
