// The side panel, which tells the current tick in words.

const MAX_LISTED = 12;
let told = '';

/** Strings among the content become text, never markup. */
function html(tag, className, ...content) {
  const element = Object.assign(document.createElement(tag), {className});
  element.append(...content);
  return element;
}

function link(node) {
  const onclick = (click) => {
    click.preventDefault();
    reveal(node);
  };
  return Object.assign(html('a', '', caption(node)), {href: '#', onclick});
}

function listed(nodes, markOf) {
  const lines = nodes.slice(0, MAX_LISTED).map((node) => html('p', '', icon(markOf(node)), link(node)));
  const more = nodes.length - MAX_LISTED;
  return more > 0 ? [...lines, html('p', 'quiet', `and ${more} more`)] : lines;
}

function haltCard(cause) {
  const halted = cause.halted.map((number) => model.nodes[number]);
  const subject = cause.node < 0 ? [] : [link(model.nodes[cause.node]), ' '];
  const named = halted.some(isAction) ? halted.filter(isAction) : halted.slice(-1);
  return html('div', 'card halted', ...listed(named, () => 'halted'), html('p', 'because', 'because ', ...subject, cause.text));
}

function drawStory() {
  const [step, node] = [currentStep(), model.selected];
  // Live, most updates change nothing here, and a link must stay put to be clicked.
  const telling = JSON.stringify([step?.events, step?.causes, step?.running, step?.thrown, node?.number]);
  if (telling === told) return;
  told = telling;
  const marks = marksOf(step);
  const having = (test) => listed([...marks.keys()].filter(test), (one) => marks.get(one));
  const hasEnded = (one) => ['success', 'failure'].includes(marks.get(one));
  const thrower = eventsOf(step).find(({letter}) => letter === 'x')?.node;
  const sections = {
    Selected: node ? [...listed([node], () => marks.get(node) ?? 'idle'), html('p', 'quiet', `${node.kind} at ${node.source}`)] : [],
    Threw: thrower ? [html('div', 'card threw', ...listed([thrower], () => 'threw'), html('p', '', step.thrown))] : [],
    Halted: step?.causes.map(haltCard) ?? [],
    Running: having((one) => isAction(one) && marks.get(one) === 'running'),
    Finished: having((one) => isAction(one) && hasEnded(one)),
    Tested: having((one) => one.traits.isTest && hasEnded(one)),
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length);
  $('story').replaceChildren(...filled.map(([title, lines]) => html('section', title.toLowerCase() + '-list', html('h2', '', title), ...lines)));
}
