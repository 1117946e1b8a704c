export const byId = (id) => document.getElementById(id);

// Builds an element. Strings among the children become text nodes, so they are never markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const span = (className, ...children) => element("span", { className }, ...children);
