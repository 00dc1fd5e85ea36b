import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { Failure } from '../../../failure.ts';
import { getDocument, VerbosityLevel } from './pdfjs.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/** Opens a PDF for `use`, and closes it after. Pictures of more than `maxImageSize` pixels aren't decoded. */
export async function withPdf<T>(
  bytes: Uint8Array,
  maxImageSize: number,
  use: (pdf: PDFDocumentProxy) => Promise<T>,
): Promise<T> {
  const loading = getDocument({
    // pdf.js takes the buffer over, and refuses a Node Buffer.
    data: new Uint8Array(bytes),
    // Without the character maps, most Japanese PDFs give no text and no error.
    cMapUrl: `${PDFJS}/cmaps/`,
    cMapPacked: true,
    standardFontDataUrl: `${PDFJS}/standard_fonts/`,
    // The decoders for scanners' JBIG2 and JPEG 2000.
    wasmUrl: `${PDFJS}/wasm/`,
    maxImageSize,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    return await use(await loading.promise);
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    const isLocked = (cause as Error).name === 'PasswordException';
    throw new Failure(isLocked ? 'password_protected' : 'damaged_document', {}, { cause });
  } finally {
    await loading.destroy();
  }
}
