"""What stands around reference lists, written for the synthetic papers. The key True means Japanese."""

LIST_HEADINGS = {
    False: ("References", "REFERENCES", "Bibliography", "7. References", "Literatur", "Literature Cited"),
    True: ("参考文献", "文 献", "引用文献", "【参考文献】", "References"),
}
UNKNOWN_HEADINGS = {
    False: ("Works we drew on", "Reading", "Heimildir", "Sources", "Further reading", "Zum Weiterlesen"),
    True: ("典拠", "出典", "資料"),
}
SUBHEADINGS = {
    False: (
        "Books",
        "Articles and chapters",
        "Archival material",
        "A. Legislation",
        "6.1.2. Official documents",
        "Primary sources",
    ),
    True: ("日本語文献", "（英文）", "ウェブサイト", "〈史料〉", "1. 単行本"),
}
NOTE_HEADINGS = {False: ("Notes", "Anmerkungen", "Endnotes"), True: ("注", "註", "【注】")}
NOTE_FRAMES = {
    False: ("See {}", "Vgl. {}", "{prose} Cf. {}", "{prose}", "{prose}", "Ibid., p. 41.", "{} {prose}"),
    True: ("{}を参照。", "{prose}", "{prose}", "前掲書、41頁。", "{prose}{}"),
}
LATER_HEADINGS = {
    False: (
        "Appendix A",
        "A Proof of the lemma",
        "Acknowledgements",
        "Chapter 4",
        "B More results",
        "Abstract",
    ),
    True: ("付録", "謝辞", "第4章 評価", "A.1 証明", "著者紹介"),
}
# Headings of lists that look like references and are not the paper's own.
OTHER_LISTS = (
    "Recent papers in this series",
    "Bisher erschienen",
    "Books by the institute's members",
    "Related articles",
    "List of publications",
    "Veröffentlichungen der Abteilung",
    "研究業績",
)
NOTICES = {
    False: (
        "Received {day} May {year}; revised 2 July {year}; accepted {day} August {year}",
        "(Manuscript received March {day}, {year})",
        "Submitted: {day}.04.{year}\nAccepted: {day}.09.{year}",
        "Received: April {day}, {year}\nPublished online: June 2, {year}",
        "Recebido em {day}/03/{year}\nAprovado em {day}/11/{year}",
        "Artículo recibido el {day} de marzo de {year}",
        "How to cite this article: {reference}",
        "Cite this article as: {reference}",
        "Please cite as: {reference}",
        "Citation: {reference}",
        "Como citar: {reference}",
        "Zitation\n{reference}",
        "doi:10.1000/{year}-{day}\nCite this article as: {reference}",
        "Copyright © {year} {name} et al. This is an open access article, which anyone may use and share"
        " under a Creative Commons license if the authors are credited.",
        "© {year} The Authors. All rights reserved.",
        "Disclaimer/Publisher's Note: The views in this article are its authors', and not the publisher's.",
        "Conflict of interest: The authors declare that they have none.",
        "Source of support: Nil. Conflict of interest: None declared.",
        "Edited by {name}",
        "Associate Editor: {name}",
        "Correspondence to: {name}, Department of Geology, {day} College Road, Leeds\nE-mail: a@example.org",
        "Anschrift: Prof. Dr. {name}, Institut für Soziologie, Marktstraße {day}, 35037 Marburg",
        "{name}\nUniversität Bremen\nPostfach 33 04 40\n28334 Bremen\nhttp://www.example.org/staff",
        "{name}, Dept. of Mathematics, University of Utah, Salt Lake City, UT 84112\nEmail address: a@b.edu",
        "{name} received the B.S. and Ph.D. degrees from the University of Leeds, U.K., in 1998 and {year}."
        " She is currently a Professor there. Her research interests include control theory and networks.",
        "{name} (M'04) was born in 1971. He joined the Institute of Physics in {year}, and is an"
        " IEEE member.",
        "{name}, Dr. phil., geb. 1966, seit {year} wissenschaftliche Mitarbeiterin an der Universität Kassel."
        " Arbeitsschwerpunkte: Familie, Bildung.",
        "{name}, Jg. 1958, Professorin für Politikwissenschaft in Graz. Forschungsschwerpunkte: Parteien,"
        " Wahlen. Neuere Veröffentlichungen: {reference}",
        "{name} is Lecturer in History at the University of York. Recent publications: {reference}",
        "Supporting information may be found in the online version of this article.",
        "Keywords: soil, irrigation, yield",
        "Abbreviations: BMI, body mass index; CI, confidence interval; OR, odds ratio.",
        "The authors declare no conflict of interest.",
        "Os autores declaram não haver conflitos de interesse.",
        "Handling editor: {name}",
        "Working Papers of the Institute of Social Research, No. {day}/{year}\nISSN 0000-0000",
        "(Eingegangen am {day}.3.{year})",
        "Manuscrit reçu le {day} mars {year}, accepté le 2 juin {year}",
        "Author contributions: {name} designed the study and wrote the paper.",
        "Funding: This work was supported by the Research Council (grant {year}-{day}).",
        "Article history: received {day} June {year}",
        "This article was typeset from a file prepared by the author.",
        "Ready to submit your research? Choose us and benefit from:\n• thorough peer review\n• open access",
        "* Papers of particular interest are marked.",
    ),
    True: (
        "（{year}年4月{day}日受付）\n（{year}年9月{day}日採録）",
        "（平成27年5月{day}日受付，8月3日再受付）",
        "（原稿受理 {year}.6.{day}）",
        "{name}（正会員）\n{year}年北陸大学工学部卒業．現在，同大学准教授．情報検索の研究に従事．",
        "（{name} 文学部教授）",
        "〔付記〕本稿は科学研究費（{year}年度）による成果の一部である。",
        "連絡先：〒100-0001 東京都千代田区 {day}-1 {name}",
    ),
}
NAMES = {
    False: ("Maria Keller", "J. R. Okafor", "Wei Chen", "Lindqvist, Per"),
    True: ("山田 太郎", "佐藤花子"),
}
MARKERS = {
    False: (
        "[{}] ",
        "[{}] ",
        "[{}] ",
        "{}. ",
        "{}. ",
        "{}. ",
        "{} ",
        "{} ",
        "({}) ",
        "{}) ",
        "{}.",
        "key",
        "• ",
    ),
    True: ("[{}] ", "[{}] ", "{}) ", "{}）", "（{}）", "({}) ", "{}. ", "［{}］", "・"),
}
TAILS = (
    "{space}https://doi.org/10.{n}/j.abc.{n}.04.011",
    "{space}doi: 10.{n}/s{n}-015",
    " [CrossRef] [PubMed]",
    "\nPubMed Abstract | Publisher Full Text",
    "{space}[Google Scholar]",
    "{space}PMID: {n}{n}",
    "{space}Available from: http://www.example.org/reports/{n}/index.html (accessed 3 May 2019).",
    "{space}URL http://example.org/abs/{n}.",
    "{space}Online: www.example.de/texte/{n}.pdf [Stand: 12.03.2009]",
    " (Cited on page 4.)",
    "{space}(in Japanese)",
)
# Entries that look unlike references. Any list may hold the first kind; only a numbered one the second.
BARE_ENTRIES = (
    "http://www.example.org/tools/{n}/",
    "Statistics Office. Regional tables. https://data.example.org/{n}",
    "World Bank (n.d.) Open data.",
    "Keller, M. (in press). What we owe to our neighbours, and why it is not enough",
    "Okafor JR. Personal communication.",
    "Bundesgesetzblatt I, S. {n}",
)
REMARKS = (
    "{prose}",
    "See the supplemental material for details.",
    "Crystal data are deposited under number {n}.",
    "Ibid., p. 12.",
    "Supplementary information is available online.",
    "The source code is at www.example.org/{n}.",
)
