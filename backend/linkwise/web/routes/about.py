"""What the server says of itself."""

from flask import Blueprint

from linkwise import __version__
from linkwise.api.linker import Linker
from linkwise.linking.model import TASTES
from linkwise.system import bundle
from linkwise.web.linkers import Linkers
from linkwise.web.replies import Json

# Not `sources`: they are the names of the operator's files.
HEALTH_FIELDS = (
    *("wiki", "name", "language", "article_url", "date", "names_until"),
    *("articles", "topics", "anchors"),
)


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("about", __name__)

    @routes.get("/health")
    def health() -> Json:
        bases = list(map(_describe, linkers.all))
        return {"version": __version__, "knowledge_base": bases[0], "knowledge_bases": bases}

    @routes.get("/openapi.json")
    def contract() -> Json:
        import yaml

        return dict(yaml.safe_load((bundle.folder("shared") / "openapi.yaml").read_bytes()))

    return routes


def _describe(linker: Linker) -> Json:
    tastes = {taste: linker.model.detector(taste).thresholds for taste in TASTES}
    about = {field: getattr(linker.knowledge.about, field) for field in HEALTH_FIELDS}
    return about | {"thresholds": tastes["news"], "tastes": tastes}
