// The content script's picture of a page.

/**
 * `furniture` is named like something beside a story, though a story's wrapper may be so named too.
 * `apart` is not the story even if it is longer: comments, footers and navigation.
 * `teaser` is a linked headline with its blurb.
 */
type RegionKind = "plain" | "furniture" | "teaser" | "apart";

/** An element that is laid out as a block. */
interface Region {
  element: Element;
  parent: Region | null;
  kind: RegionKind;
}

/** One of the page's text nodes, with the text that it had when it was read. */
interface Piece {
  node: Text;
  text: string;
  linkable: boolean;
}

/** A run of inline text: a paragraph, a list item, a line. */
interface Block {
  region: Region;
  pieces: Piece[];
  /** The pieces' text as it reads, with white space collapsed. */
  text: string;
  /** This and the next two are measured by `readingLength`. */
  length: number;
  /** How much of the text lies in links to other pages. */
  linkedLength: number;
  /** How much of the text may take a link. */
  freeLength: number;
  /** Kept by `proseIn`. */
  prose?: number;
  /** 1 to 6 in a heading, else 0. */
  heading: number;
  /** The page's own links in it. */
  anchors: HTMLAnchorElement[];
  /** Whether some of it is a `time` element. */
  hasTime: boolean;
}

/** The part of a text node that a link covers. */
interface Segment {
  piece: Piece;
  start: number;
  end: number;
}

/** A point in the page. */
interface Place {
  node: Node;
  offset: number;
}

interface PageReading {
  /** Parents come before their children. */
  regions: Region[];
  blocks: Block[];
  shadowRoots: ShadowRoot[];
  /** Hidden elements that hold prose, and may be shown later. */
  hidden: Element[];
}

interface StoryReading {
  headline?: Block;
  /** In reading order, the standfirst first. */
  blocks: Block[];
}

/** What is remembered of a story while the tab is on the page. */
interface KnownStory {
  wiki: string;
  /** Of the page when the story first appeared. */
  path: string;
  headline: string;
  texts: Set<string>;
  corrections: Corrections;
}

/** What a popup stands by, with the wiki that its topic is from. */
interface WikiTarget extends PopupTarget {
  readonly wiki?: KnowledgeBase;
}

/** A generator that yields wherever it may be paused. */
type Work<Result> = Generator<void, Result, void>;

type TaskPriority = "user-blocking" | "user-visible";

/** TypeScript's library does not have it yet. */
declare const scheduler: {
  postTask(task: () => void, options: { priority: TaskPriority }): Promise<void>;
};
