// On Node 20, loading pdf.js replaces every array's `push` with a polyfill that is several times slower, for the sake
// of one error on frozen arrays. Both of its halves are loaded here, so that the original can be put back.
const { push } = Array.prototype;
export const { AnnotationMode, getDocument, OPS, VerbosityLevel } = await import(
  'pdfjs-dist/legacy/build/pdf.mjs'
);
await import('pdfjs-dist/legacy/build/pdf.worker.mjs' as string);
Array.prototype.push = push;
