// Requests to the server.

import { state, update } from "./state.js";
import { explain } from "./words.js";

const PATIENCE = 6000; // milliseconds
const TOAST = 5000;
const RETRY = 2000;
const JSON_TYPE = "application/json";
let toastTimer;

/** Resolves to {answer} or {refusal}, and never rejects. With a body it is a post. */
export async function request(path, body, patience = PATIENCE) {
  const [type, content] = body instanceof Blob ? [body.type || "application/octet-stream", body] : [JSON_TYPE, JSON.stringify(body)];
  const post = body && { method: "POST", headers: { "Content-Type": type }, body: content };
  try {
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(patience) });
    return { [response.ok ? "answer" : "refusal"]: await response.json() };
  } catch {
    return { refusal: { kind: "unreachable" } };
  }
}

/** The answer, or undefined once the refusal has been shown. */
export async function ask(path, body, patience) {
  const { answer, refusal } = await request(path, body, patience);
  if (refusal) toast(explain(refusal));
  if (refusal?.kind === "not-paired") refresh("device");
  return answer;
}

export function toast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), TOAST);
  update({ toast: text });
}

export async function refresh(part) {
  const { answer } = await request({ device: "/api/device", shelf: "/api/rules", codes: "/api/codes" }[part]);
  if (answer) update({ [part]: answer });
  else if (!state[part] && part !== "codes") setTimeout(() => refresh(part), RETRY); // nothing can be drawn without it
  if (part === "device" && answer?.paired) await refresh("codes");
}
