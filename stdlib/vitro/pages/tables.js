// The tables of @snoop's page. One may have tens of thousands of rows, so only those in view exist.
/* global html, arrowStep, choiceOf */
/* exported Table */
'use strict';

// A column has a `title`, a `value` to sort a row by and the `text` to show, and may be `isWide`.
// A table of a tree has its nodes for rows; each has `children`, and the first column is indented.
class Table {
  constructor({title, rows, columns, choose, isTree}) {
    Object.assign(this, {all: rows, columns, choose, isTree, sortedBy: -1, sign: 1, cursor: -1});
    this.opened = new Set(isTree ? rows : []);
    const widths = columns.map(one => one.isWide ? 'minmax(14em, 1fr)' : one.width ?? '7em');
    this.heads = columns.map((one, i) =>
      html('div', {role: 'columnheader', class: this.alignment(one),
                   ...isTree ? {} : choiceOf(() => this.sort(i))}, one.title));
    this.body = html('div', {class: 'body', tabindex: 0, role: 'rowgroup', 'aria-label': title,
                             onkeydown: event => this.press(event)});
    this.node = html('div', {class: 'table', role: 'grid', style: `--columns: ${widths.join(' ')}`,
                             onscroll: () => this.draw()},
                     html('div', {class: 'head', role: 'row'}, this.heads), this.body);
  }

  alignment(column) { return column.isNumber ? 'number' : ''; }

  sort(index) {
    this.sign = index === this.sortedBy ? -this.sign : this.columns[index].isNumber ? -1 : 1;
    this.sortedBy = index;
    const value = this.columns[index].value;
    this.all = this.all.map(row => [value(row), row])
      .sort(([a], [b]) => this.sign * ((a > b) - (a < b))).map(([, row]) => row);
    this.heads.forEach((head, i) => head.setAttribute('aria-sort',
      i !== index ? 'none' : this.sign > 0 ? 'ascending' : 'descending'));
    this.search(this.words);
  }

  // A search looks at all of a tree, opened or not.
  search(words) {
    const chosen = this.shown?.[this.cursor]?.row;
    const texts = this.columns.filter(one => !one.isNumber);
    const wanted = words.toLowerCase();
    const fits = row => texts.some(one => one.text(row).toLowerCase().includes(wanted));
    this.words = words;
    this.shown = [];
    const waiting = this.all.map(row => ({row, depth: 0})).reverse();
    while (waiting.length > 0) {
      const {row, depth} = waiting.pop();
      if (!wanted || fits(row)) this.shown.push({row, depth: wanted ? 0 : depth});
      const children = this.isTree && (wanted || this.opened.has(row)) ? row.children : [];
      for (let i = children.length - 1; i >= 0; i--)
        waiting.push({row: children[i], depth: depth + 1});
    }
    this.cursor = this.shown.findIndex(({row}) => row === chosen);
    this.draw();
  }

  rowAt(index) {
    const {row, depth} = this.shown[index];
    const mark = !this.isTree ? '' : row.children.length === 0 ? '\u2003' :
      this.opened.has(row) ? '▾ ' : '▸ ';
    const cells = this.columns.map((one, i) =>
      html('div', {role: 'gridcell', class: this.alignment(one), title: one.text(row),
                   style: i === 0 && depth ? `padding-left: ${Math.min(depth, 20)}em` : ''},
           i === 0 ? mark : '', one.text(row)));
    return html('div', {role: 'row', 'aria-selected': index === this.cursor,
                        style: `top: ${index * Table.PITCH}px`,
                        onclick: () => this.pick(index, true)},
                cells);
  }

  draw() {
    const first = Math.floor(this.node.scrollTop / Table.PITCH);
    const end = Math.min(this.shown.length, first + 20);
    this.body.style.height = `${this.shown.length * Table.PITCH}px`;
    this.body.replaceChildren();
    for (let i = first; i < end; i++) this.body.append(this.rowAt(i));
  }

  pick(index, toggles) {
    const {row} = this.shown[index];
    this.cursor = index;
    if (toggles && this.isTree && !this.opened.delete(row)) this.opened.add(row);
    const top = index * Table.PITCH, room = this.node.clientHeight - 2 * Table.PITCH;
    this.node.scrollTop = Math.min(top, Math.max(this.node.scrollTop, top - room));
    if (toggles && this.isTree) this.search(this.words);
    this.draw();
    this.choose?.(row);
  }

  press(event) {
    if (this.shown.length === 0) return;
    if (event.key === 'Enter') return this.pick(Math.max(this.cursor, 0), true);
    const to = arrowStep(event, this.cursor, this.shown.length);
    if (to !== undefined) this.pick(to, false);
  }
}
Table.PITCH = 22;
