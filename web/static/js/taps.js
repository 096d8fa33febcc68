// A double tap never acts twice: after a tap, and when the controls change under the finger, all of them rest.

const REST = 500; // milliseconds
let restUntil = 0;
let timer;

export const resting = () => performance.now() < restUntil;

export function rest(time = REST) {
  if (performance.now() + time <= restUntil) return;
  restUntil = performance.now() + time;
  document.body.classList.add("resting");
  clearTimeout(timer);
  timer = setTimeout(() => {
    restUntil = 0;
    document.body.classList.remove("resting");
  }, time);
}

/** A `data-quick` control starts no rest, because a second tap on it changes nothing. */
export function guardTaps() {
  const guard = (event) => {
    const control = event.target.closest("button, a, label");
    if (resting() && (control || event.target.matches("dialog"))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control?.matches("button:not([data-quick]), a") || event.target.type === "checkbox") {
      rest();
    }
  };
  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
