// The page of @explore: one call's stages side by side, and inference a step at a time.
/* global byId, data, html, LinkedPanes */
'use strict';
const [lowered, typed, optimized, rawLlvm, llvm, assembly, ...passRows] = data.rows;
const linked = new LinkedPanes(data.excerpts);

function showMethods() {
  const count = data.methods.length;
  byId('methods').append(
    html('summary', {}, `Dispatch chose ${data.methods[0].method}` +
                        (count > 1 ? `, of ${count} methods` : '')),
    html('ul', {}, data.methods.map(({method, verdict, reason}) =>
      html('li', {}, html('code', {}, method),
           verdict === 'chosen' ? ' wins: ' : ' loses: ', reason))));
}

// A pane with a menu of listings, each [name, note, rows].
function paneOf(title, choices, first) {
  const menu = html('select', {'aria-label': `Stage of ${title}`, onchange: () => show()},
    choices.map(([name, note]) => html('option', {}, `${name}: ${note}`)));
  const pane = linked.add(title, menu);
  function show() {
    pane.show(choices[menu.selectedIndex][2]);
    linked.choose(linked.line);
    const changed = pane.rows.findIndex(([, , change]) => change === '+' || change === '-');
    if (changed >= 0 && linked.line === undefined) pane.reveal(changed);
  }
  menu.selectedIndex = first;
  show();
  return pane.node;
}
const stage = (name, rows) => [name, data.notes[name], rows];

// Inference. The lowered IR's first row is its heading, and the next is statement 0.

const slider = html('input', {type: 'range', min: 0, max: data.steps.length - 1, value: 0,
  'aria-label': 'Step of inference', oninput: () => stepTo(Number(slider.value))});
const stepper = (label, by) =>
  html('button', {onclick: () => stepTo(Number(slider.value) + by)}, label);
const story = html('div', {id: 'story', 'aria-live': 'polite'});
const loweredPane = linked.add('Lowered IR, with the types so far');
loweredPane.show(lowered);
const typeNodes = loweredPane.nodes.map(node => node.appendChild(html('span', {class: 'type'})));

function variableTable(step, earlier) {
  const cell = (fact, isNew) => html('td', {class: isNew ? 'new' : ''}, fact || '–');
  return html('table', {},
    html('tr', {}, ['variable', 'before', 'after'].map(title => html('th', {}, title))),
    data.variables.map((name, i) => html('tr', {}, html('td', {}, name),
      cell(step.before[i], earlier && earlier.before[i] !== step.before[i]),
      cell(step.after[i], step.after[i] !== step.before[i]))));
}

function stepTo(wanted) {
  const number = Math.min(Math.max(wanted, 0), data.steps.length - 1), step = data.steps[number];
  slider.value = number;
  const types = [];
  for (const {statement, results} of data.steps.slice(0, number + 1))
    results.forEach((type, i) => { types[1 + statement + i] = type; });
  typeNodes.forEach((node, i) => {
    node.textContent = types[i] ? `  ::${types[i]}` : '';
    const at = i - 1 - step.statement;
    node.parentNode.classList.toggle('current', at >= 0 && at < step.results.length);
  });
  const earlier = data.steps.slice(0, number).findLast(one => one.statement === step.statement);
  const isLast = number === data.steps.length - 1;
  story.replaceChildren(
    html('p', {}, html('b', {}, `Step ${number + 1} of ${data.steps.length}`),
         `: line ${step.line}, visit ${step.visit}`, step.round > 1 ? `, round ${step.round}` : ''),
    variableTable(step, earlier), ...data.news[number].map(text => html('p', {}, text)),
    isLast ? html('p', {}, `This is the fixed point, and the result is ${data.result}.`) : '');
  linked.choose(linked.lineAt(step), loweredPane);
  loweredPane.reveal(1 + step.statement);
}

byId('call').textContent = `${data.call} => ${data.result}`;
showMethods();
byId('front').append(linked.source.node, loweredPane.node,
  html('section', {class: 'pane'},
       html('h3', {}, 'Inference', stepper('Back', -1), stepper('Next', 1), slider), story));
const passes = data.passes.map(({name, added, removed}, i) =>
  [`${name} +${added} -${removed}`, data.notes[name], passRows[i]]);
byId('back').append(
  paneOf('Typed IR', [stage('typed', typed), ...passes, stage('optimized', optimized)],
         passes.length + 1),
  paneOf('LLVM IR', [stage('llvm_raw', rawLlvm), stage('llvm', llvm)], 1),
  paneOf('Machine code', [stage('native', assembly)], 0));
stepTo(0);
