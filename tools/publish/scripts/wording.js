// The page's language, and its messages. messages.py collects each text that is passed to `say`.
export const language = document.documentElement.lang.split("-")[0];

export const say = (text, values = {}) =>
  (window.MESSAGES?.[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
