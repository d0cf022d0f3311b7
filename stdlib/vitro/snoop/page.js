// The saved page's script, which fills page.html from the record and the trace that it holds.
// Names and code reach the page only as text nodes, never as markup.
'use strict';
const byId = id => document.getElementById(id);
const record = JSON.parse(byId('record').textContent);
const instances = new Map(record.instances.map(cost => [cost.instance.handle, cost]));
const COLOURS = {
  parse: '#c5b3e6', lower: '#a992d6', dispatch: '#e6a9cd', infer: '#6db3f2', optimize: '#7fd6d0',
  codegen: '#f5d76e', llvm_opt: '#f7ad5c', llvm_emit: '#f08570', link: '#c9a68a', gc: '#9aa5b1',
  run: '#8fd18f', compile: '#c3cbd6', constants: '#a3cff7', match: '#e6a9cd', pass: '#fbd9bd'};

function fill(node, properties, children) {
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith('on')) node[key] = value;
    else node.setAttribute(key, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}
const html = (tag, properties, ...children) =>
  fill(document.createElement(tag), properties, children);
const svg = (tag, properties, ...children) =>
  fill(document.createElementNS(byId('backedges').namespaceURI, tag), properties, children);

function time(seconds) {
  if (seconds === 0) return '–';
  const [scale, unit] = seconds >= 1 ? [1, 's'] : seconds >= 1e-3 ? [1e3, 'ms'] : [1e6, 'µs'];
  const amount = seconds * scale;
  return `${amount.toFixed(amount >= 100 ? 0 : amount >= 10 ? 1 : 2)} ${unit}`;
}
const share = seconds => `${Math.round(100 * seconds / record.wall)}%`;
const place = row => `${row.file.split('/').pop()}:${row.line}`;
const trigger = row => ({toplevel: 'top-level call', loop: 'hot loop',
  invalidation: 'after invalidation', call: `call at ${place(row)}`})[row.trigger];

const withCode = text => text.split('`').map((part, i) => i % 2 ? html('code', {}, part) : part);

function showSummary() {
  const {phases, counts, inference_parts: parts} = record;
  const compiled = counts.compiled ? `${counts.compiled} compiled` : 'nothing was compiled';
  byId('summary').textContent = `${time(record.wall)} in mode ${record.mode}; ` +
    `${counts.inferred} inferred, ${compiled}, ${counts.invalidated} invalidated`;
  const front = phases.infer + phases.optimize;
  const back = phases.codegen + phases.llvm_opt + phases.llvm_emit + phases.link;
  const figure = (label, seconds) => html('b', {}, `${label} ${time(seconds)} (${share(seconds)})`);
  if (front + back > 0) {
    byId('headline').append(figure('Inference', front), ' against ',
      figure('codegen and LLVM', back), html('small', {}, ` In infer: method matching ` +
      `${time(parts.matching)}, constants ${time(parts.constants)}, the rest ${time(parts.rest)}`));
  }
  for (const [name, seconds] of Object.entries(phases)) {
    if (seconds === 0) continue;
    const style = `background: ${COLOURS[name]}`;
    byId('phases').append(
      html('div', {title: name, style: `${style}; width: ${100 * seconds / record.wall}%`}));
    byId('legend').append(html('span', {}, html('i', {style}), `${name} ${time(seconds)}`));
  }
  for (const found of record.diagnoses.slice(0, 20)) {
    byId('diagnoses').append(html('p', {}, html('b', {}, place(found)),
      withCode(` ${found.message} `), html('b', {}, 'Try:'), withCode(` ${found.advice}`)));
  }
}

// The flame graph. Times are in microseconds, and a bar's row follows from the bars around it.

const ROW = 18;
const canvas = byId('flame');
const bars = JSON.parse(byId('trace').textContent).traceEvents.filter(event => event.ph === 'X')
  .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
const around = [];
for (const bar of bars) {
  while (around.length && around.at(-1).ts + around.at(-1).dur <= bar.ts + 1e-4) around.pop();
  bar.row = around.length;
  bar.id = bar.args ? bar.args.id : around.at(-1)?.id;
  around.push(bar);
}
const rowCount = bars.reduce((most, bar) => Math.max(most, bar.row + 1), 1);
const TALLEST = 8000; // browsers refuse a much taller canvas
const whole = record.wall * 1e6;
let view = {start: 0, span: whole};

function drawFlame() {
  const height = Math.min(rowCount * ROW, TALLEST);
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px system-ui, sans-serif';
  const drawnTo = [];
  for (const bar of bars) {
    const left = Math.max(0, (bar.ts - view.start) / view.span * width);
    const right = Math.min(width, (bar.ts + bar.dur - view.start) / view.span * width);
    if (right <= left || right < (drawnTo[bar.row] ?? 0)) continue;
    const length = Math.max(right - left - 0.5, 0.5);
    drawnTo[bar.row] = left + length;
    pen.fillStyle = COLOURS[bar.cat];
    pen.fillRect(left, bar.row * ROW, length, ROW - 1);
    if (length < 30) continue;
    pen.save();
    pen.beginPath();
    pen.rect(left, bar.row * ROW, length - 3, ROW);
    pen.clip();
    pen.fillStyle = '#1d2430';
    pen.fillText(bar.name, left + 4, bar.row * ROW + 13);
    pen.restore();
  }
}

function zoom(start, span) {
  span = Math.min(Math.max(span, 0.1), whole);
  view = {start: Math.min(Math.max(start, 0), whole - span), span};
  drawFlame();
}
const instantAt = event => view.start + event.offsetX / canvas.clientWidth * view.span;

function barAt(event) {
  const instant = instantAt(event), row = Math.floor(event.offsetY / ROW);
  return bars.find(bar => bar.row === row && bar.ts <= instant && instant < bar.ts + bar.dur);
}

let dragged = 0;
canvas.onmousedown = () => { dragged = 0; };
canvas.onmousemove = event => {
  if (event.buttons) {
    dragged += Math.abs(event.movementX);
    zoom(view.start - event.movementX / canvas.clientWidth * view.span, view.span);
  }
  const bar = barAt(event);
  byId('pointed').textContent = !bar ? '' : `${time(bar.dur / 1e6)}, ${bar.cat}: ` +
    (bar.args?.instance ?? bar.name) + (bar.args?.file ? ` at ${place(bar.args)}` : '');
};
canvas.onclick = event => {
  const bar = dragged < 4 && barAt(event);
  if (!bar) return;
  zoom(bar.ts, bar.dur);
  choose(bar.id);
};
canvas.addEventListener('wheel', event => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const factor = Math.exp(event.deltaY / 300), instant = instantAt(event);
  zoom(instant - (instant - view.start) * factor, view.span * factor);
}, {passive: false});
byId('reset').onclick = () => zoom(0, whole);
window.onresize = drawFlame;

// Tables and trees. A column is [title, its value in a row, how to show that value].

const ROWS_AT_ONCE = 500;
const column = (title, key = title, show = String) => [title, row => row[key], show];
const timeColumn = (title, key = title) => column(title, key, time);
const placeColumn = ['where', place, String];
let chosen;

function table(rows, columns, sortedBy = -1, sign = 1, count = ROWS_AT_ONCE) {
  const again = (...state) => byId('table').replaceChildren(table(rows, columns, ...state));
  const isNumeric = ([, value]) => typeof value(rows[0]) === 'number';
  const align = one => isNumeric(one) ? 'number' : '';
  const sorted = [...rows];
  if (sortedBy >= 0) {
    const value = columns[sortedBy][1];
    sorted.sort((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
  }
  const heads = columns.map((one, i) => {
    const sort = () => again(i, i === sortedBy ? -sign : isNumeric(one) ? -1 : 1);
    return html('th', {class: align(one), tabindex: 0, onclick: sort,
      onkeydown: event => { if (event.key === 'Enter') sort(); },
      'aria-sort': i !== sortedBy ? 'none' : sign > 0 ? 'ascending' : 'descending'}, one[0]);
  });
  const lines = sorted.slice(0, count).map(row => {
    const id = row.instance?.handle;
    const cells = columns.map(one => {
      const text = one[2](one[1](row));
      return html('td', {class: align(one), title: text}, text);
    });
    return html('tr', !id ? {} : {class: id === chosen ? 'instance chosen' : 'instance',
                                  'data-id': id, onclick: () => choose(id)}, cells);
  });
  const more = rows.length <= count ? [] : html('button',
    {onclick: () => again(sortedBy, sign, 4 * count)}, `Show more of the ${rows.length}`);
  return html('div', {}, html('table', {}, html('thead', {}, html('tr', {}, heads)),
                              html('tbody', {}, lines)), more);
}

// A branch is built when it is first opened.
function tree(node, label, isOpen) {
  if (node.children.length === 0) return html('div', {class: 'leaf'}, label(node));
  const branch = html('details', {}, html('summary', {}, label(node)));
  branch.ontoggle = () => {
    if (branch.children.length === 1) fill(branch, {}, node.children.map(one => tree(one, label)));
  };
  branch.open = Boolean(isOpen);
  return branch;
}
const inferenceLabel = node => `${time(node.inclusive)}, itself ${time(node.exclusive)}: ` +
  node.name + (node.is_constants ? ' for constants' : '');
const invalidationLabel = node =>
  `${node.name} at ${place(node)}` + (node.count ? ` invalidated ${node.count}` : '');

const TABS = [
  ['Instances', record.instances, rows => table(rows, [column('name'),
    timeColumn('total', 'seconds'),
    ...['infer', 'optimize', 'codegen', 'llvm_opt', 'llvm_emit', 'link'].map(p => timeColumn(p)),
    ['trigger', row => row.compilations.length ? trigger(row.compilations.at(-1)) : 'only inferred',
     String], placeColumn])],
  ['Methods', record.methods, rows => table(rows, [column('name'), timeColumn('total', 'seconds'),
    column('instances'), column('compiled'), placeColumn])],
  ['LLVM passes', record.passes, rows => table(rows, [column('name'),
    timeColumn('total', 'seconds'), column('phase'), column('runs')])],
  ['Compilations', record.compilations, rows => table(rows, [column('name'),
    timeColumn('with callees', 'seconds'), ['trigger', trigger, String]])],
  ['Inference', record.inference.children, () => tree(record.inference, inferenceLabel, true)],
  ['Invalidations', record.invalidations,
   rows => html('div', {}, rows.map(root => tree(root, invalidationLabel, true)))],
  ['Limits', record.limits, rows => table(rows, [column('limit', 'name'), column('times', 'count'),
    placeColumn, column('in', 'instance')])]];

function showTabs() {
  for (const [title, rows, build] of TABS) {
    const button = html('button', {onclick() {
      for (const other of byId('tabs').children)
        other.setAttribute('aria-pressed', other === button);
      byId('table').replaceChildren(rows.length ? build(rows) : 'None');
    }}, `${title} (${rows.length})`);
    byId('tabs').append(button);
  }
  byId('tabs').firstChild.click();
}

// The backedge graph: two steps each way from the chosen instance.

const callers = new Map(), callees = new Map();
for (let i = 0; i < record.backedges.length; i += 2) {
  const callee = record.backedges[i], caller = record.backedges[i + 1];
  if (!instances.has(callee) || !instances.has(caller)) continue;
  if (!callers.has(callee)) callers.set(callee, []);
  if (!callees.has(caller)) callees.set(caller, []);
  callers.get(callee).push(caller);
  callees.get(caller).push(callee);
}

function graphColumns(centre) {
  const seen = new Set([centre]);
  const step = (ids, edges) => ids.flatMap(id => edges.get(id) ?? [])
    .filter(id => !seen.has(id) && seen.add(id))
    .sort((a, b) => instances.get(b).seconds - instances.get(a).seconds);
  const left = step([centre], callers), right = step([centre], callees);
  return [['their callers', step(left, callers)], ['callers, which rely on it', left],
          ['backedges, from callee to caller', [centre]], ['callees', right],
          ['their callees', step(right, callees)]]
    .filter(([, ids]) => ids.length > 0);
}

function drawBackedges(centre) {
  const MOST = 6, PITCH = 24, GAP = 40, CHARACTER = 7;
  const graph = byId('backedges'), columns = graphColumns(centre);
  const width = Math.min(400, (graph.clientWidth + GAP) / columns.length - GAP - 1);
  const spots = new Map(), parts = [];
  columns.forEach(([title, ids], i) => {
    const x = i * (width + GAP) + 1;
    parts.push(svg('text', {x, y: 12, class: 'label'},
                   ids.length > MOST ? `${title} (${MOST} of ${ids.length})` : title));
    ids.slice(0, MOST).forEach((id, k) => spots.set(id, {x, y: 18 + k * PITCH}));
  });
  for (const [id, to] of spots) {
    for (const from of (callers.get(id) ?? []).map(caller => spots.get(caller))) {
      if (!from || from.x >= to.x) continue;
      const x = from.x + width, bend = x + GAP / 2;
      parts.unshift(svg('path', {d: `M${x} ${from.y + 10} C${bend} ${from.y + 10} ` +
        `${to.x - GAP / 2} ${to.y + 10} ${to.x} ${to.y + 10} ` +
        `M${x + 5} ${from.y + 7} l-5 3 l5 3`}));
    }
    const name = instances.get(id).name, room = Math.floor(width / CHARACTER) - 1;
    parts.push(svg('g', {class: id === centre ? 'node chosen' : 'node', onclick: () => choose(id)},
      svg('title', {}, name), svg('rect', {...to, width, height: 20, rx: 4}),
      svg('text', {x: to.x + 6, y: to.y + 14},
          name.length > room ? name.slice(0, room) + '…' : name)));
  }
  graph.style.height = `${Math.max(...[...spots.values()].map(spot => spot.y)) + PITCH}px`;
  graph.replaceChildren(...parts);
}

function choose(id) {
  const cost = instances.get(id);
  if (!cost) return;
  chosen = id;
  for (const line of document.querySelectorAll('tr.instance'))
    line.classList.toggle('chosen', line.dataset.id === String(id));
  byId('chosen').replaceChildren(cost.name, ' ', html('small', {}, place(cost)));
  drawBackedges(id);
  const listing = record.listings.find(one => one.id === id);
  const noCode = 'It was only inferred, so it has no machine code of its own.';
  const pane = (title, text) => html('div', {}, html('h3', {}, title), html('pre', {}, text));
  byId('code').replaceChildren(...!listing ?
    [html('p', {}, 'This page holds code for the costliest instances only.')] :
    [pane('Source', listing.source || 'Its file was not there to be read.'),
     pane('Typed IR', listing.typed), pane('LLVM IR', listing.llvm || noCode),
     pane('Assembly', listing.assembly || noCode)]);
}

showSummary();
drawFlame();
showTabs();
choose(record.listings[0]?.id);
