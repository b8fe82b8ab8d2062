// The reader's work, in this browser's storage. Two courses on one host keep theirs apart.
import { root } from "./files.js";

const key = (kind, name) => `linreg-lessons ${root.pathname} ${kind} ${name}`;

export function recall(kind, name) {
  try {
    return JSON.parse(localStorage.getItem(key(kind, name)));
  } catch {
    return null; // storage is switched off, which `keep` reports
  }
}

export function keep(kind, name, value) {
  const warning = document.getElementById("not-kept");
  try {
    localStorage.setItem(key(kind, name), JSON.stringify(value));
    warning.hidden = true;
  } catch {
    warning.hidden = false;
  }
}

// Follow what another tab keeps, or this one would later write its older copy over that.
export function watch(kind, name, action) {
  addEventListener("storage", (event) => event.key === key(kind, name) && action());
  addEventListener("pageshow", (event) => event.persisted && action());
}

// An exercise keeps its `code`, and the code that `passed` last.
export const isRight = (work) => Boolean(work?.passed) && work.passed === work.code;
