import { devNull } from 'node:os';
import { delimiter } from 'node:path';
import type { Language } from './languages.ts';

/** For the languages whose programs look for it in the environment. */
const ONLINE_JUDGE = 'true';

const native = { versionArgs: ['--version'], run: ['{dir}/{exe}'] };

const SANITIZER_FLAGS = [
  '-fno-sanitize-recover=all',
  // Older sanitizers hang at random when a recent kernel puts the executable in their shadow memory.
  ...(process.platform === 'linux' ? ['-no-pie'] : []),
];
/** Only the end of stderr is kept, so a deep recursion's frames must be short. */
const SHORT_FRAMES = ['stack_trace_format="  #%n %S"', 'strip_path_prefix=/scratch/'];
const UBSAN_OPTIONS = ['print_stacktrace=1', 'print_summary=1', 'report_error_type=1', ...SHORT_FRAMES];
const ASAN_OPTIONS = [
  // Solutions seldom free their memory, and a slip in how they do is harmless.
  ...['detect_leaks=0', 'alloc_dealloc_mismatch=0', 'new_delete_type_mismatch=0'],
  // Freed memory and returned frames count against the memory limit for as long as they are watched.
  ...['quarantine_size_mb=16', 'detect_stack_use_after_return=0'],
  ...['handle_abort=1', 'print_legend=0', 'malloc_context_size=0', ...SHORT_FRAMES],
];

const cFamily = {
  ...native,
  compile: [
    // The folder comes after the system's, so that a file called time.h does not break <ctime>.
    ...['{tool}', '-o', '{exe}', '-iquote', '.', '-idirafter', '.', '-DONLINE_JUDGE', '{sources}', '{flags}'],
    ...['-lm', '-pthread'],
  ],
  // These hold for every build, since --flags can ask for a sanitizer too.
  env: { ASAN_OPTIONS: ASAN_OPTIONS.join(':'), UBSAN_OPTIONS: UBSAN_OPTIONS.join(':') },
  debug: {
    flags: [
      ...['-g', '-O0', '-fsanitize=address,undefined', ...SANITIZER_FLAGS],
      ...['-D_GLIBCXX_DEBUG', '-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG'],
    ],
  },
  // Left out is what right programs do and compilers let them: 1 << 31, &v[0] of an empty vector, an array
  // of length 0, an unaligned read, and copying a bool that was never set.
  sanitize: {
    flags: [
      ...['-g1', '-O1', '-fno-common', ...SANITIZER_FLAGS],
      '-fsanitize=address,signed-integer-overflow,integer-divide-by-zero,shift-exponent,bounds,return',
    ],
  },
};

/** Cargo's home, among the sources of a crate. */
export const CARGO_HOME = '.cargo-home';
/**
 * Cargo is started in the root folder because it looks for settings in every folder above its own, and stops
 * at those that the jail does not let it read. Only the program is kept.
 */
const CARGO_BUILD = `top=$PWD cargo=$0 manifest=$1 exe=$2; shift 2
(cd / && CARGO_HOME="$top/${CARGO_HOME}" "$cargo" build --release --offline --quiet --bin main \\
  --manifest-path "$top/$manifest" --target-dir "$top/.target" "$@") &&
rm -rf ./* && cp .target/release/main "$exe"`;
const CARGO_CHECKS = {
  CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS: 'true',
  CARGO_PROFILE_RELEASE_DEBUG: '1',
  CARGO_PROFILE_RELEASE_STRIP: 'none',
  RUST_BACKTRACE: '1',
};

const BUILD_SCRIPT =
  '"$0" || exit; test -f run || { echo "the build script left no file called run"; exit 1; }';

const python = {
  versionArgs: ['--version'],
  locateArgs: ['-c', 'import sys; print(sys.executable)'],
  flags: [],
  compile: ['{tool}', '-I', '-m', 'py_compile', './{main}'],
  run: ['{tool}', '-B', '{flags}', '{dir}/{main}'],
  // A fixed hash seed makes the order of a set, and so a verdict, repeatable.
  env: { PYTHONHASHSEED: '0', PYTHONIOENCODING: 'utf-8', ONLINE_JUDGE },
  debug: { env: { PYTHONFAULTHANDLER: '1' } },
  sample: 'pass',
  warmServer: 'python' as const,
};

/** Python 2 has no -I to keep the submission's own modules out of the check. */
const PYTHON_2_CHECK = [
  '{tool}',
  '-c',
  'import sys; del sys.path[0]; import py_compile as p; sys.exit(p.main())',
  './{main}',
];

const pypy = {
  ...python,
  // PyPy sizes its nursery by the processor's cache, which on a server can take most of a memory limit.
  env: { ...python.env, PYPY_GC_NURSERY: '4MB' },
  readable: ['lib-python', 'lib_pypy'],
};

const node = {
  tools: [process.execPath],
  versionArgs: ['--version'],
  flags: [],
  run: ['{tool}', '--stack-size={stackKb}', '--max-old-space-size={memoryMb}', '{flags}', '{dir}/{main}'],
  // Node will not start if the system's OpenSSL settings exist and cannot be read.
  env: { OPENSSL_CONF: devNull, NODE_NO_WARNINGS: '1', ONLINE_JUDGE },
  debug: { runFlags: ['--enable-source-maps'] },
  sample: ';',
  install: 'install Node.js',
};

const JVM_COMPILER = ['-J-XX:+UseSerialGC', '-J-XX:-UsePerfData', '-J-XX:TieredStopAtLevel=1', '-J-Xss64m'];
// The JVM may fill its heap with garbage before collecting, so all of it has to fit the memory limit.
const JVM_RUN = [
  ...['-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xss{stackKb}k', '-Xmx{heapMb}m', '-Xmn{youngMb}m'],
  ...['-XX:+ExitOnOutOfMemoryError', '-XX:+DisplayVMOutputToStderr'],
  ...['-Dfile.encoding=UTF-8', '-DONLINE_JUDGE=true'],
];

/** Homebrew keeps them below libexec. Before Kotlin 1.8, part of the library lay in two more files. */
const KOTLIN_LIBRARIES = ['lib', 'libexec/lib'].flatMap((folder) =>
  ['', '-jdk7', '-jdk8'].map((part) => `{bin}/../${folder}/kotlin-stdlib${part}.jar`),
);

const jvm = {
  versionArgs: ['-version'],
  flags: [],
  outOfMemory: { exitCode: 3, stderr: 'Terminating due to java.lang.OutOfMemoryError' },
  readable: ['conf', 'jre', 'release', 'build.txt'],
  debug: { runFlags: ['-ea'] },
};

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  {
    ...cFamily,
    id: 'c',
    name: 'C',
    extensions: ['.c'],
    tools: ['gcc', 'cc', 'clang'],
    flags: ['-O2', '-std=gnu17', '{static}'],
    sample: '#include <stdio.h>\nint main(void) { return puts("") < 0; }',
    install: 'install gcc or clang (Debian, Ubuntu: apt install gcc; macOS: xcode-select --install)',
  },
  {
    ...cFamily,
    id: 'cpp',
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
    tools: ['g++', 'c++', 'clang++'],
    flags: ['-O2', '{std}', '{static}'],
    sample: '#include <cstdio>\nint main() { return std::puts("") < 0; }',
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
    compile: ['{tool}', '--cfg=ONLINE_JUDGE', '{flags}', '--crate-name=main', '-o', '{exe}', './{main}'],
    env: { ONLINE_JUDGE },
    debug: { flags: ['-g', '-Cdebug-assertions=on', '-Coverflow-checks=on'], env: { RUST_BACKTRACE: '1' } },
    // The backtrace leads from an overflow in the library, as in sum(), to the program's own line.
    sanitize: { flags: ['-Cdebuginfo=1', '-Coverflow-checks=on'], env: { RUST_BACKTRACE: '1' } },
    findsOnlyWraps: true,
    sample: 'fn main() {}',
    install: 'install Rust with rustup (Debian, Ubuntu: apt install rustc)',
  },
  {
    ...native,
    id: 'cargo',
    name: 'Cargo',
    extensions: [],
    tools: ['cargo'],
    locator: 'rustc',
    locateArgs: ['--print', 'sysroot'],
    flags: [],
    compile: ['/bin/sh', '-c', CARGO_BUILD, '{tool}', '{main}', '{exe}', '{flags}'],
    buildsProject: true,
    env: {
      ONLINE_JUDGE,
      CARGO_BUILD_RUSTFLAGS: '--cfg=ONLINE_JUDGE',
      // A job for each core of a large machine would pass the limits on processes and memory.
      CARGO_BUILD_JOBS: '4',
      // The symbols stay, so that a count of instructions can name its functions.
      CARGO_PROFILE_RELEASE_STRIP: 'debuginfo',
    },
    debug: { env: { ...CARGO_CHECKS, CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS: 'true' } },
    sanitize: { env: CARGO_CHECKS },
    findsOnlyWraps: true,
    sample: {
      'Cargo.toml': '[package]\nname = "main"\nversion = "0.1.0"\n',
      'src/main.rs': 'fn main() {}\n',
    },
    install: 'install Rust with rustup (Debian, Ubuntu: apt install cargo)',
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
    // A debugger's tables take much of the linker's time, and a panic has its line numbers without them.
    compile: ['{tool}', 'build', '-ldflags=-s -w', '{flags}', '-o', '{exe}', '{sources}'],
    // Left alone, Go starts a thread a core, which on a large machine passes the process limit.
    env: { CGO_ENABLED: '0', GO111MODULE: 'off', GOTOOLCHAIN: 'local', GOMAXPROCS: '2', ONLINE_JUDGE },
    readable: ['pkg', 'src', 'VERSION', 'go.env'],
    sample: 'package main\nfunc main() {}',
    install: 'install Go (Debian, Ubuntu: apt install golang-go; macOS: brew install go)',
  },
  {
    ...jvm,
    id: 'java',
    name: 'Java',
    extensions: ['.java'],
    tools: ['javac'],
    compile: [
      '{tool}',
      ...JVM_COMPILER,
      '-encoding',
      'UTF-8',
      '-proc:none',
      '{flags}',
      '-d',
      '.',
      '{sources}',
    ],
    run: ['{bin}/java', ...JVM_RUN, '-cp', '{dir}', '{class}'],
    // java-overflow.ts adds the checks. Only the end of stderr is kept, so the trace must be short.
    sanitize: { runFlags: ['-XX:MaxJavaStackTraceDepth=20'] },
    findsOnlyWraps: true,
    prepare: 'java',
    warmServer: 'java',
    sample: 'public class Main { public static void main(String[] args) {} }',
    install: 'install a JDK (Debian, Ubuntu: apt install default-jdk-headless; macOS: brew install openjdk)',
  },
  {
    ...jvm,
    id: 'kotlin',
    name: 'Kotlin',
    extensions: ['.kt'],
    tools: ['kotlinc'],
    runtime: ['java'],
    compile: ['{tool}', ...JVM_COMPILER, '-J-Xmx1g', '-nowarn', '{flags}', '-d', '.', '{sources}'],
    run: ['{runtime}', ...JVM_RUN, '-cp', ['{dir}', ...KOTLIN_LIBRARIES].join(delimiter), '{class}'],
    sample: 'fun main(args: Array<String>) {}',
    install: 'install Kotlin and Java (Debian, Ubuntu: apt install kotlin; macOS: brew install kotlin)',
  },
  {
    id: 'csharp',
    name: 'C#',
    extensions: ['.cs'],
    tools: ['mcs'],
    runtime: ['mono'],
    versionArgs: ['--version'],
    flags: ['-optimize+'],
    compile: [
      '{tool}',
      '-define:ONLINE_JUDGE',
      '-r:System.Numerics',
      '{flags}',
      '-out:main.exe',
      '{sources}',
    ],
    run: ['{runtime}', '{dir}/main.exe'],
    readable: ['/etc/mono', 'etc/mono'],
    debug: { flags: ['-debug', '-optimize-', '-define:DEBUG'], runFlags: ['--debug'] },
    sample: 'class Program { static void Main() {} }',
    install: 'install Mono (Debian, Ubuntu: apt install mono-mcs; macOS: brew install mono)',
  },
  {
    ...python,
    id: 'python3',
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    tools: process.platform === 'win32' ? ['python', 'python3'] : ['python3'],
    install: 'install Python 3 (Debian, Ubuntu: apt install python3; macOS: brew install python)',
  },
  {
    ...python,
    id: 'python2',
    name: 'Python 2',
    extensions: ['.py', '.py2'],
    tools: ['python2', 'python2.7'],
    compile: PYTHON_2_CHECK,
    install:
      'run "micromamba create -p DIR -c conda-forge python=2.7", then put DIR/bin last on PATH ' +
      'or name DIR/bin/python2 in the config file',
  },
  {
    ...pypy,
    id: 'pypy3',
    name: 'PyPy 3',
    extensions: ['.py', '.pypy'],
    tools: ['pypy3'],
    install: 'install PyPy (Debian, Ubuntu: apt install pypy3; macOS: brew install pypy3)',
  },
  {
    ...pypy,
    id: 'pypy2',
    name: 'PyPy 2',
    extensions: ['.py'],
    tools: ['pypy2', 'pypy'],
    compile: PYTHON_2_CHECK,
    install: 'run "micromamba create -p DIR -c conda-forge pypy2.7", then put DIR/bin last on PATH',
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
  // A folder whose `build` script leaves a `run`.
  {
    id: 'build-script',
    name: 'Build script',
    extensions: [],
    tools: ['sh'],
    versionArgs: ['-c', 'echo sh'],
    flags: [],
    compile: ['{tool}', '-c', BUILD_SCRIPT, './{main}'],
    buildsProject: true,
    callsAnyTool: true,
    run: ['{dir}/run'],
    install: 'install a POSIX shell',
  },
];
