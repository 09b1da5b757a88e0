"""Kinds of text that linkers get wrong, with the shipped model, at a generous threshold."""

import json

import pytest

THRESHOLD = 0.2

# The text, the titles that it must link, and the titles or anchors that it must not.
CASES = {
    "dates, years and numbers": (
        "Rain closed Lisbon on Friday, 3 June 1977, for 40 days, as it had in the 1960s.",
        ["Lisbon"],
        ["Friday", "3 June", "June", "1977", "40", "1960s"],
    ),
    "units": (
        "The road from Nairobi runs for 480 kilometres, and each lorry carries 20 tonnes.",
        ["Nairobi"],
        ["kilometres", "tonnes"],
    ),
    "a name inside a name": (
        "She left the University of Michigan to join the Los Angeles Times.",
        ["University of Michigan", "Los Angeles Times"],
        ["Michigan", "Los Angeles"],
    ),
    "a surname after its full name": (
        "Jack London sailed to Alaska in search of gold. London came home with stories instead.",
        ["Jack London"],
        ["London"],
    ),
    "a place after a company": (
        "Air France has cut its flights, a blow to tourism in France and Belgium.",
        ["Air France", "France"],
        [],
    ),
    "a stranger with a famous surname": (
        "Perpetua Einstein keeps bees near Glasgow. Einstein says that the summer was poor.",
        ["Glasgow"],
        ["Albert Einstein", "Einstein"],
    ),
    "an abbreviation that the text defines": (
        "The Norwich Allotment Tenants Organisation (NATO) met in Norfolk. NATO wants more sheds.",
        [],
        ["NATO"],
    ),
    "typography": (
        "Sinéad O’Connor sang in Buenos\u00a0Aires for Amnesty Inter\u00adnational.",
        ["Sinéad O'Connor", "Buenos Aires", "Amnesty International"],
        ["Connor"],
    ),
    "shouting": (
        "HONG KONG - THE UNITED NATIONS SAYS IT CAN NOT PAY FOR AID.",
        ["Hong Kong", "United Nations"],
        ["IT", "CAN", "PAY", "SAYS"],
    ),
    "a headline": (
        "Why Young People Will March Again Before Spring Turns Into Summer",
        [],
        ["People", "March", "Will", "Young"],
    ),
    "no capitals at all": (
        "stuck in buenos aires with a book on marie curie",
        ["Buenos Aires", "Marie Curie"],
        [],
    ),
    "a sense from the context": (
        "Voters in Georgia queued from Atlanta to Savannah, as they did in Alabama.",
        ["Georgia (U.S. state)"],
        ["Georgia (country)"],
    ),
    "addresses": (
        "Mail berlin@museum.example, or read https://museum.example/Egypt/Cairo first.",
        [],
        ["Berlin", "Egypt", "Cairo"],
    ),
    "a surname in a path": (
        "Bernie Sanders spoke in Vermont. His notes are in /srv/Sanders/ and Sanders.pdf.",
        ["Bernie Sanders"],
        ["Sanders"],
    ),
    "towns that have clubs": (
        "Rents have doubled in Fulham and Southampton since the bridge shut.",
        ["Southampton"],
        ["Fulham F.C.", "Southampton F.C."],
    ),
    "clubs": (
        "Fulham beat Southampton with a late penalty, and climb the Premier League.",
        ["Fulham F.C.", "Southampton F.C."],
        [],
    ),
    "a town and its state": ("Her uncle farms near Madrid, Iowa, and keeps goats.", [], ["Madrid"]),
    "a town and its state's abbreviation": (
        "PARIS, Tenn. - The fish fry drew a record crowd.",
        [],
        ["Paris"],
    ),
    "a bare surname in a headline": (
        "Trump and Putin met in Helsinki.",
        ["Donald Trump", "Vladimir Putin"],
        [],
    ),
    "a city and then a person": ("In Paris, Mr. Dubosq sells maps.", ["Paris"], []),
    "a city and its country": ("She has moved to Nairobi, Kenya, for good.", ["Nairobi"], []),
    "people who are named as places are": (
        "Mrs. Boston and her son Sydney thanked Sergeant York, and Jordan Okwuosa.",
        [],
        ["Boston", "Sydney", "York", "Jordan"],
    ),
    "a sentence that ends in a short name": (
        "The envoy flew to Iran. Israel objected.",
        ["Iran", "Israel"],
        [],
    ),
    "a namesake": (
        "George Washington, 23, a barista, found the ring in a drain.",
        [],
        ["George Washington"],
    ),
    "the famous one, described": (
        "Adam Smith, a Scottish economist, wrote The Wealth of Nations.",
        ["Adam Smith"],
        [],
    ),
    "what is named after the famous": (
        "The Madrid Garden Hotel is on Isaac Newton Road, and shows The Slow Bus to Oslo.",
        [],
        ["Madrid", "Isaac Newton", "Oslo"],
    ),
    "a known name that starts an unknown one": (
        "She stood for the Labour Party of the Future.",
        [],
        ["Labour Party"],
    ),
    "an only sense that nothing supports": (
        "Fast Company profiled the startup and its investors.",
        [],
        ["Marine Corps Security Force Regiment"],
    ),
}


@pytest.mark.parametrize(("text", "wanted", "unwanted"), CASES.values(), ids=CASES)
def test_case(starter_linker, text, wanted, unwanted):
    links = starter_linker.annotate(text, threshold=THRESHOLD)
    assert set(wanted) <= {link.title for link in links}
    links += starter_linker.annotate(text, threshold=THRESHOLD, taste="readers")
    assert not set(unwanted) & {name for link in links for name in (link.title, link.text)}


def test_initials_mean_the_name_in_the_text_with_no_brackets(starter_linker):
    text = "The Department of Housing and Urban Development paid. HUD will pay again."
    links = starter_linker.annotate(text, every_mention=True, threshold=0)
    titles = {link.text: link.title for link in links}
    assert titles["HUD"] == titles["Department of Housing and Urban Development"]


def test_a_states_abbreviation_picks_among_a_towns_many_namesakes(starter_linker):
    [senses] = starter_linker.disambiguate("PARIS, Tenn. - The fair drew a crowd.", [(0, 5)])
    assert senses[0].title == "Paris, Tennessee"


def test_short_forms_are_mentions_of_the_full_name(starter_linker):
    text = (
        "Ford Pardons Again\n\nGerald Ford spoke to the World Health Organization (WHO). "
        "The WHO thanked Ford."
    )
    every = starter_linker.annotate(text, every_mention=True)
    assert [link.text for link in every if link.title == "Gerald Ford"] == [
        "Ford",
        "Gerald Ford",
        "Ford",
    ]
    assert [link.text for link in every].count("WHO") == 2
    assert [link.text for link in starter_linker.annotate(text)] == [
        "Gerald Ford",
        "World Health Organization",
    ]


@pytest.mark.parametrize("name", ["link-cases.jsonl", "reported/wrong-links.jsonl"])
def test_reported_cases(starter_linker, shared_material, name):
    for line in (shared_material / name).read_text("utf-8").splitlines():
        case = json.loads(line)
        links = starter_linker.annotate(case["text"], threshold=THRESHOLD)
        assert set(case["link"]) <= {link.title for link in links}, case["id"]
        links += starter_linker.annotate(case["text"], threshold=THRESHOLD, taste="readers")
        titles = {link.title for link in links}
        assert not set(case["avoid"]) & titles, case["id"]
        assert not set(case["no_anchor"]) & {link.text for link in links}, case["id"]
