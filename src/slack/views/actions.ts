export const ACTIONS = {
  sparser: 'sparser',
  denser: 'denser',
  sources: 'sources',
  vote: 'vote',
  menu: 'menu',
  retry: 'retry',
  defaultStep: 'default_step',
  defaultLanguage: 'default_language',
} as const;

/** A button names its request and its target (a step, or which retry it is), so a double click is harmless. */
export interface Target {
  id: string;
  number: number;
}

export const encodeTarget = ({ id, number }: Target): string => `${id}:${number}`;

export function decodeTarget(value: string): Target {
  const [id = '', number] = value.split(':');
  return { id, number: Math.max(0, Math.trunc(Number(number)) || 0) };
}
