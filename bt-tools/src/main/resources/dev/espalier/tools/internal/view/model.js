// The recording, and the place in it that the page shows.

const $ = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const count = (number) => number.toLocaleString('en');
const seconds = (time) => `${time.toFixed(3)} s`;

const MARKS = {r: 'running', s: 'success', f: 'failure', h: 'halted', x: 'threw', k: 'skipped'};

const model = {nodes: [], steps: [], index: -1, tick: 0, selected: null, matches: []};

const rootNode = () => model.nodes.at(-1);
const currentStep = () => model.steps[model.index];
const isAction = (node) => node.traits.isAction && !node.traits.isEndAction;
const caption = (node) => node.name + (node.detail && `(${node.detail})`);

function setNodes(nodes) {
  nodes.forEach((node, number) => {
    node.number = number;
    node.children = node.children.map((child) => nodes[child]);
    node.children.forEach((child) => (child.parent = node));
    node.size = node.children.reduce((sum, child) => sum + child.size, 1);
  });
  Object.assign(model, {nodes, steps: [], index: -1, selected: null, matches: []});
}

function eventsOf(step) {
  const words = step?.events ? step.events.split(' ') : [];
  return words.map((word) => ({letter: word[0], node: model.nodes[word.slice(1)]}));
}

/** What each node came to in a step. A node that is missing is idle. */
function marksOf(step) {
  const marks = new Map(step?.running.map((number) => [model.nodes[number], 'running']));
  for (const {letter, node} of eventsOf(step)) {
    if (letter !== 'b' && marks.get(node) !== 'threw') marks.set(node, MARKS[letter]);
  }
  return marks;
}

/** The last step that begins at or before a tick, leaving aside a halt after that tick. */
function indexOfTick(tick) {
  let [low, high] = [0, model.steps.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const step = model.steps[middle];
    if (step.tick + step.between <= tick) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Only the first and the last of a run of like ticks have their times recorded. */
function timeOf(step, tick) {
  const share = clamp((tick - step.tick) / (step.lastTick - step.tick || 1), 0, 1);
  return step.time + share * (step.lastTime - step.time);
}
