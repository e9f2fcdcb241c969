// Form fields for a game's settings, generated from its entry in the catalogue.

import { fill, h, setText } from "../dom.js";
import { readRuleFile } from "../files.js";
import { mostLevel } from "../server.js";
import { field, menu, messageOf, textBox, toggle } from "../widgets.js";
import { capital, percent } from "../words.js";

/** @import { GameInfo, RuleInfo, SessionSpec } from "../../client/protocol.js" */

const LEVELS = [..."123456789"];
const DEFAULT_LEVEL = 5;

/**
 * @param {GameInfo[]} games
 * @param {string} chosen
 * @param {(name: string) => unknown} [onchange]
 */
export const gameMenu = (games, chosen, onchange) =>
  menu(
    games.map((game) => [game.name, game.title]),
    chosen,
    onchange,
  );

/**
 * A menu of agents, with a level for those that take one.
 * @param {GameInfo} game
 * @param {{label: string, agent: string, allowsPerson?: boolean}} seat
 * @param {(agent: string) => void} onchange
 */
export function agentField(game, { label, agent, allowsPerson = false }, onchange) {
  const person = {
    name: "you",
    description: "A person: you, or someone whom you invite.",
    details: "",
    has_levels: false,
  };
  const agents = allowsPerson ? [person, ...game.agents] : game.agents;
  const [name, level = String(Math.min(DEFAULT_LEVEL, mostLevel))] = agent.split(":");
  const names = menu(
    agents.map((agent) => agent.name),
    name,
    () => onchange(describe()),
  );
  const levels = menu(
    LEVELS.slice(0, mostLevel).map((level) => [level, `Level ${level}`]),
    level,
    () => onchange(describe()),
  );
  levels.ariaLabel = `Level of ${label}`;
  const help = h("span");
  const element = field(label, names, help);
  element.children[0].after(h("div", "joined", names, levels));

  function describe() {
    const { description, details, has_levels } = agents[names.selectedIndex];
    levels.hidden = !has_levels;
    fill(help, description);
    names.title = details;
    return levels.hidden ? names.value : `${names.value}:${levels.value}`;
  }
  describe();
  return element;
}

/**
 * The fields for a game's size, world and rules. They write into `spec`.
 * @param {GameInfo} game
 * @param {SessionSpec} spec
 * @param {() => void} onchange
 */
export function settingFields(game, spec, onchange) {
  const rules = (spec.rules ??= {});
  const valueOf = (/** @type {string} */ name) =>
    String(rules[name] ?? game.rules.find((rule) => rule.name === name)?.default);
  const size = game.size_offers.length > 0 ? sizeField(game, spec, onchange) : undefined;
  const ruleFields = game.rules.map((rule) =>
    ruleField(rule, rules[rule.name], (value) => {
      if (value === "" || value === rule.default) delete rules[rule.name];
      else rules[rule.name] = value;
      applyConditions();
      onchange();
    }),
  );

  function applyConditions() {
    for (const [place, { name, requires }] of game.rules.entries()) {
      const element = ruleFields[place];
      element.hidden = !requires.every(({ option, value }) => valueOf(option) === value);
      if (!element.hidden || !(name in rules)) continue;
      delete rules[name];
      const control = element.querySelector("input");
      if (control) control.value = "";
    }
    size?.offer(
      game.size_offers.find(({ option, value }) => option && valueOf(option) === value) ?? game.size_offers[0],
    );
  }
  applyConditions();
  return [size?.element, ...(game.worlds.length > 0 ? worldFields(game, spec, onchange) : []), ...ruleFields];
}

/**
 * @param {GameInfo} game
 * @param {SessionSpec} spec
 * @param {() => void} onchange
 */
function sizeField(game, spec, onchange) {
  const input = textBox({ name: "spec.size", value: spec.size, list: "sizes" }, (size) => {
    spec.size = size || undefined;
    onchange();
  });
  const [usual, help] = [h("datalist", { id: "sizes" }), h("span")];
  const element = field("Size", input, help);
  element.append(usual);
  const offer = (/** @type {GameInfo["size_offers"][0]} */ { rule, description }) => {
    input.placeholder = rule.default;
    fill(
      usual,
      [...game.sizes.map((size) => size.name), ...rule.usual].map((value) => h("option", { value })),
    );
    fill(help, `${capital(description)}.`);
  };
  return { element, offer };
}

/**
 * @param {GameInfo} game
 * @param {SessionSpec} spec
 * @param {() => void} onchange
 */
function worldFields({ worlds }, spec, onchange) {
  const [name, share = "1"] = (spec.world ?? worlds[0].name).split(":");
  const [help, shareHelp] = [h("span"), h("span")];
  const names = menu(
    worlds.map((world) => world.name),
    name,
    change,
  );
  const slider = h("input", { type: "range", min: 0.05, max: 1, step: 0.05, value: share, oninput: change });
  const shareField = field("How often", slider, shareHelp);

  function describe() {
    fill(help, worlds[names.selectedIndex].description);
    fill(shareHelp, `It decides ${percent(slider.valueAsNumber)} of the chance events.`);
    shareField.hidden = names.selectedIndex === 0;
  }
  function change() {
    describe();
    spec.world = shareField.hidden ? undefined : slider.value === "1" ? names.value : `${names.value}:${slider.value}`;
    onchange();
  }
  describe();
  return [field("World", names, help), shareField];
}

/**
 * @param {RuleInfo} rule
 * @param {unknown} given
 * @param {(value: string) => void} onchange
 */
function ruleField(rule, given, onchange) {
  const value = String(given ?? rule.default);
  if (rule.kind === "switch") {
    const control = toggle(rule.label, value === "true", (isOn) => onchange(String(isOn)));
    return h("div", "field", control, h("small", {}, rule.help));
  }
  const name = `spec.rules.${rule.name}`;
  if (rule.kind === "file") return fileField(rule, value, onchange);
  if (rule.choices.length > 0)
    return field(rule.label, Object.assign(menu(rule.choices, value, onchange), { name }), rule.help);
  const inputmode = rule.kind === "int" ? "numeric" : undefined;
  const input = textBox({ name, inputmode, value: given, placeholder: rule.default }, onchange);
  return field(rule.label, input, `${rule.help} Takes ${rule.values}.`);
}

/**
 * A menu of the bundled files, to which a person can add one of their own.
 * @param {RuleInfo} rule
 * @param {string} value A bundled file's name, or a file's text.
 * @param {(value: string) => void} onchange
 */
function fileField(rule, value, onchange) {
  const names = menu(rule.choices, value, onchange);
  const own = h("option");
  const offer = (/** @type {string} */ name, /** @type {string} */ text) =>
    names.append(Object.assign(own, { text: name, value: text, selected: true }));
  if (!rule.choices.includes(value)) offer("Your own", value);
  const refusal = h("small", { class: "refusal", role: "alert" });
  const chooser = h("input", { type: "file", name: `spec.rules.${rule.name}`, "aria-label": `${rule.label} file` });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      offer(file.name, await readRuleFile(file));
      setText(refusal, "");
      onchange(own.value);
    } catch (error) {
      setText(refusal, `${file.name}: ${messageOf(error)}`);
    }
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    chooser.value = "";
  });
  const element = field(rule.label, names, rule.help);
  element.append(chooser, refusal);
  return element;
}

/**
 * Marks the field that a refusal names, and no other.
 * @param {HTMLElement} parent
 * @param {unknown} [error]
 */
export function markRefused(parent, error) {
  for (const input of parent.querySelectorAll("input")) {
    input.ariaInvalid = input.name && input.name === Object(error).path ? "true" : null;
  }
}
