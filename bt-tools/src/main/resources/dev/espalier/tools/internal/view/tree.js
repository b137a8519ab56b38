// The tree: its layout, its folding, and the view on to it.

const BOX = {height: 34, row: 41, gap: 46, stub: 16, textLeft: 32, maxText: 230};
const READABLE_SCALE = 0.75;
const GLYPHS = {
  running: 'M-1.5 -2.6L2.6 0L-1.5 2.6Z',
  success: 'M-3.2 0.2L-1 2.5L3.2 -2.4',
  failure: 'M-2.5 -2.5L2.5 2.5M2.5 -2.5L-2.5 2.5',
  halted: 'M-2.2 -2.2H2.2V2.2H-2.2ZM-0.8 -0.8H0.8V0.8H-0.8Z',
  threw: 'M0 -3.5V0.6M0 3.4V3.5',
  skipped: 'M-3 0H3',
};

/** `steered` is set once the user has moved the view, which then stays put. */
const view = {x: 0, y: 0, scale: 1, steered: false, foldIdle: false, placed: []};
const ruler = document.createElement('canvas').getContext('2d');
const fontFamily = getComputedStyle(document.body).fontFamily;

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function svg(tag, attributes, ...content) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  element.append(...content);
  return set(element, attributes);
}

function icon(mark) {
  const parts = [svg('circle', {class: 'disc', r: 8}), svg('path', {class: 'glyph', d: GLYPHS[mark] ?? ''})];
  return svg('svg', {class: `icon ${mark}`, viewBox: '-8 -8 16 16'}, ...parts);
}

/** The text, cut short if it is wider than that, and its width. */
function fitted(text, font, maxWidth) {
  ruler.font = `${font} ${fontFamily}`;
  const letters = [...text].slice(0, 120);
  while (ruler.measureText(text).width > maxWidth) {
    letters.pop();
    text = `${letters.join('')}…`;
  }
  return {text, width: ruler.measureText(text).width};
}

/** Makes a node's elements when it is first shown. */
function shapeOf(node) {
  if (node.shape) return node.shape;
  const name = fitted(caption(node), '600 13px', BOX.maxText);
  const kind = fitted(node.kind === node.name ? '' : node.kind, '10.5px', BOX.maxText);
  const round = node.traits.isTest ? BOX.height / 2 : 7;
  const top = -BOX.height / 2;
  const shape = {
    width: BOX.textLeft + Math.max(name.width, kind.width) + (node.children.length ? 22 : 16),
    ring: svg('rect', {class: 'ring', x: -4, y: top - 4, height: BOX.height + 8, rx: round + 4}),
    box: svg('rect', {class: 'box', y: top, height: BOX.height, rx: round}),
    glyph: svg('path', {class: 'glyph'}),
    tally: svg('text', {y: 3.5}),
    edge: svg('path', {}),
  };
  shape.toggle = svg('g', {class: 'toggle'}, svg('rect', {x: -17, y: -8, width: 34, height: 16, rx: 8}), shape.tally);
  shape.group = svg('g', {'data-name': node.name},
    svg('title', {}, `${caption(node)}\n${node.source}`), shape.ring, shape.box,
    svg('g', {transform: 'translate(17)'}, svg('circle', {class: 'disc', r: 8}), shape.glyph),
    svg('text', {class: 'name', x: BOX.textLeft, y: kind.text ? -1.5 : 4.5}, name.text),
    svg('text', {class: 'kind', x: BOX.textLeft, y: 11.5}, kind.text),
    node.children.length ? shape.toggle : '');
  shape.group.onclick = (click) => {
    if (shape.toggle.contains(click.target)) toggle(node);
    else select(node === model.selected ? null : node);
  };
  return (node.shape = shape);
}

/** The nodes that stay open while idle branches are folded. */
function openNodes(marks, causes) {
  const open = new Set([rootNode()]);
  const lively = [...marks].filter(([, mark]) => ['running', 'halted', 'threw'].includes(mark));
  for (const node of [...lively.map(([node]) => node), ...causes, model.selected]) {
    for (let above = node?.parent; above && !open.has(above); above = above.parent) open.add(above);
  }
  return open;
}

function drawTree() {
  const marks = marksOf(currentStep());
  const causes = new Set(currentStep()?.causes.map((cause) => model.nodes[cause.node]));
  const matches = new Set(model.matches);
  const open = openNodes(marks, causes);
  const isFolded = (node) => node.folded ?? (view.foldIdle && !open.has(node));
  const top = d3.hierarchy(rootNode(), (node) => (isFolded(node) ? null : node.children));
  d3.tree().nodeSize([BOX.row, 1]).separation((a, b) => (a.parent === b.parent ? 1 : 1.2))(top);

  const widths = [];
  view.placed = top.descendants();
  for (const {data, depth} of view.placed) widths[depth] = Math.max(widths[depth] ?? 0, shapeOf(data).width);
  for (const place of view.placed) {
    const {data: node, parent} = place;
    const {shape} = node;
    const mark = marks.get(node) ?? 'idle';
    const folded = node.children.length > 0 && !place.children;
    const width = (place.width = widths[place.depth]);
    place.left = parent ? parent.left + parent.width + BOX.gap : 0;
    place.mark = causes.has(node) ? 'cause' : mark;
    const traits = {folded, cause: causes.has(node), match: matches.has(node), selected: node === model.selected};
    const classes = ['node', mark, ...Object.keys(traits).filter((trait) => traits[trait])];
    set(shape.group, {class: classes.join(' '), transform: `translate(${place.left} ${place.x})`});
    set(shape.box, {width});
    set(shape.ring, {width: width + 8});
    set(shape.glyph, {d: GLYPHS[mark] ?? ''});
    set(shape.toggle, {transform: `translate(${width})`});
    shape.tally.textContent = folded ? `+${node.size - 1}` : '−';
    set(shape.edge, {class: mark, d: parent ? elbow(parent.x, place.left, place.x) : ''});
  }
  // Edges share their trunks, so the ones that matter most go on top.
  const rank = (place) => ['halted', 'running'].indexOf(marks.get(place.data));
  show($('edges'), [...view.placed].sort((a, b) => rank(a) - rank(b)).map(({data}) => data.shape.edge));
  show($('nodes'), view.placed.map(({data}) => data.shape.group));
  if (!view.steered) frame(READABLE_SCALE);
}

/** Leaves the elements alone if they are in place, so that a click survives a live update. */
function show(parent, elements) {
  const same = parent.childElementCount === elements.length && [...parent.children].every((child, i) => child === elements[i]);
  if (!same) parent.replaceChildren(...elements);
}

function elbow(fromY, toX, toY) {
  const trunk = toX - BOX.stub;
  const radius = Math.min(8, Math.abs(toY - fromY));
  return `M${toX - BOX.gap} ${fromY}H${trunk}V${toY - Math.sign(toY - fromY) * radius}Q${trunk} ${toY} ${trunk + radius} ${toY}H${toX}`;
}

function boundsOf(places) {
  const [left, top] = [Math.min(...places.map((p) => p.left)), Math.min(...places.map((p) => p.x)) - BOX.row];
  const [right, bottom] = [Math.max(...places.map((p) => p.left + p.width)), Math.max(...places.map((p) => p.x)) + BOX.row];
  return {left: left - 28, top, width: right - left + 28 + BOX.gap, height: bottom - top};
}

/** Shows all of the tree or, if that would be smaller than `minScale`, the part where things happen. */
function frame(minScale) {
  const {width, height} = $('tree').getBoundingClientRect();
  const scaleFor = (bounds) => Math.min(1.15, width / bounds.width, height / bounds.height);
  const whole = boundsOf(view.placed);
  const ends = view.placed.filter((p) => !p.children && ['running', 'halted', 'threw', 'cause'].includes(p.mark));
  const scale = (view.scale = Math.max(minScale, scaleFor(whole)));
  const allFit = ends.length > 0 && scaleFor(boundsOf(ends)) >= scale;
  const focus = boundsOf(allFit ? ends : [ends[0] ?? view.placed[0]]);
  const offset = (room, from, length, focusFrom, focusLength) =>
    length * scale <= room
      ? (room - length * scale) / 2 - from * scale
      : clamp(room / 2 - (focusFrom + focusLength / 2) * scale, room - (from + length) * scale, -from * scale);
  pan(offset(width, whole.left, whole.width, focus.left, focus.width), offset(height, whole.top, whole.height, focus.top, focus.height));
}

function pan(x, y) {
  Object.assign(view, {x, y});
  set($('scene'), {transform: `translate(${x} ${y}) scale(${view.scale})`});
}

/** Puts a node at a point of the view. */
function pin(node, x, y) {
  const place = view.placed.find(({data}) => data === node);
  view.steered = true;
  pan(x - place.left * view.scale, y - place.x * view.scale);
}

function toggle(node) {
  const place = view.placed.find(({data}) => data === node);
  const [x, y] = [view.x + place.left * view.scale, view.y + place.x * view.scale];
  node.folded = Boolean(place.children);
  drawTree();
  if (view.steered) pin(node, x, y);
}

/** Selects a node, unfolds the way to it and brings it into view. */
function reveal(node) {
  for (let above = node.parent; above; above = above.parent) above.folded = undefined;
  select(node);
  const [room, box] = [$('tree'), node.shape.box].map((element) => element.getBoundingClientRect());
  const isInside = box.left > room.left && box.right < room.right && box.top > room.top && box.bottom < room.bottom;
  if (!isInside || view.scale < READABLE_SCALE) {
    view.scale = Math.max(view.scale, READABLE_SCALE);
    pin(node, room.width * 0.6, room.height / 2);
  }
}

$('tree').onpointermove = (move) => {
  if (move.buttons !== 1 || !(move.movementX || move.movementY)) return;
  view.steered = true;
  pan(view.x + move.movementX, view.y + move.movementY);
};

$('tree').onwheel = (wheel) => {
  wheel.preventDefault();
  const room = $('tree').getBoundingClientRect();
  const [x, y] = [wheel.clientX - room.left, wheel.clientY - room.top];
  const factor = clamp(view.scale * Math.exp(-wheel.deltaY / 600), 0.01, 3) / view.scale;
  Object.assign(view, {scale: view.scale * factor, steered: true});
  pan(x + (view.x - x) * factor, y + (view.y - y) * factor);
};
