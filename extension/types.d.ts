// What the extension's contexts store, and every message that they send each other.

type SiteRules = Record<string, boolean>;

/** A title means something only in its own wiki. */
interface WikiTitle {
  wiki: string;
  title: string;
}

interface Settings {
  version: number;
  enabled: boolean;
  backend: string;
  scope: "all" | "chosen";
  density: "fewer" | "normal" | "more";
  linkStyle: "dotted" | "solid" | "tinted";
  /** Asks for the `news` taste in place of `readers`. */
  linksWellKnown: boolean;
  /** Whether Wikipedia is asked for the picture of a topic whose paragraph the backend has. */
  showsPictures: boolean;
  /** Whether the backend may keep the reader's verdicts. */
  learns: boolean;
  sites: SiteRules;
  /** Takes the place of `sites` while the backend is on another machine. */
  remoteSites: SiteRules;
  /** `wiki` is empty for a topic from version 1, until a backend has named its first wiki. */
  muted: WikiTitle[];
}

type Preferences = Omit<Settings, "version" | "sites" | "remoteSites" | "muted">;

/** Says only what changes, so that changes from two tabs never overwrite each other. */
interface SettingsChange extends Partial<Preferences> {
  /** For the list that is in force. Null forgets a site's rule. */
  sites?: Record<string, boolean | null>;
  /** Rules to add to each list, whichever is in force. */
  siteLists?: Pick<Settings, "sites" | "remoteSites">;
  mute?: WikiTitle[];
  unmute?: WikiTitle[];
}

/** Links what a reader would want explained, or what a news editor would link. */
type Taste = "readers" | "news";

interface KnowledgeBase extends WikiLabel {
  /** Such as "enwiki". */
  wiki: string;
  article_url: string;
  /** The last day whose names it can know. */
  names_until: string;
  /** Each one's thresholds. */
  tastes: Record<Taste, object>;
  topics: number;
}

/** Where the extension may ask Wikipedia about one topic. */
interface Upstream {
  summary_url: string;
  /** A picture's address must start with one of these. */
  picture_hosts: string[];
}

/** A phrase that the backend would link. Offsets count UTF-16 units of its block's text. */
interface Mention extends Topic {
  block: number;
  start: number;
  end: number;
  text: string;
}

interface AnnotateRequest {
  wiki: string;
  blocks: string[];
  exclude: string[];
}

interface Story {
  wiki: string;
  text: string;
}

interface StoryTopic extends Topic {
  mentions: number;
  /** The words of its first mention, if a news editor would link it. Else empty. */
  text: string;
}

interface Phrase {
  wiki: string;
  text: string;
  start: number;
  end: number;
}

/** What the reader says of a link. */
interface Answer {
  title: string;
  verdict: "known" | "wrong";
  correct_title?: string | null;
}

/** With the story, from which the backend computes the link's features. */
interface Verdict extends Answer, Pick<Mention, "block" | "start" | "end"> {
  wiki: string;
  blocks: string[];
}

interface FeedbackEntry extends Answer {
  id: number;
  wiki: string;
}

/** No answer; a wrong answer; 401; 429. */
type BackendTrouble = "backendDown" | "backendFailed" | "backendLocked" | "backendBusy";

type PageState =
  | "off"
  | "working"
  | "linked"
  | "notArticle"
  | "private"
  | "otherLanguage"
  | "ownPage"
  | BackendTrouble;

interface PageStatus {
  site: string;
  state: PageState;
  /** The linked topics' titles, in reading order. */
  topics: string[];
  /** Those of the story that the reader is at. */
  storyTopics: string[];
  /** The titles that the reader has called wrong in that story. */
  rejected: string[];
}

/** The text of style sheets. */
interface Styles {
  links: string;
  popup: string;
}

/** What the background does for any of the extension's scripts. */
interface ContentRequests {
  wikis(request: object): KnowledgeBase[];
  annotate(request: AnnotateRequest): Mention[];
  senses(request: Phrase): Sense[];
  summary(request: WikiTitle): Summary;
  /** In base64, since messages carry only JSON. */
  picture(request: WikiTitle): string;
  styles(request: Pick<Settings, "linkStyle">): Styles;
  changeMuted(request: Pick<SettingsChange, "mute" | "unmute">): void;
  /** Gives the entry's id, or null where nothing may be kept. */
  keepVerdict(request: Verdict): number | null;
  eraseVerdict(request: { id: number }): void;
  takeStory(request: object): Story | null;
  showStatus(request: { state: PageState; count: number }): void;
}

/** The size of a frame's window. */
interface FrameShape {
  width: number;
  height: number;
}

/** Whether text may be sent: not, if it is an article, or whatever it is. */
type Admission = "refused" | "admitted" | "anyway";

/** What it passes between a page and its frames. */
interface FrameRequests {
  isFrameOn(request: object): boolean;
  admitFrame(request: FrameShape): Admission;
  noteFrame(request: PageStatus): void;
  storyOfFrame(request: { frameId: number }): Story | null;
  revealInFrame(request: { frameId: number; topic: Topic & { text: string } }): void;
  retryFrame(request: { frameId: number }): void;
}

/** Without `token`, the one that was saved for this address holds. */
interface BackendChoice {
  backend: string;
  token?: string;
}

/** What it does only for the toolbar, the options and the first-run page. No reply holds a token. */
interface OwnPageRequests {
  changeSettings(request: SettingsChange): void;
  testBackend(request: BackendChoice): KnowledgeBase[];
  saveBackend(request: BackendChoice): void;
  hasToken(request: { backend: string }): boolean;
  listVerdicts(request: object): FeedbackEntry[];
  eraseAllVerdicts(request: object): void;
  rankTopics(request: { tabId: number }): StoryTopic[];
  openTopics(request: { tabId: number }): void;
}

type BackgroundRequests = ContentRequests & FrameRequests & OwnPageRequests;

interface PageRequests {
  status(request: object): PageStatus;
  story(request: object): Story | null;
  /** A topic with no link is shown at the first `text` in the story. */
  reveal(request: Topic & { text: string }): void;
  /** `anyway` links a page that Linkwise would leave alone. */
  retry(request: { anyway: boolean }): void;
  lookUp(request: { selectionText: string }): boolean;
  admitFrame(request: FrameShape & { frameId: number; url: string }): Admission;
  noteFrame(request: { frameId: number; status: PageStatus }): void;
}

type RequestOf<Handler> = Handler extends (request: infer Request) => unknown ? Request : never;
type ReplyOf<Handler> = Handler extends (request: never) => infer Reply ? Reply : never;
type Handlers<Requests> = {
  [Type in keyof Requests]: (
    request: RequestOf<Requests[Type]>,
    sender: chrome.runtime.MessageSender,
  ) => ReplyOf<Requests[Type]> | Promise<ReplyOf<Requests[Type]>>;
};

declare function importScripts(...urls: string[]): void;
