"""The working for one row."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ..maths.bayes import log_posterior, posterior_from_logs
from ..maths.calibration import tempered
from ..maths.decision import most_probable
from ..maths.vectors import Matrix, Vector
from .document import Document
from .factors import Factor, Skipped
from .forms import Displayed
from .model import as_shown, fitted, variance_settings
from .phrases import checked_language, language
from .steps import Average, Steps
from .working import Working


class Explanation(Steps, Displayed):
    """The steps, and the ways to display them."""

    def in_full(self) -> Explanation:
        """The same working, displayed with every factor and every class."""
        return replace(self, abridged=False)

    def decided(self, posterior: Vector, logs: Vector, decision: Hashable) -> Explanation:
        return replace(self, posterior=posterior, log_posterior=logs, decision=decision)

    def calibrated(self, temperature: float) -> Explanation:
        logs = tempered(self.log_posterior or [], temperature)
        changed = self.decided(posterior_from_logs(logs), logs, self.decision)
        if average := self.average:
            return replace(
                changed, average=average._replace(temperature=average.temperature * temperature)
            )
        return replace(changed, temperature=self.temperature * temperature)

    def averaged(self, average: Average, logs: Vector) -> Explanation:
        changed = self.decided(
            posterior_from_logs(logs), log_posterior(logs), self.classes[most_probable(logs)]
        )
        return replace(changed, average=average)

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
    classifier: object,
    x: object,
    log_joint: Vector,
    lang: str,
    draw: Callable[[Steps], object],
) -> Explanation:
    """The working as far as P(c) P(x|c), which every valid row has."""
    model = fitted(classifier)
    evidence = model.evidence(x)
    return Explanation(
        type(classifier).__name__,
        list(model.classes),
        model.prior_factor(),
        [as_shown(each, model) for each in evidence if isinstance(each, Factor)],
        [each for each in evidence if isinstance(each, Skipped)],
        log_joint,
        variance_settings=variance_settings(model),
        lang=checked_language(lang),
        draw=draw,
    )
