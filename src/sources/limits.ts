export const MEGABYTE = 1024 * 1024;

/** For a file, or a download once decompressed. */
export const MAX_BYTES = 50 * MEGABYTE;
/** For a web page or a text, where every byte has to be parsed. */
export const MAX_TEXT_BYTES = 20 * MEGABYTE;
/** For the XML inside a DOCX or PPTX. */
export const MAX_UNZIPPED_BYTES = 40 * MEGABYTE;
/** In the XML of a DOCX or PPTX, which spends several on every change of formatting. */
export const MAX_XML_ELEMENTS = 1_000_000;
/** Of a transcript, or an email with its attachments. An email of `MAX_BYTES` has about 700,000. */
export const MAX_LINES = 1_000_000;
/** Text written without spaces counts as `countWords` counts it. */
export const MAX_SOURCE_WORDS = 300_000;
/** Past this, neighbours are joined. Copying many more between threads would hold the event loop. */
export const MAX_PASSAGES = 30_000;
/** Pages of a PDF, or slides. */
export const MAX_PAGES = 1000;
/** Elements inside one another. Browsers stop at the same depth. */
export const MAX_NESTING = 512;
/** In a web page or Markdown. Each takes far more memory than the few bytes that it is written with. */
export const MAX_ELEMENTS = 400_000;
export const MAX_REDIRECTS = 10;
/** For all hops and the body together. */
export const DOWNLOAD_TIMEOUT_MS = 30_000;
export const PARSE_TIMEOUT_MS = 60_000;
export const PARSE_HEAP_MB = 768;
