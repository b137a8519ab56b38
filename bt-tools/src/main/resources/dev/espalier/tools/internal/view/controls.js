// Takes in the recording, and moves through it.

/** A live page forgets its oldest steps, so that it can stay open for days. */
const MAX_LIVE_STEPS = 50000;
const MAX_UNFOLDED_NODES = 40;

const recording = JSON.parse($('recording').textContent);
const isLive = recording === null;
let following = isLive;

function draw() {
  const step = currentStep();
  const isEstimate = step && model.tick !== step.tick && model.tick !== step.lastTick;
  $('tick').textContent = step ? `${step.between ? 'After tick' : 'Tick'} ${count(model.tick)}` : 'No ticks yet';
  $('time').textContent = step ? `of ${count(model.steps.at(-1).lastTick)} · ${isEstimate ? '≈' : ''}${seconds(timeOf(step, model.tick))}` : '';
  set($('live'), {'aria-pressed': following});
  set($('fold'), {'aria-pressed': view.foldIdle});
  if (!rootNode()) return;
  // The timeline's height decides how much room the tree has.
  drawTimeline();
  drawTree();
  drawStory();
}

function goTo(index, tick, scrolls = true) {
  const step = model.steps[index];
  if (!step) return;
  following = false;
  Object.assign(model, {index, tick: clamp(tick, step.tick, step.lastTick)});
  draw();
  if (scrolls) {
    followInTimeline();
    drawTimeline();
  }
}

function goToEnd() {
  goTo(model.steps.length - 1, Infinity, !following);
  following = isLive;
  set($('live'), {'aria-pressed': following});
}

function byTick(direction) {
  const [step, tick] = [currentStep(), model.tick + direction];
  if (tick >= step?.tick && tick <= step?.lastTick) goTo(model.index, tick);
  else goTo(model.index + direction, -direction * Infinity);
}

/** Goes to the beginning of the nearest step in a direction that passes a test. */
function byStep(direction, test = () => true) {
  let index = model.index + (direction < 0 && model.tick > currentStep()?.tick ? 0 : direction);
  while (model.steps[index] && !test(model.steps[index])) index += direction;
  goTo(index, 0);
}

const byHalt = (direction) => byStep(direction, (step) => step.causes.length > 0);

function select(node) {
  model.selected = node;
  followInTimeline();
  draw();
}

function foldIdle() {
  Object.assign(view, {foldIdle: !view.foldIdle, steered: false});
  model.nodes.forEach((node) => (node.folded = undefined));
  draw();
}

function fit() {
  frame(0);
  view.steered = view.scale < READABLE_SCALE;
}

/** Shows the match that is `offset` places from the selected one. */
function search(offset) {
  const words = $('search').value.trim().toLowerCase();
  const matches = words ? model.nodes.filter((node) => caption(node).toLowerCase().includes(words)) : [];
  const at = offset && (matches.indexOf(model.selected) + offset + matches.length) % matches.length;
  model.matches = matches;
  $('matches').textContent = !words ? '' : matches.length ? `${at + 1} of ${matches.length}` : 'No match';
  if (matches.length) reveal(matches[at]);
  else select(null);
}

function forgetOldSteps() {
  const dropped = model.steps.splice(0, model.steps.length - MAX_LIVE_STEPS / 2).length;
  timeline.lanes.clear();
  model.steps.forEach(addToLanes);
  model.index = Math.max(0, model.index - dropped);
  model.tick = Math.max(model.tick, currentStep().tick);
}

function receive({title, nodes, steps, notice}) {
  if (notice !== undefined) Object.assign($('notice'), {textContent: notice, hidden: !notice});
  if (nodes) {
    setNodes(nodes);
    Object.assign(timeline, {lanes: new Map(), range: null});
    Object.assign(view, {foldIdle: nodes.length > MAX_UNFOLDED_NODES, steered: false});
    [following, told] = [isLive, ''];
    document.title = $('title').textContent = title;
    $('size').textContent = `${count(nodes.length)} nodes`;
  }
  for (const step of steps ?? []) {
    if (model.steps.at(-1)?.id === step.id) model.steps.pop();
    model.steps.push(step);
    addToLanes(step);
  }
  if (isLive && model.steps.length > MAX_LIVE_STEPS) forgetOldSteps();
}

const KEYS = {
  ArrowLeft: (key) => (key.shiftKey ? byStep : byTick)(-1),
  ArrowRight: (key) => (key.shiftKey ? byStep : byTick)(1),
  Home: () => goTo(0, 0),
  End: goToEnd,
  h: (key) => byHalt(key.shiftKey ? -1 : 1),
  i: foldIdle,
  f: fit,
  ' ': () => model.selected?.children.length && (reveal(model.selected), toggle(model.selected)),
  '/': () => $('search').select(),
  Escape: () => {
    $('search').value = '';
    search(0);
  },
};

document.onkeydown = (key) => {
  const act = KEYS[key.key] ?? KEYS[key.key.toLowerCase()];
  if (key.target === $('search')) {
    if (key.key === 'Enter') search(key.shiftKey ? -1 : 1);
    if (key.key === 'Escape') {
      key.preventDefault();
      $('search').blur();
    }
  } else if (act && !key.ctrlKey && !key.metaKey && !key.altKey && !(key.key === ' ' && key.target.tagName === 'BUTTON')) {
    key.preventDefault();
    act(key);
  }
};

$('previous-change').onclick = () => byStep(-1);
$('previous-tick').onclick = () => byTick(-1);
$('next-tick').onclick = () => byTick(1);
$('next-change').onclick = () => byStep(1);
$('next-halt').onclick = (click) => byHalt(click.shiftKey ? -1 : 1);
$('live').onclick = goToEnd;
$('fold').onclick = foldIdle;
$('fit').onclick = fit;
$('search').oninput = () => search(0);
$('legend').prepend(...Object.values(MARKS).map((mark) => html('li', '', icon(mark), mark)));
onresize = draw;

if (isLive) {
  let isDue = false;
  $('live').hidden = false;
  new EventSource('feed').onmessage = ({data}) => {
    const message = JSON.parse(data);
    receive(message);
    if (isDue || !(message.nodes || message.steps?.length)) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      if (following && model.steps.length) goToEnd();
      else draw();
    });
  };
} else {
  receive(recording);
  // A recording that a throw saved opens at that throw.
  goTo(model.steps.at(-1)?.thrown ? model.steps.length - 1 : 0, 0);
}
draw();
