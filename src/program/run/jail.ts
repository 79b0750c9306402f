// What a jailed program can see, and the command that starts a launcher on each tier.
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import type { Workspace } from './workspace.ts';

export const TIERS = ['bubblewrap', 'landlock', 'none'] as const;
export type Tier = (typeof TIERS)[number];

export type Jail =
  | { readonly tier: 'bubblewrap'; readonly launcher: string; readonly bwrap: string }
  | { readonly tier: 'landlock' | 'none'; readonly launcher: string; readonly preload?: string };

// Not all of /usr: projects, and so answers, are often kept in /usr/src or /usr/local/share.
const SYSTEM_PATHS = [
  ...['/bin', '/lib', '/lib64', '/usr/bin', '/usr/lib', '/usr/lib64', '/usr/libexec', '/usr/include'],
  ...['/usr/share', '/usr/local/bin', '/usr/local/lib', '/usr/local/lib64', '/usr/local/libexec'],
  ...['/usr/local/include', '/nix/store', '/etc/alternatives', '/etc/ld.so.cache'],
];
/** Distributions move parts of these runtimes to /etc and link to them. */
const RUNTIME_SETTINGS = /^(java|crypto-policies|python\d|pypy)/;
const READABLE_DEVICES = ['/dev/zero', '/dev/random', '/dev/urandom'];
const MACHINE_FACTS = ['/proc/cpuinfo', '/proc/meminfo', '/sys/devices/system/cpu'];

export function isSystemPath(path: string): boolean {
  return SYSTEM_PATHS.some((folder) => path === folder || path.startsWith(`${folder}/`));
}

function systemPaths(): string[] {
  const settings = readdirSync('/etc').filter((name) => RUNTIME_SETTINGS.test(name));
  return [...SYSTEM_PATHS, ...settings.map((name) => `/etc/${name}`)];
}

/** A link such as /lib to usr/lib is made again as a link, which is quicker than a mount. */
function mountSystemPath(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const target = stats.isSymbolicLink() ? readlinkSync(path) : '';
  return /^\/?usr\//.test(target) ? ['--symlink', target, path] : ['--ro-bind-try', path, path];
}

function bubblewrapArguments(launcher: string, workspace: Workspace, readable: readonly string[]): string[] {
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL'],
    ...systemPaths().flatMap(mountSystemPath),
    ...[...readable, launcher, workspace.root].flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--bind', workspace.scratch, workspace.scratch, '--chdir', workspace.scratch],
    // Named semaphores are files there. This way they count towards the scratch limit, and go with the run.
    ...['--bind', workspace.scratch, '/dev/shm'],
    ...['/dev/null', ...READABLE_DEVICES].flatMap((path) => ['--dev-bind', path, path]),
    ...['stdin', 'stdout', 'stderr'].flatMap((name, fd) => [
      '--symlink',
      `/proc/self/fd/${fd}`,
      `/dev/${name}`,
    ]),
    ...['--symlink', '/proc/self/fd', '/dev/fd'],
    ...['--proc', '/proc', '--remount-ro', '/proc', '--remount-ro', '/'],
  ];
}

export function jailCommand(jail: Jail, workspace: Workspace, readable: readonly string[]): string[] {
  const launch = [jail.launcher, jail.tier];
  if (jail.tier === 'bubblewrap') {
    return [jail.bwrap, ...bubblewrapArguments(jail.launcher, workspace, readable), ...launch];
  }
  if (jail.tier === 'none') return launch;
  const paths = [...systemPaths(), ...READABLE_DEVICES, ...MACHINE_FACTS, ...readable, workspace.root];
  if (jail.preload) paths.push(jail.preload);
  return [...launch, ...paths.map((path) => `r:${path}`), 'w:/dev/null', `w:${workspace.scratch}`];
}
