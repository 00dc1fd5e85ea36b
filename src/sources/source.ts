/** What gets summarized. */
export interface Source {
  /** The document's own title, else its file name or first line. One line of plain text. */
  title: string;
  /** Plain text, with a blank line between paragraphs. */
  text: string;
  /** An ISO 639-1 code, or `und` when it can't be told. */
  language: string;
  /** Length in words; text written without spaces counts 2.6 characters a word. */
  words: number;
}
