// Follows the game: by the event stream where there is room for one, else by polling.

import { request } from "./api.js";

const SILENCE = 12000; // milliseconds; the server pings every 5 seconds
const POLL = 1500;
const POLLS_PER_TRY = 10; // before the stream is tried again

/** `onView(view, live)`: a view is live if nothing can have been missed before it. */
export function follow(onView, onLost, onDevices = () => {}) {
  let stream, timer;
  let live = false;
  let attempt = 0; // an answer to an earlier attempt is dropped

  function restart() {
    stream?.close();
    clearTimeout(timer);
    return ++attempt;
  }

  function deliver(view) {
    onView(view, live);
    live = true;
  }

  function lose() {
    live = false;
    onLost();
  }

  function expectPing() {
    clearTimeout(timer);
    timer = setTimeout(startOver, SILENCE);
  }

  function open() {
    restart();
    let worked = false;
    stream = new EventSource("/api/events");
    stream.addEventListener("ping", expectPing);
    stream.addEventListener("devices", onDevices);
    stream.onmessage = (event) => {
      worked = true;
      expectPing();
      deliver(JSON.parse(event.data));
    };
    stream.onerror = () => {
      if (worked) live = false;
      poll(worked ? 0 : POLLS_PER_TRY); // a stream can't tell a full house from a dead network, but a request can
    };
    expectPing();
  }

  async function poll(times) {
    const mine = restart();
    const { answer } = await request("/api/state");
    if (mine !== attempt) return;
    if (answer) deliver(answer);
    else lose();
    if (answer && !times) open();
    else timer = setTimeout(answer ? () => poll(times - 1) : open, POLL);
  }

  // After sleep a dead stream can look connected, and gives no error.
  function startOver() {
    lose();
    open();
  }

  document.addEventListener("visibilitychange", () => document.hidden || startOver());
  addEventListener("pageshow", (event) => event.persisted && startOver());
  addEventListener("online", startOver);
  addEventListener("offline", startOver);
  open();
}
