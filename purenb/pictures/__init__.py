"""Pictures of a model, as SVG: `evidence`, `distributions` and `regions`."""

from .bars import evidence
from .columns import distributions
from .maps import regions
from .svg import Picture

__all__ = ["Picture", "distributions", "evidence", "regions"]
