// One catalogue a language. An entry has {placeholders}, and forms such as "one|other" that `n` chooses between.

import { recall, update } from "./state.js";

export const LANGUAGES = { en: "English", de: "Deutsch", nl: "Nederlands" };
const PLURALS = ["zero", "one", "two", "few", "many", "other"]; // the order of the forms that a language has
let catalogue = {};
let english; // fetched once a word is missing
let plurals;

export const language = () => document.documentElement.lang;

export function preferredLanguage() {
  const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => code in LANGUAGES) ?? "en";
}

const fetchWords = async (code) => (await fetch(`/static/lang/${code}.json`)).json();

export async function loadLanguage(code) {
  [catalogue, plurals] = [await fetchWords(code), new Intl.PluralRules(code)];
  document.documentElement.lang = code;
}

const entry = (key, words) => key.split(".").reduce((part, name) => part?.[name], words);
export const has = (key) => typeof entry(key, catalogue) === "string";

export function t(key, values = {}) {
  const forms = (has(key) ? entry(key, catalogue) : inEnglish(key)).split("|");
  const form = forms.length > 1 ? (forms[formOf(values.n)] ?? forms.at(-1)) : forms[0];
  return form.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

const formOf = (n) =>
  PLURALS.filter((form) => plurals.resolvedOptions().pluralCategories.includes(form)).indexOf(plurals.select(n));

function inEnglish(key) {
  english ??= fetchWords("en").then((words) => {
    english = words;
    update();
  });
  if (typeof entry(key, english) === "string") return entry(key, english);
  if (!(english instanceof Promise)) console.error(`The catalogue lacks ${key}`);
  return key;
}

export const listed = (items) => new Intl.ListFormat(language()).format(items);

/** Why the server refused, in the table's language. */
export function explain(refusal) {
  const key = refusal.kind === "bad-mix" ? `mix.${refusal.mix}` : `error.${refusal.kind}`;
  return has(key) ? t(key, refusal) : refusal.error;
}
