// The types of words.js.

import type { Refusal } from "./page-types.js";

export const LANGUAGES: Record<string, string>;
export function language(): string;
export function preferredLanguage(): string;
export function loadLanguage(code: string): Promise<void>;
export function has(key: string): boolean;
export function t(key: string, values?: Record<string, unknown>): string;
export function listed(items: string[]): string;
export function explain(refusal: Refusal): string;
