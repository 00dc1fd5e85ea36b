import { extname } from 'node:path';
import { TEAM } from './directory.ts';

export interface Upload {
  name: string;
  content: string | Uint8Array;
  /** Taken from the name's extension when left out. */
  mimetype?: string;
}

export interface FileInfo {
  id: string;
  name: string;
  title: string;
  mimetype: string;
  filetype: string;
  size: number;
  mode: 'hosted';
  is_external: false;
  file_access: 'visible';
  permalink: string;
  url_private: string;
  url_private_download: string;
}

export interface Files {
  add(upload: Upload): FileInfo;
  get(id: string | undefined): { info: FileInfo; bytes: Buffer } | undefined;
}

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const MIMETYPES: Record<string, string> = {
  txt: 'text/plain',
  md: 'text/markdown',
  html: 'text/html',
  pdf: 'application/pdf',
  png: 'image/png',
  docx: `${OFFICE}.wordprocessingml.document`,
  pptx: `${OFFICE}.presentationml.presentation`,
};

export function createFiles(origin: string): Files {
  const stored = new Map<string | undefined, { info: FileInfo; bytes: Buffer }>();
  return {
    get: (id) => stored.get(id),
    add({ name, content, mimetype }) {
      const id = `F${String(stored.size + 1).padStart(8, '0')}`;
      const bytes = Buffer.from(content);
      const filetype = extname(name).slice(1).toLowerCase();
      const folder = `${origin}/files-pri/${TEAM.id}-${id}`;
      const info: FileInfo = {
        id,
        name,
        title: name,
        mimetype: mimetype || MIMETYPES[filetype] || 'application/octet-stream',
        filetype,
        size: bytes.length,
        mode: 'hosted',
        is_external: false,
        file_access: 'visible',
        permalink: `${origin}/files/${id}`,
        url_private: `${folder}/${encodeURIComponent(name)}`,
        url_private_download: `${folder}/download/${encodeURIComponent(name)}`,
      };
      stored.set(id, { info, bytes });
      return info;
    },
  };
}
