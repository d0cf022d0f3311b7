// Checks the given style sheets' syntax, and each declaration against its property's grammar.
/* eslint-env node */
'use strict';
const fs = require('fs');
const css = require('css-tree');

function complain(path, line, message) {
  console.log(`${path}:${line}: ${message}`);
  process.exitCode = 1;
}

for (const path of process.argv.slice(2)) {
  const sheet = css.parse(fs.readFileSync(path, 'utf8'), {
    positions: true, onParseError: error => complain(path, error.line, error.message)});
  // This css-tree's grammars predate these functions, which may stand wherever calc() may.
  css.walk(sheet, {visit: 'Function', enter(node) {
    if (['min', 'max', 'clamp'].includes(node.name)) node.name = 'calc';
  }});
  css.walk(sheet, {visit: 'Declaration', enter(declaration) {
    // A custom property may hold anything, so neither it nor a value that uses one has a grammar.
    const isOpen = declaration.property.startsWith('--') ||
      css.find(declaration, node => node.type === 'Function' && node.name === 'var');
    const error = isOpen ? null : css.lexer.matchDeclaration(declaration).error;
    if (error) complain(path, declaration.loc.start.line, error.message);
  }});
}
