// Installs and builds whatever is missing or stale, so that a fresh clone needs one command.
// Plain JavaScript with no imports from packages, because it runs before any is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Each step of build.mjs, and what it reads. The kernel takes longest and seldom changes. */
const STEPS = {
  buildKernel: ['src/dataset/simd', 'scripts', 'package-lock.json'],
  buildBundles: ['src', 'workers', 'scripts', 'package.json', 'package-lock.json', 'tsconfig.json'],
};

function isInstalled() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages).every(([path, { version, optional }]) => {
    if (path === '' || optional) return true;
    const manifest = join(path, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}

function install() {
  // The flags undo what `npm install -g` or NODE_ENV=production would pass down to this install.
  const flags = [
    'ci',
    '--ignore-scripts',
    '--include=dev',
    '--global=false',
    '--prefix=.',
    '--dry-run=false',
  ];
  const npm = process.env.npm_execpath;
  const [command, ...args] = npm ? [process.execPath, npm, ...flags] : ['npm', ...flags];
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function hashOf(inputs) {
  const hash = createHash('sha256');
  const visit = (path) => {
    if (!statSync(path).isDirectory()) hash.update(path).update(readFileSync(path));
    else for (const name of readdirSync(path).sort()) visit(join(path, name));
  };
  inputs.forEach(visit);
  return hash.digest('hex');
}

if (!isInstalled()) install();
for (const [step, inputs] of Object.entries(STEPS)) {
  const [stamp, hash] = [`dist/.${step}`, hashOf(inputs)];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) continue;
  await (await import('./build.mjs'))[step]();
  writeFileSync(stamp, hash);
}
