// The page of @snoop, which fills snoop.html from the record that it holds.
/* global byId, data, html, svg, choiceOf, shortNames, LinkedPanes, Table */
/* global COLOURS, drawFlame, zoomTo */
'use strict';
const instances = new Map(data.instances.map(cost => [cost.instance.handle, cost]));
const byName = new Map(data.instances.toReversed().map(cost => [cost.name, cost.instance.handle]));
const fileNames = shortNames([data.instances, data.lines, data.compilations, data.limits,
                              data.diagnoses].flat().map(row => row.file));

function time(seconds) {
  if (seconds === 0) return '–';
  const [scale, unit] = seconds >= 1 ? [1, 's'] : seconds >= 1e-3 ? [1e3, 'ms'] : [1e6, 'µs'];
  const amount = seconds * scale;
  return `${amount.toFixed(amount >= 100 ? 0 : amount >= 10 ? 1 : 2)} ${unit}`;
}
function size(bytes) {
  const power = [3, 2, 1].find(each => bytes >= 1024 ** each);
  return power ? `${(bytes / 1024 ** power).toFixed(1)} ${' KMG'[power]}iB` : String(bytes);
}
const share = seconds => `${Math.round(100 * seconds / data.wall)}%`;
const place = row => `${fileNames.get(row.file) ?? row.file.split('/').pop()}:${row.line}`;
const trigger = row => ({toplevel: 'top-level call', loop: 'hot loop', hot: 'tier-up',
  invalidation: 'after invalidation', call: `call at ${place(row)}`})[row.trigger];
const withCode = text => text.split('`').map((part, i) => i % 2 ? html('code', {}, part) : part);

function showShares(id, title, parts, total) {
  const shown = Object.entries(parts).filter(([, seconds]) => seconds > 0);
  const style = name => `background: ${COLOURS[name]}`;
  byId(id).append(
    html('div', {class: 'shares'}, shown.map(([name, seconds]) =>
      html('div', {title: name, style: `${style(name)}; width: ${100 * seconds / total}%`}))),
    html('div', {class: 'legend'}, html('b', {}, title), shown.map(([name, seconds]) =>
      html('span', {}, html('i', {style: style(name)}), `${name} ${time(seconds)}`))));
}

function showHeadline() {
  const {phases, inference_parts: parts} = data;
  const front = phases.infer + phases.optimize;
  const back = phases.codegen + phases.llvm_opt + phases.llvm_emit + phases.link;
  const figure = (label, seconds) => html('b', {}, `${label} ${time(seconds)} (${share(seconds)})`);
  if (data.instances.length > 0) {
    byId('headline').append(figure('Inference', front), ' against ',
      figure('codegen and LLVM', back), html('small', {}, ' In infer: method matching ' +
      `${time(parts.matching)}, constants ${time(parts.constants)}, the rest ${time(parts.rest)}`));
  } else {
    byId('headline').append(...withCode(data.mode === 'auto' || data.mode === 'min' ?
      'Nothing was compiled, since nothing new ran for long enough to repay it. With ' +
      '`--compile=yes`, each of your methods is compiled at its first call.' :
      'Nothing was compiled, since all that was called had its code already. ' +
      '`Vitro.reset!()` discards it.'));
  }
}

// The first of each cause, with the others folded under it.
function showDiagnoses() {
  const words = found => [html('b', {}, place(found)), ...withCode(` ${found.message} `)];
  for (const cause of new Set(data.diagnoses.map(found => found.cause))) {
    const [first, ...rest] = data.diagnoses.filter(found => found.cause === cause);
    byId('diagnoses').append(html('div', {class: 'diagnosis'}, words(first), html('b', {}, 'Try:'),
      withCode(` ${first.advice}`), rest.length === 0 ? [] :
        html('details', {}, html('summary', {}, `${rest.length} more of this kind`),
             rest.map(found => html('p', {}, words(found))))));
  }
}

function showSummary() {
  const {counts} = data;
  const compiled = counts.compiled ? `${counts.compiled} compiled` : 'nothing was compiled';
  byId('summary').textContent = `${data.script ? `${data.script}: ` : ''}${time(data.wall)} in ` +
    `mode ${data.mode}; ${counts.inferred} inferred, ${compiled}, ` +
    `${counts.invalidated} invalidated`;
  if (data.script) document.title = `${data.script}: Vitro @snoop`;
  if (data.ending) byId('ending').append(html('b', {}, 'The run failed: '), data.ending);
  showHeadline();
  showShares('phases', 'Phases', data.phases, data.wall);
  if (data.samples >= 10) showShares('tiers', 'The run', data.tiers, data.phases.run);
  showDiagnoses();
}

// Tables.

const textColumn = (title, text, more) => ({title, value: text, text, ...more});
const numberColumn = (title, key = title, show = String) =>
  ({title, value: row => row[key], text: row => show(row[key]), isNumber: true});
const timeColumn = (title, key = title) => numberColumn(title, key, time);
const nameColumn = textColumn('name', row => row.name, {isWide: true});
const placeColumn = textColumn('where', place, {width: '13em',
  value: row => `${row.file} ${String(row.line).padStart(10, '0')}`});
const triggerColumn = text => textColumn('trigger', text, {width: '13em'});

function visit(id, fits = () => true) {
  zoomTo(bar => bar.id === id && fits(bar));
  choose(id);
}
const visitNamed = row => visit(byName.get(row.name));
const isAt = (a, b) => a.file === b.file && a.line === b.line;

function visitLine(row) {
  const has = ({file, line, text}) =>
    file === row.file && line <= row.line && row.line < line + text.split('\n').length;
  const listed = data.listings.find(one => one.excerpts.some(has));
  if (!listed) return;
  visit(listed.id);
  linked.choose(linked.lineAt(row));
}

const TABLES = [
  {title: 'Instances', rows: data.instances, choose: row => visit(row.instance.handle),
   columns: [nameColumn, timeColumn('total', 'seconds'),
     ...['infer', 'optimize', 'codegen', 'llvm_opt', 'llvm_emit'].map(name => timeColumn(name)),
     triggerColumn(row => row.compilations.length ? trigger(row.compilations.at(-1)) :
       'only inferred'), placeColumn]},
  {title: 'Lines', rows: data.lines, choose: visitLine,
   columns: [placeColumn, textColumn('code', row => row.code, {isWide: true}),
     timeColumn('time', 'seconds'), numberColumn('bytes', 'bytes', size),
     numberColumn('dynamic', 'dynamic_calls')]},
  {title: 'Methods', rows: data.methods,
   choose: row => visit(data.instances.find(cost => isAt(cost, row)).instance.handle),
   columns: [nameColumn, timeColumn('total', 'seconds'), numberColumn('instances'),
     numberColumn('compiled'), placeColumn]},
  {title: 'LLVM passes', rows: data.passes, choose: row => zoomTo(bar => bar.name === row.name),
   columns: [nameColumn, timeColumn('total', 'seconds'), textColumn('phase', row => row.phase),
     numberColumn('runs')]},
  {title: 'Compilations', rows: data.compilations,
   choose: row => visit(byName.get(row.name), bar => Math.abs(bar.dur - row.seconds * 1e6) < 0.01),
   columns: [nameColumn, timeColumn('with callees', 'seconds'),
     textColumn('tier', row => row.is_cached ? 'cached' : row.tier), triggerColumn(trigger)]},
  {title: 'Inference', rows: data.inference.children, isTree: true, choose: visitNamed,
   columns: [textColumn('name', row => row.name + (row.is_constants ? ' for constants' : ''),
     {isWide: true}), timeColumn('with callees', 'inclusive'), timeColumn('itself', 'exclusive')]},
  {title: 'Invalidations', rows: data.invalidations, isTree: true,
   choose: row => visitNamed(byName.has(row.name) ? row : row.children[0] ?? row),
   columns: [nameColumn, numberColumn('invalidated', 'count'), placeColumn]},
  {title: 'Limits', rows: data.limits, choose: row => visit(byName.get(row.instance)),
   columns: [textColumn('limit', row => row.name, {width: '10em'}), numberColumn('times', 'count'),
     placeColumn, textColumn('in', row => row.instance, {isWide: true})]},
].filter(({rows}) => rows.length > 0).map(options => ({...options, table: new Table(options)}));
let openTable;

function search() {
  openTable.search(byId('search').value);
  byId('found').textContent = byId('search').value ? `${openTable.shown.length} found` : '';
}

function showTabs() {
  for (const {title, rows, table} of TABLES) {
    const button = html('button', {onclick() {
      for (const other of byId('tabs').children)
        other.setAttribute('aria-pressed', other === button);
      if (openTable) openTable.scrolled = openTable.node.scrollTop;
      byId('table').replaceChildren(table.node);
      table.node.scrollTop = table.scrolled ?? 0;
      openTable = table;
      search();
    }}, `${title} (${rows.length})`);
    byId('tabs').append(button);
  }
  byId('search').hidden = TABLES.length === 0;
  byId('search').oninput = search;
  byId('tabs').firstChild?.click();
}

// The backedge graph: two steps each way from the chosen instance.

const callers = new Map(), callees = new Map();
for (let i = 0; i < data.backedges.length; i += 2) {
  const callee = data.backedges[i], caller = data.backedges[i + 1];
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
          ['chosen', [centre]], ['callees', right], ['their callees', step(right, callees)]]
    .filter(([, ids]) => ids.length > 0);
}

function drawBackedges(centre) {
  const MOST = 300, PITCH = 24, GAP = 40, CHARACTER = 7;
  const graph = byId('backedges'), columns = graphColumns(centre);
  const fair = (byId('graph-box').clientWidth + GAP) / columns.length - GAP - 2;
  const width = Math.min(400, Math.max(160, fair));
  const spots = new Map(), edges = [], parts = [];
  columns.forEach(([title, ids], i) => {
    const x = i * (width + GAP) + 1;
    parts.push(svg('text', {x, y: 12, class: 'label'},
                   ids.length > MOST ? `${title} (${MOST} of ${ids.length})` : title));
    ids.slice(0, MOST).forEach((id, k) => spots.set(id, {x, y: 18 + k * PITCH}));
  });
  for (const [id, to] of spots) {
    for (const from of (callers.get(id) ?? []).map(caller => spots.get(caller))) {
      if (!from || from.x >= to.x) continue;
      const x = from.x + width;
      edges.push(`M${x} ${from.y + 10} C${x + GAP / 2} ${from.y + 10} ${to.x - GAP / 2} ` +
                 `${to.y + 10} ${to.x} ${to.y + 10} M${x + 5} ${from.y + 7} l-5 3 l5 3`);
    }
    const name = instances.get(id).name, room = Math.floor(width / CHARACTER) - 1;
    const pick = () => { visit(id); graph.querySelector('.chosen').focus(); };
    parts.push(svg('g', {class: id === centre ? 'node chosen' : 'node', role: 'button',
                         ...choiceOf(pick)},
      svg('title', {}, name), svg('rect', {...to, width, height: 20, rx: 4}),
      svg('text', {x: to.x + 6, y: to.y + 14},
          name.length > room ? name.slice(0, room) + '…' : name)));
  }
  graph.style.width = `${columns.length * (width + GAP) - GAP + 2}px`;
  graph.style.height = `${Math.max(...[...spots.values()].map(spot => spot.y)) + PITCH}px`;
  graph.replaceChildren(svg('path', {d: edges.join(' ')}), ...parts);
}

// The chosen instance.

let chosen, linked;

function aboutCode(cost, listed) {
  if (!listed) {
    return 'Only its source is here, since listing all the code would have taken too long. ' +
      '`@explore` on a call of it shows every stage.';
  }
  const remarks = listed.state === 'invalidated' ?
    ['This code was invalidated later. It is shown as it was made.'] : [];
  if (listed.rows.length === 0) remarks.push('Inference needed only its result, so it has no IR.');
  if (listed.rows.length === 1) remarks.push('It has no machine code of its own.');
  if (listed.rows.length > 1 && cost.compilations.every(one => one.tier === 'quick'))
    remarks.push('It ran as quick code. The last two panes are what LLVM would make of it.');
  return remarks.join(' ');
}

function choose(id) {
  const cost = instances.get(id);
  if (!cost || id === chosen) return;
  chosen = id;
  const listed = data.listings.find(one => one.id === id);
  byId('chosen').replaceChildren(cost.name, ' ', html('small', {}, place(cost)),
    listed?.state === 'invalidated' ? html('mark', {}, 'invalidated') : '');
  drawBackedges(id);
  byId('about').replaceChildren(...withCode(aboutCode(cost, listed)));
  linked = new LinkedPanes((listed ?? data.sources.find(one => isAt(one, cost))).excerpts);
  listed?.rows.forEach((rows, i) => linked.add(['Typed IR', 'LLVM IR', 'Assembly'][i]).show(rows));
  byId('code').replaceChildren(...linked.panes.map(pane => pane.node));
}

// In a notebook's frame, the page gets its first width only after this script has run.
new ResizeObserver(() => {
  drawFlame();
  if (chosen) drawBackedges(chosen);
}).observe(byId('phases'));
showSummary();
drawFlame();
showTabs();
choose(data.listings[0]?.id);
