"""The page that saves and loads a reader's progress, and what it needs of the other pages."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from . import core
from .widgets import templates

RELAY = core.ROOT / "book" / "scripts" / "saving" / "relay.js"


class Progress(SphinxDirective):
    """The controls that save all progress as one file, and load it."""

    def run(self) -> list[nodes.Node]:
        return [nodes.raw("", templates.get_template("progress.html").render(), format="html")]


def add_scripts(
    app: Sphinx, page: str, _template: str, context: dict[str, str], *_: object
) -> None:
    if page == "progress":
        app.add_js_file("progress.js", loading_method="defer")
    # The theme puts scripts last, and this one must run before the page loads anything else.
    if "metatags" in context:
        context["metatags"] += f"<script>{RELAY.read_text('utf-8')}</script>"


def setup(app: Sphinx) -> None:
    app.add_directive("progress", Progress)
    app.connect("html-page-context", add_scripts)
