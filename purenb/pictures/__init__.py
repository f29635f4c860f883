"""Pictures of a model, as SVG: `evidence`, `distributions`, `decision` and `regions`."""

from .bars import evidence
from .columns import decision, distributions
from .maps import regions
from .svg import Picture

__all__ = ["Picture", "decision", "distributions", "evidence", "regions"]
