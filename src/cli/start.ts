// The first file of the command.
import { asMachineFault, messageOf } from '../base/errors.ts';
import { takeHeadStart } from '../pool/head-start.ts';

try {
  takeHeadStart(process.argv.slice(2));
} catch {
  // The work will try the same, and say what is wrong.
}
// Node's own exit code for a file that it cannot load is 1, which would read as a verdict.
import('./main.ts').catch((error: unknown) => {
  process.stderr.write(`jamjudge: cannot start: ${messageOf(asMachineFault(error) ?? error)}\n`);
  process.exit(3);
});
