// Pages are described with `h` and drawn with `draw`, which changes only what differs, so focus and typing survive.
// Strings only ever become text nodes or attribute values.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note", {id: "x"}, "words")`. A child that is false or null keeps its place but shows nothing. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].tag;
  const props = hasProps ? rest.shift() : {};
  return { tag, props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null }, children: rest };
}

export function draw(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const present = parent.childNodes[index];
    const node = child?.tag ? element(parent, present, child) : text(present, child);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function text(present, child) {
  const words = child === false || child == null ? "" : String(child);
  if (present?.nodeType !== Node.TEXT_NODE) return document.createTextNode(words);
  if (present.data !== words) present.data = words;
  return present;
}

function element(parent, present, { tag, props, children }) {
  let node = present;
  if (node?.localName !== tag || node.props?.key !== props.key) {
    node = tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag);
  }
  const before = node.props ?? {};
  node.props = props;
  draw(node, children);
  for (const name in { ...before, ...props }) set(node, name, props[name], before[name]);
  return node;
}

function set(node, name, value, before) {
  if (name === "value" || name === "checked") {
    if (node[name] !== value) node[name] = value ?? "";
  } else if (value === before || name === "key") return;
  else if (name === "defaultValue") node[name] = value ?? "";
  else if (name.startsWith("on")) node[name] = value ?? null;
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

export const byId = (id) => document.getElementById(id);

/** With another label it is another button, so neither a finger nor the focus carries over. */
export const button = (label, onclick, props = {}) => h("button", { type: "button", key: label, onclick, ...props }, label);

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target);
  };
  return h("form", { onsubmit }, ...children);
}
