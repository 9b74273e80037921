from tests.procurement.conftest import lead, rfp

__all__ = ["lead", "rfp"]
