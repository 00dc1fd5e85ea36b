import type { FailurePhrase } from './phrase.ts';

export const sourceFailures = {
  unsupported_type: {
    en: 'I read web pages, PDF, DOCX, PPTX, Markdown and plain text, and this is none of them.',
    ja: 'この形式は読めません。読めるのはウェブページ、PDF、DOCX、PPTX、Markdown、テキストです。',
  },
} satisfies Record<string, FailurePhrase>;
