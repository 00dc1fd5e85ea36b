import type { Block, Control } from './schema.ts';

export function controlsIn(block: Block): Control[] {
  if (block.type === 'actions') return block.elements;
  return block.type === 'section' && block.accessory ? [block.accessory] : [];
}

/** One thing a person can press: a button, or an option of a menu. */
export interface Choice {
  label: string;
  /** The entry of `actions` in the payload that pressing it sends. */
  action: { type: Control['type']; block_id?: string; action_id?: string; [field: string]: unknown };
}

export function choicesIn(blocks: Block[] = []): Choice[] {
  return blocks.flatMap((block) => controlsIn(block).flatMap((control) => choicesOf(control, block)));
}

export function choicesOf(control: Control, { block_id }: Block): Choice[] {
  const action = { type: control.type, block_id, action_id: control.action_id };
  if (control.type === 'button') {
    return [{ label: control.text.text, action: { ...action, text: control.text, value: control.value } }];
  }
  return control.options.map((option) => ({
    label: option.text.text,
    action: { ...action, selected_option: option },
  }));
}
