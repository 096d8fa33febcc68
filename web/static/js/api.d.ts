// The types of api.js. An answer has whatever type its route gives it.

import type { Refusal } from "./page-types.js";

export function request(path: string, body?: object, patience?: number): Promise<{ answer?: any; refusal?: Refusal }>;
export function ask(path: string, body?: object, patience?: number): Promise<any>;
export function toast(text: string): void;
export function refresh(part: "device" | "shelf" | "codes"): Promise<void>;
