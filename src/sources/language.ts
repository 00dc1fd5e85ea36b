export async function detectLanguage(text: string): Promise<string> {
  const { eld } = await import('eld/extrasmall');
  return eld.detect(text).language || 'und';
}
