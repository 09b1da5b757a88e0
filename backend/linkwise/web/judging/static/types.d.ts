// What web/judging/routes.py sends. Offsets count code points.

export type Task = "pool" | "verdict" | "missing";

export interface Span {
  start: number;
  end: number;
}

/** One that ends at 0 has no anchor: it is from the document as a whole. */
export interface Link extends Span {
  title: string;
}

/** A link of the pool, with this judge's answers. */
export interface Row {
  link: Link;
  anchor: string | null;
  target: string | null;
  verdict: string | null;
  is_done: boolean;
}

export interface Progress {
  name: string;
  done: number;
  total: number;
}

/** One judge's answers and progress in one document. */
export interface DocumentState {
  links: Row[];
  added: Link[];
  progress: Progress;
}

/** What one undo takes back. A judge's steps in a task are numbered from 1. */
export interface Step {
  number: number;
  document: string;
  link: Link;
}

export interface Overview {
  judge: string;
  language: string;
  tasks: Partial<Record<Task, Progress[]>>;
}

/** The part of the page that belongs to one task. */
export interface View {
  heading: string;
  /** A document was loaded. */
  load(): void;
  /** The current link, or an answer, changed. */
  draw(): void;
  focus(): void;
  /** The judge clicked the text at this offset. */
  pick(offset: number): void;
}
