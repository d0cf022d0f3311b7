// What both pages use: making elements, and panes of code that are linked to their source.
// Names and code reach a page only as text nodes, never as markup.
/* exported byId, data, svg, choiceOf, arrowStep, LinkedPanes */
'use strict';
const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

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
  fill(document.createElementNS(document.querySelector('svg').namespaceURI, tag), properties,
       children);

// The properties of something that a click, Enter or the space bar chooses.
const choiceOf = choose => ({tabindex: 0, onclick: choose, onkeydown(event) {
  if (event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  choose();
}});

// Where a key moves a cursor among `count` rows, or undefined for any other key.
function arrowStep(event, at, count) {
  const to = {ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - 10, PageDown: at + 10, Home: 0,
              End: count - 1}[event.key];
  if (to === undefined) return undefined;
  event.preventDefault();
  return Math.min(Math.max(to, 0), count - 1);
}

// The end of each path that tells it from the others.
function shortNames(paths) {
  const names = new Map();
  const tail = (path, length) => path.split('/').slice(-length).join('/');
  for (let rest = [...new Set(paths)], length = 1; rest.length > 0; length++) {
    const counts = new Map();
    for (const path of rest) {
      names.set(path, tail(path, length));
      counts.set(names.get(path), (counts.get(names.get(path)) ?? 0) + 1);
    }
    rest = rest.filter(path => counts.get(names.get(path)) > 1 && names.get(path) !== path);
  }
  return names;
}

// A box of rows. Each is its text, the source lines that it belongs to, and perhaps '+' or '-'.
class Pane {
  constructor(title, choose, ...controls) {
    this.cursor = -1;
    this.box = html('div', {class: 'rows', tabindex: 0, role: 'listbox', 'aria-label': title,
      onclick: event => pick(this.nodes.indexOf(event.target.closest('.row'))),
      onkeydown: event => pick(arrowStep(event, this.cursor, this.rows.length))});
    this.node = html('section', {class: 'pane'}, html('h3', {}, title, ...controls), this.box);
    const pick = index => {
      if (!this.rows[index]) return;
      this.moveTo(index);
      choose(this.rows[index][1][0], this);
    };
    this.show([]);
  }

  show(rows, gutters = []) {
    const CHUNK = 100; // the browser lays out only those in view
    const classes = {'+': 'row added', '-': 'row removed'};
    this.rows = rows;
    this.cursor = -1;
    this.nodes = rows.map(([text, , change], i) =>
      html('div', {class: classes[change] ?? 'row', role: 'option',
                   'data-gutter': gutters[i] ?? change ?? ''}, text));
    this.box.replaceChildren();
    for (let i = 0; i < rows.length; i += CHUNK)
      this.box.append(html('div', {class: i ? 'chunk' : ''}, this.nodes.slice(i, i + CHUNK)));
  }

  moveTo(index) {
    this.nodes[this.cursor]?.classList.remove('cursor');
    this.cursor = index;
    this.nodes[index].classList.add('cursor');
    this.reveal(index);
  }

  reveal(index) {
    const row = this.nodes[index].getBoundingClientRect(), box = this.box.getBoundingClientRect();
    if (row.top < box.top || row.bottom > box.top + this.box.clientHeight)
      this.box.scrollTop += row.top - box.top - this.box.clientHeight / 4;
  }

  // Returns the first row that belongs to the line, or -1.
  light(line) {
    const isLit = this.rows.map(([, lines]) => lines.includes(line));
    this.nodes.forEach((node, i) => {
      if (node.classList.contains('lit') === isLit[i]) return;
      node.classList.toggle('lit', isLit[i]);
      node.setAttribute('aria-selected', isLit[i]);
    });
    return isLit.indexOf(true);
  }
}

// The source, and panes of what became of it. Choosing a row in any lights up its line in all.
class LinkedPanes {
  constructor(excerpts) {
    this.panes = [];
    this.places = [];
    this.source = this.add('Source');
    const rows = [], gutters = [], names = shortNames(excerpts.map(one => one.file));
    for (const {file, line, text} of excerpts) {
      rows.push([`${names.get(file)}:${line}`, []]);
      gutters.push('');
      text.replace(/^\ufeff/, '').split('\n').forEach((code, i) => {
        rows.push([code.trimEnd(), [this.places.length]]);
        gutters.push(line + i);
        this.places.push({file, line: line + i});
      });
    }
    this.source.show(rows.length ? rows : [['It was not made from any text.', []]], gutters);
    this.source.node.classList.add('source');
  }

  add(title, ...controls) {
    this.panes.push(new Pane(title, (line, pane) => this.choose(line, pane), ...controls));
    return this.panes.at(-1);
  }

  // The pane that it was chosen in stays where it is.
  choose(line, chooser) {
    this.line = line;
    for (const pane of this.panes) {
      const first = pane.light(line);
      if (first >= 0 && pane !== chooser) pane.reveal(first);
    }
  }

  lineAt({file, line}) {
    return this.places.findIndex(place => place.file === file && place.line === line);
  }
}
