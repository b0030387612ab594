"""PDF: dictionaries, strings, numbers and matrices, any of which a file may have wrong."""

from typing import Any

# ISO 32000 8.3.4, with points and directions as complex numbers: x axis, y axis, origin.
Matrix = tuple[complex, complex, complex]
IDENTITY: Matrix = (1, 1j, 0)


def entry(dictionary: Any, key: str) -> Any:
    """Unlike `get`, indexing follows references."""
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else None


def as_number(value: Any, default: float = 0) -> float:
    if not isinstance(value, int | float) and hasattr(value, "get_object"):
        value = value.get_object()
    return float(value) if isinstance(value, int | float) else default


def as_text(value: object) -> str:
    """Addresses are stored as UTF-8 as often as in PDF's own encoding."""
    raw = getattr(value, "original_bytes", value)
    if isinstance(raw, bytes):
        try:
            if b"\0" not in raw:
                return raw.decode()
        except UnicodeDecodeError:
            value = value if isinstance(value, str) else raw.decode("latin-1")
    return str(value) if isinstance(value, str) else ""


def as_matrix(values: Any) -> Matrix:
    if not isinstance(values, list) or len(values) < 6:
        return IDENTITY
    a, b, c, d, e, f = map(as_number, values[:6])
    return complex(a, b), complex(c, d), complex(e, f)


def multiply(inner: Matrix, outer: Matrix) -> Matrix:
    x_axis, y_axis, origin = outer
    x, y, at = inner
    return (
        x.real * x_axis + x.imag * y_axis,
        y.real * x_axis + y.imag * y_axis,
        at.real * x_axis + at.imag * y_axis + origin,
    )
