// The dark and the light theme: the system's, until the reader picks one.

import { recall, remember } from "./storage.js";
import { iconButton } from "./widgets.js";

const { dataset } = document.documentElement;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {HTMLElement} parent */
export function addThemeSwitch(parent) {
  const saved = recall("theme");
  if (saved) dataset.theme = saved;
  parent.append(iconButton("theme", "Switch between dark and light", switchTheme));
}

function switchTheme() {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  remember("theme", theme);
}
