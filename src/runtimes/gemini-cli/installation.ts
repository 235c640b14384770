import type { Log } from '../../base/log';
import type { Executable } from './find-executable';
import type { SignIn } from './sign-in';
import type { WorkFolders } from './work-folders';

/** Everything that starting the CLI takes. */
export interface Installation {
  executable: Executable;
  signIn: SignIn;
  folders: WorkFolders;
  log: Log;
}
