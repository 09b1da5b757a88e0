import json
from urllib.parse import urlencode

import pytest
import yaml
from flask.testing import FlaskClient
from jsonschema import Draft202012Validator

from linkwise import Linker
from linkwise.web.access import Access
from linkwise.web.app import create_app
from linkwise.web.linkers import Linkers


class Contract:
    """shared/openapi.yaml."""

    def __init__(self, path):
        self.spec = yaml.safe_load(path.read_bytes())

    def validator(self, name):
        return Draft202012Validator({**self.spec, "$ref": f"#/components/schemas/{name}"})

    def examples(self, method):
        """The path and the example's fields, for each operation of a method."""
        for path, operations in self.spec["paths"].items():
            if operation := operations.get(method):
                parameters = map(self._resolved, operation.get("parameters", []))
                query = {each["name"]: each["example"] for each in parameters if "example" in each}
                body = operation.get("requestBody", {}).get("content", {}).get("application/json")
                yield path, body["example"] if body else query

    def requests_with(self, text):
        """For each route that takes a document, the peers' too, the keywords to post this one."""
        for path, example in self.examples("post"):
            field = "source" if "source" in example else "text"
            for kind in ("text", "html", "markdown", "wikitext") if field == "source" else [None]:
                fields = (
                    example | {field: text} | ({"format": kind, "output": "json"} if kind else {})
                )
                yield {"url": path, "content": json.dumps(fields)}
        form = urlencode({"text": text}, errors="surrogatepass")
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        for path in ("/rest/annotate", "/rest/spot", "/rest/candidates", "/tag", "/spot"):
            yield {"url": path, "content": form, "headers": headers}
        nif = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"
        literal = json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
        turtle = f"<urn:story#char=0,> a <{nif}Context> ; <{nif}isString> {literal} ."
        yield {"url": "/nif", "content": turtle, "headers": {"Content-Type": "text/turtle"}}

    def _resolved(self, parameter):
        name = parameter.get("$ref", "").rpartition("/")[2]
        return self.spec["components"]["parameters"].get(name, parameter)

    def check(self, response):
        if response.status_code >= 400:
            self.validator("Error").validate(response.json)
            return
        operations = self.spec["paths"].get(response.request.path, {})
        if operation := operations.get(response.request.method.lower()):
            content = operation["responses"]["200"]["content"]
            if "image/*" in content:
                assert response.mimetype.startswith("image/")
            elif "schema" in content[response.mimetype] and response.is_json:
                name = content[response.mimetype]["schema"]["$ref"].rpartition("/")[2]
                self.validator(name).validate(response.json)


@pytest.fixture(scope="session")
def contract(repository):
    return Contract(repository / "shared" / "openapi.yaml")


@pytest.fixture(scope="session")
def starter():
    return Linker.load()


@pytest.fixture(scope="session")
def make_client(contract, starter):
    """Makes a client of the app that holds every reply to the contract."""

    class CheckedClient(FlaskClient):
        def open(self, *arguments, **options):
            response = super().open(*arguments, buffered=True, **options)
            contract.check(response)
            return response

    def make(*linkers, settings=None, **access):
        with pytest.MonkeyPatch.context() as patch:
            for name, value in (settings or {}).items():
                patch.setenv(name, value)
            app = create_app(Linkers(linkers or [starter]), Access(**access))
        app.test_client_class = CheckedClient
        return app.test_client()

    return make


@pytest.fixture(scope="session")
def client(make_client):
    return make_client()
