"""The working for one row."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ..likelihoods.factors import Evidence, Factor, Skipped
from ..maths.vectors import Matrix, Vector
from .document import Document
from .forms import Displayed
from .model import Fitted, as_shown, variance_settings
from .phrases import checked_language, language
from .steps import Steps
from .working import Working


class Explanation(Steps, Displayed):
    """The steps, and the ways to display them."""

    def in_full(self) -> Explanation:
        """The same working, displayed with every factor and every class."""
        return replace(self, abridged=False)

    def decided(self, posterior: Vector, logs: Vector, decision: Hashable) -> Explanation:
        return replace(self, posterior=posterior, log_posterior=logs, decision=decision)

    def with_risks(
        self, decisions: Sequence[Hashable], loss: Matrix, risk: Vector, decision: Hashable
    ) -> Explanation:
        return replace(self, decisions=decisions, loss=loss, risk=risk, decision=decision)

    def document(self) -> Document:
        with language(self.lang):
            return Working(self).document()

    def picture(self) -> str:
        with language(self.lang):
            return str(self.draw(self)) if self.draw and len(self.classes) > 1 else ""


def explanation(
    title: str,
    model: Fitted,
    evidence: Sequence[Evidence],
    log_joint: Vector,
    lang: str,
    draw: Callable[[Steps], object],
) -> Explanation:
    """The working as far as P(c) P(x|c), which every valid row has."""
    return Explanation(
        title,
        list(model.classes),
        model.prior_factor(),
        [as_shown(each, model) for each in evidence if isinstance(each, Factor)],
        [each for each in evidence if isinstance(each, Skipped)],
        log_joint,
        variance_settings=variance_settings(model),
        lang=checked_language(lang),
        draw=draw,
    )
