import { type Choice, choicesOf } from '../blocks/controls.ts';
import type { Block, Control } from '../blocks/schema.ts';
import { el, icon } from './dom.ts';
import { words } from './words.ts';

export type Press = (choice: Choice) => void;

export function renderControl(control: Control, block: Block, press: Press): HTMLElement {
  const choices = choicesOf(control, block);
  const choose = (index: number): void => {
    const choice = choices[index];
    if (choice) press(choice);
  };
  const labels = choices.map(({ label }) => label);
  switch (control.type) {
    case 'button':
      return el('button.control', { onclick: () => choose(0) }, ...labels);
    case 'overflow':
      return overflow(labels, choose);
    case 'static_select': {
      const select = el(
        'select.control.select',
        {
          ariaLabel: block.type === 'section' ? block.text.text : null,
          onchange: () => choose(select.selectedIndex),
        },
        ...labels.map((label) => el('option', {}, label)),
      );
      select.selectedIndex = control.options.findIndex(
        ({ value }) => value === control.initial_option?.value,
      );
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
