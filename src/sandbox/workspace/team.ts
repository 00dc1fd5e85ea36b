import type { Files } from './files.ts';
import type { Installation } from './installation.ts';
import type { Workspace } from './workspace.ts';

/** The state of one running sandbox, which its parts share. */
export interface Team {
  origin: string;
  workspace: Workspace;
  files: Files;
  installation: Installation;
}
