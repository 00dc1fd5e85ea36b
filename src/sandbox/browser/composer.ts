import { act } from './connection.ts';
import { el, fill, icon, iconButton } from './dom.ts';
import { awaitAnswer, type Destination, draftFor, isEmpty, onChange } from './state.ts';
import { words } from './words.ts';

export interface Composer {
  element: HTMLElement;
  setPrompt(prompt: string): void;
}

/** Safari ends a composition before the Enter that confirms it arrives, and marks that key with this code. */
const IME_KEY_CODE = 229;

export async function send(destination: Destination, text: string, attached: File[] = []): Promise<boolean> {
  const files = await Promise.all(attached.map(encode));
  if (!destination.thread) awaitAnswer();
  return act({ type: 'send', ...destination, text, files });
}

/** Shows the draft of whichever conversation or thread `destination` names. */
export function createComposer(destination: () => Destination): Composer {
  let draft = draftFor(destination());
  const input = el('textarea', { rows: 1, oninput: () => setDraft(input.value, draft.files) });
  const picker = el('input', { type: 'file', multiple: true, hidden: true });
  const attached = el('div.attached');
  const sendButton = iconButton('send', words.send, submit);
  const attachButton = iconButton('attach', words.attach, () => picker.click());
  const footer = el('footer', {}, attachButton, el('small', {}, words.newLine), sendButton);
  const element = el('div.composer', {}, input, attached, picker, footer);

  function setDraft(text: string, files: File[]): void {
    if (input.value !== text) input.value = text;
    Object.assign(draft, { text, files });
    sendButton.disabled = isEmpty(draft);
    const chip = (file: File): HTMLElement => {
      const remove = (): void =>
        setDraft(
          input.value,
          files.filter((other) => other !== file),
        );
      return el('span', {}, icon('file'), file.name, iconButton('close', words.remove, remove));
    };
    fill(attached, ...files.map(chip));
  }

  function attach(event: Event, added?: FileList | null): void {
    if (!added?.length) return;
    event.preventDefault();
    setDraft(input.value, [...draft.files, ...added]);
    picker.value = '';
    input.focus();
  }

  async function submit(): Promise<void> {
    if (sendButton.disabled) return;
    const [sent, { text, files }] = [draft, draft];
    setDraft('', []);
    if ((await send(destination(), text.trim(), files)) || !isEmpty(sent)) return;
    // What couldn't be sent goes back where it was written, which may no longer be on screen.
    Object.assign(sent, { text, files });
    setDraft(draft.text, draft.files);
  }

  input.onkeydown = (event): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE)
      return;
    event.preventDefault();
    void submit();
  };
  // Word processors put a picture of the text on the clipboard beside it.
  input.onpaste = (event): void => {
    if (!event.clipboardData?.getData('text/plain')) attach(event, event.clipboardData?.files);
  };
  picker.onchange = (event): void => attach(event, picker.files);
  element.ondragover = (event): void => event.preventDefault();
  element.ondrop = (event): void => attach(event, event.dataTransfer?.files);
  setDraft('', []);
  onChange(() => {
    if (draft === draftFor(destination())) return;
    draft = draftFor(destination());
    setDraft(draft.text, draft.files);
  });

  return { element, setPrompt: (prompt) => Object.assign(input, { placeholder: prompt, ariaLabel: prompt }) };
}

function encode(file: File): Promise<{ name: string; mimetype: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = (): void => reject(reader.error);
    reader.onload = (): void =>
      resolve({ name: file.name, mimetype: file.type, base64: String(reader.result).split(',')[1] ?? '' });
    reader.readAsDataURL(file);
  });
}
