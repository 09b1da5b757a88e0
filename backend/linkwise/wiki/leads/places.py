"""{{ushr}}, which is in the first sentence on nearly every member of the US House."""

from linkwise.wiki.leads.calls import Call

_STATES = """
    AL=Alabama AK=Alaska AZ=Arizona AR=Arkansas CA=California CO=Colorado CT=Connecticut
    DE=Delaware FL=Florida GA=Georgia HI=Hawaii ID=Idaho IL=Illinois IN=Indiana IA=Iowa
    KS=Kansas KY=Kentucky LA=Louisiana ME=Maine MD=Maryland MA=Massachusetts MI=Michigan
    MN=Minnesota MS=Mississippi MO=Missouri MT=Montana NE=Nebraska NV=Nevada NH=New_Hampshire
    NJ=New_Jersey NM=New_Mexico NY=New_York NC=North_Carolina ND=North_Dakota OH=Ohio
    OK=Oklahoma OR=Oregon PA=Pennsylvania RI=Rhode_Island SC=South_Carolina SD=South_Dakota
    TN=Tennessee TX=Texas UT=Utah VT=Vermont VA=Virginia WA=Washington WV=West_Virginia
    WI=Wisconsin WY=Wyoming
"""
_STATE_NAMES = {entry[:2]: entry[3:].replace("_", " ") for entry in _STATES.split()}


def congressional_district(call: Call) -> str:
    state, district, label = [*call.given, ""][:3]
    if len(label) == 1:  # a letter chooses another wording
        raise ValueError(label)
    name = _STATE_NAMES[state.upper()] if len(state) == 2 else state
    which = "at-large" if district.upper() == "AL" else _ordinal(int(district))
    return label or f"{name}'s {which} congressional district"


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number // 10 != 1 else 0, "th")
    return f"{number}{ending}"
