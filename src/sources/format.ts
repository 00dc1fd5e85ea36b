/** Bytes, with whatever their sender said about them. */
export interface RawDocument {
  bytes: Uint8Array;
  name?: string;
  contentType?: string;
}

export type Format = 'pdf' | 'office' | 'html' | 'markdown' | 'plain';
