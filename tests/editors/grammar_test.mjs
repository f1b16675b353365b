// Runs the grammars in the tokenizer that VS Code uses.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const program = process.env.TICKYARD ?? path.join(root, 'build/release/tickyard');
const require = createRequire(path.join(root, 'build/npm/'));
const textmate = require('vscode-textmate');
const oniguruma = require('vscode-oniguruma');
await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')).buffer);

const extension = path.join(root, 'editors/vscode');
const { grammars } = JSON.parse(fs.readFileSync(path.join(extension, 'package.json'))).contributes;
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async scope => JSON.parse(fs.readFileSync(path.join(extension, grammars.find(each => each.scopeName === scope).path))),
});
const grammar = { layout: await registry.loadGrammar('source.tickyard.layout'), play: await registry.loadGrammar('source.tickyard.play') };

/** Each coloured piece of a line, as `text:kind`. */
function pieces(kind, line) {
  return grammar[kind].tokenizeLine(line, null).tokens.filter(token => token.scopes.length > 1)
    .map(token => `${line.slice(token.startIndex, token.endIndex).trim()}:${token.scopes.at(-1).split('.')[0]}`);
}

/** The words that the program says it knows, when it is given a wrong one. */
function knownWords(name, text) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'grammar'));
  fs.writeFileSync(path.join(folder, name), text);
  const { stderr } = spawnSync(program, ['check', name], { cwd: folder, encoding: 'utf8' });
  fs.rmSync(folder, { recursive: true });
  return stderr.match(/known: (.*)/i)[1].split(', ');
}

test('a layout', () => {
  assert.deepEqual(pieces('layout', 'GOAL top2 at = 0,-1.5 climb=yes # up'),
    ['GOAL:keyword', 'top2:entity', 'at:variable', '=:keyword', '0:constant', '-1.5:constant', 'climb:variable', '=:keyword', 'yes:constant', '# up:comment']);
  assert.deepEqual(pieces('layout', 'title "No. #1" # first'), ['title:keyword', '"No. #1":string', '# first:comment']);
  assert.equal(pieces('layout', 'bxo at=0,0,0')[0], 'bxo:invalid');
});

test('a script', () => {
  assert.deepEqual(pieces('play', '+3 p2 expect player.z == 2 +- 0.1'),
    ['+3:constant', 'p2:variable', 'expect:support', 'player.z:variable', '==:keyword', '2:constant', '+-:keyword', '0.1:constant']);
  assert.deepEqual(pieces('play', 'then pres cross'), ['then:keyword', 'pres:invalid', 'cross:constant']);
});

test('every word that the program knows', () => {
  for (const [kind, words, before] of [['layout', knownWords('a.layout', 'qqqqqq\n'), ''], ['play', knownWords('a.play', '0 qqqqqq\n'), '0 ']]) {
    assert.ok(words.length > 10, words.join());
    for (const word of words) assert.doesNotMatch(pieces(kind, `${before}${word} x`).join(), /invalid/);
  }
});

test('nothing in the examples is marked as wrong', () => {
  const examples = path.join(root, 'examples');
  const files = fs.readdirSync(examples).flatMap(name => fs.readdirSync(path.join(examples, name)).map(file => path.join(examples, name, file)))
    .filter(file => /\.(layout|play)$/.test(file));
  assert.ok(files.length > 20);
  for (const file of files) {
    for (const line of fs.readFileSync(file, 'utf8').split('\n')) assert.doesNotMatch(pieces(path.extname(file).slice(1), line).join(), /:invalid/, file);
  }
});
