"""The size of a model that is not built in."""

from formats.measurements.model_config import ModelReading
from formats.reading import read_file
from tco.problems import BadInput
from tco.words import say


def size_in(name: str, content: bytes) -> dict[str, int]:
    """As answers to a question."""
    reading = read_file(name, content)
    if not isinstance(reading, ModelReading) or reading.shape is None:
        raise BadInput(name, say("This is not a model's config.json."))
    return {"total_params": reading.shape.total_params, "active_params": reading.shape.params_per_token}
