"""The country of a cloud region. Names are the provider's own: `us-west-1` means nothing without it."""

from fnmatch import fnmatchcase

_REGIONS = {
    "AWS": {
        "US": "us-*", "CA": "ca-*", "MX": "mx-*", "BR": "sa-east-1", "IE": "eu-west-1", "GB": "eu-west-2",
        "FR": "eu-west-3", "DE": "eu-central-1", "CH": "eu-central-2", "SE": "eu-north-1", "IT": "eu-south-1",
        "ES": "eu-south-2", "JP": "ap-northeast-1 ap-northeast-3", "KR": "ap-northeast-2", "IN": "ap-south-*",
        "SG": "ap-southeast-1", "AU": "ap-southeast-2 ap-southeast-4", "ID": "ap-southeast-3",
        "MY": "ap-southeast-5", "HK": "ap-east-1", "BH": "me-south-1", "AE": "me-central-1", "IL": "il-*",
        "ZA": "af-south-1",
    },
    "Azure": {
        "US": "eastus* westus* centralus* northcentralus southcentralus* westcentralus usgov*",
        "CA": "canada*", "MX": "mexico*", "BR": "brazil*", "CL": "chile*", "IE": "northeurope",
        "NL": "westeurope", "GB": "uksouth ukwest", "FR": "france*", "DE": "germany*", "CH": "switzerland*",
        "SE": "sweden*", "NO": "norway*", "PL": "poland*", "IT": "italy*", "ES": "spain*", "AT": "austria*",
        "JP": "japan*", "KR": "korea*", "IN": "centralindia southindia westindia jioindia*",
        "SG": "southeastasia", "HK": "eastasia", "AU": "australia*", "ID": "indonesia*", "MY": "malaysia*",
        "AE": "uae*", "QA": "qatar*", "IL": "israel*", "ZA": "southafrica*", "NZ": "newzealand*",
    },
    "Google Cloud": {
        "US": "us-*", "CA": "northamerica-northeast*", "MX": "northamerica-south1",
        "BR": "southamerica-east1", "CL": "southamerica-west1", "BE": "europe-west1", "GB": "europe-west2",
        "DE": "europe-west3 europe-west10", "NL": "europe-west4", "CH": "europe-west6",
        "IT": "europe-west8 europe-west12", "FR": "europe-west9", "FI": "europe-north1",
        "SE": "europe-north2", "PL": "europe-central2", "ES": "europe-southwest1", "TW": "asia-east1",
        "HK": "asia-east2", "JP": "asia-northeast1 asia-northeast2", "KR": "asia-northeast3",
        "IN": "asia-south1 asia-south2", "SG": "asia-southeast1", "ID": "asia-southeast2",
        "AU": "australia-*", "IL": "me-west1", "QA": "me-central1", "SA": "me-central2",
        "ZA": "africa-south1",
    },
    "Lambda": {"US": "us-*", "AU": "australia-*"},
}  # fmt: skip


def country_of(provider: str, region: str) -> str:
    """Empty when it is not known. Export rules follow the country, so it is never guessed."""
    for country, names in _REGIONS.get(provider, {}).items():
        if any(fnmatchcase(region.lower(), name) for name in names.split()):
            return country
    return ""


def provider_named(name: str) -> str:
    """One spelling for each known provider, so that its lists supersede each other."""
    aliases = {"gcp": "Google Cloud", "google": "Google Cloud", "amazon": "AWS", "microsoft azure": "Azure"}
    return ({known.lower(): known for known in _REGIONS} | aliases).get(name.lower(), name)
