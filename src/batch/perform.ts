import type { TextFile } from '../files/text-source.ts';
import { type Host, type JobRequest, runsUsersCode } from './job.ts';

interface Uses {
  readonly solvers?: readonly string[];
  readonly files?: readonly (TextFile | undefined)[];
}

/** Does work that workers/batch.ts exports under `name`: here, or in a supervised child if it runs users' code. */
export async function perform<Request extends JobRequest, Result>(
  name: string,
  work: (request: Request, host: Host) => Promise<Result>,
  request: Request,
  host: Host,
  { solvers, files = [] }: Uses = {},
): Promise<Result> {
  if (!runsUsersCode(request.problem, solvers)) return work(request, host);
  const { supervise } = await import('./supervised.ts');
  return supervise(
    { worker: 'batch', name, request },
    host,
    files.flatMap((file) => (file ? [file.fd] : [])),
  );
}
