import { Directory, people, type User } from '../workspace/directory.ts';

export const directory = new Directory();

export const viewers = [people.maya, people.yuki];

/** Who is at the keyboard. Switching person loads the page again. */
export const viewer: User =
  viewers.find(({ name }) => name === new URLSearchParams(location.search).get('as')) ?? people.maya;
