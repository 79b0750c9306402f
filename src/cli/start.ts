// The first file of the command. Node's compile cache, which it has from version 22, serves only later imports.
import module from 'node:module';
import { join } from 'node:path';
import { cacheFolder } from '../model/locations.ts';

if ('enableCompileCache' in module && typeof module.enableCompileCache === 'function') {
  // Worker threads and child processes find the same cache through the variable.
  process.env.NODE_COMPILE_CACHE ??= join(cacheFolder(), 'node');
  module.enableCompileCache();
}
void import('./main.ts');
