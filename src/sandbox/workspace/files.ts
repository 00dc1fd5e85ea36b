import { extname } from 'node:path';
import { TEAM } from './directory.ts';

interface Hosted {
  kind?: 'hosted';
  name: string;
  content: string | Uint8Array;
  /** Taken from the name's extension when left out. */
  mimetype?: string;
}

interface Canvas {
  kind: 'canvas' | 'huddleNotes';
  name: string;
  html: string;
}

interface Clip {
  kind: 'clip';
  name: string;
  /** Without any, Slack has made no transcript. Each line lasts five seconds. */
  lines?: string[];
  /** Until `finishTranscript`. */
  processing?: boolean;
}

export type Upload = Hosted | Canvas | Clip | { kind: 'drive'; name: string };

/** A file in Slack's own field names. A deleted one has only its `id` and `mode`. */
export interface FileInfo {
  id: string;
  mode: 'hosted' | 'quip' | 'external' | 'tombstone';
  name?: string;
  mimetype?: string;
  size?: number;
  permalink?: string;
  [field: string]: unknown;
}

export interface StoredFile {
  info: FileInfo;
  download?: { contentType: string; body: Buffer };
  /** A clip's transcript, and the fields that announce it once it is complete. */
  transcript?: { vtt: string; fields: Partial<FileInfo> };
}

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const MIMETYPES: Record<string, string> = {
  txt: 'text/plain',
  md: 'text/markdown',
  html: 'text/html',
  pdf: 'application/pdf',
  png: 'image/png',
  jpg: 'image/jpeg',
  m4a: 'audio/mp4',
  mp4: 'video/mp4',
  docx: `${OFFICE}.wordprocessingml.document`,
  pptx: `${OFFICE}.presentationml.presentation`,
};
const PREVIEW_LENGTH = 200;
const LINE_MS = 5000;

export class Files {
  readonly #stored = new Map<string | undefined, StoredFile>();

  constructor(private readonly origin: string) {}

  get(id: string | undefined): StoredFile | undefined {
    return this.#stored.get(id);
  }

  add(upload: Upload, user: string): FileInfo {
    const id = `F${String(this.#stored.size + 1).padStart(8, '0')}`;
    const name = encodeURIComponent(upload.name);
    const folder = `${this.origin}/files-pri/${TEAM.id}-${id}`;
    const file = this.#store(upload, {
      id,
      user,
      name: upload.name,
      title: upload.name,
      mode: 'hosted',
      is_external: false,
      file_access: 'visible',
      permalink: `${this.origin}/files/${user}/${id}/${name}`,
      url_private: `${folder}/${name}`,
      url_private_download: `${folder}/download/${name}`,
    });
    this.#stored.set(id, file);
    return file.info;
  }

  #store(upload: Upload, info: FileInfo): StoredFile {
    switch (upload.kind) {
      case 'canvas':
      case 'huddleNotes':
        return canvas(upload, { ...info, permalink: `${this.origin}/docs/${TEAM.id}/${info.id}` });
      case 'clip':
        return clip(upload, info, `${this.origin}/files-tmb/${TEAM.id}-${info.id}-5f2c/file.vtt?_xcb=1`);
      case 'drive':
        return drive(info);
      default:
        return hosted(upload, info);
    }
  }
}

function hosted({ name, content, mimetype }: Hosted, info: FileInfo): StoredFile {
  const body = Buffer.from(content);
  const filetype = extname(name).slice(1).toLowerCase();
  const contentType = mimetype || MIMETYPES[filetype] || 'application/octet-stream';
  return {
    info: { ...info, filetype, mimetype: contentType, size: body.length },
    download: { contentType, body },
  };
}

/** A canvas downloads as a fragment of HTML, and its `size` is not that fragment's length. */
function canvas({ kind, html }: Canvas, info: FileInfo): StoredFile {
  return {
    info: {
      ...info,
      mode: 'quip',
      filetype: 'quip',
      mimetype: 'application/vnd.slack-docs',
      size: Buffer.byteLength(html),
      ...(kind === 'huddleNotes' && { is_huddle_canvas: true }),
    },
    download: {
      contentType: 'text/html; charset=utf-8',
      body: Buffer.from(`<div class="quip-canvas-content">${html}</div>`),
    },
  };
}

function clip({ name, lines = [], processing }: Clip, info: FileInfo, vttUrl: string): StoredFile {
  const file = hosted({ name, content: new Uint8Array(1024) }, info);
  file.info.duration_ms = Math.max(lines.length, 1) * LINE_MS;
  file.info.media_display_type = file.info.mimetype?.startsWith('audio/') ? 'audio' : 'video';
  if (lines.length === 0) return { ...file, info: { ...file.info, transcription: { status: 'none' } } };

  const time = (line: number): string => new Date(line * LINE_MS).toISOString().slice(11, 23);
  const cues = lines.map((line, index) => `${time(index)} --> ${time(index + 1)}\n${line}\n`);
  const spoken = lines.join(' ');
  const preview = { content: spoken.slice(0, PREVIEW_LENGTH), has_more: spoken.length > PREVIEW_LENGTH };
  const fields = { vtt: vttUrl, transcription: { status: 'complete', locale: 'en-US', preview } };
  return {
    ...file,
    info: { ...file.info, ...(processing ? { transcription: { status: 'processing' } } : fields) },
    transcript: { vtt: ['WEBVTT\n', ...cues].join('\n'), fields },
  };
}

function drive({ url_private_download: _, ...info }: FileInfo): StoredFile {
  const url = `https://docs.google.com/document/d/${info.id}/edit`;
  return {
    info: {
      ...info,
      mode: 'external',
      is_external: true,
      external_type: 'gdrive',
      external_url: url,
      url_private: url,
      filetype: 'gdoc',
      mimetype: 'application/vnd.google-apps.document',
      size: 0,
    },
  };
}
