"""Made-up wikis of a company, in scripts that run right to left or have no spaces."""

import random
from dataclasses import dataclass
from xml.sax.saxutils import escape

from linkwise import Linker
from linkwise.knowledge.build.pipeline import build

from .stories import PRESIDENT

ARTICLES = 60


@dataclass
class Wiki:
    language: str
    name: str
    topics: list[str]
    sentences: list[str]  # each with a place for a topic
    space: str = " "

    @property
    def article_url(self):
        return f"https://{self.language}.company.test/wiki/"

    def story(self):
        """One paragraph for each topic."""
        return [text.format(topic) for text, topic in zip(self.sentences, self.topics, strict=True)]

    def build(self, folder):
        chance = random.Random(2008)
        pages = []
        for title in [*self.topics, *(f"Page {number}" for number in range(ARTICLES))]:
            linked = chance.sample(self.topics, 3) if len(pages) < ARTICLES / 3 else []
            linked += [f"Page {number}" for number in chance.sample(range(ARTICLES), 2)]
            sentences = [chance.choice(self.sentences).format(f"[[{topic}]]") for topic in linked]
            text = self.sentences[0].format(f"'''{title}'''") + "\n\n" + self.space.join(sentences)
            pages.append(
                f"<page><title>{title}</title><ns>0</ns><revision><timestamp>2026-05-04T00:00:00Z"
                f"</timestamp><text>{escape(text)}</text></revision></page>"
            )
        dump = folder / f"{self.language}.xml"
        dump.write_text(
            '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" '
            f'xml:lang="{self.language}"><siteinfo><sitename>{self.name}</sitename>'
            f"<dbname>{self.language}company</dbname><base>{self.article_url}Main_Page</base>"
            f"<case>first-letter</case></siteinfo>{''.join(pages)}</mediawiki>",
            "utf-8",
        )
        return Linker.load(build([dump], dump.with_suffix(".sqlite"), is_partial=True))


JAPANESE = Wiki(
    "ja",
    "社内ウィキ",
    ["青葉研究所", "星空望遠鏡", "白浜天文台", PRESIDENT],
    [
        "今週、{}の技術者たちが新しい計画を発表しました。",
        "その計画では{}を使って遠くの星を調べます。",
        "「来年には{}で観測を始めたいと思います。」",
        "この知らせを{}も心から喜んでいるそうです。",
    ],
    space="",
)
HEBREW = Wiki(
    "he",
    "ויקי החברה",
    ["מכון הכוכבים", "טלסקופ הצפון", "מצפה הגליל", "דנה אלמוג"],
    [
        "השבוע הודיע {} על תוכנית חדשה לחקר החלל, שתימשך לפחות ארבע שנים.",
        "החוקרים מקווים כי {} יאפשר להם לראות כוכבים רחוקים יותר מאי פעם.",
        "בשנה הבאה יפתח {} את שעריו לתלמידים ולמורים מכל רחבי הארץ.",
        "מנהלת התוכנית, {}, אמרה כי העבודה תתחיל כבר בחודש הקרוב.",
    ],
)
THAI = Wiki(
    "th",
    "วิกิของบริษัท",
    ["สถาบันดาวเหนือ", "กล้องฟ้าใส", "หอดูดาวดอยงาม", "มาลี แสงทอง"],
    [
        "สัปดาห์นี้วิศวกรของ{}ประกาศแผนสำรวจอวกาศฉบับใหม่",
        "นักวิจัยหวังว่า{}จะช่วยให้เห็นดาวที่อยู่ไกลกว่าเดิม",
        "นักเรียนจากทั่วประเทศจะได้เข้าชม{}ตั้งแต่ปี 2571",
        "ผู้อำนวยการโครงการ {} กล่าวว่างานจะเริ่มในเดือนหน้า",
    ],
)
