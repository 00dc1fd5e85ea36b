export interface Extract {
  title?: string;
  text: string;
}
