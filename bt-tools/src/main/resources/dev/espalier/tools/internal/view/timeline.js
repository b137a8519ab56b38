// The timeline: a lane for each action that did anything, over ticks.

const LANE = {height: 21, axis: 26, labels: 230, margin: 18};

/** `range` is the part that the user has zoomed in on, if any. */
const timeline = {lanes: new Map(), range: null};
const palette = getComputedStyle(document.documentElement);
const colour = (name) => palette.getPropertyValue(`--${name}`);

/** Adding a step again, after it has grown, only stretches its bars. */
function addToLanes(step) {
  const [from, to] = [step.tick + step.between, step.lastTick + 1];
  for (const [node, mark] of marksOf(step)) {
    if (!isAction(node) && mark !== 'threw') continue;
    if (!timeline.lanes.has(node)) timeline.lanes.set(node, []);
    const bars = timeline.lanes.get(node);
    const last = bars.at(-1);
    if (last?.mark === mark && last.to >= from) last.to = to;
    else bars.push({from, to, mark});
  }
}

/** The nodes that have a bar in view, in the order of the tree. */
function laneNodes() {
  const {range} = timeline;
  const shown = [...timeline.lanes].filter(([, bars]) => !range || bars.some((bar) => bar.to >= range.from && bar.from < range.to));
  return shown.map(([node]) => node).sort((a, b) => a.number - b.number);
}

const wholeRange = () => ({from: model.steps[0].tick, to: model.steps.at(-1).lastTick + 1});

/** Maps ticks to pixels and back. */
function axis() {
  const {from, to} = timeline.range ?? wholeRange();
  const perTick = ($('timeline').clientWidth - LANE.labels - LANE.margin) / (to - from);
  return {from, to, perTick, x: (tick) => LANE.labels + (tick - from) * perTick, tick: (x) => from + (x - LANE.labels) / perTick};
}

function drawTimeline() {
  const [panel, canvas, nodes] = [$('timeline'), $('lanes'), laneNodes()];
  const heightFor = (lanes) => LANE.axis + lanes * LANE.height + 8;
  // Zooming hides lanes, but must not move the panel under the pointer.
  const height = Math.min(heightFor(timeline.lanes.size), Math.floor(innerHeight * 0.3) - 1);
  canvas.style.height = `${height}px`;
  $('spacer').style.height = `${Math.max(0, heightFor(nodes.length) - height)}px`;
  const width = panel.clientWidth;
  Object.assign(canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
  if (!currentStep()) return;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = 'middle';
  const rectangle = (fill, ...box) => Object.assign(pen, {fillStyle: fill}).fillRect(...box);
  const label = (text, fill, font, x, y) => Object.assign(pen, {fillStyle: fill, font: `${font} ${fontFamily}`}).fillText(text, x, y);
  const {from, to, perTick, x} = axis();
  const marks = marksOf(currentStep());

  nodes.forEach((node, row) => {
    const y = LANE.axis + row * LANE.height - panel.scrollTop;
    if (y < 0 || y > height) return;
    rectangle(colour(node === model.selected ? 'line' : row % 2 ? 'paper' : 'desk'), 0, y, width, LANE.height);
    for (const bar of timeline.lanes.get(node)) {
      if (bar.to < from || bar.from > to) continue;
      // A halt is an instant, and an ending stands taller than the run that it ends.
      const isInstant = bar.mark === 'halted' && bar.to - bar.from <= 1;
      const [left, inset] = [Math.max(x(bar.from), LANE.labels), bar.mark === 'running' ? 6 : 3];
      const length = isInstant ? 4 : Math.max(3, Math.min(x(bar.to), x(to)) - left);
      rectangle(colour(bar.mark), left, y + inset, length, LANE.height - 2 * inset);
    }
    const font = marks.has(node) ? '600 12px' : '12px';
    const {text} = fitted(caption(node), font, LANE.labels - 2 * LANE.margin);
    label(text, colour(marks.has(node) ? 'ink' : 'quiet'), font, LANE.margin, y + LANE.height / 2 + 1);
  });

  rectangle(colour('paper'), 0, 0, width, LANE.axis);
  label('ACTIONS BY TICK', colour('quiet'), '700 11px', LANE.margin, 14);
  const decade = 10 ** Math.max(0, Math.floor(Math.log10(90 / perTick)));
  const stride = [1, 2, 5, 10].map((times) => times * decade).find((ticks) => ticks * perTick >= 90);
  for (let tick = Math.ceil(from / stride) * stride; x(tick) < width - 50; tick += stride) {
    rectangle('#0f172a18', x(tick), 7, 1, height);
    label(count(tick), colour('quiet'), '11px', x(tick) + 5, 14);
  }
  const {between} = currentStep();
  const cursor = x(model.tick + between);
  if (cursor >= LANE.labels) {
    rectangle('#0f172a12', cursor, LANE.axis - 4, between ? 0 : Math.min(perTick, x(to) - cursor), height);
    rectangle(colour('ink'), cursor - 1, LANE.axis - 4, 1.5, height);
  }
}

/** Brings the current tick into view, and the lane that matters most in it. */
function followInTimeline() {
  const {range} = timeline;
  if (range && (model.tick < range.from || model.tick + 1 > range.to)) zoom(model.tick, 0.5, range.to - range.from);
  const [panel, nodes, marks] = [$('timeline'), laneNodes(), marksOf(currentStep())];
  const tests = [(node) => node === model.selected, (node) => marks.get(node) === 'halted', (node) => marks.has(node)];
  const y = tests.map((test) => nodes.findIndex(test)).find((row) => row >= 0) * LANE.height;
  const room = panel.clientHeight - LANE.axis;
  if (y < panel.scrollTop || y + LANE.height > panel.scrollTop + room) panel.scrollTop = y - room / 2;
}

/** Shows this many ticks, with one of them at a share of the width. */
function zoom(tick, share, ticks) {
  const whole = wholeRange();
  const from = clamp(tick - share * ticks, whole.from, whole.to - ticks);
  timeline.range = ticks < whole.to - whole.from ? {from, to: from + ticks} : null;
}

$('lanes').onpointerdown = $('lanes').onpointermove = (pointer) => {
  if (pointer.buttons !== 1 || !currentStep()) return;
  if (pointer.offsetX >= LANE.labels) {
    const tick = Math.floor(axis().tick(pointer.offsetX));
    goTo(indexOfTick(tick), tick, false);
  } else if (pointer.type === 'pointerdown' && pointer.offsetY > LANE.axis) {
    const node = laneNodes()[Math.floor((pointer.offsetY + $('timeline').scrollTop - LANE.axis) / LANE.height)];
    if (node) reveal(node);
  }
};

$('lanes').onwheel = (wheel) => {
  if (wheel.offsetX < LANE.labels || !currentStep()) return;
  wheel.preventDefault();
  const {from, to, tick} = axis();
  const at = tick(wheel.offsetX);
  zoom(at, (at - from) / (to - from), Math.max(10, (to - from) * Math.exp(wheel.deltaY / 400)));
  drawTimeline();
};

$('timeline').onscroll = drawTimeline;
