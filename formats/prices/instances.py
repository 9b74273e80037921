"""What an instance's name says of its accelerators, from each provider's page of machine sizes."""

import re
from functools import lru_cache

# (size, accelerator, the cores that come with one accelerator)
_AZURE = (
    (r"NC(\d+)r?s_v3", "V100", 6),
    (r"NC(\d+)r?s_v2", "P100", 6),
    (r"NC(\d+)ads_A100_v4", "A100-80GB-PCIe", 24),
    (r"NCC?(\d+)adi?s_H100_v5", "H100-NVL", 40),
    (r"NC(64)as_T4_v3", "T4", 16),
    (r"NC(4|8|16)as_T4_v3", "T4", None),
    (r"NC(36|72|144|288)l?ds_xl_RTXPRO6000BSE_v6", "RTXPRO6000", 144),
    (r"NC(24)lds_xl_RTXPRO6000BSE_v6", "RTXPRO6000", 96),
    (r"NV(\d+)adm?s_A10_v5", "A10", 36),
    (r"NV(\d+)as_v4", "MI25", 32),
    (r"NV(\d+)s_v3", "M60", 12),
    (r"ND(40)rs_v2", "V100-32GB", 5),
    (r"ND(96)asr_(?:A100_)?v4", "A100", 12),
    (r"ND(96)amsr?_A100_v4", "A100-80GB", 12),
    (r"ND(96)is[rf]*(?:_noIB|_flex)?_H100_v5", "H100-SXM", 12),
    (r"ND(96)is[rf]*_H200_v5", "H200", 12),
    (r"ND(96)is[rf]*_MI300X_v5", "MI300X", 12),
    (r"ND(128)is[rf]*_NDR_GB200_v6", "GB200", 32),
    (r"ND(128)is[rf]*_GB300_v6", "GB300", 32),
)
_GCP_HOSTS = {
    "a2-highgpu": "A100",
    "a2-megagpu": "A100",
    "a2-ultragpu": "A100-80GB",
    "a3-highgpu": "H100",
    "a3-megagpu": "H100-MEGA",
    "a3-ultragpu": "H200",
    "a4-highgpu": "B200",
}
_GCP_SIZES = {f"g2-standard-{cores}": ("L4", 1) for cores in (4, 8, 12, 16, 32)}
_GCP_SIZES |= {f"g2-standard-{12 * count}": ("L4", count) for count in (2, 4, 8)}
_GCP_SIZES |= {f"g4-standard-{48 * count}": ("RTXPRO6000", count) for count in (1, 2, 4, 8)}
_PROVIDERS = {
    "Azure": r"standard_",
    "Lambda": r"gpu_\d+x_",
    "AWS": r"[a-z]+\d[a-z\d-]*\.\d*xlarge$",
    "Google Cloud": r"tpu-v|(a[234]|g[24])-[a-z]+-\d",
}


def is_azure_n_series(instance: str) -> bool:
    return instance[:10].lower() == "standard_n"


@lru_cache(4096)
def azure_size(instance: str) -> tuple[str, float] | None:
    for size, accelerator, cores_each in _AZURE:
        if found := re.fullmatch(f"Standard_{size}", instance[:60], re.IGNORECASE):
            return accelerator, round(int(found[1]) / cores_each, 3) if cores_each else 1.0
    return None


@lru_cache(4096)
def gcp_host(instance: str) -> tuple[str, float] | None:
    """The accelerators that this machine type is always rented with."""
    found = re.fullmatch(r"(a\d-[a-z]+)-(\d\d?)g", instance.lower())
    if found and found[1] in _GCP_HOSTS:
        return _GCP_HOSTS[found[1]], int(found[2])
    return _GCP_SIZES.get(instance.lower())


@lru_cache(4096)
def tpu_slice(name: str) -> tuple[str, float] | None:
    """The name counts chips for v5e and v6e, and cores, two to a chip, for the others."""
    if not (
        found := re.fullmatch(r"(tpu-(v5litepod|v5e|v6e)|tpu-v(?:[234]|5p))-([1-9]\d{0,5})", name.lower())
    ):
        return None
    return found[1].replace("v5litepod", "v5e"), int(found[3]) / (1 if found[2] else 2)


@lru_cache(4096)
def board(instance: str, listed: str) -> str:
    """Lists write `H100` for three boards of different speeds. The instance's name often tells which."""
    if listed.upper() not in ("H100", "H100-MEGA"):
        return listed
    if found := re.search("pcie|nvl", instance, re.IGNORECASE):
        return "H100-PCIe" if found[0].lower() == "pcie" else "H100-NVL"
    return "H100-SXM" if re.search(r"sxm|^p5\.|^a3-", instance, re.IGNORECASE) else listed


def provider_of(instances: set[str]) -> str | None:
    named = [p for p, name in _PROVIDERS.items() if any(re.match(name, i.lower()) for i in instances)]
    return named[0] if len(named) == 1 else None
