// One catalogue a language. An entry has {placeholders}, and "one|many" forms that `n` chooses between.

import { recall } from "./state.js";

export const LANGUAGES = { en: "English", de: "Deutsch", nl: "Nederlands" };
let catalogue = {};

export const language = () => document.documentElement.lang;

export function preferredLanguage() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => code in LANGUAGES) ?? "en";
}

export async function loadLanguage(code) {
  catalogue = await (await fetch(`/static/lang/${code}.json`)).json();
  document.documentElement.lang = code;
}

const entry = (key) => key.split(".").reduce((part, name) => part?.[name], catalogue);
export const has = (key) => typeof entry(key) === "string";

export function t(key, values = {}) {
  if (!has(key)) {
    console.error(`The catalogue lacks ${key}`);
    return key;
  }
  const forms = entry(key).split("|");
  return forms.at(values.n === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

export const listed = (items) => new Intl.ListFormat(language()).format(items);

/** Why the server refused, in the table's language. */
export function explain(refusal) {
  const key = refusal.kind === "bad-mix" ? `mix.${refusal.mix}` : `error.${refusal.kind}`;
  return has(key) ? t(key, refusal) : refusal.error;
}
