"""The kinds of reference that parsers are known to get wrong, end to end with the shipped models.

Each case is a string and the fields expected of it, as `key=value` parted by " | ". An empty value means
that the field must be absent. People are `family/given/suffix` parted by "; ". Full stops are not compared,
except in a DOI or URL.
"""

# ruff: noqa: E501
import pytest

from models_ml.pipeline import parse

CASES = {
    "year, volume and pages without spaces": {
        "Tamberlin R, Osgoode K. Dust exposure in bell foundries. Occup Lung Rep. 2009;41(6):502-517.":
            "author=Tamberlin/R; Osgoode/K | container=Occup Lung Rep | year=2009 | volume=41 | issue=6 | page=502-517",
        "Nkemelu A. Wrist strain in harpists. J Perform Med 2021;8(11):45-52.":
            "title=Wrist strain in harpists | container=J Perform Med | year=2021 | volume=8 | issue=11 | page=45-52",
    },
    "a foreign month after the journal": {
        "Gaultrin P, Benhaïm L. Asthme du boulanger. Rev Mal Prof. févr 2011;19(1):33‑41.":
            "container=Rev Mal Prof | year=2011 | volume=19 | issue=1 | page=33-41",
        "Olmedar J, Ruiz C. Anemia en pescadores. Rev Salud Costera. marzo de 2018;12(3):140-148.":
            "container=Rev Salud Costera | year=2018 | volume=12 | issue=3 | page=140-148",
    },
    "a double or supplementary issue": {
        "Pardewe, S. (1996). Gossip on night trains. Mobile Societies, 6(1–2), 17–40.":
            "container=Mobile Societies | volume=6 | issue=1-2 | page=17-40",
        "Ekwall T, Rund M. Salt and sleep. Sleep Nutr. 2013;30(Suppl 2):S14-S21.":
            "volume=30 | issue=Suppl 2 | page=S14-S21",
    },
    "Jahrgang and Heft": {
        "Wendelmar, U.: Pachtverträge im Weinbau. In: Agrarrecht heute, 17. Jg. (2004), Heft 3, S. 112-130.":
            "author=Wendelmar/U | container=Agrarrecht heute | year=2004 | volume=17 | issue=3 | page=112-130",
        "Rottach, Ilse (1987): Dorfschulen im Wandel. Zeitschrift für Landkunde, Jg. 35, H. 4, S. 9-28.":
            "title=Dorfschulen im Wandel | container=Zeitschrift für Landkunde | volume=35 | issue=4 | page=9-28",
    },
    "a family name in capitals comes first": {
        "QUERNEC Soizic, Les phares du Ponant, Rennes, Presses du Littoral, 2008.":
            "author=QUERNEC/Soizic | title=Les phares du Ponant | place=Rennes | publisher=Presses du Littoral",
        "LE BRAZIC Jean-Noël et ROUX Aline, Le sel et la loi, Paris, Éditions du Marais, 1997.":
            "author=LE BRAZIC/Jean-Noël; ROUX/Aline | title=Le sel et la loi | year=1997",
    },
    "a middle initial": {
        "Ollerby, Duncan P (2003) Hedges and Ditches. York: Fenland Books.":
            "author=Ollerby/Duncan P | title=Hedges and Ditches | place=York | publisher=Fenland Books",
        "Sandoe, Ruth E and Kemble, Ivo T (1988) Village Clocks. Oxford: Wold Press.":
            "author=Sandoe/Ruth E; Kemble/Ivo T | title=Village Clocks | year=1988",
    },
    "unusual spaces": {
        "Imrie,\u00a0C. (2017). Knots at school. In P.\u202fVarga (Ed.), Craft Lessons (pp.\u00a012–30). Tarn Press.":
            "author=Imrie/C | editor=Varga/P | container=Craft Lessons | page=12-30 | publisher=Tarn Press",
        "Dunmore,\u2009A.\u2009B. (2011).\u2003Fog\u00a0signals. Coastal\u00a0History, 5(2),\u2009 7–19.":
            "author=Dunmore/A B | title=Fog signals | container=Coastal History | volume=5 | page=7-19",
    },
    "Chinese without spaces": {
        "蕭景澄，《清代茶稅研究》。臺北：松濤出版社，2004年。":
            "author=蕭/景澄 | title=清代茶稅研究 | place=臺北 | publisher=松濤出版社 | year=2004",
        "欧阳岚：《宋代桥梁史》，北京：远山书局，2011年。":
            "author=欧阳/岚 | title=宋代桥梁史 | place=北京 | publisher=远山书局 | year=2011",
    },
    "Japanese without spaces": {
        "雨宮遥，長谷川透：積雪画像からの屋根荷重推定，寒地情報学会論文誌，Vol.7，No.2，pp.51-60（2019）．":
            "author=雨宮/遥; 長谷川/透 | title=積雪画像からの屋根荷重推定 | container=寒地情報学会論文誌 | volume=7"
            " | issue=2 | page=51-60 | year=2019",
        "林美咲・桐生正樹「渡し船の運賃史」『水運研究』第12巻第3号，平成15年，21-39頁。":
            "author=林/美咲; 桐生/正樹 | title=渡し船の運賃史 | container=水運研究 | volume=12 | issue=3 | year=2003",
    },
    "a URL with a query": {
        "Brisco, H. (2018). Who pays for dredging? Port Notes, 3(1), 4-22. Retrieved from https://example.org/get.php?id=771&fmt=pdf.":
            "title=Who pays for dredging? | page=4-22 | URL=https://example.org/get.php?id=771&fmt=pdf",
        "Antle, M. (2020). Ferry timetables. https://example.net/search?q=ferry+times&page=2#top":
            "title=Ferry timetables | URL=https://example.net/search?q=ferry+times&page=2#top",
    },
    "a DOI written as a URL": {
        "Sorabji, N. (2019). Bats in bridges. Urban Fauna, 4(2), 60–71. https://doi.org/10.5555/uf.2019.060":
            "page=60-71 | DOI=10.5555/uf.2019.060",
        "Keel J, Amato R. Lichen on slate. Roof Ecol. 2014;2:9-15. http://dx.doi.org/10.5555/re-2014-0009.":
            "page=9-15 | DOI=10.5555/re-2014-0009",
    },
    "an access date": {
        "Lathom, Greta. 2012. “A Census of Windmills.” Accessed July 19, 2020. https://example.org/mills.":
            "title=A Census of Windmills | year=2012 | URL=https://example.org/mills",
        "Purefoy, D. (2009). Beekeeping on roofs. Retrieved October 2, 2015, from http://example.org/bees":
            "title=Beekeeping on roofs | year=2009 | URL=http://example.org/bees",
    },
    "a DOI broken at the end of a line": {
        "K. Aldous and P. Renn, Radon in slate mines, J. Undergr. Phys. 12 (2016) 331, doi:10.5555/j.jup. 2016.02.004.":
            "volume=12 | year=2016 | page=331 | DOI=10.5555/j.jup.2016.02.004",
        "Voss, E. (2020). Peat and pollen. Bog Science, 8(1), 1–9. https://doi.org/10.5555/ s41000-020- 0113-2":
            "page=1-9 | DOI=10.5555/s41000-020-0113-2",
    },
    "a URL broken at the end of a line": {
        "Marrable, T. (2017). Mapping hedgerows. https://maps.example.org/projects/ hedges/summary.html":
            "title=Mapping hedgerows | URL=https://maps.example.org/projects/hedges/summary.html",
        "Ince, B. (2021). Counting swifts. Retrieved from https://www.example. org/birds/swift- count.pdf":
            "title=Counting swifts | URL=https://www.example.org/birds/swift-count.pdf",
    },
    "a DOI and a PMID after the pages": {
        "Holub MJ, Adair-Finn S. Humming and sinus airflow. Nasal Res. 2010; 33(4):118 – 126. doi: 10.5555/j.nr.2010.03.002 PMID: 99304411":
            "volume=33 | issue=4 | page=118-126 | DOI=10.5555/j.nr.2010.03.002 | PMID=99304411",
        "Teague P. Frostbite in divers. Cold Med. 2018;6(2):77-84. doi:10.5555/cm.2018.77. PubMed PMID: 99871230.":
            "year=2018 | page=77-84 | DOI=10.5555/cm.2018.77 | PMID=99871230",
    },
    "a DOI with angle brackets": {
        "Ferrar, O. (1997). Fin repair in carp. Fish Anatomy, 40(2), 88–97. doi:10.5555/(SICI)2345-6780(199702)40:2<88::AID-FA3>3.0.CO;2-M":
            "volume=40 | page=88-97 | DOI=10.5555/(SICI)2345-6780(199702)40:2<88::AID-FA3>3.0.CO;2-M",
        "Yardley, C. (2001). Hail over lakes. Storm Review, 129(5), 940–951. https://doi.org/10.5555/3456-7891(2001)129<0940:HOL>2.0.CO;2":
            "year=2001 | page=940-951 | DOI=10.5555/3456-7891(2001)129<0940:HOL>2.0.CO;2",
    },
    "a suffix to a name": {
        "Corvin AB Jr, Mabey D, Stroud WH III. Silt in mill ponds. Pond Sci. 1987;9:14-29.":
            "author=Corvin/AB/Jr; Mabey/D; Stroud/WH/III | title=Silt in mill ponds",
        "Tolhurst, R. J., Jr., & Ames, P., II. (1999). Barn owls and voles. Farm Ecology, 11, 5–18.":
            "author=Tolhurst/R J/Jr; Ames/P/II | title=Barn owls and voles",
    },
    "inner capitals and bare initials": {
        "AK MacTavery, JL DiNardo, P O'Rahill, Flu jabs at markets, Rural Health Pract 7, 101-108 (2015).":
            "author=MacTavery/AK; DiNardo/JL; O'Rahill/P | title=Flu jabs at markets | container=Rural Health Pract",
        "TR LaBrecq, M McQuade, Hearing loss in drummers, Audiol Today 22, 9-14 (2006).":
            "author=LaBrecq/TR; McQuade/M | title=Hearing loss in drummers | volume=22 | page=9-14",
    },
    "particles": {
        "Joost van den Akkerveld, Lucia Di Marzano, and Rui dos Anjos. 2019. Routing barges. Inland Logistics 6, 1 (2019), 20–37.":
            "author=van den Akkerveld/Joost; Di Marzano/Lucia; dos Anjos/Rui | title=Routing barges | issue=1",
        "von Aurich, K., & de la Peña, M. (2005). Alpine tolls. Transport Past, 14(2), 50–66.":
            "author=von Aurich/K; de la Peña/M | title=Alpine tolls",
    },
    "a shortened page range": {
        "Ferriby L, Noakes G. Damp in cellars. Build Moist 1999;14(3):2287–301.": "page=2287-2301",
        "Azzam H. Cough in potters. Chest Craft. 2007;52:431-8.": "volume=52 | page=431-438",
    },
    "lettered pages": {
        "Orsolo V, Whitcombe E. A catalogue of moss genes. Plant Data. 2019;47:D211-D218.": "volume=47 | page=D211-D218",
        "Pinnock, A. 2003, Dwarf Star Lett., 590, L33–L36": "volume=590 | page=L33-L36",
    },
    "a bare arXiv identifier of the old form": {
        "M. Drevin and A.K. Solano, gr-qc/0213044.":
            "author=Drevin/M; Solano/A K | title= | volume= | page= | number=gr-qc/0213044",
        "L. Ferrante, cond-mat/9713120.": "author=Ferrante/L | title= | page= | number=cond-mat/9713120",
    },
    "a dash for a repeated author": {
        "———. 2006. Tolls and Turnpikes. Bath: Milestone Press.":
            "author= | title=Tolls and Turnpikes | year=2006 | place=Bath | publisher=Milestone Press",
        "______. The Wool Road. Leeds: Fleece Books, 1984.": "author= | title=The Wool Road | year=1984",
    },
    "a thesis without punctuation": {
        "Okoro C 2012 Noise in cryogenic amplifiers PhD Thesis University of Eastvale":
            "title=Noise in cryogenic amplifiers | genre=PhD Thesis | publisher=University of Eastvale | container=",
        "Lindt M J 2019 Creep of glass fibres under load MSc Thesis Harbour Institute of Technology":
            "author=Lindt/M J | title=Creep of glass fibres under load | genre=MSc Thesis"
            " | publisher=Harbour Institute of Technology",
    },
    "a working paper with only commas": {
        "Marchetti, Elena, Dybdal, Per, and Oakes, Simon, 2009, Cash Holdings of Cooperatives, Working Paper, Eastvale University":
            "author=Marchetti/Elena; Dybdal/Per; Oakes/Simon | title=Cash Holdings of Cooperatives"
            " | genre=Working Paper | publisher=Eastvale University",
        "Rahimi, Dara, and Voll, Greta, 2017, Pensions and Late Marriage, Discussion Paper, Harbour School of Economics":
            "author=Rahimi/Dara; Voll/Greta | title=Pensions and Late Marriage | genre=Discussion Paper"
            " | publisher=Harbour School of Economics",
    },
    "a short link to software": {
        "Larkspur parser. https://larkspur.example.org/":
            "author= | title=Larkspur parser | year= | URL=https://larkspur.example.org/",
        "Tidewheel library, http://example.net/tidewheel.":
            "author= | title=Tidewheel library | URL=http://example.net/tidewheel",
    },
    "a hyphen at the end of a line": {
        "Aumont, R. (2016). Release of IL- 6 from tendon cells. Joint Biology, 9(1), 30–41.":
            "title=Release of IL-6 from tendon cells",
        "Selby, K. (2008). Long- term meas- urements of river ice. Cold Waters, 3(2), 5–16.":
            "title=Long-term measurements of river ice",
    },
    "no title, and a page that looks like an issue": {
        "P. Zhurov, et al., Meson Phys. A, 433 12, (2004)":
            "author=Zhurov/P | title= | container=Meson Phys A | volume=433 | issue= | page=12 | year=2004",
        "D. Amsel and R. Ito, Lattice Rev. C 71, 5 (1998).": "title= | container=Lattice Rev C | volume=71 | issue= | page=5",
    },
    "a collaboration as author": {
        "KESTREL Collaboration, A. Vinter et al., Alignment of the KESTREL tracker, Nucl. Sens. B 88 (2012) 240.":
            "author=KESTREL Collaboration; Vinter/A | title=Alignment of the KESTREL tracker | container=Nucl Sens B"
            " | volume=88 | page=240",
        "Deep Ice collaboration, Search for slow monopoles, Polar Part. Phys. 15 (2020) 77.":
            "author=Deep Ice collaboration | title=Search for slow monopoles | container=Polar Part Phys | page=77",
    },
    "an appended erratum": {
        "G. Maddern and T. Ueno, Spin Rev. B 22, 4410 (1979); ibid. 24, 612(E) (1980).":
            "author=Maddern/G; Ueno/T | title= | container=Spin Rev B | volume=22 | page=4410 | year=1979",
        "S. Roche, Quark Lett. 61, 178 (1993) [Erratum: Quark Lett. 63, 90 (1994)].":
            "container=Quark Lett | volume=61 | page=178 | year=1993",
    },
    "a footnote with commentary": {
        "See also M. Ashdown, ‘Wreck and Salvage’ (1987) 12 Harbour Law Journal 45, who doubts that the rule survives.":
            "author=Ashdown/M | title=Wreck and Salvage | container=Harbour Law Journal | year=1987 | volume=12 | page=45",
        "For a different account, see J. Pell, ‘Rights of Way’ (2002) 65 Rural Law Review 301.":
            "author=Pell/J | title=Rights of Way | container=Rural Law Review | year=2002 | volume=65 | page=301",
    },
    "inverted names joined by and": {
        "De Santo, Marco and Weir, Alice and Okafor, Chidi N., Queues and Tips: Evidence from Cafes (June 12, 2016). Eastvale Economics Working Paper No. 16-007.":
            "author=De Santo/Marco; Weir/Alice; Okafor/Chidi N | title=Queues and Tips: Evidence from Cafes"
            " | year=2016 | number=16-007",
        "Brandt, Ulla and Sefton, Neil, Rent Control and Repairs (March 2020). Harbour Law School Research Paper No. 2020-14.":
            "author=Brandt/Ulla; Sefton/Neil | title=Rent Control and Repairs | year=2020 | number=2020-14",
    },
    "an organisation as author": {
        "Eastvale Office of Parks and Gardens. (2020). Street tree survey, 2005-2019 [Data set]. Civic Data Store. https://doi.org/10.5555/CDS2K88":
            "author=Eastvale Office of Parks and Gardens | title=Street tree survey, 2005-2019"
            " | publisher=Civic Data Store | DOI=10.5555/CDS2K88",
        "Ministry of Ports, Canals and Ferries. (2014). Annual safety review. Government Printer.":
            "author=Ministry of Ports, Canals and Ferries | title=Annual safety review | year=2014",
    },
    "an issue that is no number": {
        "Mina Farouk and Tom Ekberg. 2021. Who Books the Room?: Calendars in Small Teams. Proceedings of Shared Work 5 (2021). Issue WORK1.":
            "title=Who Books the Room?: Calendars in Small Teams | container=Proceedings of Shared Work"
            " | volume=5 | issue=WORK1",
        "Ana Ribas. 2019. Typed Spreadsheets. Proc. Lang. Des. 3, TYPES (2019), 1–28.":
            "title=Typed Spreadsheets | volume=3 | issue=TYPES | page=1-28",
    },
    "a medium in brackets": {
        "Penhale, J. (2018). Thatching a barn [Video]. https://video.example.org/v/8812":
            "title=Thatching a barn | year=2018 | URL=https://video.example.org/v/8812",
        "Quill, R. (2022). The last ferryman [Audio podcast episode]. https://audio.example.org/ep/41":
            "title=The last ferryman | year=2022 | URL=https://audio.example.org/ep/41",
    },
}  # fmt: skip
KEYS = {"container": "container-title", "place": "publisher-place"}


def field(csl, key):
    if key == "year":
        return str(csl.get("issued", {}).get("date-parts", [[""]])[0][0])
    value = csl.get(KEYS.get(key, key), "")
    if isinstance(value, list):
        value = "; ".join("/".join(name.values()) for name in value)
    return (
        value
        if key in ("DOI", "URL")
        else " ".join(value.replace(".", " ").split()).replace(" ;", ";").replace(" /", "/")
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(text, expected, id=f"{kind} {number}")
        for kind, cases in CASES.items()
        for number, (text, expected) in enumerate(cases.items(), 1)
    ],
)
def test_hard_case(text, expected):
    wanted = dict(pair.split("=", 1) for pair in expected.split(" | "))
    (reference,) = parse([text])
    assert {key: field(reference.csl, key) for key in wanted} == wanted
