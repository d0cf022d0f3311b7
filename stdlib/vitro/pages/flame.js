// The flame graph of @snoop's page, drawn from the trace. Times are in microseconds, and a bar's
// row follows from the bars around it.
/* global byId, data, choose, place, time */
/* exported zoomTo */
'use strict';
const COLOURS = {
  parse: '#c5b3e6', lower: '#a992d6', dispatch: '#e6a9cd', infer: '#6db3f2', optimize: '#7fd6d0',
  codegen: '#f5d76e', llvm_opt: '#f7ad5c', llvm_emit: '#f08570', link: '#c9a68a', gc: '#9aa5b1',
  run: '#8fd18f', compile: '#c3cbd6', constants: '#a3cff7', match: '#e6a9cd', pass: '#fbd9bd',
  background: '#f7ad5c', interpreted: '#d5e88a', quick: '#8fd18f', optimized: '#3fa66b',
  c: '#7fb8b2'};
const ROW = 18;
const canvas = byId('flame');
const bars = JSON.parse(byId('trace').textContent).traceEvents.filter(event => event.ph === 'X')
  .sort((a, b) => a.tid - b.tid || a.ts - b.ts || b.dur - a.dur);
const rows = [], around = [];
let firstRow = 0; // the other thread's bars go below all the rest
bars.forEach((bar, i) => {
  if (i > 0 && bar.tid !== bars[i - 1].tid) [firstRow, around.length] = [rows.length, 0];
  while (around.length && around.at(-1).ts + around.at(-1).dur <= bar.ts + 1e-4) around.pop();
  bar.row = firstRow + around.length;
  bar.id = bar.args ? bar.args.id : around.at(-1)?.id;
  (rows[bar.row] = rows[bar.row] ?? []).push(bar);
  around.push(bar);
});
const TALLEST = 8000; // browsers refuse a much taller canvas
const whole = data.wall * 1e6;
let view = {start: 0, span: whole};
let focused = bars[0];

function drawBar(pen, bar, left, length) {
  pen.fillStyle = COLOURS[bar.cat];
  pen.fillRect(left, bar.row * ROW, length, ROW - 1);
  if (bar === focused && document.activeElement === canvas)
    pen.strokeRect(left + 1, bar.row * ROW + 1, length - 1, ROW - 3);
  if (length < 30) return;
  pen.save();
  pen.beginPath();
  pen.rect(left, bar.row * ROW, length - 3, ROW);
  pen.clip();
  pen.fillStyle = '#1d2430';
  pen.fillText(bar.name.slice(0, length / 4), left + 4, bar.row * ROW + 13);
  pen.restore();
}

function drawFlame() {
  const height = Math.min(Math.max(rows.length, 1) * ROW, TALLEST);
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px system-ui, sans-serif';
  pen.lineWidth = 2;
  const drawnTo = [];
  for (const bar of bars) {
    const left = Math.max(0, (bar.ts - view.start) / view.span * width);
    const right = Math.min(width, (bar.ts + bar.dur - view.start) / view.span * width);
    if (right <= left || (right < (drawnTo[bar.row] ?? 0) && bar !== focused)) continue;
    const length = Math.max(right - left - 0.5, 0.5);
    drawnTo[bar.row] = left + length;
    drawBar(pen, bar, left, length);
  }
}

function zoom(start, span) {
  span = Math.min(Math.max(span, 0.1), whole);
  view = {start: Math.min(Math.max(start, 0), whole - span), span};
  drawFlame();
}

// A bar's own phase leaves out the collecting, parsing and lowering inside it, as the tables do.
function describe(bar) {
  const own = bar.args?.in_phase ?? bar.dur;
  const others = bar.dur - own > bar.dur / 100 ?
    ` (and ${time((bar.dur - own) / 1e6)} in other phases)` : '';
  byId('pointed').textContent = `${time(own / 1e6)}${others}, ${bar.cat}: ` +
    (bar.args?.instance ?? bar.name) + (bar.args?.file ? ` at ${place(bar.args)}` : '');
}

function focusOn(bar) {
  focused = bar;
  describe(bar);
  byId('flame-box').scrollTop = bar.row * ROW - 100;
}

// To the longest bar that fits, if the trace has kept any.
function zoomTo(fits) {
  const bar = bars.filter(fits)
    .reduce((best, one) => one.dur > (best?.dur ?? 0) ? one : best, null);
  if (!bar) return;
  focusOn(bar);
  zoom(bar.ts, bar.dur);
}

const instantAt = event => view.start + event.offsetX / canvas.clientWidth * view.span;
const barAt = (row, instant) =>
  rows[row]?.find(bar => bar.ts <= instant && instant < bar.ts + bar.dur);
const barUnder = event => barAt(Math.floor(event.offsetY / ROW), instantAt(event));

function chooseBar(bar) {
  zoomTo(one => one === bar);
  choose(bar.id);
}

let dragged = 0;
canvas.onmousedown = () => { dragged = 0; };
canvas.onmousemove = event => {
  if (event.buttons) {
    dragged += Math.abs(event.movementX);
    zoom(view.start - event.movementX / canvas.clientWidth * view.span, view.span);
  }
  const bar = barUnder(event);
  if (bar) describe(bar);
};
canvas.onclick = event => {
  const bar = dragged < 4 && barUnder(event);
  if (bar) chooseBar(bar);
};
canvas.onkeydown = event => {
  if (!focused) return;
  if (event.key === 'Enter') return chooseBar(focused);
  if (event.key === 'Escape') return zoom(0, whole);
  if (!event.key.startsWith('Arrow')) return;
  event.preventDefault();
  const row = rows[focused.row], at = row.indexOf(focused);
  const next = {ArrowLeft: row[at - 1], ArrowRight: row[at + 1],
                ArrowUp: barAt(focused.row - 1, focused.ts + focused.dur / 2),
                ArrowDown: rows[focused.row + 1]?.find(bar => bar.ts >= focused.ts)}[event.key];
  if (!next) return;
  focusOn(next);
  const isInView = next.ts + next.dur > view.start && next.ts < view.start + view.span;
  zoom(isInView ? view.start : next.ts, view.span);
};
canvas.onfocus = canvas.onblur = drawFlame;
canvas.addEventListener('wheel', event => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const factor = Math.exp(event.deltaY / 300), instant = instantAt(event);
  zoom(instant - (instant - view.start) * factor, view.span * factor);
}, {passive: false});
byId('reset').onclick = () => zoom(0, whole);
