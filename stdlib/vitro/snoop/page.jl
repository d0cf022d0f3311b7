# The saved page's markup and style. page_script.jl fills it in.

const PAGE_HEAD = raw"""
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Vitro @snoop</title>
"""

const PAGE_BODY = raw"""
<h1>@snoop <span id="summary"></span></h1>
<p id="headline"></p>
<div id="phases"></div>
<div id="legend"></div>
<div id="diagnoses"></div>
<h2>Flame graph <small>Click a bar to zoom to it; Ctrl and the wheel zoom; drag to pan.</small>
  <button id="reset">Show all</button></h2>
<div id="flame-box"><canvas id="flame"></canvas></div>
<div id="pointed"></div>
<nav id="tabs"></nav>
<div id="table"></div>
<h2 id="chosen"></h2>
<svg id="backedges" role="group" aria-label="Backedges"></svg>
<div id="code"></div>
"""

const PAGE_STYLE = raw"""
:root { color-scheme: light dark; --ink: #1d2430; --faint: #5f6b7a; --line: #d9dee6;
        --paper: #fff; --panel: #f5f7fa; --chosen: #e1ecff; --warning: #fff4dc; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e3e8ef; --faint: #9aa6b5; --line: #364050; --paper: #151a21; --panel: #1d242e;
          --chosen: #24395c; --warning: #3a3018; }
}
body { margin: 16px 24px; font: 14px/1.4 system-ui, sans-serif; color: var(--ink);
       background: var(--paper); }
h1 { margin: 0; font-size: 20px; }
h2 { margin: 14px 0 6px; font-size: 15px; overflow-wrap: anywhere; }
h1 span, small, #pointed, #legend { font-weight: normal; color: var(--faint); font-size: 13px; }
p { margin: 4px 0 8px; }
button { font: inherit; font-size: 13px; padding: 2px 10px; color: inherit; cursor: pointer;
         background: var(--panel); border: 1px solid var(--line); border-radius: 4px; }
#reset { float: right; font-weight: normal; }
#phases { display: flex; height: 16px; border-radius: 4px; overflow: hidden; }
#legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin-top: 4px; }
#legend i { display: inline-block; width: 10px; height: 10px; margin-right: 4px; }
#diagnoses p { margin: 8px 0 0; padding: 6px 10px; background: var(--warning); border-radius: 4px;
               overflow-wrap: anywhere; }
#flame-box { max-height: 220px; overflow: hidden auto; background: var(--panel); }
#flame { display: block; width: 100%; cursor: pointer; }
#pointed { height: 20px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#tabs { display: flex; flex-wrap: wrap; gap: 6px; margin-bottom: 6px; }
#tabs [aria-pressed=true], tr.chosen, .node.chosen rect { background: var(--chosen);
                                                          fill: var(--chosen); }
#table { max-height: 200px; overflow: auto; border: 1px solid var(--line); }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th { position: sticky; top: 0; background: var(--panel); cursor: pointer; user-select: none; }
th[aria-sort=ascending]::after { content: " ▴"; }
th[aria-sort=descending]::after { content: " ▾"; }
th, td { padding: 2px 8px; text-align: left; white-space: nowrap; }
td { max-width: 30vw; overflow: hidden; text-overflow: ellipsis; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
tr.instance, .node, summary { cursor: pointer; }
tr.instance:hover { background: var(--panel); }
details, .leaf { margin-left: 16px; font-size: 13px; white-space: nowrap; }
.leaf { padding-left: 13px; }
#backedges { display: block; width: 100%; font-size: 12px; }
#backedges text { fill: var(--ink); }
#backedges .label { fill: var(--faint); }
#backedges path { fill: none; stroke: var(--faint); }
.node rect { fill: var(--panel); stroke: var(--line); }
#code { display: grid; grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)); gap: 8px; }
#code h3 { margin: 4px 0; font-size: 13px; }
#code pre { margin: 0; padding: 8px; height: 420px; overflow: auto; background: var(--panel);
            font: 12px/1.35 ui-monospace, monospace; tab-size: 8; }
#code div:first-child pre { white-space: pre-wrap; }
"""
