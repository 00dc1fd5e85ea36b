// The package's own types import without file extensions, which Node's module resolution can't follow.
declare module 'media-captions' {
  export function parseTextStream(
    lines: ReadableStream<string>,
    options: { type: 'srt' },
  ): Promise<{ cues: { startTime: number; text: string }[] }>;
}
