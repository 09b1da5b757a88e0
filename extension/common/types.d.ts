// The types of the popup, and of the replies in shared/openapi.yaml that it shows.

interface Topic {
  title: string;
  url: string;
}

interface Summary extends Topic {
  source: "knowledge-base" | "wikipedia" | "offline" | "missing";
  extract: string | null;
  /** Why there is no extract. */
  reason: "offline" | "private" | "unreachable" | "busy" | "none" | null;
  /** The seconds after which to ask again. */
  retry_after: number | null;
  description: string | null;
  picture: { width: number; height: number } | null;
  categories: string[];
  related: Topic[];
}

/** One meaning of a phrase. */
interface Sense extends Topic {
  description?: string | null;
  /** Titles that stand in for a description. */
  related?: string[];
}

/** How a popup names a wiki, and marks its text. */
interface WikiLabel {
  name: string;
  language: string;
  /** What its articles' addresses start with. Without it, no search is offered. */
  article_url?: string;
}

type Undo = () => void | Promise<void>;

/** What the reader has just done to a link. */
interface Change {
  undo: Undo;
  /** Whether the backend keeps it, to learn from. Fails if it should have, and did not. */
  isKept?: Promise<boolean>;
}

/** What the reader can do about one link. */
interface ReaderActions {
  /** The other meanings of the linked phrase, best first. */
  senses(): Promise<Sense[]>;
  choose(sense: Topic): Change;
  mute?(): Promise<Change>;
  unlink?(): Promise<Change>;
}

/** What a popup stands by. An empty `url` means that the phrase names no known topic. */
interface PopupTarget extends Topic {
  /** Null for text that is only highlighted or selected. */
  readonly element: HTMLElement | null;
  /** Why the phrase could not be looked up. */
  readonly failure?: unknown;
  readonly actions?: ReaderActions;
  /** The words on the page. */
  readonly phrase?: string;
  rects(): DOMRect[];
  /** Gives the keyboard its place back, even if the link has gone. By default, `element` gets it. */
  focus?(): void;
}

/** An error with the `code` "backendLocked" or "backendBusy" is shown as such. */
interface PopupOptions<Target extends PopupTarget = PopupTarget> {
  css: string;
  message(name: string): string;
  loadSummary(title: string, target: Target): Promise<Summary>;
  loadPicture(title: string, target: Target): Promise<Blob>;
  /** Without it, the wiki is named after the link's address. */
  wikiOf?(target: Target): WikiLabel | undefined;
  /** In a frame: the part of it that the page around shows. */
  frameView?(target: Target): Promise<Box | undefined>;
}
