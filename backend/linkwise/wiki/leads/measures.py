"""Templates for amounts, such as {{convert|84|km}}, which reads "84 kilometres (52 mi)"."""

import math
import re
from typing import NamedTuple

from linkwise.wiki.leads import formulas
from linkwise.wiki.leads.calls import Call
from linkwise.wiki.leads.holes import HOLE


class Unit(NamedTuple):
    name: str
    symbol: str
    size: float  # in SI units
    other: str  # what it is converted to, if the template does not say
    zero: float = 0  # of a temperature, in kelvins
    plural: str = ""

    @property
    def names(self) -> str:
        return self.plural or f"{self.name}s"


_UNITS = {
    "mm": Unit("millimetre", "mm", 0.001, "in"),
    "cm": Unit("centimetre", "cm", 0.01, "in"),
    "m": Unit("metre", "m", 1, "ft"),
    "km": Unit("kilometre", "km", 1000, "mi"),
    "in": Unit("inch", "in", 0.0254, "mm", plural="inches"),
    "ft": Unit("foot", "ft", 0.3048, "m", plural="feet"),
    "yd": Unit("yard", "yd", 0.9144, "m"),
    "mi": Unit("mile", "mi", 1609.344, "km"),
    "nmi": Unit("nautical mile", "nmi", 1852, "km"),
    "m2": Unit("square metre", "m²", 1, "sqft"),
    "ha": Unit("hectare", "ha", 1e4, "acre"),
    "km2": Unit("square kilometre", "km²", 1e6, "sqmi"),
    "sqft": Unit("square foot", "sq ft", 0.3048**2, "m2", plural="square feet"),
    "acre": Unit("acre", "acres", 4046.8564224, "ha"),
    "sqmi": Unit("square mile", "sq mi", 1609.344**2, "km2"),
    "m3": Unit("cubic metre", "m³", 1, "cuft"),
    "cuft": Unit("cubic foot", "cu ft", 0.3048**3, "m3", plural="cubic feet"),
    "g": Unit("gram", "g", 0.001, "oz"),
    "kg": Unit("kilogram", "kg", 1, "lb"),
    "t": Unit("tonne", "t", 1000, ""),
    "oz": Unit("ounce", "oz", 0.45359237 / 16, "g"),
    "lb": Unit("pound", "lb", 0.45359237, "kg"),
    "km/h": Unit("kilometre per hour", "km/h", 1 / 3.6, "mph", plural="kilometres per hour"),
    "mph": Unit("mile per hour", "mph", 0.44704, "km/h", plural="miles per hour"),
    "kn": Unit("knot", "kn", 1852 / 3600, "km/h"),
    "kW": Unit("kilowatt", "kW", 1000, "hp"),
    "MW": Unit("megawatt", "MW", 1e6, "hp"),
    "hp": Unit("horsepower", "hp", 745.69987158227, "kW", plural="horsepower"),
    "C": Unit("", "°C", 1, "F", zero=273.15),
    "F": Unit("", "°F", 5 / 9, "C", zero=459.67 * 5 / 9),
}
_ALIASES = {"sqkm": "km2", "mi2": "sqmi", "ft2": "sqft", "°C": "C", "°F": "F"}
_UNITS |= {alias: _UNITS[code] for alias, code in _ALIASES.items()}
_UNITS |= {name: unit for unit in _UNITS.values() if unit.name for name in (unit.name, unit.names)}
_RANGES = {"-": "–", "–": "–", "to": " to ", "and": " and ", "or": " or ", "by": " by ", "x": " × "}
_NUMBER = re.compile(r"[-−]?[\d,]{0,20}\.?\d{1,10}", re.ASCII)


def convert(call: Call) -> str:
    given, named, is_short = call.given, call.named, call.name.lower() == "cvt"
    count = 3 if given[1].removesuffix("(-)") in _RANGES else 1
    amounts, (code, *rest) = given[:count:2], given[count:]
    joint = _RANGES[given[1].removesuffix("(-)")] if count > 1 else ""
    unit, numbers = _UNITS[code], list(map(_number, amounts))
    if len(rest) > 1 and _NUMBER.fullmatch(rest[0]) and rest[1] in _UNITS:  # "5|ft|11|in"
        return f"{amounts[0]} {unit.symbol} {rest[0]} {_UNITS[rest[1]].symbol}"
    if named.get("disp") in ("out", "output only", "number", "output number only", "unit"):
        raise ValueError(named["disp"])

    written = joint.join(map(_written, numbers, map(_decimals, amounts)))
    if is_short or not unit.name or named.get("abbr") in ("on", "in", "yes"):
        text = f"{written} {unit.symbol}"
    elif named.get("adj") in ("on", "mid"):
        text = f"{written}-{unit.name.replace(' ', '-')}"
    else:
        text = f"{written} {unit.name if written == '1' else unit.names}"
    if named.get("sp") == "us":
        text = text.replace("metre", "meter")

    digits = next((int(each) for each in rest if re.fullmatch(r"-?\d", each)), None)
    wanted = rest[0].split()[0] if rest and rest[0] and not _NUMBER.fullmatch(rest[0]) else ""
    if named.get("adj") == "mid" and len(rest) > 1 and digits is None:
        text += rest[-1] if rest[-1].startswith("-") else f" {rest[-1]}"
    if (other := _UNITS.get(wanted or unit.other)) is None:
        return text
    results = [(number * unit.size + unit.zero - other.zero) / other.size for number in numbers]
    if digits is None:
        digits = max(_precision(*pair, unit, other) for pair in zip(amounts, results, strict=True))
    return f"{text} ({joint.join(_written(each, digits) for each in results)} {other.symbol})"


def _number(amount: str) -> float:
    if not _NUMBER.fullmatch(amount):
        raise ValueError(amount)
    return float(amount.replace(",", "").replace("−", "-"))


def _decimals(amount: str) -> int:
    return len(amount.partition(".")[2])


def _precision(amount: str, result: float, unit: Unit, other: Unit) -> int:
    """The template's rule: about as precise as the amount, and at least two significant figures."""
    whole = amount.replace(",", "")
    given = _decimals(amount) or len(whole.rstrip("0")) - len(whole)
    if unit.zero or not result:
        return max(given, 0)
    is_height = other.symbol == "ft" and "." not in amount
    shift = math.log10(2 * (1 if is_height else other.size) / unit.size)
    return max(math.floor(given + shift), 1 - math.floor(math.log10(abs(result))))


def _written(number: float, decimals: int) -> str:
    return f"{round(number, decimals):z,.{max(decimals, 0)}f}".replace("-", "−")


def fraction(call: Call) -> str:
    *whole, above, below = ["1", *call.given] if len(call.given) == 1 else call.given
    if not (above.isalnum() and below.isalnum()):
        return HOLE
    return " ".join([*whole, f"{above}/{below}"])


def value(call: Call) -> str:
    number, *errors = call.given
    if len(errors) > 1 or not call.named.keys() <= {"e", "u", "ul", "fmt"}:
        return HOLE
    error = "".join(each if each.startswith("(") else f"±{each}" for each in errors)
    power = f"×10{formulas.raised(call.named['e'])}" if "e" in call.named else ""
    unit = call.named.get("u") or call.named.get("ul", "")
    unit = re.sub(r"(?<=[a-z])\^?(-?\d)", lambda exponent: formulas.raised(exponent[1]), unit)
    return f"{number}{error}{power} {unit}".strip()
