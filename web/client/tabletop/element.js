/**
 * Strings only ever become text, so nothing in a package can turn into markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties Those that start with `--` are the style's.
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) made.style.setProperty(name, String(value ?? ""));
    else Object.assign(made, { [name]: value });
  }
  for (const child of children) if (child) made.append(child);
  return made;
}
