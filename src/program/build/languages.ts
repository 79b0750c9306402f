import { devNull } from 'node:os';
import { extname } from 'node:path';

/** A language is only data. docs/languages.md explains each field and placeholder. */
export interface Language {
  readonly id: string;
  readonly name: string;
  /** The first is given to a source whose own extension does not fit. */
  readonly extensions: readonly string[];
  /** Names on PATH or absolute paths; the first that works is `{tool}`. */
  readonly tools: readonly string[];
  readonly versionArgs: readonly string[];
  /** Makes a version manager's shim print the real executable, or the folder whose `bin` holds it. */
  readonly locateArgs?: readonly string[];
  readonly flags: readonly string[];
  readonly compile?: readonly string[];
  readonly run: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** More paths that the jail must show: absolute, or relative to the folder above the tool's `bin`. */
  readonly readable?: readonly string[];
  /** How a runtime with a bounded heap says that it is full. Both must match for MLE. */
  readonly outOfMemory?: { readonly exitCode: number; readonly stderr: string };
  /** How to get the toolchain. */
  readonly install: string;
  /** A step on the sources that a command cannot express. */
  readonly prepare?: 'java' | 'typescript' | 'executable';
}

const native = { versionArgs: ['--version'], run: ['{dir}/{exe}'] };

const python = {
  versionArgs: ['--version'],
  locateArgs: ['-c', 'import sys; print(sys.executable)'],
  flags: [],
  run: ['{tool}', '-B', '{flags}', '{dir}/{main}'],
  // A fixed hash seed makes the order of a set, and so a verdict, repeatable.
  env: { PYTHONHASHSEED: '0', PYTHONIOENCODING: 'utf-8' },
};

const node = {
  tools: [process.execPath],
  versionArgs: ['--version'],
  flags: [],
  run: ['{tool}', '--stack-size={stackKb}', '--max-old-space-size={memoryMb}', '{flags}', '{dir}/{main}'],
  // Node will not start if the system's OpenSSL settings exist and cannot be read.
  env: { OPENSSL_CONF: devNull, NODE_NO_WARNINGS: '1' },
  install: 'install Node.js',
};

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  {
    ...native,
    id: 'c',
    name: 'C',
    extensions: ['.c'],
    tools: ['gcc', 'cc', 'clang'],
    flags: ['-O2', '-std=gnu17', '{static}'],
    compile: ['{tool}', '-o', '{exe}', '-I.', '{sources}', '{flags}', '-lm', '-pthread'],
    install: 'install gcc or clang (Debian, Ubuntu: apt install gcc; macOS: xcode-select --install)',
  },
  {
    ...native,
    id: 'cpp',
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
    tools: ['g++', 'c++', 'clang++'],
    flags: ['-O2', '-std=gnu++2a', '{static}'],
    compile: ['{tool}', '-o', '{exe}', '-I.', '{sources}', '{flags}', '-pthread'],
    install: 'install g++ or clang (Debian, Ubuntu: apt install g++; macOS: xcode-select --install)',
  },
  {
    ...native,
    id: 'rust',
    name: 'Rust',
    extensions: ['.rs'],
    tools: ['rustc'],
    locateArgs: ['--print', 'sysroot'],
    flags: ['-O', '--edition=2021'],
    compile: ['{tool}', '{flags}', '--crate-name=main', '-o', '{exe}', './{main}'],
    install: 'install Rust with rustup (Debian, Ubuntu: apt install rustc)',
  },
  {
    ...native,
    id: 'go',
    name: 'Go',
    extensions: ['.go'],
    tools: ['go'],
    versionArgs: ['version'],
    locateArgs: ['env', 'GOROOT'],
    flags: [],
    compile: ['{tool}', 'build', '{flags}', '-o', '{exe}', '{sources}'],
    // Left alone, Go starts a thread a core, which on a large machine passes the process limit.
    env: { CGO_ENABLED: '0', GO111MODULE: 'off', GOTOOLCHAIN: 'local', GOMAXPROCS: '2' },
    readable: ['pkg', 'src', 'VERSION', 'go.env'],
    install: 'install Go (Debian, Ubuntu: apt install golang-go; macOS: brew install go)',
  },
  {
    id: 'java',
    name: 'Java',
    extensions: ['.java'],
    tools: ['javac'],
    versionArgs: ['-version'],
    flags: [],
    compile: [
      ...['{tool}', '-J-XX:+UseSerialGC', '-J-XX:-UsePerfData', '-J-XX:TieredStopAtLevel=1', '-J-Xss64m'],
      ...['-encoding', 'UTF-8', '-proc:none', '{flags}', '-d', '.', '{sources}'],
    ],
    // The JVM may fill its heap with garbage before collecting, so all of it has to fit the memory limit.
    run: [
      ...['{bin}/java', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xss{stackKb}k', '-Xmx{heapMb}m'],
      ...['-Xmn{youngMb}m', '-XX:+ExitOnOutOfMemoryError', '-XX:+DisplayVMOutputToStderr'],
      ...['-Dfile.encoding=UTF-8', '-cp', '{dir}', '{class}'],
    ],
    outOfMemory: { exitCode: 3, stderr: 'Terminating due to java.lang.OutOfMemoryError' },
    readable: ['conf', 'jre', 'release'],
    prepare: 'java',
    install: 'install a JDK (Debian, Ubuntu: apt install default-jdk-headless; macOS: brew install openjdk)',
  },
  {
    ...python,
    id: 'python3',
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    tools: process.platform === 'win32' ? ['python', 'python3'] : ['python3'],
    compile: ['{tool}', '-I', '-m', 'py_compile', './{main}'],
    install: 'install Python 3 (Debian, Ubuntu: apt install python3; macOS: brew install python)',
  },
  {
    ...python,
    id: 'python2',
    name: 'Python 2',
    extensions: ['.py', '.py2'],
    tools: ['python2', 'python2.7'],
    // Python 2 has no -I to keep the submission's own modules out of the check.
    compile: [
      '{tool}',
      '-c',
      'import sys; del sys.path[0]; import py_compile as p; sys.exit(p.main())',
      './{main}',
    ],
    install:
      'run "micromamba create -p DIR -c conda-forge python=2.7", then put DIR/bin last on PATH ' +
      'or name DIR/bin/python2 in the config file',
  },
  {
    ...node,
    id: 'javascript',
    name: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    compile: ['{tool}', '--check', './{main}'],
  },
  {
    ...node,
    id: 'typescript',
    name: 'TypeScript',
    extensions: ['.ts', '.mts', '.cts'],
    prepare: 'typescript',
  },
  {
    id: 'executable',
    name: 'Executable',
    extensions: process.platform === 'win32' ? ['.exe'] : ['', '.exe', '.out', '.bin'],
    tools: [],
    versionArgs: [],
    flags: [],
    run: ['{dir}/{main}'],
    prepare: 'executable',
    install: 'nothing is needed',
  },
];

/** By extension; the earlier language wins. `.C` is C++, so case is ignored only when nothing else fits. */
export function languageOf(languages: readonly Language[], fileName: string): Language | undefined {
  const claiming = (extension: string): Language | undefined =>
    languages.find((language) => language.extensions.includes(extension));
  return claiming(extname(fileName)) ?? claiming(extname(fileName).toLowerCase());
}
