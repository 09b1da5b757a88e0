// The replies in shared/openapi.yaml that the workbench shows. `Topic` is the popup's.

export interface Wiki {
  wiki: string;
  name: string;
  language: string;
  article_url: string;
  names_until: string;
  topics: number;
  tastes: Record<string, Record<"fewer" | "normal" | "more", number>>;
}

export interface RivalSense extends Topic {
  score: number;
  commonness: number;
  relatedness: number;
}

export interface Link extends Topic {
  block: number;
  start: number;
  end: number;
  text: string;
  score: number;
  explanation: { senses: RivalSense[]; features: Record<string, number> };
}

export interface LinkedDocument {
  blocks: string[];
  links: Link[];
}

export interface TopicMap {
  topics: (Topic & { score: number; mentions: number; x: number; y: number })[];
  relations: { source: number; target: number; relatedness: number }[];
}

export interface Phrase {
  phrase: string;
  link_probability: number;
  senses: (Topic & { commonness: number; links: number })[];
  completions: Topic[];
}

export interface TopicFacts extends Topic {
  in_links: number;
  categories: string[];
  anchors: { text: string; links: number }[];
  related: (Topic & { relatedness: number })[];
}

export interface Comparison {
  first: Topic;
  second: Topic;
  relatedness: number;
  shared_in_links: number;
  connections: Topic[];
}
