"""Other linkers' protocols, so that their clients need only another address."""

from flask import Blueprint

from linkwise.web.linkers import Linkers
from linkwise.web.peers import gerbil, spotlight, tagme


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("peers", __name__)
    for protocol in (spotlight, tagme, gerbil):
        routes.register_blueprint(protocol.create_routes(linkers))
    return routes
