import { type Choice, choicesOf } from '../blocks/controls.ts';
import type { Block, Control } from '../blocks/schema.ts';
import { el, icon } from './dom.ts';
import { isWebLink, renderProse } from './text.ts';
import { words } from './words.ts';

export type Press = (choice: Choice) => void;

export function renderControl(control: Control, block: Block, press: Press): HTMLElement {
  const choices = choicesOf(control, block);
  const choose = async (index: number): Promise<void> => {
    const choice = choices[index];
    if (!choice || (control.confirm && !(await confirmed(control.confirm)))) return;
    if ('url' in control && control.url && isWebLink(control.url)) open(control.url, '_blank', 'noreferrer');
    press(choice);
  };
  const labels = choices.map(({ label }) => label);
  switch (control.type) {
    case 'button': {
      const properties = { onclick: () => choose(0), ariaLabel: control.accessibility_label ?? null };
      return el(`button.control.${control.style ?? 'plain'}`, properties, ...labels);
    }
    case 'overflow':
      return overflow(labels, choose);
    case 'static_select': {
      const prompt = control.placeholder?.text ?? '';
      const select = el(
        'select.control.select',
        {
          ariaLabel: ('text' in block && block.text?.text) || prompt,
          onchange: () => choose(select.selectedIndex - 1),
        },
        el('option', { disabled: true, hidden: true }, prompt),
        ...labels.map((label) => el('option', {}, label)),
      );
      select.selectedIndex =
        control.options.findIndex(({ value }) => value === control.initial_option?.value) + 1;
      return select;
    }
  }
}

function overflow(labels: string[], choose: (index: number) => void): HTMLElement {
  const menu = el('div.menu', { popover: 'auto', role: 'menu' });
  const item = (label: string, index: number): HTMLElement => {
    const onclick = (): void => {
      menu.hidePopover();
      choose(index);
    };
    return el('button', { role: 'menuitem', onclick }, label);
  };
  menu.append(...labels.map(item));
  const place = (): void => {
    const { top, bottom, right } = button.getBoundingClientRect();
    const above = bottom > innerHeight * 0.7;
    menu.style.right = `${Math.min(innerWidth - right, innerWidth - 220)}px`;
    menu.style.top = above ? 'auto' : `${bottom + 4}px`;
    menu.style.bottom = above ? `${innerHeight - top + 4}px` : 'auto';
  };
  const properties = { ariaLabel: words.moreOptions, popoverTargetElement: menu, onclick: place };
  const button = el('button.control.overflow', properties, icon('more'));
  return el('span', {}, button, menu);
}

function confirmed({ title, text, confirm, deny, style }: NonNullable<Control['confirm']>): Promise<boolean> {
  const dialog = el(
    'dialog',
    { ariaLabel: title.text },
    el('h2', {}, title.text),
    el('p', {}, renderProse(text)),
    el(
      'div.actions',
      {},
      el('button.control', { onclick: () => dialog.close() }, deny.text),
      el(`button.control.${style ?? 'primary'}`, { onclick: () => dialog.close('yes') }, confirm.text),
    ),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = (): void => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}
