"""Which of the paper's claims hold, and how do its tables compare with what is measured here?"""

from .claims import Claim, check_claims, measure_all
from .tables import TABLES, recomputed

__all__ = ["TABLES", "Claim", "check_claims", "measure_all", "recomputed"]
