"""Pictures of a model, as SVG: `evidence`, `distributions`, `decision` and `regions`."""

from .bars import evidence
from .columns import distributions
from .maps import regions
from .svg import Picture
from .thresholds import decision

__all__ = ["Picture", "decision", "distributions", "evidence", "regions"]
