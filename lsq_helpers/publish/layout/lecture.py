"""The deck for one 90-minute lecture, drawn from the cells of lessons 1 to 5."""

import html
from dataclasses import dataclass, replace

from lsq_helpers.language import N_, _
from lsq_helpers.publish.content import markup
from lsq_helpers.publish.content.cells import Cell
from lsq_helpers.publish.content.documents import Document

LECTURE_DECK = "slides/90-minutes.html"
_TITLE = N_("Least squares in 90 minutes")
_OPENING = N_("Which line fits a cloud of points best, and how can a computer find it?")


@dataclass(frozen=True)
class Extract:
    """One slide: the ids of its cells, and a lead that supplies what skipped slides would say."""

    minutes: int
    title: str
    ids: str
    lead: str = ""


PLAN: dict[tuple[str, str], list[Extract]] = {
    ("01_two_equations", N_("Lines")): [
        Extract(2, N_("Predicting a number"), "predicting cars-figure"),
        Extract(2, N_("Two numbers make a line"), "line-intro model-figure"),
        Extract(2, N_("A model and its parameters"), "model parameters"),
        Extract(2, N_("Two measurements"), "small-intro small-figure"),
        Extract(3, N_("Two equations"), "small-equations small-subtract small-solve"),
        Extract(
            2,
            N_("Two points are not enough"),
            "real-pairs-figure",
            N_("Back to the cars. Each line passes through two of them, and the lines disagree."),
        ),
    ],
    ("02_gaussian_noise", N_("Noise")): [
        Extract(
            4,
            N_("Every measurement is a little wrong"),
            "explorer-intro explorer",
            N_(
                "We measure a spring $n$ times. Each reading is its true line plus a random "
                r"error, called **noise**, whose typical size is $\sigma$ (sigma)."
            ),
        ),
    ],
    ("03_mse_loss", N_("A score for a line")): [
        Extract(
            2,
            N_("How far off is a line?"),
            "first-line residual-figure",
            N_("We change to four made-up points, small enough to work by hand."),
        ),
        Extract(2, N_("Residuals"), "residual residual-table"),
        Extract(3, N_("Question: a total of zero"), "cancel"),
        Extract(2, N_("Squares cannot cancel"), "squares squares-figure"),
        Extract(2, N_("The mean squared error"), "mse-named least-squares"),
        Extract(5, N_("Fit the line yourself"), "explorer-title explorer"),
        Extract(3, N_("The loss in symbols"), "sigma mse"),
        Extract(
            2,
            N_("The loss is a bowl"),
            "bowl-figure",
            N_("Each place $(w, b)$ is a line, and the height is its MSE. The star is the best."),
        ),
        Extract(3, N_("The bowl from above"), "contour contour-figure"),
    ],
    ("04_derivative", N_("Which way is downhill?")): [
        Extract(3, N_("The slope of a curve"), "curve secant-figure"),
        Extract(
            3,
            N_("The derivative"),
            "shrinking-intro shrinking tangent",
            N_("Our curve is $f(w) = (w - 5)^2 + 2$."),
        ),
        Extract(
            2,
            N_("From secant to tangent"),
            "explorer-title explorer",
            N_("A **secant** is a line through two points of a curve, a run of $h$ apart."),
        ),
        Extract(3, N_("Question: in the fog"), "sign"),
        Extract(3, N_("Two parameters, two slopes"), "slices slices-figure partial"),
        Extract(
            3,
            N_("The slope along the intercept"),
            "derive-b derive-b-mean",
            N_(r"The loss is $L = \frac{1}{n}\sum r_i^2$, with residuals $r = y - (wx + b)$."),
        ),
        Extract(
            3,
            N_("The other slope"),
            "derive-w derive-w-mean",
            N_(r"The loss is $L = \frac{1}{n}\sum r_i^2$, with residuals $r = y - (wx + b)$."),
        ),
        Extract(
            2,
            N_("The gradient"),
            "arrow arrow-figure",
            N_("The two slopes of the loss, as a pair, are its **gradient**."),
        ),
    ],
    ("05_gradient_descent", N_("Gradient descent")): [
        Extract(2, N_("A step downhill"), "walk first-walk-figure"),
        Extract(
            3,
            N_("The update rule"),
            "rule rule-named",
            N_("We write the derivative of a curve $f(w)$ as $df/dw$."),
        ),
        Extract(4, N_("Question: two steps by hand"), "by-hand"),
        Extract(
            3,
            N_("Too timid, and too bold"),
            "rates rates-figure",
            N_(r"The learning rate $\eta$ decides whether the walk reaches the bottom."),
        ),
        Extract(2, N_("Two parameters at once"), "two-parameters training"),
        Extract(2, N_("One step for our four points"), "one-step one-step-figure"),
        Extract(5, N_("The whole walk"), "explorer-title explorer"),
        Extract(
            3,
            N_("Real data: Hubble's galaxies"),
            "hubble hubble-figure",
            N_("Least squares fits a line to measurements of any kind."),
        ),
    ],
}
_RECAP = N_(
    "## Recap\n\n"
    "A **residual** is a measurement minus the line's prediction.\n\n"
    "**Least squares** chooses the line whose squared residuals have the lowest mean.\n\n"
    "**Gradient descent** finds that line by small steps against the gradient."
)


def lecture(lessons: list[Document]) -> Document | None:
    """Return the lecture, or None if these lessons lack any of its cells."""
    by_name = {lesson.name: lesson.cells for lesson in lessons}
    cells = [Cell(slide_type="slide", minutes=1, prose=_html(f"# {_(_TITLE)}\n\n{_(_OPENING)}"))]
    for (name, part), extracts in PLAN.items():
        source = by_name.get(name, [])
        places = {cell.id: place for place, cell in enumerate(source)}
        cells.append(Cell(slide_type="skip", prose=_html(f"## {_(part)}")))
        for extract in extracts:
            if not places.keys() >= set(extract.ids.split()):
                return None
            lead = _html(_(extract.lead)) if extract.lead else ""
            prose = f"<h4>{html.escape(_(extract.title))}</h4>{lead}"
            cells.append(Cell(slide_type="slide", minutes=extract.minutes, prose=prose))
            for wanted in extract.ids.split():
                cells += _with_its_notes(source[places[wanted] :])
    cells.append(Cell(slide_type="slide", minutes=2, prose=_html(_(_RECAP))))
    return Document("index", cells, deck=LECTURE_DECK)


def _with_its_notes(cells: list[Cell]) -> list[Cell]:
    """Return the first cell with no heading, then the notes and the exercise that go with it."""
    prose = markup.parse(cells[0].prose)
    for heading in prose.find_all(markup.HEADINGS):
        heading.decompose()
    kind = cells[0].slide_type if cells[0].slide_type in ("fragment", "notes") else "-"
    taken = [replace(cells[0], slide_type=kind, prose=str(prose), minutes=None)]
    for cell in cells[1:]:
        if cell.slide_type not in ("skip", "notes") or markup.parse(cell.prose).find(
            markup.HEADINGS
        ):
            break
        taken.append(replace(cell, minutes=None))
    return taken


def _html(text: str) -> str:
    return str(markup.markdown(text))
